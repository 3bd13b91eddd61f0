"""Reads the files of a task. Only inputs are read, so nothing that git ignores gets into a run."""

import os
import posixpath
from collections.abc import Sequence
from stat import S_IXUSR
from typing import NamedTuple

from holdwater.model.declarations import Task
from holdwater.model.errors import RecordingFailed
from holdwater.recording.workdir import Workdir
from holdwater.repo.disk import read_from_disk
from holdwater.repo.settings import within_repository
from holdwater.repo.text import RESULT_LIMIT, TEXT_LIMIT, decode


class File(NamedTuple):
    data: bytes
    """For a link, the path of its target."""
    executable: bool = False
    is_link: bool = False


Files = dict[str, File]
"""By path inside the workspace."""


class TaskFiles(NamedTuple):
    """The content of what a task.yaml names."""

    fixture: Files
    prompts: list[bytes]
    acceptance: Files
    reference: bytes

    def fixture_under(self, folder: str) -> Files:
        """Return the fixture's files in one folder of the workspace."""
        return {name: file for name, file in self.fixture.items() if _is_within(name, folder)}


def read_task_files(workdir: Workdir, task: Task) -> TaskFiles:
    # A fixture may contain hidden tests and solutions, of this task or of others that share it.
    hidden = []
    for any_task in workdir.inputs.tasks:
        hidden += [any_task.acceptance, any_task.reference]
    return TaskFiles(
        fixture=_read_folder(workdir, task.fixture, excluded=hidden),
        prompts=[_read_prompt(workdir, path) for path in task.prompts],
        acceptance=_read_folder(workdir, task.acceptance),
        reference=read_from_disk(workdir.root, task.reference, RESULT_LIMIT),
    )


def _is_within(path: str, folder: str) -> bool:
    return folder in (".", path) or path.startswith(f"{folder}/")


def _read_folder(workdir: Workdir, folder: str, excluded: Sequence[str] = ()) -> Files:
    if folder in workdir.inputs.files:
        raise RecordingFailed(
            f"{folder} is a file, a link or a submodule; name a plain folder that is laid out "
            "like the workspace"
        )
    files = {}
    for path in workdir.inputs.files:
        if not _is_within(path, folder):
            continue
        if any(_is_within(path, hidden) for hidden in excluded):
            continue
        name = path.removeprefix(f"{folder}/")
        files[name] = _read_file(workdir, path, name)
    return files


def _read_file(workdir: Workdir, path: str, name: str) -> File:
    """Read the repository's file `path`, which will be `name` in the workspace."""
    on_disk = workdir.root / path
    if on_disk.is_symlink():
        target = str(on_disk.readlink())
        if within_repository(target, posixpath.dirname(name)) is None:
            raise RecordingFailed(f"{path} is a link that leaves the workspace; put the file there")
        return File(os.fsencode(target), is_link=True)
    data = read_from_disk(workdir.root, path, RESULT_LIMIT)
    return File(data, executable=bool(on_disk.stat().st_mode & S_IXUSR))


def _read_prompt(workdir: Workdir, path: str) -> bytes:
    """Read a prompt with LF line ends, so that every checkout gives the agent the same tokens."""
    prompt = decode(path, read_from_disk(workdir.root, path, TEXT_LIMIT))
    if not prompt.strip():
        raise RecordingFailed(f"the prompt {path} is empty; write the task in it")
    return prompt.encode()
