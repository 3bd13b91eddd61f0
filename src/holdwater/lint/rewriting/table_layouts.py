"""Finds the tables whose columns are lined up in the source, and cuts them into cells.

    | tool |  ms |     +------+-----+     ====  ===     tool   ms
    | ---- | --: |     | tool |  ms |     tool   ms     ours  120
    | ours | 120 |     +------+-----+     ====  ===

They are known by their looks, since a reader keeps no padding. To mistake other lines for a table
can change nothing but their spaces.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from holdwater.lint.rewriting.columns import Alignment, Cell, Table
from holdwater.markup.line_reader import split_lines
from holdwater.markup.rst.drawn_tables import SIMPLE_BORDER, SPAN_LINE, simple_table_end
from holdwater.markup.texts import Span
from holdwater.model.markup_table import PLAIN_TEXT, RST, Markup
from holdwater.model.text_width import docutils_width, screen_width

_PIPE = re.compile(r"(?<!\\)\|")
_DELIMITER_ROW = re.compile(r"[\s>|:]*-[\s|:-]*")
_GRID_LINE = re.compile(r"[+|]\s*$")
_GRID_CORNER = re.compile(r"\+(?=[-=]{2})|(?<=[-=]{2})\+")
_GRID_RULE = re.compile(r"\+(?:-+|=+)\+")
_BULLET = re.compile(r"^\s*(?:[-*+]|#\.|\d+\.) +(?==)")
_WORDS = re.compile(r"\S+(?: \S+)*")
_FILLED = re.compile(r"\S+")


def tables_in(lines: Sequence[str], markup: Markup) -> Iterator[Table]:
    """Yield the tables of a file. Of two that share a line, the first is the better guess."""
    for block in _blocks(lines, _GRID_LINE.search):
        yield _grid_table(lines, block)
    if markup is RST:
        yield from _simple_tables(lines)
        return
    for block in _blocks(lines, _PIPE.search):
        yield from _pipe_tables(lines, block)
    if markup is PLAIN_TEXT:
        for block in _blocks(lines, _has_gap):
            yield _spaced_table(lines, block)


def _blocks(lines: Sequence[str], belongs: Callable[[str], object]) -> Iterator[list[int]]:
    """Yield each run of two or more lines that belong."""
    for is_inside, run in groupby(range(len(lines)), lambda line: bool(belongs(lines[line]))):
        block = list(run)
        if is_inside and len(block) > 1:
            yield block


def _pipe_tables(lines: Sequence[str], block: list[int]) -> Iterator[Table]:
    """Yield the rows that are in line with each other. A long citation often puts one out."""
    rows_by_edges: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for line in block:
        pipes = _PIPE.finditer(lines[line])
        edges = tuple(screen_width(lines[line][: pipe.start()]) for pipe in pipes)
        rows_by_edges[edges].append(line)
    delimiter = next((line for line in block if _DELIMITER_ROW.fullmatch(lines[line])), None)

    for edges, rows in rows_by_edges.items():
        is_whole = rows == block
        # In `| a | 120 |` over `| b | 520 |`, the pipes are in line only by chance.
        is_padded = any("  |" in lines[row].lstrip(" >") or "|  " in lines[row] for row in rows)
        if len(rows) == 1 or not (is_whole or is_padded):
            continue
        cells = [cell for row in rows for cell in _pipe_cells(lines, row, edges, row == delimiter)]
        rules = {cell.right: _text_of(lines, cell) for cell in cells if cell.is_rule}
        declared = {edge: _declared_alignment(rule) for edge, rule in rules.items()}
        has_margins = delimiter is not None and " |" in lines[delimiter].lstrip(" >")
        yield Table(cells, screen_width, declared, may_narrow=is_whole and has_margins)


def _pipe_cells(
    lines: Sequence[str], line: int, edges: Sequence[int], is_rule: bool
) -> Iterator[Cell]:
    """Yield each cell that a pipe closes. What precedes the first may be one, or only an indent."""
    pipes = [pipe.start() for pipe in _PIPE.finditer(lines[line])]
    for (before, after), sides in zip(pairwise([-1, *pipes]), pairwise([-1, *edges]), strict=True):
        yield Cell(line, *_inside_margins(lines[line], before + 1, after), *sides, is_rule)


def _declared_alignment(rule: str) -> Alignment:
    if not rule.endswith(":"):
        return Alignment.LEFT
    if rule.startswith(":"):
        return Alignment.CENTRE
    return Alignment.RIGHT


def _inside_margins(text: str, start: int, end: int) -> Span:
    """Leave out the one space that stands between a cell's text and each of its bars."""
    if text.startswith(" ", start, end):
        start += 1
    if text.endswith(" ", start, end):
        end -= 1
    return start, end


