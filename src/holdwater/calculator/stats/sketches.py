"""Describes many samples by a few of them, and gives the others back by interpolation.

Plot sorted samples against their rank. A sketch keeps the points at which that curve bends, so
that straight lines between them follow it closely.
"""

import heapq
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import ceil, floor, log10
from typing import NamedTuple, overload

from holdwater.calculator.stats.samples import (
    interpolate,
    mean,
    quantile,
    quantile_position,
    standard_deviation,
)
from holdwater.model.records import Sketch

_PERCENTILES = [tenths / 1000 for tenths in range(10, 1000)] + [0.9995, 0.9999]
"""p1, p1.1 and so on to p99.9, then p99.95 and p99.99."""
_LARGEST_ERROR = 0.004
"""Points are added until none of those is off by more than this share, whatever they cost."""
_NEGLIGIBLE_ERROR = 1e-9

# How much other errors count, beside those of the percentiles above.
_WEIGHT_BETWEEN_PERCENTILES = 0.1
_WEIGHT_OF_EXTREMES = 0.01
_WEIGHT_OF_MEAN = 5

_CANDIDATE_STEP = 0.004
"""Samples that differ by less than this share need not both be tried as points."""
_SMALLEST_SCALED = 1e-100


class Interpolated(Sequence[float]):
    """Sorted samples, of which only those at `ranks` are known. Ranks start at 0."""

    def __init__(self, ranks: Sequence[int], values: Sequence[float]) -> None:
        self._ranks = ranks
        self._values = values

    def __len__(self) -> int:
        return self._ranks[-1] + 1

    @overload
    def __getitem__(self, index: int) -> float: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[float]: ...
    def __getitem__(self, index: int | slice) -> float | Sequence[float]:
        if isinstance(index, slice):
            return [self[rank] for rank in range(len(self))[index]]
        rank = range(len(self))[index]
        point = bisect_right(self._ranks, rank) - 1
        if self._ranks[point] == rank:
            return self._values[point]
        fraction = (rank - self._ranks[point]) / (self._ranks[point + 1] - self._ranks[point])
        return interpolate(self._values[point], self._values[point + 1], fraction)

    def __iter__(self) -> Iterator[float]:
        for (start, low), (end, high) in pairwise(zip(self._ranks, self._values, strict=True)):
            slope = (high - low) / (end - start)
            yield from [low + slope * step for step in range(end - start)]
        yield self._values[-1]


def sketch_of(samples: Sequence[float], room: int) -> Sketch:
    """Sketch some samples, with points that take about `room` characters."""
    ordered = sorted(samples)
    middle = abs(quantile(ordered, 0.5))
    exponent = floor(log10(middle)) if middle > _SMALLEST_SCALED else 0
    digits = _digits_needed(ordered)
    # A point is its digits, a decimal point, a colon, a space, and a step in rank.
    characters_a_point = digits + 3 + len(str(len(ordered) // 100))
    ranks = _Curve(ordered).bends(wanted=room // characters_a_point)

    points = []
    for previous, rank in pairwise([0, *ranks]):
        points.append(f"{rank - previous}:{ordered[rank] / 10.0**exponent:.{digits}g}")
    sd = standard_deviation(ordered) if len(ordered) > 1 else 0
    return Sketch(
        mean=float(f"{mean(ordered):.9g}"),
        sd=float(f"{sd:.4g}"),
        exponent=exponent,
        points=" ".join(points),
    )


def _digits_needed(ordered: Sequence[float]) -> int:
    """Return enough significant digits to tell a hundred values apart in the middle half."""
    low, high = quantile(ordered, 0.25), quantile(ordered, 0.75)
    size = max(abs(low), abs(high))
    if high - low <= size * _NEGLIGIBLE_ERROR:
        return 12
    return max(4, 2 + ceil(log10(size / (high - low))))


def _ranks_of_percentiles(count: int) -> set[int]:
    """Return the ranks of the samples from which the percentiles that matter are worked out."""
    ranks = set()
    for probability in _PERCENTILES:
        index, _ = quantile_position(count, probability)
        ranks |= {index, min(index + 1, count - 1)}
    return ranks


class _Line(NamedTuple):
    """A straight line between two candidates. A heap of them has the worst on top."""

    negated_error: float
    start: int
    end: int
    split_at: int


class _Curve:
    """Sorted samples, simplified by the method of Douglas and Peucker."""

    def __init__(self, ordered: Sequence[float]) -> None:
        self._ordered = ordered
        self._sums = list(accumulate(ordered))
        self._total_size = sum(map(abs, ordered)) or 1.0
        # Near zero an error has no relative size, so it is set against this instead.
        typical_size = abs(quantile(ordered, 0.5)) or self._total_size / len(ordered)
        self._smallest_scale = typical_size / 1000
        self._percentile_ranks = _ranks_of_percentiles(len(ordered))
        self._candidates = sorted(self._percentile_ranks | self._ranks_around_rises())
        self._weights = [self._weight(rank) for rank in self._candidates]

    def bends(self, wanted: int) -> list[int]:
        """Return the ranks to keep: `wanted` of them, or more where accuracy demands it."""
        last = len(self._candidates) - 1
        kept = {0, last}
        lines = [self._line(0, last)]
        while True:
            worst = heapq.heappop(lines)
            tolerated = _NEGLIGIBLE_ERROR if len(kept) < wanted else _LARGEST_ERROR
            if -worst.negated_error <= tolerated:
                return [self._candidates[index] for index in sorted(kept)]
            kept.add(worst.split_at)
            heapq.heappush(lines, self._line(worst.start, worst.split_at))
            heapq.heappush(lines, self._line(worst.split_at, worst.end))

    def _ranks_around_rises(self) -> set[int]:
        """Return the first and last rank of each stretch of nearly equal samples."""
        ordered = self._ordered
        ranks = set()
        rank = 0
        while rank < len(ordered):
            ranks.add(rank)
            rank = bisect_right(ordered, ordered[rank] + self._scale(rank) * _CANDIDATE_STEP)
            ranks.add(rank - 1)
        return ranks

    def _scale(self, rank: int) -> float:
        return max(abs(self._ordered[rank]), self._smallest_scale)

    def _weight(self, rank: int) -> float:
        """Return the factor that turns an absolute error at this rank into one that counts."""
        weight = _WEIGHT_OF_EXTREMES
        if rank in self._percentile_ranks:
            weight = 1
        elif 0.01 < rank / len(self._ordered) < 0.999:
            weight = _WEIGHT_BETWEEN_PERCENTILES
        return weight / self._scale(rank)

    def _line(self, start: int, end: int) -> _Line:
        """Measure how far a line strays from the samples under it, and from their sum."""
        if end - start < 2:
            return _Line(0, start, end, start)
        ordered = self._ordered
        first, last = self._candidates[start], self._candidates[end]
        low, high = ordered[first], ordered[last]
        slope = (high - low) / (last - first)
        between = zip(
            self._candidates[start + 1 : end], self._weights[start + 1 : end], strict=True
        )
        errors = [
            abs(low + slope * (rank - first) - ordered[rank]) * weight for rank, weight in between
        ]
        largest = max(errors)

        true_sum = self._sums[last] - self._sums[first] + low
        sum_on_line = (low + high) / 2 * (last - first + 1)
        error_of_mean = abs(sum_on_line - true_sum) / self._total_size
        error = max(largest, error_of_mean * _WEIGHT_OF_MEAN)
        return _Line(-error, start, end, start + 1 + errors.index(largest))
