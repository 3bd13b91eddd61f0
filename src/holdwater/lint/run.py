"""Every finding of one snapshot. Only what has changed, or whose evidence has, is judged again."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from holdwater.evidence.inputs import inputs_of_suites
from holdwater.evidence.methodology import load_methodology
from holdwater.lint.checks.unreadable import unreadable
from holdwater.lint.claims_file import claims_paths, misnamed_claims
from holdwater.lint.documents import Reader
from holdwater.lint.part import Part
from holdwater.lint.scope import scope_of
from holdwater.model.errors import Unreadable
from holdwater.model.findings import Diagnostic, Kind, Outcome, Skipped, Standing
from holdwater.repo.disk import stamp_on_disk
from holdwater.repo.project import Project
from holdwater.repo.snapshot import fingerprint

if TYPE_CHECKING:
    from holdwater.lint.audit import Audit


def lint(project: Project) -> Outcome:
    """Raises UsageError for a wrong setting. What cannot be read is a finding."""
    run = _Run(project)
    parts = [*run.documents(), run.declarations()]
    parts.append(run.report(any(part.cites_report for part in parts)))
    found = [it for part in parts for it in part.found]
    return Outcome(
        errors=tuple(sorted((it for it in found if isinstance(it, Diagnostic)), key=_position)),
        scanned=sum(part.scanned for part in parts),
        claims_checked=sum(part.claims_checked for part in parts),
        standings=tuple(it for it in found if isinstance(it, Standing)),
        skipped=tuple(sorted(it for it in found if isinstance(it, Skipped))),
    )


def _position(found: Diagnostic) -> tuple[str, int, int]:
    line, column = found.location[:2] if found.location else (found.line or 0, 0)
    return found.path, line, column


class _Run:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.reader = Reader(project)
        evidence = _evidence_key(project)
        self.terms = fingerprint(evidence, project.settings, self.reader.packs)

    def documents(self) -> Iterator[Part]:
        scope = scope_of(self.project)
        yield Part((*scope.skipped, *(unreadable(Kind.SCAN_FAILED, it) for it in scope.missing)))
        self.reader.read_ahead(scope.documents)
        for path in scope.documents:
            if path != self.project.settings.report or not self._is_report_ours():
                yield self._document(path)

    def declarations(self) -> Part:
        misnamed = list(misnamed_claims(self.project))
        key = ("declarations", _stamps(self.project, *claims_paths(self.project)), misnamed)
        return self._remember(key, lambda: self._audit.declarations(misnamed))

    def report(self, is_cited: bool) -> Part:
        project, path = self.project, self.project.settings.report
        key = ("report", _stamps(project, path), stamp_on_disk(project.root, path), is_cited)
        return self._remember(key, lambda: self._audit.report(is_cited))

    def _document(self, path: str) -> Part:
        try:
            scan = self.reader.document(path)
        except Unreadable as error:
            return Part((unreadable(Kind.SCAN_FAILED, error),))
        if scan is None:
            return Part((Skipped(path, "its first line says that it is generated"),))
        if not (scan.statements or scan.bad_suppressions):
            return Part(scanned=1)
        key = ("document", _stamps(self.project, path))
        return self._remember(key, lambda: self._audit.document(path, scan))

    def _is_report_ours(self) -> bool:
        def is_ours() -> bool:
            from holdwater.lint.checks.report import our_report

            return our_report(self.project) is not None

        key = ("is ours", _stamps(self.project, self.project.settings.report))
        return self.project.cache.remember("parts", key, is_ours)

    def _remember(self, key: object, judge: Callable[[], Part]) -> Part:
        return self.project.cache.remember("parts", (self.terms, key), judge)

    @cached_property
    def _audit(self) -> "Audit":
        from holdwater.lint.audit import Audit

        return Audit(self.reader)


def _evidence_key(project: Project) -> object:
    """Return all that the summary rests on, and that turns a remedy into `git add`."""
    written = project.snapshot.name, _stamps(project, project.settings.methodology)
    try:
        methodology = load_methodology(project)
        today = inputs_of_suites(project, methodology)
    except Unreadable as error:
        return written, error
    if methodology is None:
        return written
    records = [path for suite in methodology.suites for path in project.record_paths(suite.id)]
    return written, today, _stamps(project, *records), project.records_left_out


def _stamps(project: Project, *paths: str) -> list[tuple[str, str]]:
    return [(path, project.snapshot.stamp(path)) for path in paths if path in project.snapshot]
