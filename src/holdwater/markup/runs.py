"""The middle of each long run that holds no spot: of the same characters, or of lines alike."""

import re
import sys
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, chain, pairwise

from holdwater.markup.candidates import Spots
from holdwater.markup.texts import Span
from holdwater.repo.text import NESTING_LIMIT

_FEWEST_CHARACTERS = 20_000
_FEWEST_LINES = 4000
_LONGEST_UNIT = 2000
_KEPT = 3 * NESTING_LIMIT
"""Copies at each end of a run: enough for markup that nests to pass the limit."""
_CYCLE = 840
"""Copies go in multiples of this, so that fences still pair up and up to eight cells fill a row."""
_ALL_DIGITS_ALIKE = bytes.maketrans(b"123456789", b"000000000")
# Group 1 is a name, which may open code or tie its line to another, and so belongs to the shape.
_WORDING = re.compile(
    r"""
      \d++(?=[.)]\ )
    | (?: (?: \w | \[[\w ,.'`-]{1,200}+\]\([\w.:/#?=&%+~-]{0,400}+\)
            | `[\w ,.()-]{1,200}+`(?![`_]) )
          [\w ,.;'?!/#%+=-]*+ )++
    | ( \[[^\[\]\n]{1,99}+\] | \{[\w-]++\} | </?\w++ | \|[\w-]++\| | \n(?:\.\.\ |:).*+ )
    """,
    re.VERBOSE,
)


def spare_characters(source: str, spots: Spots) -> Iterator[Span]:
    shape = source.encode("latin-1", "replace").translate(_ALL_DIGITS_ALIKE).decode("latin-1")
    return _middles(shape, spots, _FEWEST_CHARACTERS)


def spare_lines(source: str, spots: Spots) -> Iterator[Span]:
    """Lines are alike where they differ only in their wording, as a generated list's do."""
    between = pairwise(chain([0], spots.offsets, [len(source)]))
    if len(spots.offsets) == len(source) or not any(
        source.count("\n", *gap) > _FEWEST_LINES for gap in between
    ):
        return
    starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
    spotted = Spots(sorted({bisect_right(starts, spot) - 1 for spot in spots.offsets}))
    # The last line has no line end to leave out with it.
    for first, stop in _middles(_line_shapes(source)[:-1], spotted, _FEWEST_LINES):
        yield starts[first], starts[stop]


def _line_shapes(source: str) -> str:
    """Return one character for each line, the same for lines of the same markup."""
    markup = "".join(["a" if piece is None else piece for piece in _WORDING.split(source)])
    numbers: dict[str, int] = {}
    lines = (numbers.setdefault(line, len(numbers)) for line in markup.split("\n"))
    return "".join([chr(number % sys.maxunicode) for number in lines])


def _middles(shape: str, spots: Spots, shortest: int) -> Iterator[Span]:
    at = 0
    while at < len(shape):
        spot = spots.first_from(at)
        stop = len(shape) if spot is None else spot
        unit = _period(shape, at) if stop - at > shortest else 0
        copies = _copies(shape, at, unit, stop) if unit else 0
        if (spare := (copies - 2 * _KEPT) // _CYCLE * _CYCLE) > 0:
            yield at + _KEPT * unit, at + (_KEPT + spare) * unit
        at += max(copies * unit, shortest // 4)


def _period(shape: str, at: int) -> int:
    """Return after how many characters the text at `at` comes again; 0 if it does not."""
    probe = shape[at : at + _LONGEST_UNIT]
    return max(shape.find(probe, at + 1, at + 2 * _LONGEST_UNIT) - at, 0)


def _copies(shape: str, at: int, unit: int, stop: int) -> int:
    many = shape[at : at + unit] * (_LONGEST_UNIT // unit)
    end = at
    while shape.startswith(many, end, stop):
        end += len(many)
    return (end - at) // unit
