"""The stretches of a reStructuredText document that can matter: those with a spot or a title.

An unindented word after a blank line starts a paragraph or a title, whatever came before, except
inside a simple table. So the text between two such boundaries can be parsed on its own.
"""

import re
from collections.abc import Iterator
from heapq import merge

from holdwater.markup.candidates import Spots
from holdwater.markup.rst.tables import SIMPLE_BORDER
from holdwater.markup.texts import Span

# `a)` and `iv.` may start an item, which must stay with its list and its lead-in.
_BOUNDARY = re.compile(r"\n\n(?=[^\W\d_])(?!\w{1,5}[.)])")
_RULED_LINE = re.compile(r"\n([!-/:-@\[-`{-~])\1*+(?P<columns> [= ]*+)?[^\S\n]*+$", re.MULTILINE)


def stretches(source: str, spots: Spots) -> Iterator[Span]:
    ruled = list(_RULED_LINE.finditer("\n" + source))
    borders = [line.start() for line in ruled if SIMPLE_BORDER.match(line[0].strip())]
    tables = range(borders[0], borders[-1]) if borders else range(0)
    last_spot = spots.offsets[-1] if spots.offsets else -1
    start = end = 0
    for target in merge(spots.offsets, (it.start() for it in ruled if it.start() < last_spot)):
        if target < end:
            continue
        if (boundary := _boundary_before(source, end, target)) > end:
            yield start, end
            start = boundary
        end = _boundary_after(source, target)
        if end in tables:
            end = _boundary_after(source, tables.stop)
    yield start, end


def _boundary_before(source: str, floor: int, at: int) -> int:
    while (at := source.rfind("\n\n", floor, at)) >= 0:
        if _BOUNDARY.match(source, at):
            return at + 2
    return floor


def _boundary_after(source: str, at: int) -> int:
    boundary = _BOUNDARY.search(source, at)
    return boundary.end() if boundary else len(source)
