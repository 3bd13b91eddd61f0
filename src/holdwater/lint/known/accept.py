"""`holdwater baseline`: accepts today's prose findings, so that only new ones fail."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from holdwater.lint.cached_outcome import lint_cached
from holdwater.lint.known.baseline import (
    DamagedBaseline,
    Entry,
    entry_of,
    is_acceptable,
    read_baseline,
    render_baseline,
)
from holdwater.model.errors import Unreadable
from holdwater.model.findings import Diagnostic, Kind
from holdwater.repo.project import Project, open_project
from holdwater.repo.settings import BASELINE_FILE
from holdwater.repo.sparse import is_outside_checkout, refuse_if_outside_checkout
from holdwater.repo.text import RESULT_LIMIT
from holdwater.repo.writing import inside, write_atomically


class Accepted(NamedTuple):
    """How many entries the new baseline has, and how it differs from the old one."""

    total: int
    added: int
    dropped: int
    refused: tuple[Diagnostic, ...]
    """The findings that no baseline covers."""


def write_baseline(root: str | os.PathLike[str] = ".") -> Accepted:
    """Write the baseline anew. The old entries of a file that cannot be read today are kept."""
    with open_project(root) as project:
        findings = lint_cached(project).errors
        unread = _unread_paths(project, findings)
        old = _old_entries(project, are_needed=bool(unread))
        new: Counter[Entry] = Counter()
        refused = []
        for finding in findings:
            if is_acceptable(finding, project.settings):
                new[entry_of(finding)] += 1
            else:
                refused.append(finding)
        new |= Counter(entry for entry in old.elements() if entry.path in unread)
        _write(project, render_baseline(new.elements()))
    return Accepted(new.total(), (new - old).total(), (old - new).total(), tuple(refused))


def _unread_paths(project: Project, findings: Sequence[Diagnostic]) -> set[str]:
    paths = {finding.path for finding in findings if finding.kind.is_unreadable}
    # Without the bindings, nobody can tell which claims' figures have no evidence.
    if any(finding.kind is Kind.DECLARATIONS_UNREADABLE for finding in findings):
        paths.update(project.settings.claims_files)
    return paths


def _old_entries(project: Project, are_needed: bool) -> Counter[Entry]:
    """Read the baseline. A damaged one counts as empty, unless that would lose entries."""
    try:
        return read_baseline(project.snapshot)
    except DamagedBaseline as error:
        if are_needed:
            remedy = "first mend it, or the files that holdwater check cannot read"
            raise Unreadable(error.path, error.problem, remedy, error.line) from None
        return Counter()


def _write(project: Project, data: bytes) -> None:
    """Write the baseline with the line ends that it has, if it changes."""
    target = inside(project.root, BASELINE_FILE)
    old = b""
    if target.is_file():
        old = target.read_bytes()
    elif is_outside_checkout(project, BASELINE_FILE):
        old = project.snapshot.read(BASELINE_FILE, RESULT_LIMIT)
    if b"\r\n" in old:
        data = data.replace(b"\n", b"\r\n")
    if data != old:
        refuse_if_outside_checkout(project, BASELINE_FILE)
        write_atomically(target, data)
