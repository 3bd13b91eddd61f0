"""coverage.py's `coverage json`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from holdwater.recording.formats.files import ResultFile, the_only
from holdwater.recording.formats.imported import Reading
from holdwater.recording.formats.shares import Share, coverage_readings


@dataclass
class _Totals:
    covered_lines: int
    num_statements: int
    covered_branches: int = 0
    num_branches: int = 0


@dataclass
class _Report:
    totals: _Totals


def read(files: Sequence[ResultFile]) -> Iterator[Reading]:
    totals = the_only(files).json_as(_Report, "coverage.py JSON report").totals
    return coverage_readings(
        Share(totals.covered_lines, totals.num_statements),
        Share(totals.covered_branches, totals.num_branches),
    )
