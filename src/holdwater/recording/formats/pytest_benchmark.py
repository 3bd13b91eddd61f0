"""`pytest --benchmark-json`: seconds per call, one sample a round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from holdwater.recording.formats.files import ResultFile
from holdwater.recording.formats.imported import Reading

_ONLY_SUMMARIES = (
    "the file holds only summaries, no raw samples; "
    "write it with `--benchmark-json`, or add `--benchmark-save-data`"
)


@dataclass
class _Stats:
    data: list[float] | None = None


@dataclass
class _Benchmark:
    fullname: str
    stats: _Stats
    name: str | None = None


@dataclass
class _Report:
    benchmarks: list[_Benchmark]


def read(files: Sequence[ResultFile]) -> Iterator[Reading]:
    for file in files:
        for benchmark in file.json_as(_Report, "pytest-benchmark report").benchmarks:
            full, data = benchmark.fullname, benchmark.stats.data
            short = benchmark.name or full
            aliases = [short, f"{full}:time", f"{short}:time"]
            fault = _ONLY_SUMMARIES if data is None else None
            yield Reading(full, data or (), "s", aliases=aliases, fault=fault)
