"""Reads `hyperfine --export-json`.

Version 1 gives a list of times for each command. Its memory figure is the peak of all commands so
far, so it is left out. Version 2 gives several measures for each run, with a true peak of memory.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from holdwater.model.errors import Unreadable
from holdwater.model.terms import Better, Measures
from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile

_NEWEST_SCHEMA = 2
_WALL_TIME = "time_wall_clock"
_MEMORY = "memory_peak_resident"


@dataclass
class _Quantity:
    value: float
    unit: str | None = None
    """`second` or `byte`. A hardware counter has none."""


@dataclass
class _Command:
    command: str
    # Version 1, which writes the `-n` name into `command`.
    times: list[float] = field(default_factory=list)
    exit_codes: list[int | None] = field(default_factory=list)
    # Version 2. A measurement is one run: its quantities by name, and its `exit_code`.
    name: str | None = None
    measurements: list[dict[str, _Quantity | int | None]] = field(default_factory=list)


@dataclass
class _Export:
    results: list[_Command]


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    commands = []
    for file in files:
        _refuse_newer_schema(file)
        commands += file.json_as(_Export, "hyperfine export").results
    names = [command.name or command.command for command in commands]
    name_counts = Counter(names)
    for name, command in zip(names, commands, strict=True):
        problem = _problem(command, name_counts[name])
        if command.measurements:
            yield from _series_by_measure(name, command, problem)
        else:
            yield RawSeries(name, command.times, "s", aliases=[f"{name}:time"], problem=problem)


def _refuse_newer_schema(file: ResultFile) -> None:
    match file.json():
        case {"schema_version": float(version)} if version > _NEWEST_SCHEMA:
            problem = f"has schema version {version:g}, and holdwater reads up to {_NEWEST_SCHEMA}"
            raise Unreadable(file.name, problem, "upgrade holdwater")


def _series_by_measure(name: str, command: _Command, problem: str | None) -> Iterator[RawSeries]:
    """Yield the wall time as `NAME`, and each other measure as `NAME:time_cpu` and so on."""
    quantities: dict[str, list[_Quantity]] = defaultdict(list)
    for run in command.measurements:
        for measure, quantity in run.items():
            if isinstance(quantity, _Quantity):
                quantities[measure].append(quantity)

    for measure, found in quantities.items():
        values = [quantity.value for quantity in found]
        series = RawSeries(
            f"{name}:{measure}", values, found[0].unit, Better.LOWER, problem=problem
        )
        if measure == _WALL_TIME:
            series = series._replace(name=name, aliases=[f"{name}:time", series.name])
        elif measure == _MEMORY:
            series = series._replace(measures=Measures.MEMORY, aliases=[f"{name}:memory"])
        yield series


def _problem(command: _Command, name_count: int) -> str | None:
    if name_count > 1:
        return f"{name_count} commands have this name; give each its own with `--command-name`"
    # An export has one of the two lists. A run that a signal ended has the code null.
    exit_codes = [*command.exit_codes, *(run.get("exit_code") for run in command.measurements)]
    failures = [code for code in exit_codes if code != 0]
    if failures:
        return (
            f"{len(failures)} of its {len(exit_codes)} runs failed (a non-zero exit code), and a "
            "failure looks fast; mend the command, and drop `--ignore-failure` (`-i`)"
        )
    if not command.times and not command.measurements:
        return "the file holds only summaries; write it with `--export-json`"
    return None


def recognises(preview: Preview) -> bool:
    match preview.json:
        case {"results": [{"command": str(), "times": list()}, *_]}:
            return True
        case {"schema_version": _, "results": [{"command": str()}, *_]}:
            return True
    return False


IMPORTER = Importer(read, recognises)
