"""Grid and simple tables, which are drawn with characters."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from unicodedata import east_asian_width

from holdwater.markup.lines import Line
from holdwater.markup.nodes import Node, NodeKind
from holdwater.markup.tables import assume_header

ReadCell = Callable[[list[Line]], Node]
ReadTable = Callable[[Sequence[Line], ReadCell], Node]

GRID_BORDER = re.compile(r"\+[-=][-=+]*\+$")
SIMPLE_BORDER = re.compile(r"=++(?: ++=++)++$")
_RULE = re.compile(r"[-=+]{3,}$")
_PARTIAL_BORDER = re.compile(r"\+[-=]{2,}+\+")
_SPAN_LINE = re.compile(r"-++(?: ++-++)*+$")


def grid_table(lines: Sequence[Line], read_cell: ReadCell) -> Node:
    borders = [line for line in lines if GRID_BORDER.match(line.text)]
    edges = sorted({plus.start() for line in borders for plus in re.finditer(r"\+", line.text)})
    header_end = next((line.start for line in borders[1:-1] if line.text[1] == "="), 0)
    rows = [_grid_row(band, edges, read_cell) for band in _bands(lines)]
    return _table(lines, rows, header_end)


def _bands(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Yield the lines of each row. A border that a tall cell breaks belongs to the row above."""
    band: list[Line] = []
    for line in lines:
        if not GRID_BORDER.match(line.text):
            band.append(line)
        if band and (_PARTIAL_BORDER.search(line.text) or GRID_BORDER.match(line.text)):
            yield band
            band = []
    if band:
        yield band


def _grid_row(band: list[Line], edges: list[int], read_cell: ReadCell) -> Node:
    walls = [_walls(line, edges) for line in band]
    shared = sorted(set(walls[0]).intersection(*walls) - {0, len(edges) - 1})
    cells = []
    for left, right in pairwise([0, *shared, len(edges) - 1]):
        pieces = [
            line.piece(wall.get(left, -1) + 1, wall.get(right))
            for line, wall in zip(band, walls, strict=True)
        ]
        cells.append(read_cell([piece for piece in pieces if not _RULE.match(piece.text)]))
        cells[-1].columns = right - left
    return Node(NodeKind.ROW, band[0].start, band[-1].end, children=cells)


def _walls(line: Line, edges: list[int]) -> dict[int, int]:
    """Return the index in the line of each column's wall that it has, by the column's number."""
    bars = [bar.start() for bar in re.finditer(r"\|", line.text)]
    indexes = _indexes(line.text, edges[: len(line.text) + 1])
    walls = {n: at for n, at in enumerate(indexes) if line.text[at : at + 1] in ("|", "+")}
    # A changed figure often pushes the bars out of line.
    is_crooked = len(bars) == len(edges) and len(edges) - 1 not in walls
    return dict(enumerate(bars)) if is_crooked else walls


def _indexes(text: str, columns: Sequence[int]) -> Sequence[int]:
    """Turn columns on a screen, where some characters fill two, into indexes."""
    if text.isascii():
        return columns
    widths = [0, *accumulate(1 + (east_asian_width(char) in "WF") for char in text)]
    return [bisect_left(widths, column) for column in columns]


def simple_table_end(lines: Sequence[Line], first: int) -> int:
    borders = 0
    for at in range(first + 1, len(lines)):
        if SIMPLE_BORDER.match(lines[at].text):
            borders += 1
            if borders == 2 or at + 1 == len(lines) or not lines[at + 1].text:
                return at + 1
    return first + 1


def simple_table(lines: Sequence[Line], read_cell: ReadCell) -> Node:
    top = lines[0]
    columns = [run.start() for run in re.finditer("=+", top.text)]
    borders = [line for line in lines if SIMPLE_BORDER.match(line.text)]
    bands: list[tuple[list[Line], list[int]]] = []
    for line in lines:
        if bands and _SPAN_LINE.match(line.text):
            bands[-1] = bands[-1][0], [run.start() for run in re.finditer("-+", line.text)]
        elif line.text and not SIMPLE_BORDER.match(line.text):
            follows_rule = not bands or bands[-1][1] is not columns
            if (
                follows_rule
                or line.indent - top.indent < columns[1]
                or _is_past(borders, bands, line)
            ):
                bands.append(([], columns))
            bands[-1][0].append(line)
    rows = [_simple_row(band, starts, top, columns, read_cell) for band, starts in bands]
    return _table(lines, rows, borders[1].start if len(borders) > 2 else 0)


def _is_past(borders: list[Line], bands: list[tuple[list[Line], list[int]]], line: Line) -> bool:
    return any(bands[-1][0][-1].start < border.start < line.start for border in borders)


def _simple_row(
    band: list[Line], starts: list[int], top: Line, columns: list[int], read_cell: ReadCell
) -> Node:
    pieces: list[list[Line]] = []
    for line in band:
        shifted = [
            max(0, start + top.indent - line.indent)
            for start in starts[1 : line.indent + len(line.text) * 2]
        ]
        cuts = [
            _word_end(line.text, at) for at in _indexes(line.text, shifted) if at < len(line.text)
        ]
        pieces += [[] for _ in range(len(cuts) + 1 - len(pieces))]
        for piece, left, right in zip(pieces, [0, *cuts], [*cuts, None], strict=False):
            piece.append(line.piece(left, right))
    cells = [read_cell(piece) for piece in pieces]
    for cell, left, right in zip(cells, starts, [*starts[1:], len(top.text)], strict=False):
        cell.columns = max(1, bisect_left(columns, right) - bisect_left(columns, left))
    return Node(NodeKind.ROW, band[0].start, band[-1].end, children=cells)


def _word_end(text: str, at: int) -> int:
    """Move a cut out of a word that has outgrown its column."""
    if not at or " " in text[at - 1 : at + 1]:
        return at
    space = text.find(" ", at)
    return space if space >= 0 else len(text)


def _table(lines: Sequence[Line], rows: list[Node], header_end: int) -> Node:
    for row in rows:
        if row.start < header_end:
            row.role = NodeKind.HEADER_ROW
    assume_header(rows)
    return Node(NodeKind.TABLE, lines[0].start, lines[-1].end, children=rows)
