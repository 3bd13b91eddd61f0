"""The labels that a table's cell has from other rows than its own and the header.

    | codec        | Speed  | Speed  |
    |--------------|--------|--------|
    |              | encode | decode |   a second header, which Markdown cannot mark as one
    | **Big file** |        |        |   the title of a group of rows
    | lz4          | 700    | 4000   |

A cell that spans several rows labels each of them too.
"""

import re
from collections.abc import Sequence

from holdwater.markup.nodes import Node, NodeKind

_DIGIT = re.compile(r"[0-9]")


class OuterLabels:
    def __init__(self, table: Node, source: str) -> None:
        self._source = source
        rows = [row for row in table.children if row.kind in (NodeKind.ROW, NodeKind.HEADER_ROW)]
        body = [row for row in rows if row.kind is NodeKind.ROW]
        self._second_header: tuple[str, ...] = ()
        self._first_row = body[0] if body else None
        if body and self._is_second_header(body[0]):
            self._second_header = _shown(body[0].children)
        self._groups: dict[Node, list[Node]] = {}

        title: list[Node] = []
        tall: list[tuple[Node, int]] = []
        """Each cell that reaches into later rows, with the number of the row below it."""
        for number, row in enumerate(rows):
            tall = [(cell, end) for cell, end in tall if end > number]
            if number > 0 and self._is_title(row) and not tall:
                title = row.children[:1]
            elif row.kind is NodeKind.HEADER_ROW:
                title = []
            else:
                if title or tall:
                    self._groups[row] = [*title, *(cell for cell, _ in tall)]
                tall += [(cell, number + cell.rows) for cell in row.children[:2] if cell.rows > 1]

    def group_of(self, row: Node) -> tuple[str, ...]:
        """Return the title of a row's group, and the tall cells that stand beside it."""
        return _shown(self._groups.get(row, ()))

    def second_header_of(self, row: Node) -> tuple[str, ...]:
        if row is self._first_row or len(row.children) != len(self._second_header):
            return ()
        return self._second_header

    def _is_second_header(self, row: Node) -> bool:
        """Whether a row has no label of its own, and only words."""
        cells = row.children
        if len(cells) < 2 or not self._is_empty(cells[0]):
            return False
        return not any(_DIGIT.search(text) for text in _shown(cells))

    def _is_title(self, row: Node) -> bool:
        """Whether only its first cell is filled."""
        return all(self._is_empty(cell) for cell in reversed(row.children[1:]))

    def _is_empty(self, cell: Node) -> bool:
        # Most cells have a digit, and that is quicker to see than what they show.
        return not _DIGIT.search(self._source, cell.start, cell.end) and cell.is_blank()


def _shown(cells: Sequence[Node]) -> tuple[str, ...]:
    return tuple(cell.inline().text.visible for cell in cells)
