"""The lines of a publication rule, and the status that follows from them."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from holdwater.calculator.freshness import Basis
from holdwater.calculator.stats.estimates import Estimate
from holdwater.calculator.stats.samples import portable
from holdwater.model.metrics import Metric, Threshold
from holdwater.model.shortfalls import Rule, Shortfall
from holdwater.model.terms import Freshness, Status

_WIDTH = Rule.MAX_INTERVAL_WIDTH


class Line(NamedTuple):
    threshold: Threshold
    miss: Shortfall
    """The entry of `unmet`, should it not be met."""


def at_least(rule: Rule, observed: int, required: int) -> Line:
    threshold = Threshold(
        rule=rule.value,
        required=f"at least {required}",
        observed=str(observed),
        met=observed >= required,
    )
    return Line(threshold, Shortfall(rule, observed=observed, required=required))


def narrow_enough(estimate: Estimate, scale: float, most_bp: int) -> Line:
    """Judge an interval's width, as a share of `scale`."""
    width = estimate.bounds.high - estimate.bounds.low if estimate.bounds else None
    if width is None:
        observed, met = "no interval", False
        miss = Shortfall(_WIDTH, f"no interval: {estimate.lacking}")
    elif width > abs(scale) * 1e9:
        observed, met = "unbounded", False
        miss = Shortfall(
            _WIDTH, "the interval has no relative width, since the value is zero or nearly"
        )
    else:
        width_bp = ceil(portable(10_000 * width / abs(scale))) if width else 0
        observed, met, miss = (
            str(width_bp),
            width_bp <= most_bp,
            Shortfall(_WIDTH, observed=width_bp, required=most_bp),
        )
    threshold = Threshold(
        rule=_WIDTH.value, required=f"at most {most_bp}", observed=observed, met=met
    )
    return Line(threshold, miss)


def judge_sampled(
    metric: Metric, basis: Basis, lines: Sequence[Line], require_current: bool
) -> Metric:
    """Give a sampled metric its status. What is in its `unmet` already counts against it too."""
    misses = [line.miss for line in lines if not line.threshold.met]
    unmet = (*basis.flaws(), *metric.shortfalls, *misses, *basis.drift(require_current))
    thresholds = [line.threshold for line in lines]
    if require_current:
        observed, met = str(basis.freshness), basis.freshness is Freshness.CURRENT
        current = Threshold(rule="require_current", required="current", observed=observed, met=met)
        thresholds.append(current)
    status = Status.PRELIMINARY if unmet else Status.VERIFIED
    return replace(metric, status=status, shortfalls=unmet, thresholds=tuple(thresholds))


def judge_exact(metric: Metric, basis: Basis) -> Metric:
    """Give an exact or counted metric its status, which staleness leaves as it is."""
    unmet = (*basis.flaws(), *metric.shortfalls)
    if metric.value is None:
        return replace(metric, shortfalls=unmet)
    return replace(
        metric, status=Status.PRELIMINARY if unmet else Status.MEASURED, shortfalls=unmet
    )
