"""Estimates whose sampling unit is the repetition: one run of a benchmark's command.

Samples of one run share whatever the machine was doing then, so more of them say nothing about the
next run. A figure is therefore worked out within each repetition, where its series are paired, and
its interval comes from how the repetitions differ.
"""

from collections.abc import Callable, Sequence
from itertools import chain
from math import fsum
from typing import NamedTuple

from holdwater.calculator.stats.classical import (
    Bounds,
    classical_interval,
    t_interval,
    units_needed_for_quantile,
    why_no_interval,
)
from holdwater.calculator.stats.estimates import Estimate, in_quadrature, tail_probability
from holdwater.calculator.stats.samples import (
    Samples,
    mean,
    median,
    quantile,
    quantile_probability,
)
from holdwater.model.publication import Statistics

Formula = Callable[[Sequence[float]], float]
"""Works out a figure from one statistic of each series, as `treatment / control` does."""

_SKEW_FACTOR = 1.5
_TAIL_FOR_OWN_PERCENTILE = 0.025
"""Fixed, so that a value does not depend on the confidence of its interval."""


class Repetition(NamedTuple):
    """The samples that one run gave for one series."""

    ordered: Sequence[float]
    mean: float


class RepeatedSeries(NamedTuple):
    repetitions: Sequence[Repetition]
    """In the same order for every series of a figure."""
    clock_step: float = 0
    """The least difference that its timer can show."""

    def pooled(self) -> Samples:
        return Samples.independent(chain.from_iterable(run.ordered for run in self.repetitions))

    def each(self, statistic: str) -> list[float]:
        """Return the statistic of each repetition."""
        if statistic == "mean":
            return [run.mean for run in self.repetitions]
        probability = quantile_probability(statistic)
        return [quantile(run.ordered, probability) for run in self.repetitions]

    @property
    def is_binary(self) -> bool:
        return all(value in (0, 1) for run in self.repetitions for value in run.ordered)


def over_repetitions(
    series: Sequence[RepeatedSeries], statistic: str, formula: Formula, settings: Statistics | None
) -> Estimate:
    """Estimate a formula of some series' statistic. Without `settings` there is no interval."""
    tail = tail_probability(settings) if settings else None
    if statistic == "mean":
        estimate = _of_means(series, formula, tail)
    elif _needs_pooling(series, statistic):
        estimate = _of_pooled_percentiles(series, statistic, formula, tail)
    else:
        estimate = _median_of(_within_each(series, statistic, formula), tail)
    if estimate.bounds and tail is not None and are_replayed(series):
        estimate = _as_unsure_as_one_repetition(estimate, series, statistic, formula, tail)
    if not estimate.bounds:
        return estimate
    return _spanning(estimate, clock_margins(series, statistic, formula), "the timer's resolution")


def are_replayed(series: Sequence[RepeatedSeries]) -> bool:
    """Whether samples that scatter within a repetition come out alike in every one.

    A command does that if it prints stored samples beside something new, such as today's date.
    """
    do_scatter = False
    for one in series:
        outlines = {(run.ordered[0], run.mean, run.ordered[-1]) for run in one.repetitions}
        if len(outlines) > 1:
            return False
        least, _, greatest = outlines.pop()
        do_scatter = do_scatter or least < greatest
    return do_scatter


def clock_margins(
    series: Sequence[RepeatedSeries], statistic: str, formula: Formula
) -> tuple[float, float]:
    """Return how far below and above its value a figure may lie, since timers count in steps.

    A timer that counts milliseconds gives a median of 3 ms in every run, for 2.6 ms and 3.4 ms.
    """
    centres = []
    ranges = []
    for one in series:
        statistics = one.each(statistic)
        centre = median(statistics)
        half_step = one.clock_step / 2
        # Where the samples fall on both sides of a step, their mean lies between the steps.
        if statistic == "mean" and len(set(statistics)) > 1:
            half_step = 0
        centres.append(centre)
        ranges.append((centre - half_step, centre + half_step))
    below, above = _margins_by_series(formula, centres, ranges)
    return fsum(below), fsum(above)


def _within_each(series: Sequence[RepeatedSeries], statistic: str, formula: Formula) -> list[float]:
    by_repetition = zip(*(one.each(statistic) for one in series), strict=True)
    return [formula(statistics) for statistics in by_repetition]


def _median_of(figures: Sequence[float], tail: float | None) -> Estimate:
    """Bound the median of the repetitions' figures by two of them: of six, by the extremes."""
    samples = Samples.independent(figures)
    value = samples.statistic("median")
    if tail is None:
        return Estimate(value)
    if reason := why_no_interval(samples, "median", tail, "repetitions"):
        return Estimate(value, no_interval_reason=reason)
    bounds = classical_interval(samples, "median", tail)
    return Estimate(value, bounds._replace(method=f"{bounds.method} over repetitions"))


def _of_means(series: Sequence[RepeatedSeries], formula: Formula, tail: float | None) -> Estimate:
    """Apply the formula to the means of the repetitions' means.

    The mean of each repetition's own ratio would be biased, and has none where a control is zero.
    """
    means = [one.each("mean") for one in series]
    centres = [mean(values) for values in means]
    value = formula(centres)
    if tail is None:
        return Estimate(value)

    def without(left_out: int) -> float:
        return formula([mean(values[:left_out] + values[left_out + 1 :]) for values in means])

    estimate = _jackknife(value, without, len(means[0]), tail)
    if estimate.bounds and all(one.is_binary for one in series):
        # Sixty passes in sixty tries do not show that none ever fails.
        pooled = [one.pooled() for one in series]
        margins = _sampling_margins(pooled, "mean", formula, tail)
        return _spanning(estimate, margins, "the exact binomial interval")
    return estimate


