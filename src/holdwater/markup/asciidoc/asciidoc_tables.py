"""AsciiDoc's tables, whose cells flow into rows whatever the line ends."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from heapq import merge

from holdwater.markup.line_reader import Line, LineReader
from holdwater.markup.nodes import Node, NodeKind, comment_node
from holdwater.markup.tables import assume_header, csv_rows, row_of

# What may stand before a cell's bar: `2+` spans columns, `.2+` rows, and `a` is a style.
_SPECIFIER = re.compile(
    r"(?<!\S)(?:(?P<columns>[0-9]{1,3})?(?:\.(?P<rows>[0-9]{1,3}))?(?P<sign>[+*]))?"
    r"[<^>]?(?:\.[<^>])?(?P<style>[adehlms])?\Z"
)
_LONGEST_SPECIFIER = 16
_COLS = re.compile(r"""\bcols=(?:"([^"]*)"|'([^']*)'|([^,\]]*))""")
_SEPARATOR = re.compile(r"""\bseparator=["']?(.)""")
_FORMAT = re.compile(r"""(?:\bformat=["']?|[%\[])([cdt]sv)\b""")
_DELIMITERS = {"csv": ",", "dsv": ":", "tsv": "\t"}


@dataclass
class _RawCell:
    start: int
    specifier: re.Match[str] | None
    lines: list[Line]


class TableReader:
    def __init__(self, reader: LineReader, read_body: Callable[[list[Line]], list[Node]]) -> None:
        self.reader = reader
        self.read_body = read_body

    def rows(self, lines: list[Line], mark: str, style: str) -> list[Node]:
        """Return the rows, and the comments between them. `mark` is the `|` of `|===`."""
        comments = []
        content = []
        for line in lines:
            if line.text.startswith("//"):
                comments.append(comment_node(line.text[2:], line.start, line.end))
            else:
                content.append(line)

        delimiter = mark
        if data_format := _FORMAT.search(style):
            delimiter = _DELIMITERS[data_format[1]]
        if separator := _SEPARATOR.search(style):
            delimiter = separator[1]
        if data_format or mark in ",:":
            rows = csv_rows(self.reader.raw(content), delimiter, self.reader.read_inline)
        else:
            cells = [self.cell_node(cell) for cell in _split_cells(content, delimiter)]
            width = _declared_width(style) or _first_line_width(cells, content)
            rows = list(_fill_rows(cells, width))

        if rows and _has_header(style, content):
            rows[0].kind = NodeKind.HEADER_ROW
        assume_header(rows)
        return list(merge(rows, comments, key=lambda node: node.start))

    def cell_node(self, cell: _RawCell) -> Node:
        lines = cell.lines
        while len(lines) > 1 and not lines[-1].text:
            lines.pop()
        style = cell.specifier["style"] if cell.specifier else None
        if style in ("l", "m"):
            node = Node(NodeKind.CODE, cell.start, lines[-1].end)
        elif style == "a" or any(line.text in ("----", "....") for line in lines):
            # The cell is a document of its own.
            children = self.read_body([lines[0]._replace(indent=0), *lines[1:]])
            node = Node(NodeKind.GROUP, cell.start, lines[-1].end, children=children)
        else:
            node = self.reader.leaf(lines)
            node.start = cell.start
        if cell.specifier:
            node.columns = max(1, int(cell.specifier["columns"] or 1))
            node.rows = max(1, int(cell.specifier["rows"] or 1))
        return node


def _split_cells(lines: list[Line], delimiter: str) -> list[_RawCell]:
    """Cut lines at each bar. A cell runs on to the next bar, over line ends."""
    if not lines:
        return []
    bar_pattern = re.compile(rf"(?<!\\){re.escape(delimiter)}")
    cells = [_RawCell(lines[0].start, None, [])]
    for line in lines:
        at = 0
        for bar in bar_pattern.finditer(line.text):
            earliest = max(at, bar.start() - _LONGEST_SPECIFIER)
            specifier = _SPECIFIER.search(line.text, earliest, bar.start())
            end = specifier.start() if specifier else bar.start()
            cells[-1].lines.append(line.piece(at, end))
            cells.append(_RawCell(line.start + bar.start(), specifier, []))
            at = bar.end()
        cells[-1].lines.append(line.piece(at))
    # What stands before the first bar is a cell only if it has text.
    if not any(line.text for line in cells[0].lines):
        del cells[0]
    return cells


def _has_header(style: str, lines: list[Line]) -> bool:
    """A style may say so. Otherwise a blank line under the first line makes that the header."""
    if "noheader" in style:
        return False
    if "header" in style:
        return True
    return len(lines) > 2 and lines[0].text != "" and lines[1].text == ""


def _declared_width(style: str) -> int:
    """Return the number of columns: 3 for `cols=3` and for `cols="1,2*a"`; 0 without `cols`."""
    cols = _COLS.search(style)
    if not cols:
        return 0
    written = "".join(cols.groups(default="")).strip()
    if not written:
        return 0
    if written.isdecimal():
        return int(written[:3])
    width = 0
    for column in re.split("[,;]", written):
        repeat = re.match(r"\s*([0-9]{1,3})\*", column)
        width += int(repeat[1]) if repeat else 1
    return width


def _first_line_width(cells: list[Node], lines: list[Line]) -> int:
    end = next((line.end for line in lines if line.text), 0)
    return sum(cell.columns for cell in cells if cell.start < end)


def _fill_rows(cells: list[Node], width: int) -> Iterator[Node]:
    """Start a new row whenever one is full. A tall cell takes columns of the rows below too."""
    row: list[Node] = []
    row_number = 0
    taken = 0
    # By the number of a row: how many columns become free there.
    freed: Counter[int] = Counter()
    for cell in cells:
        row.append(cell)
        taken += cell.columns
        freed[row_number + cell.rows] += cell.columns
        if taken >= width:
            yield row_of(row)
            row = []
            row_number += 1
            taken -= freed.pop(row_number, 0)
    if row:
        yield row_of(row)
