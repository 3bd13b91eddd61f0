"""`check --fix`: writes the true digits of each mismatch, and brings the report up to date.

An edit is a line and a column, which hold only for the text that was checked. So each file is read
before the check that gives its edits, and is replaced only if it still holds those bytes.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from typing import NamedTuple

from holdwater.evidence.summary import assess
from holdwater.lint.linter import lint
from holdwater.lint.rewriting.rewrite import rewritten
from holdwater.model.errors import Unreadable
from holdwater.model.findings import Diagnostic, Edit, Kind
from holdwater.model.markup_table import is_manifest
from holdwater.repo.disk import read_from_disk
from holdwater.repo.project import Project
from holdwater.repo.prose_files import selected
from holdwater.repo.sparse import is_outside_checkout
from holdwater.repo.text import TEXT_LIMIT, decode
from holdwater.repo.writing import inside, replace_if_unchanged
from holdwater.report.file import encode_report, is_ours, is_up_to_date, suits_its_site


class Fixes(NamedTuple):
    """A line for each thing that was written, and for each file that had to be left."""

    written: tuple[str, ...] = ()
    left: tuple[str, ...] = ()


def fix(open_project: Callable[[], AbstractContextManager[Project]]) -> Fixes:
    """Write the edits of every finding, and the report."""
    with open_project() as project:
        old_report = _read(project, project.settings.report)
        findings = lint(project).errors
        of_report = _fix_report(project, findings, old_report)
        originals = {path: _read(project, path) for path in _edits_by_path(findings)}

    # The first check only said which files to read. This one is of what was read.
    results = []
    if originals:
        with open_project() as project:
            for path, edits in _edits_by_path(lint(project).errors).items():
                results.append(_fix_file(project, path, originals.get(path), edits))
    results.append(of_report)
    return Fixes(
        written=tuple(line for result in results for line in result.written),
        left=tuple(line for result in results for line in result.left),
    )


def _read(project: Project, path: str) -> bytes | None:
    """Return a file's bytes on disk, or None if no readable file is there."""
    try:
        return read_from_disk(project.root, project.snapshot.resolve(path), TEXT_LIMIT)
    except Unreadable:
        return None


def _edits_by_path(findings: Sequence[Diagnostic]) -> dict[str, list[Edit]]:
    """Return the edits of each file that has any, in the order of its text."""
    by_path: dict[str, dict[tuple[int, int], Edit]] = defaultdict(dict)
    for finding in findings:
        for edit in finding.edits:
            # A YAML alias shows one figure to several claims. It is edited once.
            by_path[finding.path].setdefault((edit.location.line, edit.location.column), edit)
    return {path: sorted(edits.values()) for path, edits in by_path.items()}


def _fix_file(project: Project, path: str, original: bytes | None, edits: Sequence[Edit]) -> Fixes:
    # Write the file that a symbolic link leads to, so that the link stays a link.
    real_path = project.snapshot.resolve(path)
    if is_outside_checkout(project, real_path):
        return Fixes()
    # The edits fit no other text, so look before making them as well as before writing.
    if original is None or _read(project, path) != original:
        return _changed_meanwhile(path)
    is_prose = bool(selected(project, [path])) and not is_manifest(path)
    fixed = rewritten(path, original.decode(), edits, is_prose).encode()
    if not replace_if_unchanged(inside(project.root, real_path), original, fixed):
        return _changed_meanwhile(path)
    return Fixes(written=tuple(_described(path, edit) for edit in edits))


def _described(path: str, edit: Edit) -> str:
    location = edit.location
    # An edit in a pasted block takes in the padding beside its figure.
    old, new = location.source.strip(), edit.text.strip()
    return f"{path}:{location.line}:{location.column}: fixed {old} to {new}"


def _fix_report(project: Project, findings: Sequence[Diagnostic], old: bytes | None) -> Fixes:
    """Write the report if it is missing or out of date. `old` is what was read in its place."""
    if not any(finding.kind is Kind.REPORT_STALE for finding in findings):
        return Fixes()
    path = project.settings.report
    if (project.root / path).is_symlink() or is_outside_checkout(project, path):
        return Fixes()
    summary = assess(project).as_if_clean
    if old is not None or (project.root / path).exists():
        text = ""
        with suppress(Unreadable):
            text = decode(path, old or b"")
        # Somebody else's file is never replaced. One that is up to date only needs `git add`.
        if not is_ours(text) or (is_up_to_date(text, summary) and suits_its_site(project, text)):
            return Fixes()
    new = encode_report(project, summary, like=old or b"")
    if not replace_if_unchanged(inside(project.root, path), old, new):
        return _changed_meanwhile(path)
    return Fixes(written=(f"{path}: written from the evidence",))


def _changed_meanwhile(path: str) -> Fixes:
    return Fixes(left=(f"{path} changed while it was being checked; run --fix again",))
