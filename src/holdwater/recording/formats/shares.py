"""The series that both coverage formats give, from their counts: their own rates are rounded."""

from collections.abc import Iterator
from typing import NamedTuple

from holdwater.model.terms import Better, Measures
from holdwater.recording.formats.imported import Reading


class Share(NamedTuple):
    part: int
    whole: int


def coverage_readings(lines: Share, branches: Share) -> Iterator[Reading]:
    no_lines = "no line was measured; check which sources the tool was given (`--source`)"
    no_branches = "no branch was measured; run the tool with branch coverage (`--branch`)"
    both = Share(lines.part + branches.part, lines.whole + branches.whole)
    yield share("lines", lines, no_lines)
    yield share("branches", branches, no_branches)
    yield share("lines+branches", both if branches.whole else branches, no_branches)
    yield share("total", both, no_lines)


def share(name: str, counts: Share, why_empty: str) -> Reading:
    if not counts.whole:
        return Reading(name, fault=why_empty)
    if not 0 <= counts.part <= counts.whole:
        return Reading(name, fault=f"{counts.part} of {counts.whole} is no share; check the tool")
    return Reading(name, [counts.part / counts.whole], "ratio", Better.HIGHER, Measures.QUALITY)
