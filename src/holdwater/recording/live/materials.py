"""The files of a task, as the snapshot has them: nothing that git ignores gets into a run."""

import os
import posixpath
import stat
from typing import NamedTuple

from holdwater.model.declarations import Task
from holdwater.model.errors import RecordingFailed
from holdwater.recording.workdir import Site
from holdwater.repo.disk import read_from_disk, status_of
from holdwater.repo.settings import within_repository
from holdwater.repo.text import RESULT_LIMIT, TEXT_LIMIT, decode


class File(NamedTuple):
    data: bytes
    """Of a link, its target."""
    executable: bool = False
    is_link: bool = False


Files = dict[str, File]
"""By path inside the workspace."""


class Materials(NamedTuple):
    fixture: Files
    prompts: list[bytes]
    acceptance: Files
    reference: bytes

    def under(self, place: str) -> Files:
        """Return the fixture's files at a place of the workspace."""
        return {name: file for name, file in self.fixture.items() if _is_within(name, place)}


def materials_of(site: Site, task: Task) -> Materials:
    # A fixture may be the task's whole folder, or be shared with tasks that lie inside it.
    secrets = [
        place for other in site.inputs.tasks for place in (other.acceptance, other.reference)
    ]
    return Materials(
        fixture=_folder(site, task.fixture, secrets),
        prompts=[_prompt(site, path) for path in task.prompts],
        acceptance=_folder(site, task.acceptance, []),
        reference=read_from_disk(site.root, task.reference, RESULT_LIMIT),
    )


def _is_within(path: str, place: str) -> bool:
    return place == "." or f"{path}/".startswith(f"{place}/")


def _folder(site: Site, folder: str, left_out: list[str]) -> Files:
    if folder in site.inputs.files:
        raise RecordingFailed(
            f"{folder} is a file, a link or a submodule; name a plain folder that is laid out "
            "like the workspace"
        )
    paths = [path for path in site.inputs.files if _is_within(path, folder)]
    names = {path: path.removeprefix(f"{folder}/") for path in paths}
    return {
        name: _file(site, path, name)
        for path, name in names.items()
        if not any(_is_within(path, place) for place in left_out)
    }


def _file(site: Site, path: str, name: str) -> File:
    status = status_of(site.root, path)
    mode = status.st_mode if status else 0
    if not stat.S_ISLNK(mode):
        return File(read_from_disk(site.root, path, RESULT_LIMIT), bool(mode & stat.S_IXUSR))
    target = str((site.root / path).readlink())
    if within_repository(target, posixpath.dirname(name)) is None:
        raise RecordingFailed(f"{path} is a link that leaves the workspace; put the file there")
    return File(os.fsencode(target), is_link=True)


def _prompt(site: Site, path: str) -> bytes:
    """Decode it, so that a checkout with other line ends gives the agent the same tokens."""
    prompt = decode(path, read_from_disk(site.root, path, TEXT_LIMIT))
    if not prompt.strip():
        raise RecordingFailed(f"the prompt {path} is empty; write the task in it")
    return prompt.encode()
