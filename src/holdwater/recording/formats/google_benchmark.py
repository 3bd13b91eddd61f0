"""Reads Google Benchmark's JSON, in which raw rows and summary rows share one list."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from holdwater.model.terms import Better, Measures
from holdwater.model.units import in_base_unit, unit_of
from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile

_Row = dict[str, Any]

_KIND = "Google Benchmark result"
_TIMES = ("real_time", "cpu_time")
_UNITS = {"items_per_second": "1/s", "bytes_per_second": "B/s", "max_bytes_used": "B"}
_BOOKKEEPING = {
    "family_index", "per_family_instance_index", "repetitions", "repetition_index", "threads",
    "iterations",
}  # fmt: skip


@dataclass
class _Report:
    benchmarks: list[_Row]


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    for file in files:
        benchmarks: dict[tuple[str, str], list[_Row]] = defaultdict(list)
        for row in file.json_as(_Report, _KIND).benchmarks:
            # The rows that fit a complexity are summaries of several benchmarks.
            if row.get("aggregate_name") not in ("BigO", "RMS"):
                _refuse_other_format(file, row)
                name = str(row.get("run_name", row.get("name")))
                benchmarks[name, str(row.get("family_index"))].append(row)
        for (name, _), rows in benchmarks.items():
            yield from _all_series(name, rows)


def _refuse_other_format(file: ResultFile, row: _Row) -> None:
    if _failure(row):
        return
    has_time = isinstance(row.get("real_time"), float)
    has_time_unit = unit_of(str(row.get("time_unit"))).base == "s"
    if not has_time or not has_time_unit:
        raise file.wrong_format(
            _KIND, "a row of /benchmarks has no `real_time` in a known `time_unit`"
        )


def _all_series(name: str, rows: Sequence[_Row]) -> Iterator[RawSeries]:
    """Yield one benchmark's wall time as `NAME`, and each other number as `NAME:KEY`."""
    repetitions = [row for row in rows if row.get("run_type", "iteration") == "iteration"]
    problem = _problem(rows, repetitions)
    for key in _measured_keys(rows):
        if problem:
            series = RawSeries(f"{name}:{key}", problem=problem)
        else:
            series = _series(f"{name}:{key}", key, repetitions)
        if key == "real_time":
            series = series._replace(name=name, aliases=[series.name])
        yield series


def _measured_keys(rows: Sequence[_Row]) -> list[str]:
    """Return the keys that hold a measurement. A user's counter may have any name."""
    keys = ["real_time"]
    for row in rows:
        for key, value in row.items():
            if isinstance(value, float) and key not in _BOOKKEEPING and key not in keys:
                keys.append(key)
    return keys


def _series(name: str, key: str, rows: Sequence[_Row]) -> RawSeries:
    rows = [row for row in rows if isinstance(row.get(key), float)]
    if key in _TIMES:
        # Each row has its own unit.
        seconds = [in_base_unit([row[key]], row["time_unit"])[0] for row in rows]
        return RawSeries(name, seconds, "s")
    values = [row[key] for row in rows]
    if key in ("max_bytes_used", "allocs_per_iter"):
        return RawSeries(name, values, _UNITS.get(key), Better.LOWER, Measures.MEMORY)
    return RawSeries(name, values, _UNITS.get(key))


def _problem(rows: Sequence[_Row], repetitions: Sequence[_Row]) -> str | None:
    for row in rows:
        failure = _failure(row)
        if failure:
            return f"{failure}; mend it, or leave it out with `--benchmark_filter`"
    if not repetitions:
        return (
            "the file holds only summaries, no raw samples; drop "
            "`--benchmark_report_aggregates_only` and `--benchmark_display_aggregates_only`"
        )
    return None


def _failure(row: _Row) -> str | None:
    if row.get("error_occurred"):
        return f"it failed with an error ({row.get('error_message', 'no message')})"
    if row.get("skipped"):
        return f"it was skipped ({row.get('skip_message', 'no message')})"
    return None


def recognises(preview: Preview) -> bool:
    match preview.json:
        case {"context": {"num_cpus": _}, "benchmarks": list()}:
            return True
    return False


IMPORTER = Importer(read, recognises)
