"""Bootstrap replicates: a statistic's value in each of many resamples.

Building 10,000 resamples of 100,000 samples would be far too slow for a hook, so each statistic
has a way to draw its replicates directly. Only `Random.random` is used: it alone gives the same
numbers in every Python version.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from math import fsum, log, sqrt
from operator import itemgetter
from random import Random
from typing import NamedTuple

from holdwater.calculator.stats.samples import (
    Samples,
    clamp,
    interpolate,
    mean,
    quantile_position,
    quantile_probability,
)

Uniform = Callable[[], float]
"""Returns the next random number, from 0 up to but not including 1."""

ClusterResample = Callable[[list[int]], Sequence[int]]
"""Given one number for each cluster, returns those of the clusters that a resample drew."""

_MOST_CACHED_DRAWS = 1_000_000


class Resampling(NamedTuple):
    """How many resamples to draw, and from which seed."""

    resamples: int
    seed: int

    def uniform(self) -> Uniform:
        """Start the seed's stream of random numbers afresh."""
        return Random(self.seed).random


def replicates(samples: Samples, statistic: str, resampling: Resampling) -> list[float]:
    """Return the statistic of each resample. Clusters are resampled whole."""
    if statistic == "mean":
        means = _mean_replicates(samples.linearized(), resampling)
        lowest, highest = samples.minimum, samples.maximum
        return [clamp(value, lowest, highest) for value in means]
    probability = quantile_probability(statistic)
    if samples.clusters:
        return _cluster_quantile_replicates(
            samples.values, samples.clusters, probability, resampling
        )
    return _quantile_replicates(samples.values, probability, resampling)


def _quantile_replicates(
    ordered: Sequence[float], probability: float, resampling: Resampling
) -> list[float]:
    """A quantile depends on two neighbouring order statistics, so draw only those."""
    index, fraction = quantile_position(len(ordered), probability)
    neighbours = _order_statistic_indices(len(ordered), index + 1, resampling)
    return [interpolate(ordered[low], ordered[high], fraction) for low, high in neighbours]


@lru_cache(maxsize=8)
def _order_statistic_indices(n: int, rank: int, resampling: Resampling) -> list[tuple[int, int]]:
    """Return the indices of the samples at `rank` and just above it, in each sorted resample.

    A resample takes sample `int(n * u)` for each of `n` uniform numbers `u`. The number at `rank`
    has a beta distribution, and the next is the minimum of the uniform numbers above it.
    """
    uniform = resampling.uniform()
    count_above = n - rank
    # Just under `n`, so that a number that rounds to 1 still gives an index.
    scale = n * (1 - 1e-15)
    indices = []
    for at_rank in _beta_variates(rank, count_above + 1, resampling.resamples, uniform):
        next_above = 1 - (1 - at_rank) * uniform() ** (1 / count_above)
        indices.append((int(scale * at_rank), int(scale * next_above)))
    return indices


def _beta_variates(a: int, b: int, count: int, uniform: Uniform) -> list[float]:
    """Draw from Beta(a, b) by Cheng's rejection method, whose proposals are log-logistic."""
    total = a + b
    exponent = 1.0
    if min(a, b) > 1:
        exponent = sqrt((total - 2) / (2 * a * b - total))
    slope = a * exponent + 1
    variates: list[float] = []
    while len(variates) < count:
        # Zero has no logarithm.
        u = uniform() or 0.5
        odds = u / (1 - u)
        proposal = a * odds**exponent
        log_density_ratio = total * log(total / (b + proposal)) + slope * log(odds)
        if log_density_ratio >= log(4 * u * u * (1 - uniform())):
            variates.append(proposal / (b + proposal))
    return variates


def _cluster_quantile_replicates(
    ordered: Sequence[float],
    clusters: Sequence[Sequence[float]],
    probability: float,
    resampling: Resampling,
) -> list[float]:
    """Find each resample's quantile by bisection, counting its values in the clusters it drew."""

    @cache
    def counts_by_cluster(limit: float) -> list[int]:
        return [bisect_right(cluster, limit) for cluster in clusters]

    def quantile_of(resample: ClusterResample) -> float:
        def count_up_to(limit: float) -> int:
            return sum(resample(counts_by_cluster(limit)))

        size = count_up_to(ordered[-1])
        index, fraction = quantile_position(size, probability)
        low = bisect_left(ordered, index + 1, key=count_up_to)
        # Step over the values that this resample did not draw, to its next one.
        high = low
        while fraction and count_up_to(ordered[high]) < index + 2:
            high = bisect_right(ordered, ordered[high])
        return interpolate(ordered[low], ordered[high], fraction)

    return [quantile_of(resample) for resample in _cluster_resamples(len(clusters), resampling)]


def _cluster_resamples(n: int, resampling: Resampling) -> Iterable[ClusterResample]:
    # The metrics of a suite share their number of clusters, so keep the draws while they are few.
    if n * resampling.resamples <= _MOST_CACHED_DRAWS:
        return _cached_cluster_resamples(n, resampling)
    return _draw_cluster_resamples(n, resampling)


@lru_cache(maxsize=2)
def _cached_cluster_resamples(n: int, resampling: Resampling) -> list[ClusterResample]:
    return list(_draw_cluster_resamples(n, resampling))


def _draw_cluster_resamples(n: int, resampling: Resampling) -> Iterator[ClusterResample]:
    uniform = resampling.uniform()
    for _ in range(resampling.resamples):
        drawn = [int(n * uniform()) for _ in range(n)]
        yield itemgetter(*drawn)


def _mean_replicates(values: Sequence[float], resampling: Resampling) -> list[float]:
    """Build the sums of `n` draws by doubling, in about log2(n) rounds instead of `n`.

    A sum of 2k draws is two sums of k. The binary digits of `n` say when to add one more draw: for
    13, the rounds give sums of 3, 6 and 13.
    """
    n = len(values)
    centre = mean(values)
    uniform = resampling.uniform()
    deviations = [value - centre for value in values]
    sums = deviations
    for digit in f"{n:b}"[1:]:
        halves, size = sums, len(sums)
        sums = [
            halves[int(size * uniform())] + halves[int(size * uniform())]
            for _ in range(resampling.resamples)
        ]
        if digit == "1":
            sums = [total + deviations[int(n * uniform())] for total in sums]
        # Centre each round again, or its sampling error would double in the next.
        error = fsum(sums) / len(sums)
        sums = [total - error for total in sums]
    return [centre + total / n for total in sums]
