"""Loads the records under evidence/runs, and sorts them into sets."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import partial
from typing import Any, NamedTuple

from holdwater.evidence.digests import SCHEME, set_of
from holdwater.model.declarations import Methodology, Suite
from holdwater.model.errors import Unreadable
from holdwater.model.evidence import RecordSet, SuiteEvidence
from holdwater.model.inputs import Inputs
from holdwater.model.records import (
    MANIFEST_FORMAT,
    MANIFEST_NAME,
    RECORD_FORMAT,
    RECORD_KIND_OF_SUITE,
    Manifest,
    Record,
    SeriesRecord,
)
from holdwater.model.repetitions import adds_up
from holdwater.repo.project import Project
from holdwater.repo.text import RESULT_LIMIT
from holdwater.repo.validation import parse_json, refuse_newer_format, validated

_RESTORE = "restore it from git, or delete it and record again"


class SetFiles(NamedTuple):
    """The folder of one set, with the paths of its records and its manifest."""

    folder: str
    paths: list[str]

    @property
    def id(self) -> str:
        return self.folder.rpartition("/")[2]


class LoadedSet(NamedTuple):
    record_set: RecordSet | None
    """None where the folder holds no readable record of the suite's kind."""
    unreadable: tuple[Unreadable, ...]


def evidence_of_suites(
    project: Project, methodology: Methodology | None, today: Mapping[str, Inputs]
) -> dict[str, SuiteEvidence]:
    """Return each declared suite's evidence, by its id."""
    if methodology is None:
        return {}
    return {
        suite.id: load_evidence(project, suite, today[suite.id]) for suite in methodology.suites
    }


def load_evidence(project: Project, suite: Suite, today: Inputs) -> SuiteEvidence:
    """Return all of a suite's sets, whole. A file that cannot be read is listed, not raised."""
    # Old records stay out of the cache, which a check would then have to load.
    loaded = [
        load_set(project, suite, files, cached=files.id == today.set_id)
        for files in set_files(project, suite)
    ]
    return as_evidence(today, loaded)


def current_records(project: Project, suite: Suite, today: Inputs) -> tuple[Record, ...]:
    """Return the readable records that were made from today's inputs, under today's rule."""
    for files in set_files(project, suite):
        if files.id == today.set_id and (found := load_set(project, suite, files).record_set):
            return found.records
    return ()


def set_files(project: Project, suite: Suite) -> list[SetFiles]:
    """List the files of each of a suite's sets. None of them is read."""
    by_folder = defaultdict(list)
    for path in project.record_paths(suite.id):
        by_folder[path.rpartition("/")[0]].append(path)
    return [SetFiles(folder, paths) for folder, paths in by_folder.items()]


def load_set(project: Project, suite: Suite, files: SetFiles, *, cached: bool = True) -> LoadedSet:
    """Read one set. With `cached`, each of its files goes through the cache."""
    load = _load_cached if cached else _load
    records = []
    inputs = None
    unreadable = []
    for path in files.paths:
        try:
            stored = load(project, path)
        except Unreadable as error:
            # An error that has been raised holds on to the frames that read the file.
            unreadable.append(error.with_traceback(None))
            continue
        if isinstance(stored, Manifest):
            inputs = stored.files
        # A record of another kind is from an earlier suite that had the same id.
        elif stored.kind == RECORD_KIND_OF_SUITE[suite.kind]:
            records.append(stored)
    if not records:
        return LoadedSet(None, tuple(unreadable))
    record_set = RecordSet(id=files.id, folder=files.folder, records=tuple(records), files=inputs)
    return LoadedSet(record_set, tuple(unreadable))


def as_evidence(today: Inputs, loaded: Collection[LoadedSet]) -> SuiteEvidence:
    sets = tuple(each.record_set for each in loaded if each.record_set)
    unreadable = tuple(error for each in loaded for error in each.unreadable)
    return SuiteEvidence(today=today, sets=sets, unreadable=unreadable)


def _load_cached(project: Project, path: str) -> Record | Manifest:
    key = (path, project.snapshot.stamp(path), project.settings.runs)
    return project.cache.remember("records", key, partial(_load, project, path))


def _load(project: Project, path: str) -> Record | Manifest:
    """Read and validate one file under evidence/runs. Raises Unreadable."""
    if not path.endswith(".json"):
        problem = "is a symbolic link, and records are neither read nor written through one"
        raise Unreadable(path, problem, "put the folder itself in its place")
    data = parse_json(path, project.snapshot.text(path, RESULT_LIMIT), _RESTORE)
    shape: Any = Record
    newest_format = RECORD_FORMAT
    if path.endswith(f"/{MANIFEST_NAME}"):
        shape, newest_format = Manifest, MANIFEST_FORMAT
    refuse_newer_format(path, data, newest_format)
    try:
        stored: Record | Manifest = validated(path, data, shape)
    except Unreadable as error:
        raise Unreadable(path, f"is no record of ours: {error.problem}", _RESTORE) from None
    if not isinstance(stored, Manifest):
        _refuse_if_unsound(path, stored, project.settings.runs)
    return stored


def _refuse_if_unsound(path: str, record: Record, runs: str) -> None:
    """Refuse a record that is too new, is in the wrong place, or contradicts itself."""
    if record.digests.scheme > SCHEME:
        problem = f"has digest scheme {record.digests.scheme}, newer than this holdwater's {SCHEME}"
        raise Unreadable(path, problem, "upgrade holdwater")
    # A copy would count its samples twice, and a moved record would pass for current.
    home = f"{runs}/{record.suite}/{set_of(record.digests)}/{record.id}.json"
    if path != home:
        raise Unreadable(path, f"is a record that belongs at {home}", "move it back, or delete it")
    if not isinstance(record, SeriesRecord):
        return
    for name, series in record.series.items():
        if not adds_up(series, len(record.repetitions or ())):
            problem = f"has samples, counts or clusters that do not add up in `{name}`"
            raise Unreadable(path, problem, _RESTORE)
