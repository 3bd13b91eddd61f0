"""The baseline file: the prose findings that a repository has accepted."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from holdwater.model.errors import Unreadable
from holdwater.model.findings import Diagnostic, Kind
from holdwater.repo.disk import read_from_disk
from holdwater.repo.project import Project
from holdwater.repo.settings import BASELINE_FILE, Settings
from holdwater.repo.snapshot import Snapshot
from holdwater.repo.text import RESULT_LIMIT, decode
from holdwater.repo.validation import parse_json, refuse_newer_format

FORMAT = 1
_REGENERATE = "restore it from git, or run holdwater baseline"


class DamagedBaseline(Unreadable):
    """A baseline that `holdwater baseline` may write anew, such as one with a merge conflict."""


class Entry(NamedTuple):
    """One accepted finding. `text` is its whole sentence or table row."""

    path: str
    kind: str
    text: str


def entry_of(finding: Diagnostic) -> Entry:
    kind = finding.kind
    # The doubt of a bound figure has the kind of its error. To accept it must not accept that too.
    if kind is Kind.UNSUPPORTED_QUANTITY and finding.metric and finding.is_warning:
        kind = Kind.CITATION_UNSUPPORTED
    return Entry(finding.path, str(kind), finding.identity)


def is_acceptable(finding: Diagnostic, settings: Settings) -> bool:
    """Whether a baseline may cover it: an unbacked figure, a promise in a document, a warning."""
    if finding.kind.is_unreadable or finding.only_stale:
        return False
    if finding.is_warning:
        return True
    if finding.kind is Kind.CLAIM_UNBOUND:
        return finding.path not in settings.claims_files
    return finding.kind is Kind.UNSUPPORTED_QUANTITY


def read_baseline(snapshot: Snapshot) -> Counter[Entry]:
    """Return how many times each sentence is accepted. Raises Unreadable."""
    if BASELINE_FILE not in snapshot:
        return Counter()
    return _parse(snapshot.text(BASELINE_FILE, RESULT_LIMIT))


def entries_only_on_disk(project: Project) -> Counter[Entry]:
    """Return what the working tree's baseline accepts beyond the snapshot's."""
    try:
        data = read_from_disk(project.root, BASELINE_FILE, RESULT_LIMIT)
        return _parse(decode(BASELINE_FILE, data)) - read_baseline(project.snapshot)
    except Unreadable:
        return Counter()


def render_baseline(entries: Iterable[Entry]) -> bytes:
    """Return the file, with a line for each entry so that git can merge it.

    The empty last entry lets every other end in a comma.
    """
    lines = ["{", f'  "format": {FORMAT},', '  "findings": [']
    for entry in sorted(entries):
        lines.append(f"    {json.dumps(entry._asdict(), ensure_ascii=False)},")
    lines += ["    {}", "  ]", "}", ""]
    # A file name that is not UTF-8 has lone surrogates, and this is their escape in JSON too.
    return "\n".join(lines).encode(errors="backslashreplace")


def _parse(text: str) -> Counter[Entry]:
    try:
        data = parse_json(BASELINE_FILE, text, _REGENERATE)
    except Unreadable as error:
        raise DamagedBaseline(error.path, error.problem, error.remedy, error.line) from None
    refuse_newer_format(BASELINE_FILE, data, FORMAT)
    if not _is_baseline(data):
        raise DamagedBaseline(BASELINE_FILE, "is not as holdwater writes it", _REGENERATE)
    return Counter(Entry(**row) for row in data["findings"] if row)


def _is_baseline(data: Any) -> bool:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        return False
    rows = data.get("findings")
    return isinstance(rows, list) and all(row == {} or _is_entry(row) for row in rows)


def _is_entry(row: Any) -> bool:
    if not isinstance(row, dict) or row.keys() != set(Entry._fields):
        return False
    return all(isinstance(value, str) for value in row.values())
