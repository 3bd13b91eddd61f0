"""Finding the user's repository, and asking git about it without running any of its commands."""

import os
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from holdwater.model.errors import HoldwaterError, UsageError
from holdwater.repo.git_config import ALWAYS_OFF, LIST_CONFIG, GitConfig, parse_config

FETCH_ALL = "in a shallow clone, fetch the history and tags (`fetch-depth: 0` in GitHub Actions)"

# What a hook inherits about the committing repository, which need not be the one to check.
_LOCATION_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
_OUR_VARIABLES = {
    "LC_ALL": "C",  # we read some of git's messages
    "GIT_OPTIONAL_LOCKS": "0",  # reading must not rewrite the index
    "GIT_ATTR_NOSYSTEM": "1",  # this machine's attributes would make its answer differ from CI's
    "HOLDWATER_EMPTY": "",  # for `--config-env`; see `GitConfig.options`
}

# A diff runs the user's diff drivers, and `git status` in each submodule, unless told not to.
_PLAIN_DIFF = ("diff", "--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules")


class GitError(HoldwaterError):
    """Git is missing, or refused."""

    def __init__(self, problem: str, remedy: str | None = None) -> None:
        super().__init__(problem, remedy)
        self.problem = problem
        self.remedy = remedy

    def __str__(self) -> str:
        if self.remedy is None:
            return self.problem
        return f"{self.problem}; {self.remedy}"


