"""Runs a suite's command, and finds the result files that this very run wrote."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from holdwater.model.declarations import CommandSuite
from holdwater.model.errors import RecordingFailed
from holdwater.recording.formats.catalog import IMPORTERS
from holdwater.recording.formats.result_file import ResultFile
from holdwater.recording.processes import shell
from holdwater.recording.processes.scratch import scratch_folder
from holdwater.recording.progress import say
from holdwater.repo.settings import within_repository

_COARSEST_CLOCK_STEP_S = 2
_NANOSECONDS = 10**9
_SHOWN_TAIL_BYTES = 2000


@contextmanager
def run_for_result(suite: CommandSuite, root: Path) -> Iterator[list[ResultFile]]:
    """Run the command, and yield its result: `{output}`, else `output`, else standard output."""
    with scratch_folder() as scratch:
        scratch_output = scratch / IMPORTERS[suite.format].output_name
        command = shell.with_path(suite.command, "output", str(scratch_output))
        if command != suite.command:
            yield _run_for_files(suite, command, root, "{output}", scratch_output)
        elif suite.output and (output := within_repository(suite.output)):
            yield _run_for_files(suite, command, root, output, root / output)
        else:
            stdout = shell.Output.CAPTURE
            if IMPORTERS[suite.format].shows_output:
                stdout |= shell.Output.SHOW
            scratch_output.write_bytes(_run(command, root, stdout))
            yield [ResultFile("the command's standard output", scratch_output)]


def _run(command: str, root: Path, stdout: shell.Output) -> bytes:
    finished = shell.run(command, root, stdout=stdout)
    if not finished.failure:
        return finished.stdout
    if shell.Output.SHOW not in stdout and finished.stdout:
        say(finished.stdout[-_SHOWN_TAIL_BYTES:].decode(errors="replace").rstrip())
    raise RecordingFailed(f"the command {finished.failure}; mend it, and record again")


def _run_for_files(
    suite: CommandSuite, command: str, root: Path, name: str, output: Path
) -> list[ResultFile]:
    """Return the files that the command writes at `output`, which messages call `name`."""
    patterns = IMPORTERS[suite.format].in_folder
    before = _modification_times(output, patterns)
    _wait_for_clock_step(before)
    _run(command, root, shell.Output.SHOW)
    after = _modification_times(output, patterns)

    written = []
    for path in sorted(after):
        if after[path] != before.get(path):
            inner_path = path.relative_to(output).as_posix()
            written.append(ResultFile(Path(name, inner_path).as_posix(), path, inner_path))
    if written:
        return written

    if after:
        raise RecordingFailed(
            f"the command did not write {name} (its modification time is unchanged), and an old "
            "result must not pass for a new one; correct `output`, or make the command rewrite it"
        )
    expected = f"file at {name}"
    if output.is_dir():
        expected = f"{' or '.join(patterns)} in {name}"
    raise RecordingFailed(f"the command wrote no {expected}; check where it puts its result")


def _modification_times(output: Path, patterns: tuple[str, ...]) -> dict[Path, int]:
    """Return the time of the file `output` or, for a folder, of its files that match."""
    paths = [output]
    if output.is_dir():
        paths = [path for pattern in patterns for path in output.rglob(pattern)]
    return {path: path.stat().st_mtime_ns for path in paths if path.is_file()}


def _wait_for_clock_step(times: Mapping[Path, int]) -> None:
    """Wait where the file system keeps whole seconds, so that a quick rewrite gets a new time."""
    seconds, fraction = divmod(max(times.values(), default=0), _NANOSECONDS)
    age = time.time() - seconds
    if fraction == 0 and 0 <= age < _COARSEST_CLOCK_STEP_S:
        time.sleep(_COARSEST_CLOCK_STEP_S - age)
