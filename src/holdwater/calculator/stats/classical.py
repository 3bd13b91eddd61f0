"""Classical confidence intervals, and how many samples each needs.

A percentile bootstrap of few samples is too narrow, so `estimates` widens it to one of these.
"""

from bisect import bisect_right
from collections.abc import Sequence
from math import ceil, fsum, log, sqrt
from typing import NamedTuple

from holdwater.calculator.stats.distributions import (
    clopper_pearson_lower,
    lower_confidence_rank,
    t_critical,
)
from holdwater.calculator.stats.samples import (
    Samples,
    mean,
    median,
    portable,
    quantile,
    quantile_probability,
    standard_deviation,
)

FEWEST_UNITS = 6
FEWEST_UNITS_FOR_A_MEAN = 10


class Bounds(NamedTuple):
    """The two ends of a confidence interval, and the name of the method that gave them."""

    low: float
    high: float
    method: str


def classical_interval(samples: Samples, statistic: str, tail: float) -> Bounds:
    """Return the interval that suits the statistic. `why_no_interval` must have found nothing."""
    if statistic == "mean":
        if samples.are_binary:
            return _clopper_pearson_interval(samples, tail)
        # Few samples understate their own skew. The factor is set so that the simulations of
        # benchmarks/coverage.py reach their level.
        return t_interval(samples.linearized(), tail, skew_factor=1.5 + 30 / samples.unit_count)

    probability = quantile_probability(statistic)
    if _is_clustered_percentile(samples, statistic):
        effective_n = _effective_sample_size(samples, probability, tail)
        return _order_statistic_interval(samples.values, effective_n, probability, tail)
    values = samples.values
    if samples.clusters:
        values = sorted(median(cluster) for cluster in samples.clusters)
    return _order_statistic_interval(values, len(values), probability, tail)


def why_no_interval(samples: Samples, statistic: str, tail: float, unit_name: str) -> str | None:
    """Say what the samples lack for an interval, as in `the median needs 6 tasks, and has 5`.

    `unit_name` is what the sampling units are called. Returns None where they are enough.
    """
    needed = _units_needed(samples, statistic, tail)
    if _is_clustered_percentile(samples, statistic):
        effective_n = _effective_sample_size(samples, quantile_probability(statistic), tail)
        if effective_n < needed:
            return (
                f"the {statistic} needs {needed} independent samples, and its {len(samples.values)}"
                f" from {samples.unit_count} {unit_name} are worth {effective_n}"
            )
        needed = FEWEST_UNITS
    if samples.unit_count < needed:
        return f"the {statistic} needs {needed} {unit_name}, and has {samples.unit_count}"
    return None


def units_needed_for_quantile(probability: float, tail: float) -> int:
    """Return how many independent values it takes for their extremes to bound a quantile.

    All of `n` values miss a p95 on one side with probability 0.95ⁿ, which is under 0.025 from 72.
    """
    likelier_side = max(probability, 1 - probability)
    # A percentile such as p99.999… can round to 1, whose logarithm is zero.
    likelier_side = min(likelier_side, 1 - 1e-15)
    return max(FEWEST_UNITS, ceil(portable(log(tail) / log(likelier_side))))


def _units_needed(samples: Samples, statistic: str, tail: float) -> int:
    if statistic != "mean":
        return units_needed_for_quantile(quantile_probability(statistic), tail)
    if samples.are_binary:
        return FEWEST_UNITS
    return FEWEST_UNITS_FOR_A_MEAN


def _is_clustered_percentile(samples: Samples, statistic: str) -> bool:
    """Whether the samples are clustered, and the statistic is a quantile other than the median."""
    if not samples.clusters or statistic == "mean":
        return False
    return quantile_probability(statistic) != 0.5


def _effective_sample_size(samples: Samples, probability: float, tail: float) -> int:
    """Return how many independent samples the clustered ones are worth (Korn and Graubard).

    It falls as the clusters differ in their proportion of values below the quantile. A far
    quantile says little about that, so the median is tried too, and the smaller size is taken.
    """
    clusters = samples.clusters or ()
    if len(clusters) < 2:
        return 1
    n = len(samples.values)
    size = float(n)
    for cut in (quantile(samples.values, probability), median(samples.values)):
        proportion = bisect_right(samples.values, cut) / n
        residuals = [bisect_right(cluster, cut) - proportion * len(cluster) for cluster in clusters]
        sum_of_squares = fsum(residual * residual for residual in residuals)
        variance = sum_of_squares / (n * n) * len(clusters) / (len(clusters) - 1)
        if variance:
            size = min(size, proportion * (1 - proportion) / variance)
    # The variance was estimated from few clusters, so it has few degrees of freedom.
    t_ratio = t_critical(n - 1, tail) / t_critical(len(clusters) - 1, tail)
    return max(len(clusters), int(size * t_ratio * t_ratio))


def _order_statistic_interval(
    ordered: Sequence[float], effective_n: int, probability: float, tail: float
) -> Bounds:
    """Bound a quantile by two of the sorted values, which count as `effective_n` independent."""

    def values_outside(side_probability: float) -> int:
        rank = lower_confidence_rank(effective_n, side_probability, tail)
        return max(0, rank - 1) * len(ordered) // effective_n

    below = values_outside(probability)
    above = values_outside(1 - probability)
    return Bounds(ordered[below], ordered[-1 - above], "exact order-statistic interval")


def _clopper_pearson_interval(samples: Samples, tail: float) -> Bounds:
    """Bound the proportion of ones. A cluster counts as one trial."""
    n = samples.unit_count
    proportion = mean(samples.values)
    low = clopper_pearson_lower(n * proportion, n, tail)
    high = 1 - clopper_pearson_lower(n * (1 - proportion), n, tail)
    return Bounds(low, high, "exact binomial interval")


def t_interval(values: Sequence[float], tail: float, skew_factor: float) -> Bounds:
    """Return Student's t interval of the mean, stretched on the side of the longer tail.

    The stretch is Johnson's correction times `skew_factor`.
    """
    n = len(values)
    centre = mean(values)
    standard_error = standard_deviation(values) / sqrt(n)
    t = t_critical(n - 1, tail)
    skewness = _skewness(values)
    correction = skew_factor * abs(skewness) * (2 * t * t + 1) / (6 * sqrt(n))
    t_below = t_above = t
    if skewness > 0:
        t_above = portable(t + correction)
    else:
        t_below = portable(t + correction)
    low = centre - t_below * standard_error
    high = centre + t_above * standard_error
    return Bounds(low, high, "skew-corrected Student interval")


def _skewness(values: Sequence[float]) -> float:
    """Return the adjusted Fisher-Pearson coefficient of skewness; zero for equal values."""
    n = len(values)
    centre = mean(values)
    sd = standard_deviation(values)
    if not sd:
        return 0
    sum_of_cubes = fsum(((value - centre) / sd) ** 3 for value in values)
    return sum_of_cubes * n / ((n - 1) * (n - 2))
