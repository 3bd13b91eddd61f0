"""Finds a suite's inputs on disk, and refuses to measure where one of them is not really there.

Digests come from git, which knows a file's id even where the working tree lacks its content. A
command that ran without the file would give evidence about code that it never saw.
"""

import shlex
from collections.abc import Collection, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from holdwater.model.errors import RecordingFailed
from holdwater.model.printable import listed
from holdwater.repo.git import Git, find_repository
from holdwater.repo.lfs import POINTER_LIMIT, is_lfs_pointer
from holdwater.repo.worktree import WorkingTree


class InputFiles(NamedTuple):
    """The inputs of one suite, with each submodule replaced by the files in it.

    All paths are relative to `root`.
    """

    root: Path
    files: list[str]
    submodules: list[str]
    """Those that are checked out."""
    absent_submodules: list[str]


def find_input_files(root: Path, inputs: Collection[str]) -> InputFiles:
    found = InputFiles(root, files=[], submodules=[], absent_submodules=[])
    pending = list(inputs)
    while pending:
        path = pending.pop()
        on_disk = root / path
        # Git lists no folder but a submodule.
        if on_disk.is_symlink() or not on_disk.is_dir():
            found.files.append(path)
        elif git := repository_at(on_disk):
            found.submodules.append(path)
            with closing(WorkingTree(git, untracked=False)) as tree:
                pending += [f"{path}/{inner}" for inner in tree.paths]
        else:
            found.absent_submodules.append(path)
    return found


def repository_at(folder: Path) -> Git | None:
    """Return the repository whose root is this very folder, and never one further up."""
    if not (folder / ".git").exists():
        return None
    return find_repository(folder, run_filters=True)


def require_present(found: InputFiles, tag: str | None) -> None:
    """Raise RecordingFailed unless every input has its content. `tag` is the suite's `as_of`."""
    problems = list(_problems(found, tag))
    if problems:
        raise RecordingFailed(
            "\n  ".join(["inputs are missing, so nothing was measured:", *problems])
        )


def _problems(found: InputFiles, tag: str | None) -> Iterator[str]:
    missing = []
    pointers = []
    for path in sorted(found.files):
        on_disk = found.root / path
        if on_disk.is_symlink():
            continue
        if not on_disk.exists():
            missing.append(path)
        elif _holds_lfs_pointer(on_disk):
            pointers.append(path)

    if missing and tag:
        yield (
            f"this clone lacks their content at `{tag}`, as a partial clone may: "
            f"{listed(missing)}; record in a full clone"
        )
    elif missing:
        yield (
            f"outside the sparse checkout: {listed(missing)}; "
            "bring them in with `git sparse-checkout add FOLDER` or `git sparse-checkout disable`"
        )
    if found.absent_submodules:
        yield (
            f"a submodule that is not checked out: {listed(sorted(found.absent_submodules))}; "
            "run `git submodule update --init --recursive`"
        )
    if pointers:
        download = "git lfs pull"
        if tag:
            download = f"git lfs fetch origin {shlex.quote(tag)}"
        yield (
            f"a Git LFS pointer in place of the content: {listed(pointers)}; "
            f"run `git lfs install` and `{download}`"
        )


def _holds_lfs_pointer(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return is_lfs_pointer(file.read(POINTER_LIMIT))
    except OSError:
        return False
