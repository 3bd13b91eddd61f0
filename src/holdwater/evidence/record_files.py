"""Loads the records under evidence/runs, and sorts them into sets."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from typing import Any

from holdwater.evidence.digests import SCHEME, set_of
from holdwater.model.declarations import Methodology, Suite
from holdwater.model.errors import Unreadable
from holdwater.model.evidence import RecordSet, SuiteEvidence
from holdwater.model.inputs import Inputs
from holdwater.model.records import (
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
    """Return a suite's sets of records. A file that cannot be read is listed, not raised."""
    records: dict[str, list[Record]] = defaultdict(list)
    manifests: dict[str, dict[str, str]] = {}
    unreadable = []
    for path in project.record_paths(suite.id):
        key = (path, project.snapshot.stamp(path), project.settings.runs)
        try:
            stored = project.cache.remember("records", key, partial(_load, project, path))
        except Unreadable as error:
            unreadable.append(error)
            continue
        folder = path.rpartition("/")[0]
        if isinstance(stored, Manifest):
            manifests[folder] = stored.files
        # A record of another kind is from an earlier suite that had the same id.
        elif stored.kind == RECORD_KIND_OF_SUITE[suite.kind]:
            records[folder].append(stored)
    sets = tuple(
        RecordSet(
            id=folder.rpartition("/")[2],
            folder=folder,
            records=tuple(found),
            files=manifests.get(folder),
        )
        for folder, found in records.items()
    )
    return SuiteEvidence(today=today, sets=sets, unreadable=tuple(unreadable))


def current_records(project: Project, suite: Suite, today: Inputs) -> tuple[Record, ...]:
    """Return the readable records that were made from today's inputs, under today's rule."""
    for record_set in load_evidence(project, suite, today).sets:
        if record_set.id == today.set_id:
            return record_set.records
    return ()


def _load(project: Project, path: str) -> Record | Manifest:
    """Read and validate one file under evidence/runs. Raises Unreadable."""
    if not path.endswith(".json"):
        problem = "is a symbolic link, and records are neither read nor written through one"
        raise Unreadable(path, problem, "put the folder itself in its place")
    data = parse_json(path, project.snapshot.text(path, RESULT_LIMIT), _RESTORE)
    refuse_newer_format(path, data, RECORD_FORMAT)
    shape: Any = Record
    if path.endswith(f"/{MANIFEST_NAME}"):
        shape = Manifest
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
