"""The temporary git repository in which an agent works. It lies outside the user's own."""

import os
import shutil
import stat
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from holdwater.model.declarations import LiveSuite, Task
from holdwater.model.errors import RecordingFailed, UsageError
from holdwater.recording.live.task_files import File, Files
from holdwater.recording.processes import shell
from holdwater.recording.processes.scratch import scratch_folder
from holdwater.recording.workdir import Workdir

DEFAULT_TIMEOUT_S = 3600

# Agents are shown the log, so a fixture must give the same commit id whoever runs it, and when.
_FIXED_GIT_ENV = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_AUTHOR_DATE": "2020-01-01T00:00:00Z",
    "GIT_COMMITTER_DATE": "2020-01-01T00:00:00Z",
}
_FIRST_COMMIT = """
git init -q -b main &&
echo '[user] name = holdwater
email = holdwater@example.invalid
[commit] gpgSign = false
[maintenance] auto = false' >> .git/config &&
git add --all --force && git commit -q --allow-empty -m 'Initial commit'
"""

# Fixture files are dated back. Python reuses cached bytecode while a source keeps its size and its
# modification time in whole seconds, so it could miss an edit made right after the copy.
_FIXTURE_AGE_S = 60

_TAIL_BYTES = 2000
_TAIL_LINES = 8
_TAIL_LINE_LENGTH = 200


class Workspace(NamedTuple):
    root: Path
    env: Mapping[str, str]
    timeout: float

    def run(
        self, command: str, env: Mapping[str, str] | None = None, stdin: bytes = b""
    ) -> shell.Finished:
        """Run a shell line here, and capture its output."""
        _make_folder(self.root)  # The agent may have deleted it.
        return shell.run(
            command,
            self.root,
            # `sh` would pass on where the user was before, which may be the repository.
            env={"OLDPWD": str(self.root), **self.env, **(env or {})},
            stdin=stdin,
            timeout=self.timeout,
            stdout=shell.Output.CAPTURE,
            stderr=shell.Output.CAPTURE,
        )

    def run_git(self, command: str, stdin: bytes = b"") -> shell.Finished:
        """Run one of our own git commands, without the user's settings or the suite's time-out."""
        return self._replace(timeout=float("inf")).run(command, _FIXED_GIT_ENV, stdin)

    def write_files(self, files: Files, age_s: float = 0) -> None:
        """Write files over whatever is there. A link in the way is replaced, never followed."""
        for name, file in files.items():
            for folder in reversed(Path(name).parents):
                _make_folder(self.root / folder)
            _remove(self.root / name)
            _write(self.root / name, file, time.time() - age_s)

    def still_has(self, name: str, file: File) -> bool:
        """Return whether a fixture's file is still there. It may be edited, but not emptied."""
        path = self.root / name
        if file.is_link or not file.data.strip():
            return os.path.lexists(path)
        try:
            is_behind_link = Path(os.path.realpath(path)) != path
            if is_behind_link or not path.is_file():
                return False
            return bool(path.read_bytes().strip())
        except OSError:
            return False


@contextmanager
def fresh_workspace(
    workdir: Workdir, suite: LiveSuite, task: Task, fixture: Files
) -> Iterator[Workspace]:
    """Yield a new repository whose only commit holds the fixture."""
    # The environment does not name the arm, so `verify` judges both arms alike.
    env = {"HOLDWATER_ROOT": str(workdir.root), "HOLDWATER_TASK": task.id}
    with scratch_folder() as folder:
        if folder.is_relative_to(workdir.project.root):
            raise UsageError(
                "the folder for temporary files is inside the repository, where an agent would "
                "find the hidden tests; set TMPDIR to a folder outside it"
            )
        workspace = Workspace(folder / "work", env, suite.timeout_s or DEFAULT_TIMEOUT_S)
        workspace.write_files(fixture, _FIXTURE_AGE_S)
        finished = workspace.run_git(_FIRST_COMMIT)
        if finished.failure:
            raise RecordingFailed(f"cannot make a git workspace:{output_tail(finished)}")
        yield workspace


def output_tail(finished: shell.Finished) -> str:
    """Return the last lines that a command printed, indented. They must never go into a record."""
    tails = [stream[-_TAIL_BYTES:].strip() for stream in (finished.stdout, finished.stderr)]
    lines = b"\n".join(tails).decode(errors="replace").strip().splitlines()
    return "".join(f"\n    {line[:_TAIL_LINE_LENGTH]}" for line in lines[-_TAIL_LINES:])


def _is_folder(path: Path) -> bool:
    return not path.is_symlink() and path.is_dir()


def _make_folder(path: Path) -> None:
    """Make sure that a real, writable folder is at `path`, whatever the agent left there."""
    if not _is_folder(path):
        path.unlink(missing_ok=True)
        path.mkdir(parents=True)
    path.chmod(path.stat().st_mode | stat.S_IRWXU)


def _remove(path: Path) -> None:
    if _is_folder(path):
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _write(path: Path, file: File, modified: float) -> None:
    if file.is_link:
        path.symlink_to(os.fsdecode(file.data))
        return
    path.write_bytes(file.data)
    path.chmod(0o755 if file.executable else 0o644)
    os.utime(path, (modified, modified))
