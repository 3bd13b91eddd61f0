"""Reads JMH's `-rf json`. The iterations of one fork share a JVM, so they are one cluster."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pydantic import ConfigDict, with_config
from pydantic.alias_generators import to_camel

from holdwater.model.shapes import Count
from holdwater.model.terms import Better, Measures
from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile

_MOST_CALLS = 100_000
_ONLY_SUMMARIES = "the file holds only summaries, no raw samples; drop `-Djmh.json.rawData=false`"
_TOO_MANY = f"it sampled over {_MOST_CALLS:,} calls; shorten `-r`, or use `-bm avgt`"
_IN_CAMEL_CASE = ConfigDict(alias_generator=to_camel)


@with_config(_IN_CAMEL_CASE)
@dataclass
class _Metric:
    score_unit: str
    score: float = math.nan
    score_error: float = math.nan
    score_confidence: tuple[float, float] = (math.nan, math.nan)
    raw_data: list[list[float]] = field(default_factory=list)
    """By fork, the value of each iteration."""
    raw_data_histogram: list[list[list[tuple[float, Count]]]] = field(default_factory=list)
    """In `sample` mode: by fork and iteration, each time with the number of calls that took it."""


@with_config(_IN_CAMEL_CASE)
@dataclass
class _Result:
    benchmark: str
    mode: str
    primary_metric: _Metric
    secondary_metrics: dict[str, _Metric] = field(default_factory=dict)
    params: dict[str, str] = field(default_factory=dict)


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    by_benchmark: dict[str, list[_Result]] = defaultdict(list)
    for file in files:
        for result in file.json_as(list[_Result], "JMH result"):
            by_benchmark[result.benchmark].append(result)
    for results in by_benchmark.values():
        for result in results:
            names = _names(result, results)
            yield _sampled_series(names, result.primary_metric)
            for key, metric in result.secondary_metrics.items():
                # Older versions put a middle dot before a profiler's names.
                yield _secondary_series(names, key.lstrip("·"), metric)


def _names(result: _Result, siblings: Sequence[_Result]) -> list[str]:
    """Return the name of a result's series, such as `pkg.Bench.parse:size=100`, then its aliases.

    `siblings` are all results of the same benchmark. The name holds only the mode and the
    parameters that differ among them.
    """
    short_name = ".".join(result.benchmark.split(".")[-2:])
    names = []
    for benchmark in (result.benchmark, short_name):
        for mode in _mode_suffixes(result, siblings):
            for parameters in _parameter_suffixes(result, siblings):
                names.append(benchmark + mode + parameters)
    return names


def _mode_suffixes(result: _Result, siblings: Sequence[_Result]) -> list[str]:
    suffix = f":{result.mode}"
    if all(sibling.mode == result.mode for sibling in siblings):
        return ["", suffix]
    # Of several modes, the bare name means the time that a call takes.
    if result.mode == "avgt":
        return [suffix, ""]
    return [suffix]


def _parameter_suffixes(result: _Result, siblings: Sequence[_Result]) -> Iterator[str]:
    """Yield the parameters that vary, then all in sorted order, then all in the file's order."""
    varying = []
    for key, value in sorted(result.params.items()):
        if any(sibling.params.get(key) != value for sibling in siblings):
            varying.append(key)
    for keys in (varying, sorted(result.params), list(result.params)):
        yield "".join(f":{key}={result.params[key]}" for key in keys)


def _secondary_series(benchmark_names: Sequence[str], key: str, metric: _Metric) -> RawSeries:
    """Return the series of a profiler's or a counter's metric, such as `gc.count`."""
    names = [f"{name}:{key}" for name in benchmark_names]
    if _is_total(metric):
        series = RawSeries(names[0], [metric.score], metric.score_unit, aliases=names[1:])
    else:
        series = _sampled_series(names, metric)

    if metric.score_unit == "B/op":
        return series._replace(measures=Measures.MEMORY)
    if key == "gc.count":
        return series._replace(better=Better.LOWER)
    if key.startswith("gc.") and metric.score_unit == "MB/sec":
        # The profiler divides by 1024 twice.
        return series._replace(unit="MiB/s")
    return series


def _is_total(metric: _Metric) -> bool:
    """Whether the score is a sum or an extreme over all iterations, and not their mean.

    The file does not say which, but only for those does JMH write no error together with an
    interval of no width.
    """
    low, high = metric.score_confidence
    return math.isnan(metric.score_error) and low == high


def _sampled_series(names: Sequence[str], metric: _Metric) -> RawSeries:
    name, *aliases = names
    if _count_calls(metric) > _MOST_CALLS:
        return RawSeries(name, aliases=aliases, problem=_TOO_MANY)
    forks = [fork for fork in metric.raw_data or _times_of_calls(metric) if fork]
    if not forks:
        return RawSeries(name, aliases=aliases, problem=_ONLY_SUMMARIES)
    values = [value for fork in forks for value in fork]
    clusters = [len(fork) for fork in forks]
    return RawSeries(name, values, metric.score_unit, clusters=clusters, aliases=aliases)


def _count_calls(metric: _Metric) -> int:
    total = 0
    for fork in metric.raw_data_histogram:
        for iteration in fork:
            total += sum(calls for _, calls in iteration)
    return total


def _times_of_calls(metric: _Metric) -> Iterator[list[float]]:
    """Expand the histogram of each fork: `[[(1.5, 2), (4, 1)]]` gives `[1.5, 1.5, 4]`."""
    for fork in metric.raw_data_histogram:
        times = []
        for iteration in fork:
            for time, calls in iteration:
                times += [time] * calls
        yield times


def recognises(preview: Preview) -> bool:
    match preview.json:
        case [{"benchmark": str(), "primaryMetric": dict()}, *_]:
            return True
    return False


IMPORTER = Importer(read, recognises)
