"""Reads BenchmarkDotNet's `--exporters json`.

A sample is one iteration, in nanoseconds per operation, after the tool has taken off its overhead
and dropped its outliers. The iterations of one launch share a process, so they are one cluster.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pydantic import ConfigDict, with_config
from pydantic.alias_generators import to_pascal

from holdwater.model.terms import Measures
from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.naming import as_main, as_measure, tails
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile

_IN_PASCAL_CASE = ConfigDict(alias_generator=to_pascal)
_FAILED = "it has no result, so it failed; see BenchmarkDotNet's log"


@with_config(_IN_PASCAL_CASE)
@dataclass
class _Statistics:
    mean: float
    original_values: list[float] = field(default_factory=list)


@with_config(_IN_PASCAL_CASE)
@dataclass
class _Measurement:
    launch_index: int
    iteration_stage: str = ""


@with_config(_IN_PASCAL_CASE)
@dataclass
class _Memory:
    bytes_allocated_per_operation: float | None = None


@with_config(_IN_PASCAL_CASE)
@dataclass
class _Benchmark:
    full_name: str
    display_info: str = ""
    statistics: _Statistics | None = None
    memory: _Memory | None = None
    measurements: list[_Measurement] = field(default_factory=list)


@with_config(_IN_PASCAL_CASE)
@dataclass
class _Report:
    benchmarks: list[_Benchmark]


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    # Several exporters write the same run, such as `A-report-full.json` and `A-report-brief.json`.
    file_by_class = {file.name.rsplit("-report", 1)[0]: file for file in files}
    benchmarks = []
    for file in file_by_class.values():
        benchmarks += file.json_as(_Report, "BenchmarkDotNet report").benchmarks
    name_counts = Counter(benchmark.full_name for benchmark in benchmarks)
    for benchmark in benchmarks:
        names = _names(benchmark, has_several_jobs=name_counts[benchmark.full_name] > 1)
        yield as_main(names, "time", _time(benchmark))
        if benchmark.statistics and benchmark.memory:
            yield from _allocated(names, benchmark.memory)


def _names(benchmark: _Benchmark, *, has_several_jobs: bool) -> list[str]:
    """Return `Sample.Bench.Parse(n: 1.5)` and its short forms, with the job if that differs."""
    path, parenthesis, arguments = benchmark.full_name.partition("(")
    ending = parenthesis + arguments
    if has_several_jobs:
        # The display is `Bench.Parse: JOB(its settings) [the parameters]`.
        job = benchmark.display_info.partition(": ")[2]
        ending += ":" + re.split(r"\(| \[", job)[0]
    return [name + ending for name in tails(path.split("."), ".")]


def _time(benchmark: _Benchmark) -> RawSeries:
    statistics = benchmark.statistics
    if not statistics:
        return RawSeries("", problem=_FAILED)
    values = statistics.original_values
    if not values:
        return RawSeries("", [statistics.mean], "ns", summary="mean")
    launches = Counter(
        measurement.launch_index
        for measurement in benchmark.measurements
        if measurement.iteration_stage == "Result"
    )
    if len(launches) > 1 and launches.total() == len(values):
        return RawSeries("", values, "ns", clusters=list(launches.values()))
    return RawSeries("", values, "ns")


def _allocated(names: Sequence[str], memory: _Memory) -> Iterator[RawSeries]:
    size = memory.bytes_allocated_per_operation
    if size is not None:
        series = RawSeries("allocated", [size], "B", measures=Measures.MEMORY, summary="mean")
        yield as_measure(names, series._replace(aliases=["memory"]))


def recognises(preview: Preview) -> bool:
    match preview.json:
        case {"HostEnvironmentInfo": {"BenchmarkDotNetVersion": _}, "Benchmarks": list()}:
            return True
    return False


IMPORTER = Importer(read, recognises, output_name="artifacts", in_folder=("*-report*.json",))