def _needs_pooling(series: Sequence[RepeatedSeries], statistic: str) -> bool:
    """Whether a repetition is too small for a percentile of its own: 50 samples have no p99."""
    probability = quantile_probability(statistic)
    if probability == 0.5:
        return False
    needed = units_needed_for_quantile(probability, _TAIL_FOR_OWN_PERCENTILE)
    return any(len(run.ordered) < needed for one in series for run in one.repetitions)


def _of_pooled_percentiles(
    series: Sequence[RepeatedSeries], statistic: str, formula: Formula, tail: float | None
) -> Estimate:
    """Apply the formula to percentiles of all samples, and allow for each way in which they err."""
    pooled = [one.pooled() for one in series]
    value = formula([samples.statistic(statistic) for samples in pooled])
    if tail is None:
        return Estimate(value)
    for samples in pooled:
        if reason := why_no_interval(samples, statistic, tail, "samples"):
            return Estimate(value, no_interval_reason=reason)

    def without(left_out: int) -> float:
        statistics = []
        for one in series:
            others = [*one.repetitions[:left_out], *one.repetitions[left_out + 1 :]]
            statistics.append(RepeatedSeries(others).pooled().statistic(statistic))
        return formula(statistics)

    estimate = _jackknife(value, without, len(series[0].repetitions), tail)
    own = _median_of(_within_each(series, statistic, formula), tail)
    if not own.bounds:
        return estimate
    between = (own.value - own.bounds.low, own.bounds.high - own.value)
    estimate = _spanning(estimate, between, "the spread of their own percentiles")
    within = _sampling_margins(pooled, statistic, formula, tail)
    return _spanning(estimate, within, "the exact order-statistic interval of all samples")


def _jackknife(value: float, without: Callable[[int], float], count: int, tail: float) -> Estimate:
    """Bound a value by how it moves when each repetition in turn is left out.

    That gives one pseudo-value for each repetition. For a plain mean, they are their means.
    """
    left_out = [without(repetition) for repetition in range(count)]
    centre = mean(left_out)
    pseudo_values = [value + (count - 1) * (centre - figure) for figure in left_out]
    of_median = _median_of(pseudo_values, tail)
    if not of_median.bounds:
        return of_median._replace(value=value)
    # Student's interval holds its level only for normal noise; the other holds for any symmetric.
    student = t_interval(pseudo_values, tail, _SKEW_FACTOR)
    low = min(student.low, of_median.bounds.low, value)
    high = max(student.high, of_median.bounds.high, value)
    return Estimate(value, Bounds(low, high, "jackknife interval over repetitions"))


def _sampling_margins(
    pooled: Sequence[Samples], statistic: str, formula: Formula, tail: float
) -> tuple[float, float]:
    """Return the margins that a figure would have even if all its samples were independent."""
    centres = [samples.statistic(statistic) for samples in pooled]
    intervals = [classical_interval(samples, statistic, tail) for samples in pooled]
    ranges = [(bounds.low, bounds.high) for bounds in intervals]
    below, above = _margins_by_series(formula, centres, ranges)
    if statistic != "mean":
        # Order-statistic intervals are cautious already, so let one series vary at a time.
        return max(below), max(above)
    return in_quadrature(below), in_quadrature(above)


def _as_unsure_as_one_repetition(
    estimate: Estimate,
    series: Sequence[RepeatedSeries],
    statistic: str,
    formula: Formula,
    tail: float,
) -> Estimate:
    """Widen an interval to what the samples of the first repetition alone allow."""
    centres = []
    ranges = []
    for one in series:
        samples = Samples.independent(one.repetitions[0].ordered)
        if reason := why_no_interval(samples, statistic, tail, "samples that are no replays"):
            return Estimate(estimate.value, no_interval_reason=reason)
        bounds = classical_interval(samples, statistic, tail)
        centres.append(samples.statistic(statistic))
        ranges.append((bounds.low, bounds.high))
    below, above = _margins_by_series(formula, centres, ranges)
    margins = (in_quadrature(below), in_quadrature(above))
    return _spanning(estimate, margins, "the noise within one of them")


def _margins_by_series(
    formula: Formula, centres: Sequence[float], ranges: Sequence[tuple[float, float]]
) -> tuple[list[float], list[float]]:
    """Return how far the formula falls, and rises, as each series alone moves over its range."""
    value = formula(centres)
    below = []
    above = []
    for index, ends in enumerate(ranges):
        moved = [formula([*centres[:index], end, *centres[index + 1 :]]) for end in ends]
        below.append(max(0, value - min(moved)))
        above.append(max(0, max(moved) - value))
    return below, above


def _spanning(estimate: Estimate, margins: tuple[float, float], cause: str) -> Estimate:
    """Widen an interval, where it does not reach that far below and above its value."""
    assert estimate.bounds is not None
    low = min(estimate.bounds.low, estimate.value - margins[0])
    high = max(estimate.bounds.high, estimate.value + margins[1])
    if (low, high) == estimate.ends:
        return estimate
    method = f"{estimate.bounds.method}, widened to {cause}"
    return Estimate(estimate.value, Bounds(low, high, method))
