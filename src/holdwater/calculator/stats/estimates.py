"""Point estimates with confidence intervals: of one series, of two, and of sums and ratios.

Each function that takes `settings` gives only the point estimate where they are None.
"""

from collections.abc import Callable, Sequence
from math import fsum, isfinite, sqrt
from operator import neg, sub
from typing import NamedTuple

from holdwater.calculator.stats.bootstrap import Resampling, replicates
from holdwater.calculator.stats.classical import Bounds, classical_interval, why_no_interval
from holdwater.calculator.stats.samples import Samples, quantile
from holdwater.model.metrics import Interval
from holdwater.model.publication import Statistics
from holdwater.model.terms import Comparison

SMALLEST_CONTROL = 1e-60
"""A control at or below this counts as zero, so that no ratio overflows."""

CONTROL_NEAR_ZERO = "the control is too near zero for the interval of a ratio"
_BENCHMARK_CLUSTERS = "processes or forks"


class Estimate(NamedTuple):
    value: float
    bounds: Bounds | None = None
    no_interval_reason: str | None = None
    """Why there are no bounds, where they were asked for."""

    @property
    def ends(self) -> tuple[float, ...]:
        """The low and the high bound; empty where there is no interval."""
        if not self.bounds:
            return ()
        return self.bounds.low, self.bounds.high

    def transformed(self, function: Callable[[float], float]) -> "Estimate":
        """Apply a monotonic function to the value and to its bounds."""
        value = function(self.value)
        if not self.bounds:
            return self._replace(value=value)
        low, high = sorted(function(end) for end in self.ends)
        return Estimate(value, Bounds(low, high, self.bounds.method))

    def interval(self, settings: Statistics) -> Interval | None:
        """Return the bounds as an answer gives them, with the settings that reproduce them."""
        if not self.bounds:
            return None
        return Interval(
            level_bp=settings.confidence_bp,
            low=float(self.bounds.low),
            high=float(self.bounds.high),
            method=self.bounds.method,
            resamples=settings.resamples,
            seed=settings.seed,
        )


def tail_probability(settings: Statistics) -> float:
    """Return 0.025 for a `confidence_bp` of 9500."""
    return (10_000 - settings.confidence_bp) / 20_000


def one_sample(
    samples: Samples, statistic: str, settings: Statistics | None, cluster_name: str | None = None
) -> Estimate:
    """Estimate a statistic of one series. `cluster_name` names its units, such as `tasks`."""
    cluster_name = cluster_name or _cluster_name(samples)
    classical = _classical_estimate(samples, statistic, settings, cluster_name)
    if not settings or not classical.bounds:
        return classical
    resampling = Resampling(settings.resamples, settings.seed)
    bootstrap = _percentile_interval(
        replicates(samples, statistic, resampling), settings, _method(statistic, cluster_name)
    )
    return _widened(classical.value, bootstrap, classical.bounds)


def two_sample(
    control: Samples,
    treatment: Samples,
    statistic: str,
    settings: Statistics | None,
    comparison: Comparison,
) -> Estimate:
    """Estimate `treatment / control` or `treatment - control`, of two unpaired series."""
    of_control = _classical_estimate(control, statistic, settings, _cluster_name(control))
    of_treatment = _classical_estimate(treatment, statistic, settings, _cluster_name(treatment))
    contrast: Callable[[float, float], float]
    if comparison is Comparison.RATIO:
        classical = ratio_of(of_control, of_treatment)
        contrast = divide
    else:
        classical = sum_of([of_control.transformed(neg), of_treatment])
        contrast = sub
    if not settings or not classical.bounds:
        return classical

    resampling = Resampling(settings.resamples, settings.seed)
    controls = replicates(control, statistic, resampling)
    # Both come from one seed: pairing them from opposite ends makes them independent.
    treatments = reversed(replicates(treatment, statistic, resampling))
    method = _method(statistic, _cluster_name(control, treatment))
    bootstrap = _percentile_interval(
        list(map(contrast, treatments, controls)), settings, f"two-sample {method}"
    )

    ends = list(classical.ends)
    if statistic != "mean":
        # Order-statistic intervals are cautious already, so let one series vary at a time.
        ends = [contrast(end, of_control.value) for end in of_treatment.ends]
        ends += [contrast(of_treatment.value, end) for end in of_control.ends]
    at_least = Bounds(min(ends), max(ends), f"{classical.bounds.method} of each series")
    return _widened(classical.value, bootstrap, at_least)


