"""Reads the totals of coverage.py's `coverage json`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile, only_file
from holdwater.recording.formats.shares import Share, coverage_series


@dataclass
class _Totals:
    covered_lines: int
    num_statements: int
    covered_branches: int = 0
    num_branches: int = 0


@dataclass
class _Report:
    totals: _Totals


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    totals = only_file(files).json_as(_Report, "coverage.py JSON report").totals
    return coverage_series(
        Share(totals.covered_lines, totals.num_statements),
        Share(totals.covered_branches, totals.num_branches),
    )


def recognises(preview: Preview) -> bool:
    match preview.json:
        case {"meta": dict(), "totals": {"num_statements": _}}:
            return True
    return False


IMPORTER = Importer(read, recognises)
