"""The methodology or a task cannot be read."""

from collections.abc import Iterator

from holdwater.lint.subjects import Context, Declarations
from holdwater.model.findings import NEVER_CLEAN, Diagnostic, Kind, KindPage

ID = Kind.DECLARATIONS_UNREADABLE

PAGE = KindPage(
    finds="The methodology or a task cannot be read, or names missing files or a missing tag.",
    why=NEVER_CLEAN,
    remedy="Correct the line that the finding names.",
)


def check_declarations(declarations: Declarations, context: Context) -> Iterator[Diagnostic]:
    if context.broken_declarations:
        yield Diagnostic.of_unreadable(ID, context.broken_declarations)
