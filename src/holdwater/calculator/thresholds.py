"""Checks a metric against the thresholds of a publication rule, and gives it its status."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from holdwater.calculator.freshness import EvidenceInUse
from holdwater.calculator.stats.estimates import Estimate
from holdwater.calculator.stats.samples import portable
from holdwater.model.metrics import Metric, Threshold
from holdwater.model.shortfalls import Rule, Shortfall
from holdwater.model.terms import Freshness, Status

_LARGEST_RELATIVE_WIDTH = 1e9
"""An interval that is wider than this many times its scale has a scale of practically zero."""


class ThresholdCheck(NamedTuple):
    threshold: Threshold
    shortfall: Shortfall | None
    """None where the threshold is met."""


def check_minimum(rule: Rule, observed: int, required: int) -> ThresholdCheck:
    """Check a count, such as the 9 samples of a series against `min_samples: 10`."""
    shortfall = None
    if observed < required:
        shortfall = Shortfall(rule, observed=observed, required=required)
    return _check(rule, f"at least {required}", str(observed), shortfall)


def check_interval_width(estimate: Estimate, scale: float, most_bp: int) -> ThresholdCheck:
    """Check an interval's width as a share of `scale`: 9 to 11 on a scale of 10 is 2000 bp."""
    rule = Rule.MAX_INTERVAL_WIDTH
    required = f"at most {most_bp}"
    if not estimate.bounds:
        return _check(rule, required, "no interval", no_interval_shortfall(estimate))

    width = estimate.bounds.high - estimate.bounds.low
    if width > abs(scale) * _LARGEST_RELATIVE_WIDTH:
        detail = "the interval has no relative width, since the value is zero or nearly"
        return _check(rule, required, "unbounded", Shortfall(rule, detail))

    width_bp = 0
    if width:
        width_bp = ceil(portable(10_000 * width / abs(scale)))
    shortfall = None
    if width_bp > most_bp:
        shortfall = Shortfall(rule, observed=width_bp, required=most_bp)
    return _check(rule, required, str(width_bp), shortfall)


def no_interval_shortfall(estimate: Estimate) -> Shortfall:
    return Shortfall(Rule.MAX_INTERVAL_WIDTH, f"no interval: {estimate.no_interval_reason}")


def shortfalls_of(checks: Iterable[ThresholdCheck]) -> list[Shortfall]:
    return [check.shortfall for check in checks if check.shortfall]


def with_sampled_status(
    metric: Metric, evidence: EvidenceInUse, checks: Sequence[ThresholdCheck], require_current: bool
) -> Metric:
    """Make a benchmark's or a live suite's metric `verified`, or else `preliminary`.

    The shortfalls that the metric has already count against it too.
    """
    shortfalls = (
        *evidence.validity_shortfalls(),
        *metric.shortfalls,
        *shortfalls_of(checks),
        *evidence.freshness_shortfalls(require_current),
    )
    thresholds = [check.threshold for check in checks]
    if require_current:
        thresholds.append(_current_threshold(evidence.freshness))
    status = Status.PRELIMINARY if shortfalls else Status.VERIFIED
    return replace(metric, status=status, shortfalls=shortfalls, thresholds=tuple(thresholds))


def with_exact_status(metric: Metric, evidence: EvidenceInUse) -> Metric:
    """Make an exact or counted metric `measured`, or else `preliminary`.

    Stale or unclean inputs leave its status as it is. Without a value it stays `not_measured`.
    """
    shortfalls = (*evidence.validity_shortfalls(), *metric.shortfalls)
    if metric.value is None:
        return replace(metric, shortfalls=shortfalls)
    status = Status.PRELIMINARY if shortfalls else Status.MEASURED
    return replace(metric, status=status, shortfalls=shortfalls)


def _check(rule: Rule, required: str, observed: str, shortfall: Shortfall | None) -> ThresholdCheck:
    met = shortfall is None
    threshold = Threshold(rule=rule.value, required=required, observed=observed, met=met)
    return ThresholdCheck(threshold, shortfall)


def _current_threshold(freshness: Freshness) -> Threshold:
    return Threshold(
        rule=Rule.REQUIRE_CURRENT.value,
        required=Freshness.CURRENT.value,
        observed=freshness.value,
        met=freshness is Freshness.CURRENT,
    )
