"""Writes record files. A write is whole or leaves nothing, and never replaces a record."""

import json
import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypedDict

from holdwater.evidence.past_inputs import changes_since
from holdwater.model.declarations import Methodology, Suite
from holdwater.model.errors import HoldwaterError, RecordingFailed
from holdwater.model.inputs import Digests, Inputs
from holdwater.model.records import MANIFEST_NAME, Machine, Manifest, Record
from holdwater.model.shapes import Shape
from holdwater.recording.machine import machine_for
from holdwater.repo.project import Project
from holdwater.repo.text import RESULT_LIMIT
from holdwater.repo.writing import inside, write_atomically


class CommonFields(TypedDict):
    """The fields that every kind of record has."""

    id: str
    suite: str
    methodology: int
    revision: str | None
    edited: tuple[str, ...] | None
    recorded_at: str
    machine: Machine
    environment: dict[str, str] | None
    digests: Digests


class Store:
    """Writes to the set that belongs to one suite's present inputs. Threads may share it."""

    def __init__(
        self,
        project: Project,
        methodology: Methodology,
        suite: Suite,
        inputs: Inputs,
        environment: dict[str, str] | None = None,
    ) -> None:
        self.folder = f"{project.settings.runs}/{suite.id}/{inputs.set_id}"
        self._root = project.root
        self._on_disk = inside(project.root, self.folder)
        self._version = methodology.version
        self._suite = suite.id
        self._inputs = inputs
        self._revision = _measured_commit(project, suite)
        self._edited: tuple[str, ...] | None = None
        if suite.as_of:
            self._edited = ()
        elif self._revision:
            with project.at_commit(self._revision) as checked_out:
                self._edited = changes_since(checked_out, methodology, suite, inputs)
        self.machine = machine_for(suite)
        self.environment = environment
        self._lock = threading.Lock()

    def common_fields(self, run_id: str | None = None) -> CommonFields:
        """Return what every record holds, as of now. The default id is the time and a suffix."""
        now = datetime.now(UTC)
        return CommonFields(
            id=run_id or f"{now:%Y%m%dT%H%M%SZ}-{os.urandom(4).hex()}",
            suite=self._suite,
            methodology=self._version,
            revision=self._revision,
            edited=self._edited,
            recorded_at=f"{now:%Y-%m-%dT%H:%M:%S.%fZ}",
            machine=self.machine,
            environment=self.environment,
            digests=self._inputs.digests,
        )

    def write(self, *records: Record) -> list[str]:
        """Write all of the records, or none, and return their paths. Raises RecordingFailed."""
        files = {f"{record.id}.json": _serialize(record) for record in records}
        with self._lock:
            written: list[Path] = []
            try:
                self._write_files(files, written)
            except BaseException:
                self._roll_back(written)
                raise
        return [f"{self.folder}/{name}" for name in files]

    def _write_files(self, files: dict[str, bytes], written: list[Path]) -> None:
        """Write the manifest and the records, adding each record's path to `written`."""
        manifest = Manifest(files=dict(self._inputs.files))
        try:
            if not _file_equals(self._on_disk / MANIFEST_NAME, manifest):
                write_atomically(self._on_disk / MANIFEST_NAME, _serialize(manifest))
            for name, data in files.items():
                write_atomically(self._on_disk / name, data, replace=False)
                written.append(self._on_disk / name)
        except HoldwaterError as error:
            raise RecordingFailed(str(error).replace(f"{self._root}/", "")) from None

    def _roll_back(self, written: Sequence[Path]) -> None:
        """Remove what a failed write made, and with it a set that would hold no record."""
        with suppress(OSError):
            for path in written:
                path.unlink()
            if [path.name for path in self._on_disk.iterdir()] == [MANIFEST_NAME]:
                (self._on_disk / MANIFEST_NAME).unlink()
        # The folders of the set, the suite and all runs. `rmdir` removes only an empty one.
        for folder in (self._on_disk, *self._on_disk.parents[:2]):
            with suppress(OSError):
                folder.rmdir()


def _measured_commit(project: Project, suite: Suite) -> str | None:
    if project.git is None:
        return None
    if suite.as_of:
        return project.git.commit_of(f"refs/tags/{suite.as_of}")
    return project.git.commit_of("HEAD")


def _file_equals(path: Path, manifest: Manifest) -> bool:
    """Compare parsed JSON, since other line ends are no reason to rewrite the file."""
    try:
        return bool(json.loads(path.read_bytes()) == manifest.to_dict())
    except (OSError, ValueError, RecursionError):
        return False


def _serialize(shape: Shape) -> bytes:
    """Return JSON with one value a line, a layout that the common JSON hooks leave alone."""
    text = json.dumps(shape.to_dict(), indent=2, sort_keys=True, allow_nan=False)
    data = f"{text}\n".encode()
    if len(data) > RESULT_LIMIT:
        limit = f"over the limit of {RESULT_LIMIT // 1_000_000} MB"
        raise RecordingFailed(f"the record would be {limit}; make the result hold fewer values")
    return data
