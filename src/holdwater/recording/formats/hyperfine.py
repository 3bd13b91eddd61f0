"""`hyperfine --export-json`. Its memory figure, the peak of all commands so far, is left out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from holdwater.recording.formats.files import ResultFile
from holdwater.recording.formats.imported import Reading


@dataclass
class _Command:
    command: str
    times: list[float] = field(default_factory=list)
    exit_codes: list[int | None] = field(default_factory=list)


@dataclass
class _Export:
    results: list[_Command]


def read(files: Sequence[ResultFile]) -> Iterator[Reading]:
    results = [r for file in files for r in file.json_as(_Export, "hyperfine export").results]
    uses = Counter(result.command for result in results)
    for result in results:
        name = result.command
        fault = _fault(result, uses[name])
        yield Reading(name, result.times, "s", aliases=[f"{name}:time"], fault=fault)


def _fault(result: _Command, uses: int) -> str | None:
    if uses > 1:
        return f"{uses} commands have this name; give each its own with `--command-name`"
    if failed := sum(code != 0 for code in result.exit_codes):
        return (
            f"{failed} of its {len(result.exit_codes)} runs failed (a non-zero exit code), and a "
            "failure looks fast; mend the command, and drop `--ignore-failure` (`-i`)"
        )
    if not result.times:
        return "the file holds only summaries; write it with `--export-json`"
    return None
