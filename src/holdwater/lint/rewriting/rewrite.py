"""Makes edits in a text, and then mends the tables and titles that they would put out of line."""

from collections.abc import Iterable

from holdwater.lint.rewriting.columns import realign
from holdwater.lint.rewriting.draft import Draft
from holdwater.lint.rewriting.table_layouts import tables_in
from holdwater.lint.rewriting.titles import fit_underline
from holdwater.model.findings import Edit
from holdwater.model.markup_table import markup_of


def rewritten(path: str, source: str, edits: Iterable[Edit], is_prose: bool = True) -> str:
    """Return the text with each edit made. Nothing else changes but padding and drawn lines."""
    draft = Draft(source)
    for edit in edits:
        location = edit.location
        draft.replace(location.line - 1, location.column - 1, location.end_column - 1, edit.text)

    # In source code or a manifest, spaces may mean something.
    if not is_prose:
        return draft.text()

    markup = markup_of(path)
    left_to_mend = draft.edited_lines
    for table in tables_in(draft.lines, markup):
        lines = {cell.line for cell in table.cells}
        if not left_to_mend.isdisjoint(lines):
            realign(draft, table)
            left_to_mend -= lines
    for line in left_to_mend:
        fit_underline(draft, line, markup)
    return draft.text()
