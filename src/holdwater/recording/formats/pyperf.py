"""pyperf's JSON. The values of one run share a process, so they are one cluster."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from holdwater.model.terms import Measures
from holdwater.recording.formats.files import ResultFile
from holdwater.recording.formats.imported import Reading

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


def read(files: Sequence[ResultFile]) -> Iterator[Reading]:
    for file in files:
        suite = file.json_as(_Suite, "pyperf result")
        for benchmark in suite.benchmarks:
            of_a_run = benchmark.runs[0].metadata if benchmark.runs else {}
            metadata = suite.metadata | benchmark.metadata | of_a_run
            if "name" not in metadata:
                raise file.is_no("pyperf result", "a benchmark has no name")
            yield _reading(str(metadata["name"]), str(metadata.get("unit", "second")), benchmark)


def _reading(name: str, unit: str, benchmark: _Benchmark) -> Reading:
    symbol, measures = _UNITS.get(unit, (None, None))
    processes = [run.values for run in benchmark.runs if run.values]
    return Reading(
        name,
        [value for values in processes for value in values],
        symbol,
        measures=measures,
        clusters=[len(values) for values in processes],
        aliases=[f"{name}:{measures}"] if measures else [],
        fault=None if processes else _ONLY_CALIBRATION,
    )
