"""Pads the cells of a table anew, so that its columns stay in line after an edit."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from holdwater.lint.rewriting.draft import Draft

_DRAWN = re.compile(r"-+|=+")
_NARROWEST_COLUMN = 3


class Alignment(Enum):
    LEFT = auto()
    RIGHT = auto()
    CENTRE = auto()


class Cell(NamedTuple):
    """The room that one line of a table has for the text of one cell."""

    line: int
    start: int
    end: int
    """Indexes of the line. The last cell of a short line may reach past its end."""
    left: int
    right: int
    """The screen columns of its edges. Cells with the same right edge grow together."""
    is_rule: bool = False
    """Whether it is a piece of a drawn line, such as `-----`."""
    keeps_indent: bool = False
    """Whether the spaces before its text may have a meaning, as in an rst cell of several lines."""


class Table(NamedTuple):
    cells: Sequence[Cell]
    measure: Callable[[str], int]
    """Gives the width of a text, as the markup's own tools count it."""
    declared: Mapping[int, Alignment] = {}
    """What a row such as `| --: |` says of a column, by its right edge."""
    may_narrow: bool = False
    """Whether a column that was just wide enough must stay so, as prettier has it."""


def realign(draft: Draft, table: Table) -> None:
    """Take up a change of length in the cell's own padding, and else in the column's width."""
    texts = {cell: _Texts.of(draft, cell) for cell in table.cells}
    widths = {cell: table.measure(texts[cell].old) for cell in table.cells}
    columns: dict[int, list[Cell]] = defaultdict(list)
    for cell in table.cells:
        if not cell.is_rule and texts[cell].old.strip():
            columns[cell.right].append(cell)

    alignments: dict[Cell, Alignment] = {}
    for edge, column in sorted(columns.items()):
        movable = {cell: texts[cell].old for cell in column if not cell.keeps_indent}
        alignments.update(_alignments_of(movable, table.declared.get(edge, Alignment.LEFT)))
        needs = [
            table.measure(_unpadded(texts[cell].new, alignments.get(cell))) - widths[cell]
            for cell in column
        ]
        width = widths[column[0]]
        narrowest = width
        if table.may_narrow and any(_is_full(texts[cell].old) for cell in column):
            narrowest = min(width, _NARROWEST_COLUMN)
        growth = max(*needs, narrowest - width)
        # A cell that spans several columns grows with each of them.
        for cell in table.cells:
            if cell.left < edge <= cell.right:
                widths[cell] += growth

    for cell in table.cells:
        old, new = texts[cell]
        if new == old and widths[cell] == table.measure(old):
            continue
        if cell.is_rule:
            padded = _stretched(old, widths[cell] - len(old))
        else:
            text = _unpadded(new, alignments.get(cell))
            padded = _padded(text, widths[cell] - table.measure(text), alignments.get(cell))
        _write(draft, cell, padded)


class _Texts(NamedTuple):
    """A cell's text with its padding, before and after the edits."""

    old: str
    new: str

    @classmethod
    def of(cls, draft: Draft, cell: Cell) -> "_Texts":
        old = draft.lines[cell.line][cell.start : cell.end].ljust(cell.end - cell.start)
        return cls(old, draft.new_text(cell.line, cell.start, cell.end))


def _alignments_of(
    column: Mapping[Cell, str], declared: Alignment
) -> Iterator[tuple[Cell, Alignment]]:
    """Tell each cell's alignment from its padding. A full cell goes by those under the header."""
    body = list(column.values())[1:]

    def cells_against(alignment: Alignment) -> int:
        return len([text for text in body if not _is_aligned(text, alignment)])

    likeliest = sorted([declared, *Alignment], key=cells_against)
    for cell, text in column.items():
        fitting = (alignment for alignment in likeliest if _is_aligned(text, alignment))
        yield cell, next(fitting, Alignment.LEFT)


def _is_aligned(text: str, alignment: Alignment) -> bool:
    bare = text.strip(" ")
    return text == _padded(bare, len(text) - len(bare), alignment)


def _is_full(text: str) -> bool:
    return text == text.strip(" ")


def _unpadded(text: str, alignment: Alignment | None) -> str:
    if alignment in (Alignment.RIGHT, Alignment.CENTRE):
        return text.strip(" ")
    return text.rstrip(" ")


def _padded(text: str, spaces: int, alignment: Alignment | None) -> str:
    before = 0
    if alignment is Alignment.RIGHT:
        before = spaces
    elif alignment is Alignment.CENTRE:
        before = spaces // 2
    return " " * before + text + " " * (spaces - before)


def _stretched(rule: str, growth: int) -> str:
    """Make `:---` longer or shorter."""
    return _DRAWN.sub(lambda run: run[0][0] * (len(run[0]) + growth), rule, count=1)


def _write(draft: Draft, cell: Cell, text: str) -> None:
    """Put a cell in its place, and leave no spaces at the end of its line."""
    length = len(draft.lines[cell.line].rstrip())
    if cell.end < length:
        draft.replace(cell.line, cell.start, cell.end, text)
    elif cell.start < length:
        draft.replace(cell.line, cell.start, length, text.rstrip(" "))
