"""Keeps the columns of pasted output in line when a figure's length changes."""

import re
from collections import defaultdict
from collections.abc import Sequence

from holdwater.language.statements import Statement
from holdwater.model.findings import Diagnostic, Edit, Location

_UP_TO_NEXT_GAP = re.compile(r"(?P<unit>(?: ?[^\s])*+)(?P<gap> {2,}+)(?=\S)")


class PastedColumns:
    """The cited figures of one block, which line up at their left or at their right."""

    def __init__(self, rows: Sequence[Statement]) -> None:
        columns = defaultdict(list)
        for row in rows:
            for figure in row.figures:
                if digits := figure.quantity.numbers[0].digits:
                    columns[figure.citation].append(digits)
        self._digits = {digits for column in columns.values() for digits in column}
        self._is_flush_left = any(map(_is_flush_left, columns.values()))
        self._has_gaps = any(_gap_before(digits) > 1 for digits in self._digits)

    def with_aligned_edits(self, finding: Diagnostic) -> Diagnostic:
        return finding._replace(edits=tuple(map(self._aligned, finding.edits)))

    def _aligned(self, edit: Edit) -> Edit:
        """Widen an edit of one of these figures, so that what follows it stays in its column."""
        if edit.location not in self._digits or len(edit.text) == len(edit.location.source):
            return edit
        if self._is_flush_left or not self._has_gaps:
            return _padded_after(edit)
        return _padded_before(edit)


def _is_flush_left(column: Sequence[Location]) -> bool:
    starts = {digits.column for digits in column}
    ends = {digits.end_column for digits in column}
    return len(starts) == 1 and len(ends) > 1


def _gap_before(digits: Location) -> int:
    before = digits.excerpt[: digits.column - digits.excerpt_column]
    return len(before) - len(before.rstrip(" "))


def _padded_before(edit: Edit) -> Edit:
    digits = edit.location
    gap = _gap_before(digits)
    # After `[` or `$`, a space would part what belongs together.
    if gap == 0:
        return _padded_after(edit)
    widened = digits._replace(column=digits.column - (gap - 1))
    return Edit(widened, edit.text.rjust(len(widened.source)))


def _padded_after(edit: Edit) -> Edit:
    digits = edit.location
    rest = _UP_TO_NEXT_GAP.match(digits.excerpt, digits.end_column - digits.excerpt_column)
    if rest is None:
        return edit
    growth = len(edit.text) - len(digits.source)
    taken = min(max(growth, 0), len(rest["gap"]) - 1)
    widened = digits._replace(end_column=digits.end_column + len(rest["unit"]) + taken)
    return Edit(widened, (edit.text + rest["unit"]).ljust(len(widened.source)))
