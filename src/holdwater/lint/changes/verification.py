"""The two ends of `holdwater verify`: which suites to measure, and whether the docs still hold.

The prose is checked twice, against the recorded metrics and against the new ones, both taken as
current. `flattery` then decides which refusals of the second check are more than noise.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from holdwater.calculator.ranking import families_of
from holdwater.calculator.trials import Remeasured, compare_trials
from holdwater.evidence.inputs import take_inputs
from holdwater.evidence.methodology import load_methodology
from holdwater.evidence.named_suites import suites_named
from holdwater.evidence.past_inputs import changes_since
from holdwater.evidence.summary import Assessment, assess
from holdwater.lint.changes.citing_sentences import cited_suites, with_sentences
from holdwater.lint.changes.flattery import NoiseFilter, lines_left_behind
from holdwater.lint.checks import measurement_failed
from holdwater.lint.linter import lint
from holdwater.model.answers import Summary
from holdwater.model.changes import ChangeVerdict, MetricChange, Review, Trial, TrialPlan
from holdwater.model.declarations import LiveSuite, Methodology, Suite
from holdwater.model.errors import UsageError
from holdwater.model.findings import Outcome
from holdwater.model.metrics import Metric
from holdwater.model.shortfalls import Rule
from holdwater.model.terms import Freshness
from holdwater.repo.project import Project

_MAKE_STEADY = "make its command deterministic, or declare `kind: benchmark`"


class Verification:
    """One run of `verify`. The caller measures what `plan` returns, and passes that to `review`."""

    def __init__(self, project: Project, names: Sequence[str], since: str | None) -> None:
        assert project.git is not None, "a project without named files is a repository"
        self._project = project
        self._names = names
        self._since = since
        self._merge_base = None
        if since is not None:
            self._merge_base = project.git.merge_base(since, "HEAD")
        self._assessment = assess(project)
        self._recorded = self._assessment.as_if_clean
        self._notes: list[str] = []

    def plan(self) -> list[TrialPlan]:
        """Return the suites to measure. Raises UsageError for a name that cannot be verified."""
        if self._assessment.unreadable:
            return []
        methodology = self._methodology
        plans = []
        for suite in suites_named(methodology, self._names) or methodology.suites:
            if reason := self._why_not_measured(methodology, suite):
                self._notes.append(f"{suite.id}: not measured, since {reason}")
            else:
                plans.append(self._plan_for(suite))
        return plans

    def review(self, trials: Sequence[Trial], failures: Mapping[str, str], strict: bool) -> Review:
        """Judge the prose by the trials. `failures` say why other suites gave none, by id."""
        results = compare_trials(self._recorded, trials)
        today = self._as_recorded
        if results.metrics:
            metrics = _todays_metrics(self._recorded, results.metrics)
            families = families_of(self._methodology, metrics)
            today = self._lint_against(replace(self._recorded, metrics=metrics, families=families))
        noise_filter = NoiseFilter(results, self._recorded, before=self._as_recorded.errors)
        findings = [finding for finding in today.errors if finding.kind.is_unreadable]
        findings += measurement_failed.findings_of(self._project, failures)
        findings += noise_filter.beyond_noise(today.errors)
        findings += lines_left_behind(results, self._as_recorded.standings, today.standings)

        # The sentences of a member that is gone are known only to the check of the records.
        standings = [*self._as_recorded.standings, *today.standings]
        changes = with_sentences([metric.change for metric in results.metrics], standings)
        findings += measurement_failed.findings_of(self._project, _unsteady(changes), _MAKE_STEADY)

        errors, warnings = [], []
        for finding in findings:
            if finding.is_warning and not (strict or self._project.settings.strict):
                warnings.append(finding)
            else:
                errors.append(finding)
        outcome = today._replace(errors=tuple(errors), warnings=tuple(warnings))
        return Review(changes, outcome, tuple(self._notes))

    @cached_property
    def _methodology(self) -> Methodology:
        return load_methodology(self._project) or Methodology(version=1)

    @cached_property
    def _as_recorded(self) -> Outcome:
        return self._lint_against(self._recorded)

    @cached_property
    def _cited_suites(self) -> set[str]:
        return cited_suites(self._recorded, self._as_recorded.standings)

    def _lint_against(self, summary: Summary) -> Outcome:
        # The report is still compared with the records, through `as_if_clean`.
        return lint(self._project, self._assessment._replace(summary=_as_if_current(summary)))

    def _why_not_measured(self, methodology: Methodology, suite: Suite) -> str | None:
        if isinstance(suite, LiveSuite):
            if self._names:
                remedy = f"measure it with `holdwater record {suite.id}`"
                raise UsageError(f"`{suite.id}` is a live suite, which can cost money; {remedy}")
            return "a live suite can cost money"
        if not self._names and suite.as_of:
            return f"it describes {suite.as_of}"
        if not self._names and suite.id not in self._cited_suites:
            return "nothing cites or binds it"
        if self._merge_base:
            inputs = take_inputs(self._project, methodology, suite)
            with self._project.at_commit(self._merge_base) as base:
                if not changes_since(base, methodology, suite, inputs):
                    return f"its inputs are as in the merge base with {self._since}"
        return None

    def _plan_for(self, suite: Suite) -> TrialPlan:
        recorded = next(view for view in self._recorded.suites if view.id == suite.id)
        if self._merge_base is None:
            return TrialPlan(recorded, why_no_base="there is no --since to compare it with")
        with self._project.at_commit(self._merge_base) as base:
            sets_of_base = _sets_in_use(assess(base))
        # A level that was recorded on the branch already holds the branch's change.
        if recorded.set != sets_of_base.get(suite.id):
            return TrialPlan(recorded, why_no_base="the branch has recorded it anew")
        return TrialPlan(recorded, self._merge_base)


def _unsteady(changes: Sequence[MetricChange]) -> dict[str, str]:
    """Say, by the id of an exact suite, which cited metric its runs do not agree on."""
    failures: dict[str, str] = {}
    for change in changes:
        metric = change.new
        if metric is None or not change.cited_by:
            continue
        if any(shortfall.rule is Rule.EXACT for shortfall in metric.shortfalls):
            failures.setdefault(metric.suite, f"it is exact, and its runs differ in `{metric.id}`")
    return failures


def _sets_in_use(assessment: Assessment) -> Mapping[str, str | None]:
    return {suite.id: suite.set for suite in assessment.summary.suites}


def _todays_metrics(summary: Summary, remeasured: Sequence[Remeasured]) -> tuple[Metric, ...]:
    """Put today's metrics in place of the recorded ones, and leave out those that are gone."""
    metrics: dict[str, Metric] = {metric.id: metric for metric in summary.metrics}
    for change, today in remeasured:
        if change.verdict is ChangeVerdict.GONE:
            del metrics[change.metric]
        elif today:
            # A family that was never recorded stands there as one metric without a value.
            family = today.member.family if today.member else None
            if family in metrics and metrics[family].value is None:
                del metrics[family]
            metrics[today.id] = today
    return tuple(metrics.values())


def _as_if_current(summary: Summary) -> Summary:
    """Lift what `check` holds against the evidence itself, so that only the values are judged."""
    suites = [replace(suite, freshness=Freshness.CURRENT, unclean=()) for suite in summary.suites]
    metrics = [replace(metric, shortfalls=(), unmet=()) for metric in summary.metrics]
    return replace(summary, suites=tuple(suites), metrics=tuple(metrics))
