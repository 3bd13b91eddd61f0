"""Reads `vitest bench`: `--outputJson` up to version 4, and `--reporter=json` from version 5.

Times are in milliseconds. Unless it is told to keep its samples, vitest gives only summaries.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import ConfigDict, with_config
from pydantic.alias_generators import to_camel

from holdwater.model.errors import Unreadable
from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.naming import as_main, as_measure, shortest_first, tails
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile

_KIND = "vitest benchmark report"
_IN_CAMEL_CASE = ConfigDict(alias_generator=to_camel)
_SEPARATOR = " > "
_NO_RESULT = "it has no result, so it failed or was skipped; mend it, or filter it out"
# The keys of a summary, and the statistic that each is.
_STATISTICS = {
    "mean": "mean", "median": "median", "p50": "median", "min": "min", "max": "max",
    "p75": "p75", "p99": "p99", "p995": "p99.5", "p999": "p99.9",
}  # fmt: skip


class _Benchmark(NamedTuple):
    """One benchmark of either layout."""

    name_parts: list[str]
    times: dict[str, Any]
    """Its statistics by name, and perhaps its `samples`."""
    hz: Any


@with_config(_IN_CAMEL_CASE)
@dataclass
class _Group:
    full_name: str
    benchmarks: list[dict[str, Any]]


@dataclass
class _BenchmarkFile:
    groups: list[_Group]


@dataclass
class _BenchmarkReport:
    files: list[_BenchmarkFile]


@dataclass
class _Task:
    name: str
    latency: dict[str, Any] = field(default_factory=dict)
    throughput: dict[str, Any] = field(default_factory=dict)


@dataclass
class _Comparison:
    tasks: list[_Task]


@with_config(_IN_CAMEL_CASE)
@dataclass
class _Test:
    title: str
    ancestor_titles: list[str] = field(default_factory=list)
    failure_messages: list[str] | None = None
    benchmarks: list[_Comparison] = field(default_factory=list)


@with_config(_IN_CAMEL_CASE)
@dataclass
class _TestFile:
    name: str
    assertion_results: list[_Test]
    message: str = ""


@with_config(_IN_CAMEL_CASE)
@dataclass
class _TestReport:
    success: bool
    test_results: list[_TestFile]


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    for file in files:
        benchmarks = _benchmarks(file)
        if not benchmarks:
            remedy = "run `vitest bench`, and see whether its benchmarks fail or are skipped"
            raise Unreadable(file.name, "holds no benchmark", remedy)
        all_names = [tails(benchmark.name_parts, _SEPARATOR) for benchmark in benchmarks]
        for benchmark, names in zip(benchmarks, shortest_first(all_names), strict=True):
            yield from _all_series(file, benchmark, names)


def _benchmarks(file: ResultFile) -> list[_Benchmark]:
    match file.json():
        case {"testResults": _} as data:
            return list(_from_test_report(file, file.validated(data, _TestReport, _KIND)))
        case data:
            return list(_from_benchmark_report(file.validated(data, _BenchmarkReport, _KIND)))


def _from_benchmark_report(report: _BenchmarkReport) -> Iterator[_Benchmark]:
    for source in report.files:
        for group in source.groups:
            for result in group.benchmarks:
                parts = [*group.full_name.split(_SEPARATOR), str(result.get("name"))]
                yield _Benchmark(parts, result, result.get("hz"))


def _from_test_report(file: ResultFile, report: _TestReport) -> Iterator[_Benchmark]:
    if not report.success:
        raise file.failed_run(next(_failures(report), "success: false"))
    for source in report.test_results:
        for test in source.assertion_results:
            for comparison in test.benchmarks:
                for task in comparison.tasks:
                    parts = [source.name, *test.ancestor_titles, test.title, task.name]
                    yield _Benchmark(parts, task.latency, task.throughput.get("mean"))


def _failures(report: _TestReport) -> Iterator[str]:
    for source in report.test_results:
        if source.message:
            yield source.message
        for test in source.assertion_results:
            yield from test.failure_messages or ()


def _all_series(
    file: ResultFile, benchmark: _Benchmark, names: Sequence[str]
) -> Iterator[RawSeries]:
    """Yield the time as `NAME`, and the columns of vitest's table as `NAME:hz` and so on."""
    times = benchmark.times
    if not isinstance(times.get("mean"), float):
        yield as_main(names, "time", RawSeries("", problem=_NO_RESULT))
        return
    if samples := file.validated(times.get("samples") or [], list[float], _KIND):
        yield as_main(names, "time", RawSeries("", samples, "ms"))
    else:
        yield as_main(names, "time", RawSeries("", [times["mean"]], "ms", summary="mean"))

    if isinstance(benchmark.hz, float):
        rate = RawSeries("hz", [benchmark.hz], "1/s", aliases=["throughput"], summary="mean")
        yield as_measure(names, rate)
    for key, statistic in _STATISTICS.items():
        if isinstance(times.get(key), float):
            series = RawSeries(key, [times[key]], "ms", aliases=[statistic], summary=statistic)
            yield as_measure(names, series)


def recognises(preview: Preview) -> bool:
    match preview.json:
        case {"files": [{"filepath": str(), "groups": list()}, *_]}:
            return True
        case {"numTotalTests": _, "testResults": list()}:
            # Jest, and vitest for plain tests, write the same layout without benchmarks.
            return '"latency"' in preview.text
    return False


IMPORTER = Importer(read, recognises)
