"""Lints one snapshot in steps: each document, the declarations, then the report.

Each step is cached, so only what has changed, or whose evidence has, is checked again.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING

from holdwater.evidence.methodology import load_methodology
from holdwater.lint.scanning.claims_file import claims_paths, misnamed_claims_files
from holdwater.lint.scanning.documents import Documents
from holdwater.lint.scanning.scope import is_named, scope_of
from holdwater.lint.step_result import StepResult
from holdwater.model.errors import Unreadable
from holdwater.model.findings import Diagnostic, Kind, Outcome, Skipped
from holdwater.model.markup_table import is_manifest
from holdwater.repo.disk import stamp_on_disk
from holdwater.repo.project import Project
from holdwater.repo.snapshot import fingerprint

if TYPE_CHECKING:
    from holdwater.evidence.summary import Assessment
    from holdwater.lint.check_runner import CheckRunner


def lint(project: Project, assessment: "Assessment | None" = None) -> Outcome:
    """Return every finding of the snapshot, by path and position.

    An `assessment` takes the place of the recorded evidence.
    What cannot be read is a finding. Raises UsageError for a wrong setting.
    """
    steps = _Steps(project, assessment)
    documents = list(steps.documents())
    results = [*documents, *steps.copies(), steps.declarations()]
    is_cited = any(result.cites_report for result in results)
    results.append(steps.report(is_cited))
    has_read_a_document = any(result.scanned for result in documents)
    return _combined(results)._replace(has_read_a_document=has_read_a_document)


def _combined(results: Sequence[StepResult]) -> Outcome:
    findings = chain.from_iterable(result.findings for result in results)
    standings = chain.from_iterable(result.standings for result in results)
    skipped = chain.from_iterable(result.skipped for result in results)
    return Outcome(
        errors=tuple(sorted(findings, key=_position)),
        scanned=sum(result.scanned for result in results),
        claims_checked=sum(result.claims_checked for result in results),
        standings=tuple(standings),
        skipped=tuple(sorted(skipped)),
    )


def _position(finding: Diagnostic) -> tuple[str, int, int]:
    if finding.location:
        return finding.path, finding.location.line, finding.location.column
    return finding.path, finding.line or 0, 0


class _Steps:
    """The steps of one snapshot, each behind the cache."""

    def __init__(self, project: Project, assessment: "Assessment | None") -> None:
        self._project = project
        self._assessment = assessment
        self._documents = Documents(project)
        self._scope = scope_of(project)

    def documents(self) -> Iterator[StepResult]:
        scope = self._scope
        yield StepResult(
            tuple(map(self._document_failed, scope.missing)), skipped=tuple(scope.skipped)
        )
        # Loading the checks and the evidence takes about as long as scanning one document.
        self._documents.scan_ahead(
            scope.documents, meanwhile=lambda: (self._common_key, self._runner)
        )
        for path in scope.documents:
            if not self._is_our_report(path):
                yield self._document(path)

    def copies(self) -> Iterator[StepResult]:
        """Check the declared copies, whatever `include` and `exclude` say of their files."""
        self._project.snapshot.prefetch(self._documents.copies)
        for path in self._documents.copies:
            if self._takes_in_copies_of(path):
                key = ("copies", path, _stamps(self._project, path))
                yield self._remember(key, partial(self._copies_in, path))

    def declarations(self) -> StepResult:
        misnamed = list(misnamed_claims_files(self._project))
        key = ("declarations", _stamps(self._project, *claims_paths(self._project)), misnamed)
        return self._remember(key, lambda: self._runner.declarations(misnamed))

    def report(self, is_cited: bool) -> StepResult:
        project, path = self._project, self._project.settings.report
        if not is_cited and path not in project.snapshot:
            return StepResult()

        def check() -> StepResult:
            from holdwater.lint.report_text import read_report

            context = self._runner.context
            # Without all of the evidence, nobody can tell what the report should say.
            if context.broken_declarations or context.assessment.broken_records:
                return StepResult()
            report = read_report(project, context.assessment.as_if_clean, is_cited)
            return self._runner.report(report)

        key = ("report", _stamps(project, path), stamp_on_disk(project.root, path), is_cited)
        return self._remember(key, check)

    def _document(self, path: str) -> StepResult:
        try:
            scan = self._documents.scan(path)
        except Unreadable as error:
            return StepResult((self._document_failed(error),))
        if scan is None:
            return StepResult(skipped=(Skipped(path, "its first line says that it is generated"),))
        if not any((scan.statements, scan.bad_suppressions, scan.outputs, scan.idle_citations)):
            # A manifest counts as prose only where its description claims something.
            return StepResult(scanned=0 if is_manifest(path) else 1)
        key = ("document", _stamps(self._project, path))
        return self._remember(key, lambda: self._runner.document(path, scan))

    def _document_failed(self, error: Unreadable) -> Diagnostic:
        """A manifest that cannot be read only warns, unless it was asked for by name."""
        is_warning = is_manifest(error.path) and error.path not in self._project.named
        return _scan_failed(error)._replace(is_warning=is_warning)

    def _takes_in_copies_of(self, path: str) -> bool:
        project = self._project
        if is_named(path, project) or is_named(project.settings.methodology, project):
            return True
        # A document that was named by a symbolic link counts its copies as cited.
        return path in map(project.snapshot.resolve, self._scope.documents)

    def _copies_in(self, path: str) -> StepResult:
        try:
            return self._runner.copies(path, self._documents.scan_copies(path))
        except Unreadable as error:
            return StepResult((_scan_failed(error),))

    def _is_our_report(self, path: str) -> bool:
        """Whether this is the report and holdwater wrote it, so that it is no prose to scan."""
        if path != self._project.settings.report:
            return False

        def is_ours() -> bool:
            from holdwater.lint.report_text import our_report

            return our_report(self._project) is not None

        key = ("is ours", _stamps(self._project, path))
        return self._project.cache.remember("parts", key, is_ours)

    def _remember(self, key: object, check: Callable[[], StepResult]) -> StepResult:
        return self._project.cache.remember("parts", (self._common_key, key), check)

    @cached_property
    def _common_key(self) -> str:
        """What every step depends on. No scan does, so the workers start before it is known."""
        from holdwater.lint.report_links import ReportLinks

        project = self._project
        return fingerprint(
            _evidence_key(project),
            self._assessment,
            project.settings,
            self._documents.packs_key,
            # A symbolic link decides which file a copy is in.
            self._documents.copies,
            ReportLinks.of(project),
        )

    @cached_property
    def _runner(self) -> "CheckRunner":
        from holdwater.lint.check_runner import CheckRunner, load_context

        return CheckRunner(load_context(self._documents, self._assessment), self._documents)


def _scan_failed(error: Unreadable) -> Diagnostic:
    return Diagnostic.of_unreadable(Kind.SCAN_FAILED, error)


def _evidence_key(project: Project) -> object:
    """Return a cache key for all that the summary rests on, and for what `git add` would mend."""
    from holdwater.evidence.inputs import inputs_of_suites

    declared = project.snapshot.name, _stamps(project, project.settings.methodology)
    try:
        methodology = load_methodology(project)
        today = inputs_of_suites(project, methodology)
    except Unreadable as error:
        return declared, error
    if methodology is None:
        return declared
    records = [path for suite in methodology.suites for path in project.record_paths(suite.id)]
    return declared, today, _stamps(project, *records), project.records_left_out


def _stamps(project: Project, *paths: str) -> list[tuple[str, str]]:
    return [(path, project.snapshot.stamp(path)) for path in paths if path in project.snapshot]
