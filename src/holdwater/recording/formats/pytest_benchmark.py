"""Reads `pytest --benchmark-json`. Each round is a sample, in seconds per call."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile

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


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    for file in files:
        for benchmark in file.json_as(_Report, "pytest-benchmark report").benchmarks:
            name = benchmark.fullname
            short_name = benchmark.name or name
            aliases = [short_name, f"{name}:time", f"{short_name}:time"]
            if benchmark.stats.data is None:
                yield RawSeries(name, aliases=aliases, problem=_ONLY_SUMMARIES)
            else:
                yield RawSeries(name, benchmark.stats.data, "s", aliases=aliases)


def recognises(preview: Preview) -> bool:
    match preview.json:
        case {"machine_info": dict(), "commit_info": dict(), "benchmarks": list()}:
            return True
    return False


IMPORTER = Importer(read, recognises)
