"""Grid and simple tables, which are drawn with characters.

+------+----+      ====  ==
| tool | ms |      tool  ms
+======+====+      ====  ==
| ours | 12 |      ours  12
+------+----+      ====  ==
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from holdwater.markup.line_reader import Line, text_at
from holdwater.markup.nodes import Node, NodeKind
from holdwater.markup.tables import assume_header
from holdwater.model.text_width import docutils_width

ReadCell = Callable[[list[Line]], Node]
ReadTable = Callable[[Sequence[Line], ReadCell], Node]

GRID_BORDER = re.compile(r"\+[-=][-=+]*\+$")
SIMPLE_BORDER = re.compile(r"=++(?: ++=++)++$")
_RULE = re.compile(r"[-=+]{3,}$")
_PARTIAL_BORDER = re.compile(r"\+[-=]{2,}+\+")
SPAN_LINE = re.compile(r"-++(?: ++-++)*+$")


def grid_table_end(lines: Sequence[Line], first: int) -> int:
    end = first + 1
    while text_at(lines, end).startswith(("+", "|")):
        end += 1
    return end


def grid_table(lines: Sequence[Line], read_cell: ReadCell) -> Node:
    borders = [line for line in lines if GRID_BORDER.match(line.text)]
    edges = sorted({plus.start() for line in borders for plus in re.finditer(r"\+", line.text)})
    header_end = next((line.start for line in borders[1:-1] if line.text[1] == "="), 0)
    rows = [_grid_row(row_lines, edges, read_cell) for row_lines in _lines_by_row(lines)]
    return _table(lines, rows, header_end)


def _lines_by_row(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Yield the lines of each row. A border that a tall cell breaks belongs to the row above."""
    row: list[Line] = []
    for line in lines:
        is_border = GRID_BORDER.match(line.text)
        if not is_border:
            row.append(line)
        if row and (is_border or _PARTIAL_BORDER.search(line.text)):
            yield row
            row = []
    if row:
        yield row


def _grid_row(lines: list[Line], edges: list[int], read_cell: ReadCell) -> Node:
    """Cut a row at the bars that all its lines have. A cell spans the columns between two."""
    last_edge = len(edges) - 1
    bars_by_line = [_bars(line, edges) for line in lines]
    inner_edges = set(bars_by_line[0]).intersection(*bars_by_line) - {0, last_edge}
    cells = []
    for left, right in pairwise([0, *sorted(inner_edges), last_edge]):
        pieces = [
            line.piece(bars.get(left, -1) + 1, bars.get(right))
            for line, bars in zip(lines, bars_by_line, strict=True)
        ]
        cell = read_cell([piece for piece in pieces if not _RULE.match(piece.text)])
        cell.columns = right - left
        cells.append(cell)
    return Node(NodeKind.ROW, lines[0].start, lines[-1].end, children=cells)


def _bars(line: Line, edges: list[int]) -> dict[int, int]:
    """Return the index of each bar that a line has at an edge, by the number of that edge."""
    indexes = _indexes(line.text, edges[: len(line.text) + 1])
    bars = {edge: at for edge, at in enumerate(indexes) if line.text.startswith(("|", "+"), at)}
    # A changed figure often pushes the bars out of line. If none is missing, they still count.
    has_last_edge = len(edges) - 1 in bars
    if not has_last_edge and line.text.count("|") == len(edges):
        return dict(enumerate(bar.start() for bar in re.finditer(r"\|", line.text)))
    return bars


def _indexes(text: str, columns: Sequence[int]) -> Sequence[int]:
    """Turn columns on a screen, where some characters fill two, into indexes."""
    if text.isascii():
        return columns
    starts = [0, *accumulate(docutils_width(char) for char in text)]
    # A combining mark stays with the character before it.
    return [max(bisect_left(starts, at), bisect_right(starts, at) - 1) for at in columns]


def simple_table_end(lines: Sequence[Line], first: int) -> int:
    """Return the index after the third border, or after one that a blank line follows."""
    borders = 1
    for at in range(first + 1, len(lines)):
        if SIMPLE_BORDER.match(lines[at].text):
            borders += 1
            if borders == 3 or not text_at(lines, at + 1):
                return at + 1
    return first + 1


@dataclass
class _SimpleRow:
    lines: list[Line]
    cell_starts: list[int]
    """Those of the table's columns, unless dashes under the row join some."""


def simple_table(lines: Sequence[Line], read_cell: ReadCell) -> Node:
    top = lines[0]
    columns = _run_starts(top, "=")
    rows: list[_SimpleRow] = []
    follows_rule = True
    for line in lines:
        if SIMPLE_BORDER.match(line.text):
            follows_rule = True
        elif rows and SPAN_LINE.match(line.text):
            rows[-1].cell_starts = _run_starts(line, "-")
            follows_rule = True
        elif line.text:
            # A line with nothing in the first column continues the row above.
            if follows_rule or line.indent - top.indent < columns[1]:
                rows.append(_SimpleRow([], columns))
            rows[-1].lines.append(line)
            follows_rule = False
    borders = [line for line in lines if SIMPLE_BORDER.match(line.text)]
    header_end = borders[1].start if len(borders) > 2 else 0
    return _table(lines, [_simple_row(row, top, columns, read_cell) for row in rows], header_end)


def _run_starts(line: Line, sign: str) -> list[int]:
    """Return where each run of a sign starts: `[0, 6]` for `====  ==`."""
    return [run.start() for run in re.finditer(f"{sign}+", line.text)]


def _simple_row(row: _SimpleRow, top: Line, columns: list[int], read_cell: ReadCell) -> Node:
    lines_by_cell: list[list[Line]] = []
    for line in row.lines:
        for number, piece in enumerate(_cut_into_cells(line, row.cell_starts, top.indent)):
            if number == len(lines_by_cell):
                lines_by_cell.append([])
            lines_by_cell[number].append(piece)
    cells = [read_cell(lines) for lines in lines_by_cell]
    cell_spans = pairwise([*row.cell_starts, len(top.text)])
    for cell, (left, right) in zip(cells, cell_spans, strict=False):
        cell.columns = max(1, bisect_left(columns, right) - bisect_left(columns, left))
    return Node(NodeKind.ROW, row.lines[0].start, row.lines[-1].end, children=cells)


def _cut_into_cells(line: Line, cell_starts: list[int], table_indent: int) -> list[Line]:
    # No line reaches more cells than it is wide, which bounds the work for a short one.
    widest = line.indent + 2 * len(line.text)
    columns = [max(0, start + table_indent - line.indent) for start in cell_starts[1:widest]]
    cuts = [_word_end(line.text, at) for at in _indexes(line.text, columns) if at < len(line.text)]
    return [line.piece(left, right) for left, right in pairwise([0, *cuts, len(line.text)])]


def _word_end(text: str, at: int) -> int:
    """Move a cut out of a word that has outgrown its column."""
    if at == 0 or " " in text[at - 1 : at + 1]:
        return at
    space = text.find(" ", at)
    return space if space >= 0 else len(text)


def _table(lines: Sequence[Line], rows: list[Node], header_end: int) -> Node:
    for row in rows:
        if row.start < header_end:
            row.kind = NodeKind.HEADER_ROW
    assume_header(rows)
    return Node(NodeKind.TABLE, lines[0].start, lines[-1].end, children=rows)
