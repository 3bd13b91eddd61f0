"""Samples and their descriptive statistics.

Sums use `fsum`, which is exact: `sum` rounds differently from Python 3.12 on.
"""

from collections.abc import Iterable, Sequence
from math import fsum, sqrt
from typing import NamedTuple

from holdwater.model.metrics import Distribution


class Samples(NamedTuple):
    """Sorted values, so that nothing computed from them depends on the order of records."""

    values: Sequence[float]
    clusters: Sequence[Sequence[float]] | None = None
    """The same values grouped by task, process or fork, where they are not independent."""

    @classmethod
    def independent(cls, values: Iterable[float]) -> "Samples":
        return cls(sorted(values))

    @classmethod
    def clustered(cls, clusters: Iterable[Iterable[float]]) -> "Samples":
        """Take values in groups, such as `[[3, 1], [2]]`. Groups of one each are independent."""
        groups = [sorted(cluster) for cluster in clusters]
        groups = sorted(group for group in groups if group)
        values = sorted(value for group in groups for value in group)
        if len(groups) == len(values):
            return cls(values)
        return cls(values, groups)

    @property
    def minimum(self) -> float:
        return self.values[0]

    @property
    def maximum(self) -> float:
        return self.values[-1]

    @property
    def unit_count(self) -> int:
        """The number of sampling units: the clusters if there are any, else the values."""
        return len(self.clusters or self.values)

    @property
    def are_binary(self) -> bool:
        """Whether every value is 0 or 1, as with outcomes that fail or pass."""
        return all(value in (0, 1) for value in self.values)

    def linearized(self) -> Sequence[float]:
        """Return one value for each sampling unit, with the mean and standard error of the whole.

        The mean of clustered values is a ratio estimator, and this is its Taylor linearization.
        For clusters of equal size, it gives their means.
        """
        if not self.clusters:
            return self.values
        grand_mean = mean(self.values)
        mean_size = len(self.values) / len(self.clusters)
        residuals = [fsum(cluster) - grand_mean * len(cluster) for cluster in self.clusters]
        return [grand_mean + residual / mean_size for residual in residuals]

    def statistic(self, name: str) -> float:
        """Return the `median`, the `mean` or a percentile such as `p95`."""
        if name == "mean":
            return mean(self.values)
        return quantile(self.values, quantile_probability(name))


def quantile_probability(statistic: str) -> float:
    """Return 0.5 for `median`, and 0.95 for `p95`."""
    if statistic == "median":
        return 0.5
    return float(statistic.removeprefix("p")) / 100


def quantile_position(n: int, probability: float) -> tuple[int, float]:
    """Return the index at or below a quantile of `n` values, and the fraction towards the next.

    The median of four values is at `(1, 0.5)`: halfway from the second to the third.
    """
    index, fraction = divmod((n - 1) * probability, 1)
    return int(index), fraction


def quantile(ordered: Sequence[float], probability: float) -> float:
    """Return a quantile of sorted values by linear interpolation (Hyndman and Fan's type 7)."""
    index, fraction = quantile_position(len(ordered), probability)
    if not fraction:
        return float(ordered[index])
    return interpolate(ordered[index], ordered[index + 1], fraction)


def interpolate(low: float, high: float, fraction: float) -> float:
    return low + fraction * (high - low)


def median(values: Iterable[float]) -> float:
    return quantile(sorted(values), 0.5)


def mean(values: Sequence[float]) -> float:
    # The division can round the mean of equal values away from them.
    return float(clamp(fsum(values) / len(values), min(values), max(values)))


def clamp(value: float, lowest: float, highest: float) -> float:
    return min(max(value, lowest), highest)


def standard_deviation(values: Sequence[float]) -> float:
    """Return the sample standard deviation, with Bessel's correction."""
    centre = mean(values)
    sum_of_squares = fsum((value - centre) * (value - centre) for value in values)
    return sqrt(sum_of_squares / (len(values) - 1))


def distribution(values: Iterable[float]) -> Distribution | None:
    """Describe some values by their quartiles, extremes, mean and spread; None if there is none."""
    ordered = sorted(values)
    if not ordered:
        return None
    sd = None
    if len(ordered) > 1:
        sd = standard_deviation(ordered)
    return Distribution(
        n=len(ordered),
        mean=mean(ordered),
        median=quantile(ordered, 0.5),
        p25=quantile(ordered, 0.25),
        p75=quantile(ordered, 0.75),
        p95=quantile(ordered, 0.95),
        min=float(ordered[0]),
        max=float(ordered[-1]),
        sd=sd,
    )


def portable(value: float) -> float:
    """Round to ten significant digits, since platforms' `log`, `exp` and `pow` differ past them."""
    return float(f"{value:.10g}")
