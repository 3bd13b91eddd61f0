"""Sets two measurements of a metric against each other, and says whether it has really moved.

A sampled metric has moved when the interval of its change leaves out zero, and the change is over
5%. An exact one has moved when it differs at all. `docs/keeping-true.md` gives the method.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from operator import neg
from statistics import NormalDist

from holdwater.calculator.stats.classical import Bounds
from holdwater.calculator.stats.estimates import Estimate, ratio_of, sum_of
from holdwater.model.answers import SuiteView, Summary
from holdwater.model.changes import RELATIVE, ChangeVerdict, MetricChange, Movement
from holdwater.model.formatting import treatment_over_control
from holdwater.model.metrics import Metric
from holdwater.model.shortfalls import Rule
from holdwater.model.terms import Better, Comparison

SMALLEST_CHANGE = 0.05
"""No interval covers what differs between two days, so a smaller sampled change counts as none."""

_LARGEST_HIDDEN_CHANGE = 0.25
"""An interval that holds both zero and a larger change than this is inconclusive."""

_SAMPLED_KINDS = ("benchmark", "live")


def compare_summaries(
    before: Summary, after: Summary, suites: Collection[str] | None = None
) -> list[MetricChange]:
    """Compare each metric that has a value on either side; with `suites`, only theirs."""
    old_suites = {suite.id: suite for suite in before.suites}
    new_suites = {suite.id: suite for suite in after.suites}
    pairs = list(paired(measured(before, suites), measured(after, suites)))
    allowance = allowance_for([new for _, new in pairs if new])

    changes = []
    for old, new in pairs:
        if not old or not new:
            changes.append(new_or_gone(old, new))
            continue
        old_suite, new_suite = old_suites[old.suite], new_suites[new.suite]
        if (before.methodology, old_suite.version) != (after.methodology, new_suite.version):
            changes.append(incomparable(old, new, "they are of different versions"))
        elif depends_on_machine(new, new_suite) and _places_differ(old_suite, new_suite):
            reason = "they are levels from different machines or environments"
            changes.append(incomparable(old, new, reason))
        else:
            changes.append(compare(old, new, new_suite, allowance))
    return changes


def measured(summary: Summary, suites: Collection[str] | None = None) -> dict[str, Metric]:
    """Return the metrics that have a value, by id; with `suites`, only theirs."""
    metrics = {}
    for metric in summary.metrics:
        if metric.value is not None and (suites is None or metric.suite in suites):
            metrics[metric.id] = metric
    return metrics


def paired(
    old: Mapping[str, Metric], new: Mapping[str, Metric]
) -> Iterator[tuple[Metric | None, Metric | None]]:
    """Yield each metric before and after, with those that are gone at the end."""
    for metric_id in dict.fromkeys([*new, *old]):
        yield old.get(metric_id), new.get(metric_id)


def allowance_for(metrics: Iterable[Metric]) -> float:
    """Return by how much to widen each interval, so that all hold at once as often as one did.

    This is Bonferroni's correction: 1 for one interval at 95%, and 1.43 for ten.
    """
    levels = [metric.interval.level_bp for metric in metrics if metric.interval]
    if not levels:
        return 1.0
    tail = (10_000 - levels[0]) / 20_000
    return NormalDist().inv_cdf(tail / len(levels)) / NormalDist().inv_cdf(tail)


def depends_on_machine(metric: Metric, suite: SuiteView) -> bool:
    """Whether it is a benchmark's level or difference. A ratio carries over to other machines."""
    return suite.kind == "benchmark" and metric.compare is not Comparison.RATIO


def compare(old: Metric, new: Metric, suite: SuiteView, allowance: float) -> MetricChange:
    """Compare two values of one metric, which were measured under like conditions."""
    if _definition(old) != _definition(new):
        return incomparable(old, new, "its unit, statistic or direction has changed")
    same = _change(old, new, ChangeVerdict.SAME)
    if (old.value, old.interval) == (new.value, new.interval):
        return same

    movement = _movement(old, new, allowance)
    unclear = replace(same, verdict=ChangeVerdict.INCONCLUSIVE, change=movement)
    if reason := why_unsteady(old, suite) or why_unsteady(new, suite):
        return replace(unclear, reason=reason)
    if suite.kind not in _SAMPLED_KINDS:
        return _moved(old, new, movement)
    if movement.low is None or movement.high is None:
        return replace(unclear, reason="its change has no interval")

    scale = _scale(old, movement)
    holds_zero = movement.low <= 0 <= movement.high
    if holds_zero and max(-movement.low, movement.high) > _LARGEST_HIDDEN_CHANGE * scale:
        return replace(unclear, reason="the noise could hide a large change")
    if holds_zero or abs(movement.value) <= SMALLEST_CHANGE * scale:
        return replace(same, change=movement)
    return _moved(old, new, movement)


