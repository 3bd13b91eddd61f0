"""A record cannot be read."""

from collections.abc import Iterator

from holdwater.lint.subjects import Context, Declarations
from holdwater.model.findings import NEVER_CLEAN, Diagnostic, Kind, KindPage

ID = Kind.EVIDENCE_UNREADABLE

PAGE = KindPage(
    finds="A record cannot be read, is out of its place, or has a newer format.",
    why=NEVER_CLEAN,
    remedy="Restore it from git or record again; for a newer format, upgrade holdwater.",
)


def check_declarations(declarations: Declarations, context: Context) -> Iterator[Diagnostic]:
    for error in context.assessment.broken_records:
        yield Diagnostic.of_unreadable(ID, error)