def sum_of(terms: Sequence[Estimate], independent: bool = True) -> Estimate:
    """Add estimates, with the margins of error below and above the value kept apart.

    Margins of independent terms add in quadrature: 3 and 4 give 5 (the method of variance
    estimates recovery, MOVER). Those of other terms add in full, which is the worst case.
    """
    value = fsum(term.value for term in terms)
    margins_below = []
    margins_above = []
    methods = []
    for term in terms:
        if not term.bounds:
            return Estimate(value, no_interval_reason=term.no_interval_reason)
        margins_below.append(max(0, term.value - term.bounds.low))
        margins_above.append(max(0, term.bounds.high - term.value))
        methods.append(term.bounds.method)
    low = value - _add_margins(margins_below, independent)
    high = value + _add_margins(margins_above, independent)
    return Estimate(value, Bounds(low, high, methods[0]))


def ratio_of(control: Estimate, treatment: Estimate) -> Estimate:
    """Estimate `treatment / control` from independent estimates that are not negative.

    This is Fieller's theorem, with each variance recovered from the end of the interval that
    matters (Donner and Zou's MOVER for a ratio).
    """
    ratio = treatment.value / control.value
    if not control.bounds or not treatment.bounds:
        reason = control.no_interval_reason or treatment.no_interval_reason
        return Estimate(ratio, no_interval_reason=reason)
    if control.bounds.low <= SMALLEST_CONTROL:
        return Estimate(ratio, no_interval_reason=CONTROL_NEAR_ZERO)

    # In units of the control's value, the control is 1 and the treatment is `ratio`.
    control_low, control_high = (end / control.value for end in control.ends)
    treatment_low, treatment_high = (max(0, end) / control.value for end in treatment.ends)

    def root_term(treatment_end: float, control_end: float) -> float:
        product = treatment_end * (2 * ratio - treatment_end) * control_end * (2 - control_end)
        return ratio + sqrt(max(0, ratio * ratio - product))

    # Each bound solves a quadratic equation. The lower is in the form that avoids cancellation.
    low = 0.0
    if ratio:
        low = treatment_low * (2 * ratio - treatment_low) / root_term(treatment_low, control_high)
    high = root_term(treatment_high, control_low) / (control_low * (2 - control_low))
    if not isfinite(high) or not isfinite(low):
        return Estimate(ratio, no_interval_reason=CONTROL_NEAR_ZERO)
    return Estimate(ratio, Bounds(min(low, ratio), max(high, ratio), control.bounds.method))


def _classical_estimate(
    samples: Samples, statistic: str, settings: Statistics | None, cluster_name: str | None
) -> Estimate:
    value = samples.statistic(statistic)
    if not settings:
        return Estimate(value)
    tail = tail_probability(settings)
    reason = why_no_interval(samples, statistic, tail, unit_name=cluster_name or "samples")
    if reason:
        return Estimate(value, no_interval_reason=reason)
    return Estimate(value, classical_interval(samples, statistic, tail))


def _percentile_interval(draws: list[float], settings: Statistics, method: str) -> Bounds:
    """Return the percentile bootstrap interval: at 95%, the p2.5 and p97.5 of the replicates."""
    ordered = sorted(draws)
    tail = tail_probability(settings)
    return Bounds(quantile(ordered, tail), quantile(ordered, 1 - tail), method)


def _widened(value: float, bootstrap: Bounds, classical: Bounds) -> Estimate:
    """Return the value with the smallest interval that holds it and both given intervals."""
    method = bootstrap.method
    if classical.low < bootstrap.low or classical.high > bootstrap.high:
        method += f", widened to the {classical.method}"
    low = min(bootstrap.low, classical.low, value)
    high = max(bootstrap.high, classical.high, value)
    return Estimate(value, Bounds(low, high, method))


def _add_margins(margins: Sequence[float], independent: bool) -> float:
    if independent:
        return in_quadrature(margins)
    return fsum(margins)


def in_quadrature(margins: Sequence[float]) -> float:
    """Add up independent margins of error: 3 and 4 give 5."""
    return sqrt(fsum(margin * margin for margin in margins))


def divide(treatment: float, control: float) -> float:
    # A resample's control can be zero although the whole series' is not.
    return treatment / max(control, SMALLEST_CONTROL)


def _cluster_name(*series: Samples) -> str | None:
    if any(samples.clusters for samples in series):
        return _BENCHMARK_CLUSTERS
    return None


def _method(statistic: str, cluster_name: str | None) -> str:
    method = f"bootstrap percentile of the {statistic}"
    if cluster_name:
        method += f" over whole {cluster_name}"
    return method
