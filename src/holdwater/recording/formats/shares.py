"""A part of a whole as a series. It is worked out from counts, since tools round their rates."""

from collections.abc import Iterator
from typing import NamedTuple

from holdwater.model.terms import Better, Measures
from holdwater.recording.formats.importer import RawSeries

_NO_LINES = "no line was measured; check which sources the tool was given (`--source`)"
_NO_BRANCHES = "no branch was measured; run the tool with branch coverage (`--branch`)"


class Share(NamedTuple):
    part: int
    whole: int


def coverage_series(lines: Share, branches: Share) -> Iterator[RawSeries]:
    """Yield the four series that every coverage format gives."""
    both = Share(lines.part + branches.part, lines.whole + branches.whole)
    yield share_series("lines", lines, _NO_LINES)
    yield share_series("branches", branches, _NO_BRANCHES)
    if branches.whole:
        yield share_series("lines+branches", both, _NO_BRANCHES)
    else:
        yield RawSeries("lines+branches", problem=_NO_BRANCHES)
    yield share_series("total", both, _NO_LINES)


def share_series(name: str, share: Share, problem_if_empty: str) -> RawSeries:
    """Return a series with one value: `Share(3, 4)` gives 0.75."""
    if not share.whole:
        return RawSeries(name, problem=problem_if_empty)
    if not 0 <= share.part <= share.whole:
        return RawSeries(name, problem=f"{share.part} of {share.whole} is no share; check the tool")
    return RawSeries(name, [share.part / share.whole], "ratio", Better.HIGHER, Measures.QUALITY)
