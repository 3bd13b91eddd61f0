"""Reads the Bencher Metric Format: `{"parse": {"latency": {"value": 3247.0}}}`.

A newer layout has a list of entries for each benchmark, each with its `measures`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from holdwater.model.terms import Measures
from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.naming import as_main, as_measure, tails
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile

_KIND = "file in the Bencher Metric Format"
# The units of Bencher's built-in measures. Those of others stand only on its server.
_UNITS = {
    "latency": "ns",
    "cpu-time": "ns",
    "build-time": "s",
    "throughput": "1/s",
    "bytes-throughput": "B/s",
    "file-size": "B",
    "allocated": "B",
}


@dataclass
class _Metric:
    value: float


@dataclass
class _Entry:
    measures: dict[str, _Metric]
    parameters: dict[str, Any] = field(default_factory=dict)


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    for file in files:
        for name, result in file.json_as(dict[str, Any], _KIND).items():
            if isinstance(result, list):
                entries = file.validated(result, list[_Entry], _KIND)
            else:
                entries = [_Entry(file.validated(result, dict[str, _Metric], _KIND))]
            for entry in entries:
                yield from _all_series(_names(name, entry), entry.measures)


def _names(name: str, entry: _Entry) -> list[str]:
    """Return `tests::parse:size=10`, then `parse:size=10`."""
    ending = ""
    for key, value in sorted(entry.parameters.items()):
        # ResultFile.json reads 10 as 10.0.
        ending += f":{key}={str(value).removesuffix('.0')}"
    return [short_name + ending for short_name in tails(name.split("::"), "::")]


def _all_series(names: Sequence[str], measures: dict[str, _Metric]) -> Iterator[RawSeries]:
    """Yield the latency, or else the only measure, as `NAME`, and others as `NAME:MEASURE`."""
    for measure, metric in measures.items():
        # A measure goes by its slug or by its name, such as `File Size`.
        slug = measure.lower().replace(" ", "-")
        series = RawSeries(measure, [metric.value], _UNITS.get(slug))
        if slug == "allocated":
            series = series._replace(measures=Measures.MEMORY)
        if slug == "latency" or len(measures) == 1:
            yield as_main(names, measure, series)
        else:
            yield as_measure(names, series)


def recognises(preview: Preview) -> bool:
    if not isinstance(preview.json, dict) or not preview.json:
        return False
    return all(map(_has_built_in_measure, preview.json.values()))


def _has_built_in_measure(result: Any) -> bool:
    match result:
        case [{"measures": dict(measures)}, *_] | dict(measures):
            metrics = [measures[slug] for slug in _UNITS if slug in measures]
            return any(isinstance(metric, dict) and "value" in metric for metric in metrics)
    return False


IMPORTER = Importer(read, recognises)
