"""Arithmetic on a metric's value: its interval, its ratio, and which way it has moved."""

from dataclasses import replace

from holdwater.model.formatting import treatment_over_control
from holdwater.model.metrics import Metric
from holdwater.model.terms import Better, Comparison

_SMALLEST_RATIO = 1e-15


def value_and_interval(metric: Metric) -> tuple[float, float, float]:
    """Return the value, the low end and the high end. An exact value is its own interval."""
    value = metric.value or 0.0
    if metric.interval:
        return value, metric.interval.low, metric.interval.high
    return value, value, value


def ratio_of(metric: Metric, value: float) -> float:
    """Return treatment / control for a value of a comparison: 0.6 for a saving of 0.4.

    It is never zero, so that callers can divide by it.
    """
    return max(treatment_over_control(metric, value), _SMALLEST_RATIO)


def has_risen(metric: Metric) -> bool | None:
    """Whether a comparison's treatment is above its control. None if its interval holds zero."""
    _, low, high = value_and_interval(metric)
    if low <= 0 <= high:
        return None
    if metric.compare is Comparison.RATIO and metric.better is not Better.HIGHER:
        # The value is the share saved, which is positive when the treatment is below.
        return high < 0
    return low > 0


def at_extreme(metric: Metric, statistic: str) -> Metric:
    """Return a level with its smallest (`min`) or largest (`max`) sample as an exact value."""
    assert metric.distribution is not None
    value = metric.distribution.min if statistic == "min" else metric.distribution.max
    return replace(metric, value=value, interval=None, statistic=statistic)


def has_raw_samples(metric: Metric) -> bool:
    """Whether it is a sampled level, whose distribution is that of the measurements themselves."""
    if metric.compare or metric.across or metric.summaries:
        return False
    return metric.distribution is not None and metric.statistic is not None


def swap_arms(metric: Metric) -> Metric:
    """Return a comparison with control and treatment exchanged: 3x faster becomes 3x slower."""
    interval = metric.interval
    if interval:
        low, high = _swap_value(metric, interval.high), _swap_value(metric, interval.low)
        interval = replace(interval, low=low, high=high)
    return replace(metric, value=_swap_value(metric, metric.value or 0), interval=interval)


def _swap_value(metric: Metric, value: float) -> float:
    if metric.compare is Comparison.DIFFERENCE:
        return -value
    ratio = 1 / ratio_of(metric, value)
    if metric.better is Better.HIGHER:
        return ratio - 1
    return 1 - ratio
