"""Whether a metric can back anything at all, whatever the sentence says."""

from functools import cache

from holdwater.evidence.summary import Assessment
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.answers import SuiteView
from holdwater.model.git_commands import git_add
from holdwater.model.metrics import Metric, declared_id
from holdwater.model.printable import MOST_LISTED, listed
from holdwater.model.terms import Freshness
from holdwater.repo.project import Project

_SUITE_KINDS_WITHOUT_SAMPLES = ("exact", "context")


class Eligibility:
    """Checks a metric's class, its suite's evidence, and its own publication rule."""

    def __init__(self, project: Project, assessment: Assessment) -> None:
        self._project = project
        self._assessment = assessment
        self._suites = {suite.id: suite for suite in assessment.summary.suites}
        self.check_suite = cache(self._check_suite)

    def check(self, metric: Metric, requires: str = "measured") -> Objection | None:
        """Return why the metric backs nothing. What a new recording cannot mend comes first."""
        suite = self._suites[metric.suite]
        if metric.backs_nothing:
            weakest = metric.weakest_class
            problem = f"rests on `{declared_id(metric)}`, which is {weakest} and backs no claim"
            return Objection(problem, "cite a metric that was measured", is_general=True)
        if requires == "verified" and suite.kind in _SUITE_KINDS_WITHOUT_SAMPLES:
            problem = f"needs a verified metric, and `{metric.id}` can only be measured"
            return Objection(problem, "give its binding `requires: measured`")
        to_measurement = _check_measurement(metric, suite)
        if to_suite := self.check_suite(suite.id):
            return to_suite.combined_with(to_measurement)
        return to_measurement

    def needs_recording(self, suite: SuiteView) -> bool:
        """Whether today's files have no record, not even one that only lacks `git add`."""
        if suite.freshness is Freshness.CURRENT:
            return False
        folder = self._assessment.current_sets[suite.id]
        return not any(path.startswith(f"{folder}/") for path in self._project.records_left_out)

    def _check_suite(self, suite_id: str) -> Objection | None:
        suite = self._suites[suite_id]
        for check in (self._check_records, self._check_freshness, _check_inputs_are_staged):
            if objection := check(suite):
                return objection._replace(is_general=True)
        return None

    def _check_records(self, suite: SuiteView) -> Objection | None:
        folder = f"{self._project.settings.runs}/{suite.id}/"
        for error in self._assessment.broken_records:
            if error.path.startswith(folder):
                return Objection("rests on evidence that cannot be read", error.remedy, error.path)
        return None

    def _check_freshness(self, suite: SuiteView) -> Objection | None:
        if suite.freshness is Freshness.CURRENT:
            return None
        if suite.freshness is Freshness.NO_EVIDENCE:
            problem = "rests on no evidence"
        else:
            problem = f"rests on {suite.freshness} evidence"

        if self.needs_recording(suite):
            remedy = f"holdwater record {suite.id}"
            detail = suite.freshness_detail or ""
        else:
            remedy = git_add([self._assessment.current_sets[suite.id]])
            detail = f"the matching record is not in {self._project.snapshot.name}"
        return Objection(problem, remedy, detail, only_stale=suite.freshness is Freshness.STALE)


def _check_inputs_are_staged(suite: SuiteView) -> Objection | None:
    if not suite.unclean:
        return None
    if len(suite.unclean) <= MOST_LISTED:
        remedy = git_add(suite.unclean)
    else:
        remedy = "`git add` them"
    problem = "rests on evidence whose inputs are not staged"
    return Objection(problem, remedy, listed(suite.unclean), only_stale=True)


def _check_measurement(metric: Metric, suite: SuiteView) -> Objection | None:
    """Refuse a metric that has no value, or that misses its rule even with fresh evidence."""
    shortfalls = metric.shortfalls_if_fresh
    if metric.value is None:
        state = "not measured"
    elif shortfalls:
        state = "preliminary"
    else:
        return None

    remedy = f"holdwater explain {metric.id}"
    if shortfalls and all(shortfall.rule.needs_more_data for shortfall in shortfalls):
        record = f"holdwater record {suite.id} (or see {remedy})"
        if suite.kind == "live":
            remedy = f"add tasks or repetitions, then {record}"
        elif metric.advice:
            remedy = f"{metric.advice}: {record}"
        else:
            remedy = f"add samples: {record}"
    problem = f"rests on `{metric.id}`, which is {state}"
    unmet = [shortfall.with_meaning for shortfall in shortfalls]
    return Objection(problem, remedy, listed(unmet))
