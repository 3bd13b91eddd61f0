"""Names the suites behind a finding whose cause is staleness."""

from functools import cached_property

from holdwater.evidence.methodology import load_methodology
from holdwater.lint.subjects import Context, JudgedClaim, Report
from holdwater.model.answers import SuiteView
from holdwater.model.declarations import Suite
from holdwater.model.findings import Diagnostic, StaleSuite
from holdwater.model.metrics import declared_id
from holdwater.model.printable import listed
from holdwater.model.terms import Freshness


class StaleSuites:
    """The suites of one snapshot whose evidence is stale, or whose inputs are not staged."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def named_in(self, finding: Diagnostic, subject: object) -> Diagnostic:
        """Return the finding with its `stale_suites`. `subject` is what its check was shown."""
        if not finding.only_stale:
            return finding
        ids = self._suites_behind(finding, subject)
        suites = tuple(suite for suite in self._stale_suites if suite.id in ids)
        return finding._replace(stale_suites=suites)

    def _suites_behind(self, finding: Diagnostic, subject: object) -> set[str]:
        metrics = self._context.metrics
        if isinstance(subject, Report):
            # The report is the same whether inputs are staged or not.
            views = metrics.suites.values()
            return {view.id for view in views if view.freshness is Freshness.STALE}
        metric_ids = [finding.metric or ""]
        if isinstance(subject, JudgedClaim):
            # Its finding names one binding, and each of them must stand.
            bindings = self._context.bindings
            metric_ids = [each.metric for each in bindings if each.claim == subject.claim.id]
        return {metric.suite for metric_id in metric_ids for metric in metrics.lookup(metric_id)}

    @cached_property
    def _stale_suites(self) -> list[StaleSuite]:
        views = self._context.metrics.suites.values()
        return [
            self._describe(view)
            for view in views
            if view.freshness is Freshness.STALE or view.unclean
        ]

    def _describe(self, view: SuiteView) -> StaleSuite:
        index = self._context.metrics
        objection = index.eligibility.check_suite(view.id)
        assert objection is not None
        problem = f"has inputs that are not staged: {listed(view.unclean)}"
        changed_files = view.unclean
        if view.freshness is Freshness.STALE:
            problem = f"has stale evidence: {objection.detail}"
            changed_files = view.changed or (self._context.project.settings.methodology,)
        remedy = objection.remedy
        # `refresh` also mends the figures and the report, but never spends money on a live suite.
        if index.eligibility.needs_recording(view) and view.kind != "live":
            remedy = f"holdwater refresh {view.id}"
        declared = self._declared(view.id)
        if declared.machine and index.eligibility.needs_recording(view):
            remedy += f", on the machine `{declared.machine}`"

        metrics = [metric for metric in index.metrics.values() if metric.suite == view.id]
        ids = {metric.id for metric in metrics} | {declared_id(metric) for metric in metrics}
        setting = declared.stale
        return StaleSuite(view.id, setting, problem, remedy, changed_files, tuple(sorted(ids)))

    def _declared(self, suite_id: str) -> Suite:
        methodology = load_methodology(self._context.project)
        assert methodology is not None
        return next(suite for suite in methodology.suites if suite.id == suite_id)
