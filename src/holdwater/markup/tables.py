"""What all tables share: which header stands over each cell, and rows written as CSV."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from holdwater.markup.blocks import Text
from holdwater.markup.candidates import Candidates
from holdwater.markup.inline_reader import Inline
from holdwater.markup.nodes import Node, NodeKind
from holdwater.markup.texts import cut, join

_WIDEST_SPAN = 50
_TALLEST_HEADER = 8
_NUMBER = re.compile(r"(?<![\w.@-])[0-9]")


class Columns:
    """The header over each cell of a table, where cells may span rows and columns."""

    def __init__(self, table: Node, candidates: Candidates) -> None:
        self.header_has_candidate = False
        self._columns_of: dict[Node, list[int]] = {}
        """For each row, the column at which each of its cells starts."""
        self._titles_of: dict[Node, list[Text]] = {}
        """For each row of the body, the title of each column."""
        self._free_from: dict[int, int] = {}
        """For each column that a tall cell takes, the number of the row below that cell."""

        header_rows: list[Node] = []
        titles: list[Text] | None = None
        rows = [row for row in table.children if row.kind in (NodeKind.ROW, NodeKind.HEADER_ROW)]
        for number, row in enumerate(rows):
            self._columns_of[row] = self._place_cells(row, number)
            if row.kind is NodeKind.ROW:
                if titles is None:
                    titles = self._titles(header_rows)
                self._titles_of[row] = titles
                continue
            if titles is None:
                header_rows = [*header_rows[-_TALLEST_HEADER:], row]
            elif len(row.children) > 1:
                # A new header, further down.
                header_rows, titles = [row], None
            else:
                # One lone cell further down only names a group of rows.
                continue
            if candidates.within(row.start, row.end):
                self.header_has_candidate = True

    def header_of(self, row: Node) -> tuple[Text, ...]:
        """Return the title over each cell of a row, as far as the header reaches."""
        titles = self._titles_of.get(row, [])
        columns = self._columns_of.get(row, ())
        return tuple(titles[column] for column in columns if column < len(titles))

    def _place_cells(self, row: Node, number: int) -> list[int]:
        columns = []
        column = 0
        for cell in row.children:
            while self._free_from.get(column, 0) > number:
                column += 1
            columns.append(column)
            if cell.rows > 1 and column < _WIDEST_SPAN:
                for spanned in range(column, column + _width(cell)):
                    self._free_from[spanned] = number + cell.rows
            column += _width(cell)
        return columns

    def _titles(self, header_rows: list[Node]) -> list[Text]:
        """Join the cells that stand over each column: `time` over `ms` gives `time ms`."""
        stacks: list[list[Text]] = []
        for row in header_rows:
            for cell, first in zip(row.children, self._columns_of[row], strict=True):
                end = first + _width(cell)
                while len(stacks) < end:
                    stacks.append([])
                for stack in stacks[first:end]:
                    stack.append(cell.inline().text)
        return [join(stack) for stack in stacks]


def _width(cell: Node) -> int:
    return min(cell.columns, _WIDEST_SPAN)


def row_of(cells: list[Node]) -> Node:
    start = min(cell.start for cell in cells)
    end = max(cell.end for cell in cells)
    return Node(NodeKind.ROW, start, end, children=cells)


def assume_header(rows: Sequence[Node]) -> None:
    """Where no row is marked as the header, a first row without numbers serves as one."""
    if len(rows) < 2 or any(row.kind is NodeKind.HEADER_ROW for row in rows):
        return
    if not _NUMBER.search(rows[0].inline().text.visible):
        rows[0].kind = NodeKind.HEADER_ROW


def csv_rows(raw: Text, delimiter: str, read_inline: Callable[[Text], Inline]) -> list[Node]:
    """Split at delimiters and line ends outside quotes. The csv module would lose the offsets."""
    mark = re.escape(delimiter)
    field_pattern = re.compile(
        rf""" *+(?:"(?P<quoted>(?:[^"]++|"")*+)" *+|(?P<bare>[^{mark}\n]*+))"""
        rf"(?P<ending>{mark}|\n|\Z)"
    )
    rows: list[Node] = []
    cells: list[Node] = []
    for field in field_pattern.finditer(raw.visible):
        start, end = field.span("bare" if field["quoted"] is None else "quoted")
        ends_row = field["ending"] != delimiter
        is_blank_line = ends_row and start == end and not cells
        if start < len(raw.visible) and not is_blank_line:
            reader = partial(read_inline, cut(raw, start, end))
            last = max(start, end - 1)
            cells.append(Node(NodeKind.PARAGRAPH, raw.starts[start], raw.ends[last], reader))
        if cells and ends_row:
            rows.append(row_of(cells))
            cells = []
    return rows
