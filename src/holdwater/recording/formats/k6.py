"""Reads k6's summary (`--summary-export`, or the data of `handleSummary`), or `--out json`.

A trend, such as `http_req_duration`, has its points as samples. From a summary it has its median.
Times are in milliseconds.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from holdwater.model.terms import Better
from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.naming import as_main, as_measure
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile, only_file

_KIND = "k6 result"
_FIRST_POINT = re.compile(r'\s*\{.*"type": ?"(?:Metric|Point)"')
_UNITS = {"time": "ms", "data": "B"}
# `--summary-export` does not say what a metric contains, so these are the built-in ones.
_BUILT_IN_TIME = re.compile(
    r"http_req_(?!failed)\w+|(?:iteration|group|grpc_req|ws_session)_duration|ws_(?:ping|connecting)"
)
_BUILT_IN_DATA = ("data_sent", "data_received")
_DIRECTIONS = {"checks": Better.HIGHER, "http_req_failed": Better.LOWER}
_STATISTICS = {"avg": "mean", "med": "median", "min": "min", "max": "max"}
_PERCENTILE = re.compile(r"p\(([0-9.]+)\)")
_SUCCESSFUL = "{expected_response:true}"


@dataclass
class _Summary:
    metrics: dict[str, dict[str, Any]]


@dataclass
class _Submetric:
    name: str
    tags: dict[str, str]


@dataclass
class _Declaration:
    type: str
    contains: str = "default"
    submetrics: list[_Submetric] | None = None


@dataclass
class _Point:
    value: float
    tags: dict[str, str] | None = None


@dataclass
class _Line:
    type: str
    metric: str
    data: dict[str, Any]


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    file = only_file(files)
    if _FIRST_POINT.match(file.text()):
        all_series = list(_from_points(file))
    else:
        all_series = list(_from_summary(file))
    failed = next((raw.values[0] for raw in all_series if raw.name == "http_req_failed"), 0)
    if failed == 1:
        raise file.failed_run("http_req_failed: 100%")
    for series in all_series:
        if failed and _includes_failures(series.name):
            problem = (
                f"{failed:.2%} of the requests failed, and a failure looks fast;"
                f" mend that, or use `http_req_duration{_SUCCESSFUL}`"
            )
            yield series._replace(problem=problem)
        else:
            yield series


def _includes_failures(name: str) -> bool:
    if name.startswith("http_req_failed") or "expected_response:true" in name:
        return False
    return name.startswith("http_req")


def _from_summary(file: ResultFile) -> Iterator[RawSeries]:
    for name, metric in file.json_as(_Summary, _KIND).metrics.items():
        unit = _unit(name, metric.get("contains"))
        stated = file.validated(metric.get("values", metric), dict[str, Any], _KIND)
        values = {key: value for key, value in stated.items() if isinstance(value, float)}
        if "passes" in values:
            # The export calls the share `value`, and `handleSummary` calls it `rate`.
            yield _share(name, values.get("value", values.get("rate", math.nan)))
        elif "rate" in values and "count" in values:
            yield as_main([name], "count", RawSeries("", [values["count"]], unit))
            rate = RawSeries("rate", [values["rate"]], f"{unit or 1}/s", summary="mean")
            yield as_measure([name], rate)
        elif "value" in values:
            yield RawSeries(name, [values["value"]], unit)
        else:
            yield from _trend(name, values, unit)


def _trend(name: str, values: dict[str, float], unit: str | None) -> Iterator[RawSeries]:
    """Yield each statistic as `NAME:avg`, `NAME:p(95)` and so on, and the median as `NAME`."""
    by_key = {}
    for key, value in values.items():
        statistic = _STATISTICS.get(key)
        if percentile := _PERCENTILE.fullmatch(key):
            statistic = f"p{percentile[1]}"
        if statistic:
            by_key[key] = RawSeries(key, [value], unit, aliases=[statistic], summary=statistic)
    # `summaryTrendStats` may leave the median out.
    if main := by_key.get("med") or by_key.get("avg"):
        yield main._replace(name=name, aliases=())
    for series in by_key.values():
        yield as_measure([name], series)


def _from_points(file: ResultFile) -> Iterator[RawSeries]:
    declarations: dict[str, _Declaration] = {}
    points: dict[str, list[_Point]] = defaultdict(list)
    for data in file.json_lines():
        line = file.validated(data, _Line, _KIND)
        if line.type == "Metric":
            declarations[line.metric] = file.validated(line.data, _Declaration, _KIND)
        else:
            points[line.metric].append(file.validated(line.data, _Point, _KIND))

    for name, declaration in declarations.items():
        for part in (_Submetric(name, {}), *(declaration.submetrics or ())):
            values = [point.value for point in points[name] if _has_tags(point, part.tags)]
            if values:
                yield _series_of_points(part.name, declaration, values)


def _has_tags(point: _Point, tags: dict[str, str]) -> bool:
    return tags.items() <= (point.tags or {}).items()


def _series_of_points(name: str, declaration: _Declaration, values: list[float]) -> RawSeries:
    unit = _unit(name, declaration.contains)
    match declaration.type:
        case "counter":
            return as_main([name], "count", RawSeries("", [sum(values)], unit))
        case "rate":
            return _share(name, fmean(map(bool, values)))
        case "gauge":
            return RawSeries(name, values[-1:], unit)
    return RawSeries(name, values, unit)


def _share(name: str, share: float) -> RawSeries:
    better = _DIRECTIONS.get(_without_tags(name))
    return as_main([name], "rate", RawSeries("", [share], "ratio", better))


def _unit(name: str, contains: object) -> str | None:
    if _BUILT_IN_TIME.fullmatch(_without_tags(name)):
        contains = "time"
    elif _without_tags(name) in _BUILT_IN_DATA:
        contains = "data"
    return _UNITS.get(str(contains))


def _without_tags(name: str) -> str:
    return name.partition("{")[0]


def recognises(preview: Preview) -> bool:
    match preview.json, preview.first_json_line:
        case {"root_group": dict(), "metrics": dict()}, _:
            return True
        case _, {"type": "Metric", "metric": str(), "data": {"contains": str()}}:
            return True
    return False


IMPORTER = Importer(read, recognises)
