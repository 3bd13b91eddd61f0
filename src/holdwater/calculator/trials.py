"""Sets what `verify` has just measured against the recorded evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import neg
from typing import NamedTuple

from holdwater.calculator import changes
from holdwater.calculator.stats.estimates import ratio_of
from holdwater.model.answers import SuiteView, Summary
from holdwater.model.changes import MetricChange, Trial
from holdwater.model.metrics import Metric

_MEASURED_IN_TURN = "the merge base and the branch, measured in turn on this machine"


class Remeasured(NamedTuple):
    """One metric of a trial."""

    change: MetricChange
    today: Metric | None = None
    """What a recording would now give on the suite's own machine, where the trial can tell."""


class TrialResults(NamedTuple):
    metrics: Sequence[Remeasured]
    allowance: float
    """By how much an interval is widened for the number of metrics."""


def compare_trials(recorded: Summary, trials: Sequence[Trial]) -> TrialResults:
    fresh = [metric for trial in trials for metric in trial.fresh.metrics]
    allowance = changes.allowance_for(fresh)
    metrics = [metric for trial in trials for metric in _compare(recorded, trial, allowance)]
    return TrialResults(metrics, allowance)


def _compare(recorded: Summary, trial: Trial, allowance: float) -> Iterator[Remeasured]:
    (suite,) = trial.fresh.suites
    old_metrics = changes.measured(recorded, [trial.suite])
    for old, new in changes.paired(old_metrics, changes.measured(trial.fresh)):
        if new is None:
            yield Remeasured(changes.new_or_gone(old, new))
        elif trial.is_elsewhere and changes.depends_on_machine(new, suite):
            yield _level_from_elsewhere(old, new, trial, allowance)
        else:
            yield _compared_directly(old, new, suite, allowance)


def _compared_directly(
    old: Metric | None, new: Metric, suite: SuiteView, allowance: float
) -> Remeasured:
    if old is None:
        change = changes.new_or_gone(old, new)
    else:
        change = changes.compare(old, new, suite, allowance)
    if changes.why_unsteady(new, suite):
        return Remeasured(change)
    return Remeasured(change, today=new)


def _level_from_elsewhere(
    old: Metric | None, new: Metric, trial: Trial, allowance: float
) -> Remeasured:
    """Compare the branch with the merge base, and move the recorded level as far."""
    if old is None:
        return Remeasured(changes.new_or_gone(old, new))
    base = None
    if trial.base:
        base = changes.measured(trial.base).get(new.id)
    if base is None or trial.base is None:
        why_no_base = trial.why_no_base or "the merge base does not give it"
        reason = f"it is a level from another machine or environment, and {why_no_base}"
        return Remeasured(changes.incomparable(old, new, reason))
    change = changes.compare(base, new, trial.base.suites[0], allowance)
    change = replace(change, reason=change.reason or _MEASURED_IN_TURN, is_against_merge_base=True)
    if not change.has_moved:
        return Remeasured(change)
    return Remeasured(change, today=_scaled(old, base, new))


def _scaled(recorded: Metric, base: Metric, branch: Metric) -> Metric | None:
    """Return 13 ms for a recorded 10 ms, where the base takes 20 ms here and the branch 26 ms."""
    before, after = changes.estimate_of(base), changes.estimate_of(branch)
    level = recorded.value or 0
    # A difference may be negative. Where the three differ in sign, no factor says how it moved.
    if before.value == 0 or before.value * after.value < 0 or before.value * level < 0:
        return branch
    if branch.interval is None:
        return branch
    if before.value < 0:
        before, after = before.transformed(neg), after.transformed(neg)
    scaled = ratio_of(before, after).transformed(lambda factor: factor * level)
    if not scaled.bounds:
        return None
    interval = replace(branch.interval, low=scaled.bounds.low, high=scaled.bounds.high)
    return replace(recorded, value=scaled.value, interval=interval)
