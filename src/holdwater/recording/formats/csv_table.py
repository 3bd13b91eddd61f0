"""Reads a table, as a tool or a spreadsheet saves it. A series is `ROW:COLUMN`.

A row is named by its first cell, and rows of one name are the samples of their series.
"""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from statistics import multimode
from typing import NamedTuple

from holdwater.model.errors import Unreadable
from holdwater.model.units import implied_by, unit_of
from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.printed_numbers import (
    evident_decimal_marks,
    is_number,
    parse_number,
    series_of,
)
from holdwater.recording.formats.result_file import ResultFile, only_file

_KIND = "table of numbers"
# In order of preference, since `a;1,5` has a number after a comma too.
_DELIMITERS = ("\t", ";", ",")
_UNIT_IN_HEADER = re.compile(r"(.*?) ?[(\[]([^()\[\]]+)[)\]]")


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[int]:
        """The columns whose cells are not empty."""
        return [column for column, cell in enumerate(self.cells) if cell]

    @property
    def width(self) -> int:
        """The number of cells, without the empty ones at the end."""
        return self.filled[-1] + 1

    @property
    def numbers(self) -> list[str]:
        return [cell for cell in self.cells[1:] if is_number(cell)]


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    file = only_file(files)
    text = file.console_text()
    delimiter = max(_DELIMITERS, key=lambda delimiter: _count_numbers(text, delimiter))
    try:
        rows = _rows(text, delimiter)
    except csv.Error as error:
        raise file.wrong_format(_KIND, str(error)) from None
    header, body = _header_and_body(file, rows)
    _refuse_ragged_rows(file, text, header, body)
    decimal_mark = _decimal_mark(file, body, delimiter)

    cells_by_series: dict[tuple[str, int], list[str]] = defaultdict(list)
    for row in body:
        for column, cell in enumerate(row.cells):
            if column and cell:
                cells_by_series[row.cells[0], column].append(cell)
    number_columns = {
        column for (_, column), cells in cells_by_series.items() if any(map(is_number, cells))
    }
    for (row_name, column), cells in cells_by_series.items():
        if column in number_columns:
            yield _series(row_name, header.cells[column], cells, decimal_mark)


def _series(row_name: str, column_name: str, cells: Sequence[str], decimal_mark: str) -> RawSeries:
    name = f"{row_name}:{column_name}"
    short_name, unit = _name_and_unit(column_name)
    aliases = [f"{row_name}:{short_name}"]
    numbers = []
    for cell in cells:
        number = parse_number(cell, decimal_mark, unit)
        if not number:
            problem = f"`{cell[:40]}` is no number with the decimal mark `{decimal_mark}`; mend it"
            return RawSeries(name, aliases=aliases, problem=problem)
        numbers.append(number)
    return series_of(name, numbers)._replace(aliases=aliases)


def _name_and_unit(column_name: str) -> tuple[str, str]:
    """Split `time (ms)` into `time` and `ms`. Leave `time (cold)` and `time (min)` whole."""
    match = _UNIT_IN_HEADER.fullmatch(column_name)
    if match and match[2] != "min":
        base = unit_of(match[2]).base
        if base == "ratio" or any(implied_by(base)):
            return match[1], match[2]
    return column_name, ""


def _rows(text: str, delimiter: str, *, strict: bool = True) -> list[_Row]:
    """Return the rows that are not empty, without the empty columns at their left."""
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    rows = [_Row(reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader]
    rows = [row for row in rows if any(row.cells)]
    # In a spreadsheet, a table need not begin in the first column.
    margin = min((row.filled[0] for row in rows), default=0)
    return [_Row(row.line, row.cells[margin:]) for row in rows]


def _count_numbers(text: str, delimiter: str) -> int:
    try:
        return sum(len(row.numbers) for row in _rows(text, delimiter, strict=False))
    except csv.Error:
        return 0


def _header_and_body(file: ResultFile, rows: Sequence[_Row]) -> tuple[_Row, list[_Row]]:
    """The header is the first row that is as wide as the data, so a title above it is skipped."""
    widths = [row.width for row in rows if row.numbers]
    if not widths:
        raise file.wrong_format(_KIND, "no row has a name and then a number")
    usual_width = min(multimode(widths))
    header = next(row for row in rows if row.width >= usual_width)
    # A tool that appends to a file writes its header again.
    body = [row for row in rows if row.line > header.line and row.cells != header.cells]
    # A row of units has neither a name nor a number.
    body = [row for row in body if row.cells[0] or row.numbers]
    if not body or not _names_columns(header, body[0]):
        problem = "has numbers where the names of its columns should be"
        remedy = "give it a header that names every column, and quote a number that holds a comma"
        raise Unreadable(file.name, problem, remedy, header.line)
    return header, body


def _names_columns(header: _Row, first_row: _Row) -> bool:
    """Whether a row has words above numbers, or else is a scale, such as `threads,1,2,4`."""
    if not header.numbers:
        return True
    for name, cell in zip(header.cells[1:], first_row.cells[1:], strict=False):
        if name and not is_number(name) and is_number(cell):
            return True
    steps = [int(cell) for cell in header.numbers if cell.isdecimal() and len(cell) < 20]
    is_scale = len(steps) == len(header.numbers) and steps == sorted(set(steps))
    return is_scale and len(steps) > 2


def _refuse_ragged_rows(file: ResultFile, text: str, header: _Row, body: Sequence[_Row]) -> None:
    for row in body:
        if not row.cells[0]:
            remedy = "repeat its name in the first cell, or remove the row"
            raise Unreadable(file.name, "has a row of numbers with no name", remedy, row.line)
        if row.width > len(header.cells):
            problem = f"has a row of {row.width} cells under a header of {len(header.cells)}"
            remedy = "name every column, and quote a cell that holds the separator"
            raise Unreadable(file.name, problem, remedy, row.line)
    if not text.endswith("\n") and 1 < len(body[-1].cells) < header.width:
        raise file.cut_short("ends inside a row")


def _decimal_mark(file: ResultFile, body: Sequence[_Row], delimiter: str) -> str:
    """Return the mark that the numbers show, or else the one that goes with the delimiter."""
    numbers = [number for row in body for number in row.numbers]
    evident = evident_decimal_marks(numbers)
    if len(evident) > 1:
        problem = f"has both `{evident['.']}` and `{evident[',']}`"
        raise Unreadable(file.name, problem, "write all numbers with one decimal mark")
    if evident:
        return next(iter(evident))
    if delimiter == ",":
        return "."
    # Nothing tells a decimal from a thousand here, but that `;` goes with decimal commas.
    usual_mark, other_mark = ".", ","
    if delimiter == ";":
        usual_mark, other_mark = ",", "."
    for number in numbers:
        if other_mark in number:
            problem = f"has `{number}`, whose `{other_mark}` may mark decimals or thousands"
            remedy = f"write decimals with `{usual_mark}`, and thousands with no mark"
            raise Unreadable(file.name, problem, remedy)
    return usual_mark


def recognises(preview: Preview) -> bool:
    """Whether it is a header and then rows of numbers, all of one width, below any title."""
    for delimiter in _DELIMITERS:
        try:
            rows = _rows(preview.text, delimiter)
        except csv.Error:
            continue
        rows = list(dropwhile(lambda row: row.width == 1, rows))
        if len(rows) < 2 or len({len(row.cells) for row in rows}) > 1:
            continue
        if not rows[0].numbers and all(row.numbers for row in rows[1:]):
            return True
    return False


IMPORTER = Importer(read, recognises, output_name="result.csv", in_folder=("*.csv", "*.tsv"))
