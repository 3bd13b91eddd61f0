"""Reads a result file of airspeed velocity: `results/MACHINE/COMMIT-ENVIRONMENT.json`.

A benchmark has one result for each combination of its parameters. That of a timing is the median,
and `--record-samples` keeps the samples too. Units stand in `results/benchmarks.json`.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from holdwater.model.errors import Unreadable
from holdwater.model.terms import Measures
from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.naming import as_main, tails
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile, only_file

_KIND = "asv result"
_INDEX = "benchmarks.json"
# asv tells the kind of a benchmark by the name of its function.
_TIMING = re.compile(r"time(?:raw)?_|Time(?:raw)?[A-Z_]")
_MEMORY = re.compile(r"(?:peak)?mem_|(?:Peak)?Mem[A-Z_]")


@dataclass
class _Results:
    result_columns: list[str]
    results: dict[str, list[Any]]


@dataclass
class _Row:
    """A benchmark's columns. `result` and `samples` have an entry for each combination."""

    result: list[float | None] | None = None
    params: list[list[str]] | None = None
    samples: list[list[float] | None] | None = None


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    results = [file for file in files if file.path.name not in (_INDEX, "machine.json")]
    if not results:
        remedy = "with `--python=same`, pass `--set-commit-hash` too, or asv saves nothing"
        raise Unreadable(files[0].name, "is no result, and asv wrote none beside it", remedy)
    file = only_file(results)
    table = file.json_as(_Results, _KIND)
    units = _declared_units(file)
    for name, cells in table.results.items():
        # Empty columns at the end are left out.
        row = file.validated(dict(zip(table.result_columns, cells, strict=False)), _Row, _KIND)
        combinations = list(product(*row.params or ()))
        values = row.result or [None] * len(combinations)
        samples = row.samples or [None] * len(combinations)
        if not len(combinations) == len(values) == len(samples):
            raise file.wrong_format(_KIND, f"`{name}` has not one result for each parameter")
        for parameters, value, own_samples in zip(combinations, values, samples, strict=True):
            series = _series(name, value, own_samples, units.get(name))
            yield as_main(_names(name, parameters), series.name, series)


def _declared_units(file: ResultFile) -> dict[str, str]:
    index = ResultFile(_INDEX, file.path.parent.parent / _INDEX)
    if not index.path.is_file():
        return {}
    units = {}
    for name, benchmark in index.json_as(dict[str, Any], "list of asv's benchmarks").items():
        match benchmark:
            # `unit` is the default, which says nothing.
            case {"unit": str(unit)} if unit != "unit":
                # It is a free label, such as `Seconds (lower is better)`.
                units[name] = unit.partition(" (")[0]
    return units


def _names(name: str, parameters: Sequence[str]) -> list[str]:
    """Return `io.time_read('csv', 10)` as asv spells it, then short and unquoted forms."""
    names = tails(name.split("."), ".")
    if not parameters:
        return names
    unquoted = [parameter.strip("'\"") for parameter in parameters]
    return [f"{name}({', '.join(shown)})" for shown in (parameters, unquoted) for name in names]


def _series(
    name: str, value: float | None, samples: Sequence[float] | None, unit: str | None
) -> RawSeries:
    """Return one result as a series that is named after its measure."""
    function = name.rpartition(".")[2]
    if value is None:
        return RawSeries("value", problem="it failed; see why with `asv run --show-stderr`")
    if math.isnan(value):
        return RawSeries("value", problem="it was skipped; see its `setup`")
    if _MEMORY.match(function):
        return RawSeries("memory", [value], "B", measures=Measures.MEMORY)
    if not _TIMING.match(function):
        return RawSeries("value", [value], unit)
    if samples:
        return RawSeries("time", samples, "s")
    return RawSeries("time", [value], "s", summary="median")


def recognises(preview: Preview) -> bool:
    match preview.json:
        case {"commit_hash": str(), "result_columns": list(), "results": dict()}:
            return True
    return False


IMPORTER = Importer(read, recognises)