def why_unsteady(metric: Metric, suite: SuiteView) -> str | None:
    """Say why nobody can tell a metric's value from its noise."""
    if suite.kind in _SAMPLED_KINDS and not metric.interval:
        return "there are too few samples for an interval"
    if any(shortfall.rule is Rule.EXACT for shortfall in metric.shortfalls):
        return "no two runs of the exact suite agree on it"
    return None


def new_or_gone(old: Metric | None, new: Metric | None) -> MetricChange:
    verdict = ChangeVerdict.NEW if new else ChangeVerdict.GONE
    return replace(_change(old, new, verdict), has_moved=True)


def incomparable(old: Metric | None, new: Metric, reason: str) -> MetricChange:
    return replace(_change(old, new, ChangeVerdict.INCOMPARABLE), reason=reason)


def estimate_of(metric: Metric) -> Estimate:
    """Return the measured thing with its interval: of a ratio, `treatment / control`."""
    estimate = Estimate(metric.value or 0)
    if interval := metric.interval:
        estimate = estimate._replace(bounds=Bounds(interval.low, interval.high, interval.method))
    if metric.compare is Comparison.RATIO:
        return estimate.transformed(lambda value: treatment_over_control(metric, value))
    return estimate


def _change(old: Metric | None, new: Metric | None, verdict: ChangeVerdict) -> MetricChange:
    metric = new or old
    assert metric is not None
    return MetricChange(
        metric=metric.id,
        before=old.value if old else None,
        after=new.value if new else None,
        verdict=verdict,
        unit=metric.unit,
        old=old,
        new=new,
    )


def _moved(old: Metric, new: Metric, movement: Movement) -> MetricChange:
    """Give a change that is beyond noise its direction."""
    moved = replace(_change(old, new, ChangeVerdict.INCONCLUSIVE), change=movement, has_moved=True)
    better = _better(new)
    if better is None:
        return replace(moved, reason="it has moved, and nothing says which way is `better`")
    if (movement.value > 0) == (better is Better.HIGHER):
        return replace(moved, verdict=ChangeVerdict.BETTER)
    return replace(moved, verdict=ChangeVerdict.WORSE)


def _movement(old: Metric, new: Metric, allowance: float) -> Movement:
    """Return the change as a share of the old value where that means something, else in units."""
    before, after = estimate_of(old), estimate_of(new)
    is_positive = min((before.value, *before.ends)) > 0 and after.value >= 0
    if is_positive and new.compare is not Comparison.DIFFERENCE:
        unit = RELATIVE
        change = ratio_of(before, after).transformed(lambda ratio: ratio - 1)
    else:
        unit = new.unit
        change = sum_of([before.transformed(neg), after])
    if not change.bounds:
        return Movement(value=change.value, unit=unit)
    low, high = (change.value + allowance * (end - change.value) for end in change.ends)
    if unit == RELATIVE:
        low = max(low, -1.0)
    warning = new.interval_caveat or old.interval_caveat
    return Movement(value=change.value, unit=unit, low=low, high=high, warning=warning)


def _scale(old: Metric, movement: Movement) -> float:
    """Return what counts as 100% of a movement."""
    if movement.unit == RELATIVE:
        return 1.0
    # A difference near zero can be well known: it is set against what was compared.
    if old.compare is Comparison.DIFFERENCE and old.arms:
        return max(abs(arm.value) for arm in old.arms)
    return abs(estimate_of(old).value)


def _better(metric: Metric) -> Better | None:
    """A ratio takes lower for better where nothing says otherwise."""
    if metric.better is None and metric.compare is Comparison.RATIO:
        return Better.LOWER
    return metric.better


def _definition(metric: Metric) -> tuple[object, ...]:
    return metric.unit, metric.compare, metric.statistic, metric.across, _better(metric)


def _places_differ(one: SuiteView, other: SuiteView) -> bool:
    return (one.machine, one.environment) != (other.machine, other.environment)
