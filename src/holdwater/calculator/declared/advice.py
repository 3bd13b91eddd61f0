"""Says what would bring a benchmark's metric within the counts and width of its rule."""

from collections.abc import Iterator
from math import ceil

from holdwater.calculator.declared.estimation import MetricEstimate
from holdwater.calculator.declared.pooling import PooledSeries
from holdwater.calculator.stats.classical import units_needed_for_quantile
from holdwater.calculator.stats.estimates import tail_probability
from holdwater.calculator.stats.samples import quantile_probability
from holdwater.model.declarations import BenchmarkSuite
from holdwater.model.metrics import Metric
from holdwater.model.printable import counted
from holdwater.model.publication import Statistics
from holdwater.model.repetitions import ENOUGH_REPETITIONS
from holdwater.model.shortfalls import Rule

_MOST_REPETITIONS_WORTH_MAKING = 100


def advice_on(
    metric: Metric,
    estimate: MetricEstimate,
    suite: BenchmarkSuite,
    settings: Statistics,
    is_replayed: bool,
) -> str | None:
    """Return advice such as `add about 4 more repetitions`; None where no data is lacking."""
    unmet = {shortfall.rule for shortfall in metric.shortfalls if shortfall.rule.needs_more_data}
    if not unmet:
        return None
    if is_replayed:
        return (
            "the command gives the same result in every run, so repeating it adds nothing;"
            " make it measure anew, or declare `kind: exact` for a figure that never varies"
        )

    is_too_wide = Rule.MAX_INTERVAL_WIDTH in unmet and metric.interval is not None
    if is_too_wide and _is_limited_by_clock(estimate, suite):
        return "the timer is too coarse for this work; time more work in each sample"

    needed = max(_repetitions_needed(metric, estimate, settings), default=None)
    if needed is None:
        return None
    more = max(1, needed - estimate.repetitions)
    advice = f"add about {counted(more, 'more repetition')}"
    if needed > _MOST_REPETITIONS_WORTH_MAKING and is_too_wide:
        advice = f"it would take about {more:,} more repetitions, so rather quieten the machine"
    elif needed > _MOST_REPETITIONS_WORTH_MAKING:
        advice = f"it would take about {more:,} more repetitions, so rather take more samples a run"
    if is_too_wide and metric.statistic == "mean" and any(map(_has_outliers, estimate.arms)):
        advice += ", or declare `statistic: median`, since outliers widen this mean"
    return advice


def _repetitions_needed(
    metric: Metric, estimate: MetricEstimate, settings: Statistics
) -> Iterator[int]:
    """Yield, for each threshold that is unmet, about how many repetitions in all would meet it."""
    made = max(1, estimate.repetitions)
    samples_a_repetition = estimate.n / made
    for shortfall in metric.shortfalls:
        observed, required = shortfall.observed or 0, shortfall.required or 1
        if shortfall.rule is Rule.MIN_REPETITIONS:
            yield required
        elif shortfall.rule is Rule.MIN_SAMPLES:
            yield ceil(required / samples_a_repetition)
        elif shortfall.rule is Rule.MAX_INTERVAL_WIDTH and observed:
            # An interval narrows with the square root of the count.
            yield max(ENOUGH_REPETITIONS, ceil(made * (observed / required) ** 2))
        elif shortfall.rule is Rule.MAX_INTERVAL_WIDTH and not metric.interval:
            yield _repetitions_for_an_interval(metric, settings, samples_a_repetition)


def _repetitions_for_an_interval(
    metric: Metric, settings: Statistics, samples_a_repetition: float
) -> int:
    tail = tail_probability(settings)
    needed = units_needed_for_quantile(0.5, tail)
    if metric.statistic and metric.statistic != "mean":
        samples = units_needed_for_quantile(quantile_probability(metric.statistic), tail)
        needed = max(needed, ceil(samples / samples_a_repetition))
    return needed


def _is_limited_by_clock(estimate: MetricEstimate, suite: BenchmarkSuite) -> bool:
    """Whether the steps of the timer alone take up the width that the rule allows."""
    if not estimate.is_over_repetitions:
        return False
    width = 0.0
    for arm in estimate.arms:
        if arm.clock_step:
            width += arm.clock_step / max(arm.clock_step, arm.overview.statistic("median"))
    return width * 10_000 > suite.publication.max_interval_width_bp


def _has_outliers(series: PooledSeries) -> bool:
    """Whether a sample lies beyond Tukey's outer fences, three times the middle half away."""
    samples = series.overview
    if samples.are_binary:
        return False
    low, high = samples.statistic("p25"), samples.statistic("p75")
    reach = 3 * (high - low)
    return samples.minimum < low - reach or samples.maximum > high + reach
