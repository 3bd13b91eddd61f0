"""JMH's `-rf json`. The iterations of one fork share a JVM, so they are one cluster."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pydantic import ConfigDict, with_config
from pydantic.alias_generators import to_camel

from holdwater.model.shapes import Count
from holdwater.model.terms import Measures
from holdwater.recording.formats.files import ResultFile
from holdwater.recording.formats.imported import Reading

_MOST_CALLS = 100_000
_ONLY_SUMMARIES = "the file holds only summaries, no raw samples; drop `-Djmh.json.rawData=false`"
_TOO_MANY = f"it sampled over {_MOST_CALLS:,} calls; shorten `-r`, or use `-bm avgt`"
_IN_CAMEL_CASE = ConfigDict(alias_generator=to_camel)


@with_config(_IN_CAMEL_CASE)
@dataclass
class _Metric:
    score_unit: str
    raw_data: list[list[float]] = field(default_factory=list)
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


def read(files: Sequence[ResultFile]) -> Iterator[Reading]:
    benchmarks: dict[str, list[_Result]] = defaultdict(list)
    for file in files:
        for result in file.json_as(list[_Result], "JMH result"):
            benchmarks[result.benchmark].append(result)
    for results in benchmarks.values():
        for result in results:
            names = _names(result, results)
            yield _reading(names, result.primary_metric)
            for key, metric in result.secondary_metrics.items():
                # Older versions put a middle dot before a profiler's names.
                reading = _reading([f"{name}:{key.lstrip('·')}" for name in names], metric)
                is_memory = metric.score_unit == "B/op"
                yield reading._replace(measures=Measures.MEMORY) if is_memory else reading


def _names(result: _Result, siblings: Sequence[_Result]) -> list[str]:
    """Return the shortest name that tells it from its siblings, then its other spellings."""
    params = sorted(result.params.items())
    varying = [(k, v) for k, v in params if any(s.params.get(k) != v for s in siblings)]
    modes = {sibling.mode for sibling in siblings}
    if len(modes) == 1:
        mode_parts = ["", f":{result.mode}"]
    else:
        # The bare name is the time a call takes.
        mode_parts = [f":{result.mode}", *([""] if result.mode == "avgt" else [])]
    return [
        benchmark + mode + "".join(f":{key}={value}" for key, value in chosen)
        for benchmark in (result.benchmark, ".".join(result.benchmark.split(".")[-2:]))
        for mode in mode_parts
        for chosen in (varying, params, result.params.items())
    ]


def _reading(names: Sequence[str], metric: _Metric) -> Reading:
    name, *aliases = names
    tallies = [
        [pair for iteration in fork for pair in iteration] for fork in metric.raw_data_histogram
    ]
    if sum(calls for tally in tallies for _, calls in tally) > _MOST_CALLS:
        return Reading(name, aliases=aliases, fault=_TOO_MANY)
    expanded = [[time for time, calls in tally for _ in range(calls)] for tally in tallies]
    forks = [fork for fork in metric.raw_data or expanded if fork]
    return Reading(
        name,
        [value for fork in forks for value in fork],
        metric.score_unit,
        clusters=[len(fork) for fork in forks],
        aliases=aliases,
        fault=None if forks else _ONLY_SUMMARIES,
    )
