"""A claims file cannot be read, or has a name under which it is not read."""

from collections.abc import Iterator

from holdwater.lint.subjects import Context, Declarations
from holdwater.model.findings import NEVER_CLEAN, Diagnostic, Kind, KindPage

ID = Kind.CLAIMS_UNREADABLE

PAGE = KindPage(
    finds="The claims file cannot be read, or gives a claim an unknown status.",
    why=NEVER_CLEAN,
    remedy="Correct the line that the finding names.",
)


def check_declarations(declarations: Declarations, context: Context) -> Iterator[Diagnostic]:
    for error in declarations.unreadable_claims_files:
        yield Diagnostic.of_unreadable(ID, error)
