"""The parts of a reStructuredText document that can matter: those with a candidate or a title.

An unindented word after a blank line starts a paragraph or a title, whatever came before, except
inside a simple table. So the text between two such boundaries can be parsed on its own.
"""

import re
from collections.abc import Iterator
from heapq import merge

from holdwater.markup.candidates import Candidates
from holdwater.markup.rst.drawn_tables import SIMPLE_BORDER
from holdwater.markup.texts import Span

# `a)` and `iv.` may start an item, which must stay with its list and its lead-in.
_BOUNDARY = re.compile(r"\n\n(?=[^\W\d_])(?!\w{1,5}[.)])")
_RULED_LINE = re.compile(r"\n([!-/:-@\[-`{-~])\1*+(?P<columns> [= ]*+)?[^\S\n]*+$", re.MULTILINE)


def spans_to_parse(source: str, candidates: Candidates) -> Iterator[Span]:
    """Yield spans, each from one boundary to another, in order."""
    if not candidates.offsets:
        return
    # A ruled line may be the underline of a title, or the border of a table.
    ruled_lines = list(_RULED_LINE.finditer("\n" + source))
    titles = [line.start() for line in ruled_lines if line.start() < candidates.offsets[-1]]
    borders = [line.start() for line in ruled_lines if SIMPLE_BORDER.match(line[0].strip())]
    start = end = 0
    for target in merge(candidates.offsets, titles):
        if target < end:
            continue
        boundary = _boundary_before(source, end, target)
        if boundary > end:
            yield start, end
            start = boundary
        end = _boundary_after(source, target)
        may_be_in_table = borders and borders[0] <= end < borders[-1]
        if may_be_in_table:
            end = _boundary_after(source, borders[-1])
    yield start, end


def _boundary_before(source: str, earliest: int, at: int) -> int:
    while (at := source.rfind("\n\n", earliest, at)) >= 0:
        if _BOUNDARY.match(source, at):
            return at + 2
    return earliest


def _boundary_after(source: str, at: int) -> int:
    boundary = _BOUNDARY.search(source, at)
    return boundary.end() if boundary else len(source)
