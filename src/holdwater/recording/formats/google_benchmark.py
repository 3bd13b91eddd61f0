"""Google Benchmark's JSON, in which raw rows and summary rows share one list."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from holdwater.model.terms import Better, Measures
from holdwater.model.units import in_base_unit, unit_of
from holdwater.recording.formats.files import ResultFile
from holdwater.recording.formats.imported import Reading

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


def read(files: Sequence[ResultFile]) -> Iterator[Reading]:
    for file in files:
        benchmarks: dict[tuple[str, str], list[_Row]] = defaultdict(list)
        for row in file.json_as(_Report, _KIND).benchmarks:
            # The rows that fit a complexity are summaries of several benchmarks.
            if row.get("aggregate_name") not in ("BigO", "RMS"):
                _refuse_if_foreign(file, row)
                name = str(row.get("run_name", row.get("name")))
                benchmarks[name, str(row.get("family_index"))].append(row)
        for (name, _), rows in benchmarks.items():
            yield from _readings(name, rows)


def _refuse_if_foreign(file: ResultFile, row: _Row) -> None:
    timed = isinstance(row.get("real_time"), float)
    if not (_failure(row) or (timed and unit_of(str(row.get("time_unit"))).base == "s")):
        raise file.is_no(_KIND, "a row of /benchmarks has no `real_time` in a known `time_unit`")


def _readings(name: str, rows: Sequence[_Row]) -> Iterator[Reading]:
    raw = [row for row in rows if row.get("run_type", "iteration") == "iteration"]
    fault = _fault(rows, raw)
    numbers = (key for row in rows for key, value in row.items() if isinstance(value, float))
    for key in dict.fromkeys(["real_time", *numbers]):
        if key not in _BOOKKEEPING:
            reading = _reading(f"{name}:{key}", key, [] if fault else raw)._replace(fault=fault)
            is_wall_time = key == "real_time"
            yield reading._replace(name=name, aliases=[reading.name]) if is_wall_time else reading


def _reading(name: str, key: str, rows: Sequence[_Row]) -> Reading:
    rows = [row for row in rows if isinstance(row.get(key), float)]
    if key in _TIMES:
        # Each row has its own unit.
        seconds = [in_base_unit([row[key]], row["time_unit"])[0] for row in rows]
        return Reading(name, seconds, "s")
    values = [row[key] for row in rows]
    if key in ("max_bytes_used", "allocs_per_iter"):
        return Reading(name, values, _UNITS.get(key), Better.LOWER, Measures.MEMORY)
    return Reading(name, values, _UNITS.get(key))


def _fault(rows: Sequence[_Row], raw: Sequence[_Row]) -> str | None:
    if failure := next(filter(None, map(_failure, rows)), None):
        return f"{failure}; mend it, or leave it out with `--benchmark_filter`"
    if not raw:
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
