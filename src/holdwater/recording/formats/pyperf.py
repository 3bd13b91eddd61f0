"""Reads pyperf's JSON. The values of one run share a process, so they are one cluster."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from holdwater.model.terms import Measures
from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile

_UNITS = {"second": ("s", Measures.TIME), "byte": ("B", Measures.MEMORY)}
_ONLY_CALIBRATION = "it holds only calibration or warm-up runs; give `--values` of 1 or more"


@dataclass
class _Run:
    values: list[float] = field(default_factory=list)
    metadata: dict[str, Any] = field(default_factory=dict)


@dataclass
class _Benchmark:
    runs: list[_Run]
    metadata: dict[str, Any] = field(default_factory=dict)


@dataclass
class _Suite:
    benchmarks: list[_Benchmark]
    metadata: dict[str, Any] = field(default_factory=dict)


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    for file in files:
        suite = file.json_as(_Suite, "pyperf result")
        for benchmark in suite.benchmarks:
            # pyperf stores each key at the highest level where all below agree on it.
            metadata = suite.metadata | benchmark.metadata
            if benchmark.runs:
                metadata |= benchmark.runs[0].metadata
            if "name" not in metadata:
                raise file.wrong_format("pyperf result", "a benchmark has no name")
            yield _series(str(metadata["name"]), str(metadata.get("unit", "second")), benchmark)


def _series(name: str, unit: str, benchmark: _Benchmark) -> RawSeries:
    symbol, measures = _UNITS.get(unit, (None, None))
    aliases = []
    if measures:
        aliases.append(f"{name}:{measures}")
    processes = [run.values for run in benchmark.runs if run.values]
    if not processes:
        return RawSeries(name, aliases=aliases, problem=_ONLY_CALIBRATION)
    values = [value for process in processes for value in process]
    clusters = [len(process) for process in processes]
    return RawSeries(name, values, symbol, measures=measures, clusters=clusters, aliases=aliases)


def recognises(preview: Preview) -> bool:
    match preview.json:
        case {"version": str(), "benchmarks": [{"runs": list()}, *_]}:
            return True
    return False


IMPORTER = Importer(read, recognises, in_folder=("*.json", "*.json.gz"))