class Git(NamedTuple):
    root: Path
    folder: Path
    """The git folder of this worktree."""
    index_file: Path
    env: Mapping[str, str]
    config: GitConfig

    @property
    def common_folder(self) -> Path:
        """The git folder that all worktrees share."""
        # A linked worktree's own is <common folder>/worktrees/<name>.
        if self.folder.parent.name == "worktrees" and (self.folder / "commondir").exists():
            return self.folder.parents[1]
        return self.folder

    def start(self, *args: str, stderr: int = subprocess.PIPE) -> subprocess.Popen[bytes]:
        """Start a command, with pipes to and from it."""
        return _start((*self.config.options(), *args), self.root, self.env, stderr)

    def call(self, *args: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        """Run a command to its end. Raises GitError where it fails."""
        result = _finish(self.start(*args), stdin)
        if result.returncode:
            raise GitError(f"git {args[0]} failed: {_complaint(result)}")
        return result

    def run(self, *args: str, stdin: bytes = b"") -> bytes:
        """Return what a command prints. Raises GitError where it fails."""
        return self.call(*args, stdin=stdin).stdout

    def names(self, *args: str, stdin: Iterable[str] = ()) -> list[str]:
        """Return the fields of a command that was given `-z`, which also takes `stdin` so."""
        joined = b"".join(os.fsencode(name) + b"\0" for name in stdin)
        return split_fields(self.run(*args, stdin=joined))

    def ask(self, *args: str) -> str | None:
        """Return what a command prints, or None where it fails."""
        result = _finish(self.start(*args))
        if result.returncode:
            return None
        return os.fsdecode(result.stdout).strip()

    def using_index(self, index: Path) -> "Git":
        return self._replace(index_file=index, env={**self.env, "GIT_INDEX_FILE": str(index)})

    def commit_of(self, ref: str) -> str | None:
        return self.ask("rev-parse", "-q", "--verify", "--end-of-options", f"{ref}^{{commit}}")

    def require_commit(self, ref: str) -> str:
        if commit := self.commit_of(ref):
            return commit
        raise UsageError(f"`{ref}` names no commit here; check its spelling or, {FETCH_ALL}")

    def merge_base(self, ref: str, other: str) -> str:
        heads = [self.require_commit(other)]
        # In the middle of a merge, what the other side brings is not this branch's work.
        if other == "HEAD" and (merging := self.commit_of("MERGE_HEAD")):
            heads.append(merging)
        if base := self.ask("merge-base", self.require_commit(ref), *heads):
            return base
        raise UsageError(f"`{ref}` and `{other}` have no merge base; {FETCH_ALL}")

    def paths_changed_since(self, commit: str, *target: str) -> list[str]:
        """Return the files that differ. `target` is as for `git diff`."""
        return self.names(*_PLAIN_DIFF, "-z", "--name-only", "--no-renames", commit, *target, "--")

    def renames_since(self, commit: str, *target: str) -> dict[str, str]:
        """Map each renamed file's old path to its new one. `target` is as for `git diff`."""
        flags = ("-z", "--name-status", "--find-renames", "--diff-filter=R")
        # Each rename is three fields: its status, the old path and the new.
        fields = self.names(*_PLAIN_DIFF, *flags, commit, *target, "--")
        return dict(zip(fields[1::3], fields[2::3], strict=True))

    def lines_added_since(self, commit: str, paths: Iterable[str], *target: str) -> set[int]:
        """Return the numbers of a file's new lines. `paths` are its old name and its new one."""
        flags = ("--unified=0", "--inter-hunk-context=0", "--find-renames", "--patience", "--text")
        pathspecs = [f":(literal){path}" for path in paths]
        diff = self.run(*_PLAIN_DIFF, *flags, commit, *target, "--", *pathspecs)
        added: set[int] = set()
        for row in diff.split(b"\n"):
            # `@@ -4,0 +5,2 @@` adds lines 5 and 6. A count of 1 is left out.
            if row.startswith(b"@@ "):
                first, _, count = row.split()[2].partition(b",")
                added.update(range(int(first), int(first) + int(count or 1)))
        return added


def split_fields(output: bytes) -> list[str]:
    """Split what `-z` prints: only NUL is sure not to be part of a file name."""
    return os.fsdecode(output).split("\0")[:-1]


def find_repository(start: Path, *, run_filters: bool = False) -> Git | None:
    """Return the repository that holds the folder `start`, or None where there is none.

    Its hooks never run. Its filters run only with `run_filters`, which is for recording.
    """
    env = _environment(start)
    # Both run at once, so that the hook does not wait for the second.
    with _start(LIST_CONFIG, start, env) as listing_config:
        located = _finish(
            _start(("rev-parse", "--show-toplevel", "--absolute-git-dir"), start, env)
        )
        listed = _finish(listing_config)
    if b"not a git repository" in located.stderr:
        return None
    for result in (located, listed):
        if result.returncode:
            raise GitError(f"git cannot read this repository: {_complaint(result)}")
    # On Windows, git and Python may spell one folder in two ways until it is resolved.
    lines = os.fsdecode(located.stdout).removesuffix("\n").rsplit("\n", 1)
    root, folder = (Path(line).resolve() for line in lines)
    config = parse_config(split_fields(listed.stdout), run_filters=run_filters)
    return _with_inherited_index(Git(root, folder, folder / "index", env, config))


def _environment(start: Path) -> dict[str, str]:
    env = {name: value for name, value in os.environ.items() if name not in _LOCATION_VARIABLES}
    env.update(_OUR_VARIABLES)
    # GIT_DIR alone, as a linked worktree's hooks get it, would make any subfolder the root.
    if "GIT_DIR" in os.environ and "GIT_WORK_TREE" in os.environ:
        work_tree = Path(os.environ["GIT_WORK_TREE"]).resolve()
        if start.is_relative_to(work_tree):
            env["GIT_DIR"] = str(Path(os.environ["GIT_DIR"]).resolve())
            env["GIT_WORK_TREE"] = str(work_tree)
    return env


def _with_inherited_index(git: Git) -> Git:
    """Use the index that `git commit -a` or `git commit PATH` stages into, and tells its hooks."""
    name = os.environ.get("GIT_INDEX_FILE")
    if not name:
        return git
    index = (git.root / name).resolve()
    is_of_another_repository = index.parent != git.folder and (index.parent / "HEAD").exists()
    if is_of_another_repository or not index.parent.is_dir():
        return git
    return git.using_index(index)


def _start(
    args: Sequence[str], cwd: Path, env: Mapping[str, str], stderr: int = subprocess.PIPE
) -> subprocess.Popen[bytes]:
    if sys.platform == "win32":
        # Windows would otherwise prefer a git.exe that the repository holds.
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    try:
        return subprocess.Popen(
            ("git", *ALWAYS_OFF, *args),
            cwd=cwd,
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
        )
    except OSError as error:
        problem = f"cannot run git: {error.strerror}"
        raise GitError(problem, "install it, and put it on PATH") from None


def _finish(
    process: subprocess.Popen[bytes], stdin: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    with process:
        stdout, stderr = process.communicate(stdin)
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def _complaint(result: subprocess.CompletedProcess[bytes]) -> str:
    return " ".join(os.fsdecode(result.stderr).split()).removeprefix("fatal: ")
