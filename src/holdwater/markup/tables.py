"""What all tables share: which header stands over each cell, and rows written as CSV."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from holdwater.markup.blocks import Text
from holdwater.markup.candidates import Spots
from holdwater.markup.inline import Inline
from holdwater.markup.nodes import Node, NodeKind
from holdwater.markup.texts import cut, join

_WIDEST_SPAN = 50
_TALLEST_HEADER = 8
_NUMBER = re.compile(r"(?<![\w.@-])[0-9]")


class Columns:
    def __init__(self, table: Node, spots: Spots) -> None:
        self.places: dict[Node, list[int]] = {}
        self.headers: dict[Node, list[Text]] = {}
        self.holds_spot = False
        self._taken_until: dict[int, int] = {}
        heads: list[Node] = []
        titles: list[Text] | None = None
        rows = [row for row in table.children if row.role in (NodeKind.ROW, NodeKind.HEADER_ROW)]
        for number, row in enumerate(rows):
            self.places[row] = self._place(row, number)
            if row.role is NodeKind.ROW:
                titles = self._titles(heads) if titles is None else titles
                self.headers[row] = titles
            elif titles is None or len(row.children) > 1:
                # Further down, one lone cell names a group of rows; more make a new header.
                heads = [*heads[-_TALLEST_HEADER:], row] if titles is None else [row]
                titles = None
                self.holds_spot |= spots.within(row.start, row.end)

    def over(self, row: Node) -> tuple[Text, ...]:
        """Return the header of each cell of a row, as far as the header reaches."""
        titles = self.headers.get(row, [])
        return tuple(titles[at] for at in self.places.get(row, ()) if at < len(titles))

    def _place(self, row: Node, number: int) -> list[int]:
        places, column = [], 0
        for cell in row.children:
            while self._taken_until.get(column, 0) > number:
                column += 1
            places.append(column)
            if cell.rows > 1 and column < _WIDEST_SPAN:
                spanned = range(column, column + _width(cell))
                self._taken_until.update(dict.fromkeys(spanned, number + cell.rows))
            column += _width(cell)
        return places

    def _titles(self, heads: list[Node]) -> list[Text]:
        stacks: list[tuple[Text, ...]] = []
        for head in heads:
            for cell, first in zip(head.children, self.places[head], strict=True):
                stacks += [()] * (first + _width(cell) - len(stacks))
                if (text := cell.inline().text).visible:
                    for column in range(first, first + _width(cell)):
                        stacks[column] += (text,)
        return [join(stack) for stack in stacks]


def _width(cell: Node) -> int:
    return min(cell.columns, _WIDEST_SPAN)


def row_of(cells: list[Node], is_header: bool = False) -> Node:
    role = NodeKind.HEADER_ROW if is_header else NodeKind.ROW
    start, end = min(cell.start for cell in cells), max(cell.end for cell in cells)
    return Node(role, start, end, children=cells)


def assume_header(rows: Sequence[Node]) -> None:
    """Where no row is marked as the header, a first row without numbers serves as one."""
    is_unmarked = len(rows) > 1 and all(row.role is not NodeKind.HEADER_ROW for row in rows)
    if is_unmarked and not _NUMBER.search(rows[0].inline().text.visible):
        rows[0].role = NodeKind.HEADER_ROW


def csv_rows(raw: Text, delimiter: str, read: Callable[[Text], Inline]) -> list[Node]:
    """Split at delimiters and line ends outside quotes. The csv module would lose the places."""
    mark = re.escape(delimiter)
    field = re.compile(
        rf""" *+(?:"(?P<quoted>(?:[^"]++|"")*+)" *+|(?P<bare>[^{mark}\n]*+))({mark}|\n|\Z)"""
    )
    rows: list[Node] = []
    cells: list[Node] = []
    for found in field.finditer(raw.visible):
        start, end = found.span("bare" if found["quoted"] is None else "quoted")
        if start < len(raw.visible) and (cells or start < end or found[3] == delimiter):
            reader = partial(read, cut(raw, start, end))
            cells.append(
                Node(NodeKind.PARAGRAPH, raw.starts[start], raw.ends[max(start, end - 1)], reader)
            )
        if cells and found[3] != delimiter:
            rows.append(row_of(cells))
            cells = []
    return rows
