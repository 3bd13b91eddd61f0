"""The lines of a publication rule, and the status that follows from them."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from holdwater.calculator.freshness import Basis
from holdwater.calculator.stats.estimates import Estimate
from holdwater.calculator.stats.samples import portable
from holdwater.model.metrics import Metric, Threshold
from holdwater.model.terms import Freshness, Status

_WIDTH = "max_interval_width_bp"


class Line(NamedTuple):
    threshold: Threshold
    miss: str
    """The entry of `unmet`, should it not be met."""


def at_least(rule: str, observed: int, required: int) -> Line:
    threshold = Threshold(
        rule=rule, required=f"at least {required}", observed=str(observed), met=observed >= required
    )
    return Line(threshold, f"{rule}: {observed} < {required}")


def narrow_enough(estimate: Estimate, scale: float, most_bp: int) -> Line:
    """Judge an interval's width, as a share of `scale`."""
    width = estimate.bounds.high - estimate.bounds.low if estimate.bounds else None
    if width is None:
        observed, met = "no interval", False
        miss = f"{_WIDTH}: no interval: {estimate.lacking}"
    elif width > abs(scale) * 1e9:
        observed, met = "unbounded", False
        miss = f"{_WIDTH}: the interval has no relative width, since the value is zero or nearly"
    else:
        width_bp = ceil(portable(10_000 * width / abs(scale))) if width else 0
        observed, met, miss = (
            str(width_bp),
            width_bp <= most_bp,
            f"{_WIDTH}: {width_bp} > {most_bp}",
        )
    threshold = Threshold(rule=_WIDTH, required=f"at most {most_bp}", observed=observed, met=met)
    return Line(threshold, miss)


def judge_sampled(
    metric: Metric, basis: Basis, lines: Sequence[Line], require_current: bool
) -> Metric:
    """Give a sampled metric its status. What is in its `unmet` already counts against it too."""
    misses = [line.miss for line in lines if not line.threshold.met]
    unmet = (*basis.flaws(), *metric.unmet, *misses, *basis.drift(require_current))
    thresholds = [line.threshold for line in lines]
    if require_current:
        observed, met = str(basis.freshness), basis.freshness is Freshness.CURRENT
        current = Threshold(rule="require_current", required="current", observed=observed, met=met)
        thresholds.append(current)
    status = Status.PRELIMINARY if unmet else Status.VERIFIED
    return replace(metric, status=status, unmet=unmet, thresholds=tuple(thresholds))


def judge_exact(metric: Metric, basis: Basis) -> Metric:
    """Give an exact or counted metric its status, which staleness leaves as it is."""
    unmet = (*basis.flaws(), *metric.unmet)
    if metric.value is None:
        return replace(metric, unmet=unmet)
    return replace(metric, status=Status.PRELIMINARY if unmet else Status.MEASURED, unmet=unmet)
