"""AsciiDoc's tables, whose cells flow into rows whatever the line ends."""

import re
from collections.abc import Callable, Iterator
from heapq import merge

from holdwater.markup.lines import Line, LineReader
from holdwater.markup.nodes import Node, NodeKind, comment_part
from holdwater.markup.tables import assume_header, csv_rows, row_of

_SPECIFIER = re.compile(
    r"(?<!\S)(?:(?P<columns>[0-9]{1,3})?(?:\.(?P<rows>[0-9]{1,3}))?(?P<sign>[+*]))?"
    r"[<^>]?(?:\.[<^>])?(?P<style>[adehlms])?\Z"
)
_LONGEST_SPECIFIER = 16
_COLS = re.compile(r"""\bcols=(?:"([^"]*)"|'([^']*)'|([^,\]]*))""")
_SEPARATOR = re.compile(r"""\bseparator=["']?(.)""")
_FORMAT = re.compile(r"""(?:\bformat=["']?|[%\[])([cdt]sv)\b""")
_DELIMITERS = {"csv": ",", "dsv": ":", "tsv": "\t"}


def table_rows(
    reader: LineReader,
    lines: list[Line],
    mark: str,
    style: str,
    read_body: Callable[[list[Line]], list[Node]],
) -> list[Node]:
    """Return the rows, and the comments between them. `mark` starts the table's delimiter."""
    comments = [line for line in lines if line.text.startswith("//")]
    content = [line for line in lines if not line.text.startswith("//")]
    form = _FORMAT.search(style)
    data = _DELIMITERS[form[1]] if form else None
    separator = _SEPARATOR.search(style)
    delimiter = separator[1] if separator else data or mark
    if data or mark in ",:":
        rows = csv_rows(reader.raw(content), delimiter, reader.read_inline)
    else:
        cells = list(_cells(reader, content, delimiter, read_body))
        rows = list(_rows(cells, _width(style) or _first_line_width(cells, content)))
    is_implied = len(content) > 2 and content[0].text and not content[1].text
    if rows and "noheader" not in style and ("header" in style or is_implied):
        rows[0].role = NodeKind.HEADER_ROW
    assume_header(rows)
    remarks = [comment_part(line.text[2:], line.start, line.end) for line in comments]
    return list(merge(rows, remarks, key=lambda part: part.start))


def _cells(
    reader: LineReader,
    lines: list[Line],
    delimiter: str,
    read_body: Callable[[list[Line]], list[Node]],
) -> Iterator[Node]:
    separator = re.compile(rf"(?<!\\){re.escape(delimiter)}")
    pieces: list[Line] = []
    opened: tuple[int, re.Match[str] | None] | None = None
    for line in lines:
        at = 0
        for bar in separator.finditer(line.text):
            specifier = _SPECIFIER.search(
                line.text, max(at, bar.start() - _LONGEST_SPECIFIER), bar.start()
            )
            pieces.append(line.piece(at, specifier.start() if specifier else bar.start()))
            if opened or any(piece.text for piece in pieces):
                yield _cell(reader, pieces, opened or (pieces[0].start, None), read_body)
            pieces, opened, at = [], (line.start + bar.start(), specifier), bar.end()
        pieces.append(line.piece(at))
    if opened or any(piece.text for piece in pieces):
        yield _cell(reader, pieces, opened or (pieces[0].start, None), read_body)


def _cell(
    reader: LineReader,
    pieces: list[Line],
    opened: tuple[int, re.Match[str] | None],
    read_body: Callable[[list[Line]], list[Node]],
) -> Node:
    start, specifier = opened
    while len(pieces) > 1 and not pieces[-1].text:
        pieces.pop()
    style = specifier["style"] if specifier else None
    if style in ("l", "m"):
        cell = Node(NodeKind.CODE, start, pieces[-1].end)
    elif style == "a" or any(piece.text in ("----", "....") for piece in pieces):
        children = read_body([pieces[0]._replace(indent=0), *pieces[1:]])
        cell = Node(NodeKind.GROUP, start, pieces[-1].end, children=children)
    else:
        cell = reader.leaf(pieces)
        cell.start = start
    if specifier:
        cell.columns, cell.rows = (max(1, int(specifier[n] or 1)) for n in ("columns", "rows"))
    return cell


def _width(style: str) -> int:
    cols = _COLS.search(style)
    written = "".join(filter(None, cols.groups())).strip() if cols else ""
    if written.isdecimal():
        return int(written[:3])
    repeats = (re.match(r"\s*([0-9]{1,3})\*", column) for column in re.split("[,;]", written))
    return sum(int(repeat[1]) if repeat else 1 for repeat in repeats) if written else 0


def _first_line_width(cells: list[Node], lines: list[Line]) -> int:
    end = next((line.end for line in lines if line.text), 0)
    return sum(cell.columns for cell in cells if cell.start < end)


def _rows(cells: list[Node], width: int) -> Iterator[Node]:
    row: list[Node] = []
    number = used = 0
    freed: dict[int, int] = {}
    """By row: the columns that tall cells stop taking there."""
    taken = 0
    for cell in cells:
        row.append(cell)
        used += cell.columns
        if used + taken >= width:
            for tall in row:
                taken += tall.columns
                freed[number + tall.rows] = freed.get(number + tall.rows, 0) + tall.columns
            yield row_of(row)
            row, number, used = [], number + 1, 0
            taken -= freed.pop(number, 0)
    if row:
        yield row_of(row)