def _text_of(lines: Sequence[str], cell: Cell) -> str:
    return lines[cell.line][cell.start : cell.end]


def _grid_table(lines: Sequence[str], block: list[int]) -> Table:
    edges = {
        docutils_width(lines[line][: corner.start()])
        for line in block
        for corner in _GRID_CORNER.finditer(lines[line])
    }
    cells = []
    for line in block:
        text = lines[line]
        indexes = _indexes_of(text, sorted(edges))
        bars = [(at, edge) for edge, at in indexes.items() if text.startswith(("|", "+"), at)]
        neighbours = [
            lines[other] for other in (line - 1, line + 1) if block[0] <= other <= block[-1]
        ]
        is_one_of_several = not all(_GRID_RULE.search(other) for other in neighbours)
        for (before, left), (after, right) in pairwise(bars):
            is_rule = bool(_GRID_RULE.fullmatch(text, before, after + 1))
            span = _inside_margins(text, before + 1, after)
            cells.append(Cell(line, *span, left, right, is_rule, is_one_of_several))
    return Table(cells, docutils_width)


def _simple_tables(lines: Sequence[str]) -> Iterator[Table]:
    # A table may start on the line of a list's bullet.
    lines = [_BULLET.sub(lambda bullet: " " * len(bullet[0]), line) for line in lines]
    stripped = split_lines("\n".join(lines))
    first = 0
    while first < len(lines):
        end = first + 1
        if SIMPLE_BORDER.match(stripped[first].text):
            end = simple_table_end(stripped, first)
            yield Table(list(_simple_cells(lines, first, end)), docutils_width)
        first = end


def _simple_cells(lines: Sequence[str], first: int, end: int) -> Iterator[Cell]:
    columns = _spans(_FILLED, lines[first])

    def continues_row(line: int) -> bool:
        return line < end and not lines[line][: columns[0][1]].strip()

    for line in range(first, end):
        text = lines[line].strip()
        if SIMPLE_BORDER.match(text) or SPAN_LINE.match(text):
            yield from _cells_in(lines, line, _spans(_FILLED, lines[line]), is_rule=True)
            continue
        # Dashes under a row join its columns.
        own_columns = columns
        if SPAN_LINE.match(lines[line + 1].strip()):
            own_columns = _spans(_FILLED, lines[line + 1])
        for cell in _cells_in(lines, line, own_columns):
            yield cell._replace(keeps_indent=continues_row(line) or continues_row(line + 1))


def _has_gap(line: str) -> bool:
    return len(_WORDS.findall(line)) > 1 and "\t" not in line


def _spaced_table(lines: Sequence[str], block: list[int]) -> Table:
    """Cut plain text wherever all its lines have a gap of two spaces."""
    columns: list[Span] = []
    for left, right in sorted(span for line in block for span in _spans(_WORDS, lines[line])):
        if columns and left < columns[-1][1] + 2:
            columns[-1] = (columns[-1][0], max(right, columns[-1][1]))
        else:
            columns.append((left, right))
    cells: list[Cell] = []
    for line in block:
        is_rule = not lines[line].strip(" -=")
        cells += _cells_in(lines, line, columns, is_rule)
    return Table(cells, docutils_width)


def _spans(pattern: re.Pattern[str], text: str) -> list[Span]:
    """Return the screen columns at which each match starts and ends."""
    return [
        (docutils_width(text[: match.start()]), docutils_width(text[: match.end()]))
        for match in pattern.finditer(text)
    ]


def _cells_in(
    lines: Sequence[str], line: int, columns: Sequence[Span], is_rule: bool = False
) -> Iterator[Cell]:
    """Cut a line at given columns. Text may run past the last one, and then needs no padding."""
    text = lines[line]
    indexes = _indexes_of(text, [edge for column in columns for edge in column])
    for left, right in columns:
        start, end = indexes[left], indexes[right]
        runs_past_the_table = right == columns[-1][1] and text[end:].strip()
        if not runs_past_the_table:
            yield Cell(line, start, end, left, right, is_rule)


def _indexes_of(text: str, screen_columns: Sequence[int]) -> dict[int, int]:
    """Return the index at each screen column, as if spaces went on after the end of the line."""
    starts = [0, *accumulate(docutils_width(character) for character in text)]
    return {
        column: bisect_right(starts, column) - 1 + max(0, column - starts[-1])
        for column in screen_columns
    }
