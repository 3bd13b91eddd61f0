"""A temporary checkout of a commit. It is a clone, so the user's repository is not touched."""

import os
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from holdwater.model.errors import RecordingFailed
from holdwater.recording.inputs.input_files import repository_at
from holdwater.recording.processes import shell
from holdwater.recording.processes.scratch import scratch_folder
from holdwater.repo.git import Git
from holdwater.repo.snapshot import SUBMODULE_MODE
from holdwater.repo.stored import Commit
from holdwater.repo.worktree import WorkingTree


@contextmanager
def temporary_checkout(git: Git, ref: str, inputs: Collection[str]) -> Iterator[Path]:
    """Yield the root of a checkout of `ref`, unless a submodule among `inputs` is unavailable."""
    with scratch_folder() as folder:
        # The folder keeps the repository's name, since some builds take their own from it.
        target = folder / (git.root.name or "checkout")
        commit = git.require_commit(ref)
        for submodule in _clone(git, commit, target):
            if submodule in inputs:
                name = ref.removeprefix("refs/tags/")
                raise RecordingFailed(
                    f"the submodule {submodule} is not here as `{name}` has it; "
                    "run `git submodule update --init`, and `git fetch` in it"
                )
        yield target


def blob_ids_on_disk(root: Path, paths: Collection[str]) -> dict[str, str]:
    """Return the blob ids that these files have now in a checkout, leaving out deleted ones."""
    git = repository_at(root)
    if git is None:
        return {}
    with closing(WorkingTree(git, untracked=False)) as tree:
        return tree.blob_ids([path for path in paths if path in tree])


def _clone(source: Git, commit: str, target: Path) -> list[str]:
    """Check out a commit, cloning its submodules from the user's. Return those that it cannot."""
    _run_git(source.root, "clone", "--quiet", "--shared", "--no-checkout", ".", str(target))
    _run_git(target, "checkout", "--quiet", "--detach", commit)
    unavailable = []
    for path, entry in Commit(source, commit).entries.items():
        if entry.mode != SUBMODULE_MODE:
            continue
        submodule = repository_at(source.root / path)
        if submodule and submodule.commit_of(entry.blob):
            _clone(submodule, entry.blob, target / path)
        else:
            unavailable.append(path)
    return unavailable


def _run_git(cwd: Path, *args: str) -> None:
    command = ["git", "-c", f"core.hooksPath={os.devnull}", *args]
    finished = shell.run(command, cwd, stderr=shell.Output.CAPTURE)
    if finished.failure:
        message = " ".join(os.fsdecode(finished.stderr).split())
        raise RecordingFailed(f"cannot make a temporary checkout: git {args[0]}: {message}")
