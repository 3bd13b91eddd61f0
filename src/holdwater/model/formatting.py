"""How a value is shown to people, in every view, report and message."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal

from holdwater.model.metrics import Interval, Metric
from holdwater.model.terms import Better, Comparison, Measures
from holdwater.model.units import unit_of

_SCALES = {
    "s": ("s", "ms", "µs", "ns"),
    "B": ("TB", "GB", "MB", "kB", "B"),
    "B/s": ("TB/s", "GB/s", "MB/s", "kB/s", "B/s"),
}

_SUFFIXES = {"": "", "x": "x", "1/s": "/s"}
"""The units that follow a number with no space between."""

_DOWN_AND_UP = {
    Measures.TIME: ("less time", "more time"),
    Measures.THROUGHPUT: ("less throughput", "more throughput"),
    Measures.MEMORY: ("less memory", "more memory"),
    Measures.SIZE: ("smaller", "larger"),
    Measures.TOKENS: ("fewer tokens", "more tokens"),
    Measures.CONTEXT: ("less context", "more context"),
    Measures.COST: ("lower cost", "higher cost"),
    Measures.TOOL_CALLS: ("fewer tool calls", "more tool calls"),
}

_MOST_DIGITS = 12


def amount(value: float, unit: str, shown_unit: str | None = None) -> str:
    """Show a value that is held in a base unit: `12.3 ms`, `4.2 kB`, `1.2 GB/s`, `96.1%`.

    Without `shown_unit`, it takes the unit that fits the value.
    """
    if unit == "ratio":
        return f"{_number_apart_from(100, value * 100)}%"
    if unit == "USD":
        sign = "-" if value < 0 else ""
        return f"{sign}${_number(abs(value))}"
    shown_unit = shown_unit or common_unit([value], unit)
    if shown_unit:
        unit = shown_unit
        value /= unit_of(unit).factor
    return _number(value) + _SUFFIXES.get(unit, f" {unit}")


def common_unit(values: Iterable[float], unit: str) -> str | None:
    """Return the unit that fits the smallest value, such as `ms`; None where there is no choice."""
    sizes = [abs(value) for value in values if value]
    if unit not in _SCALES or not sizes:
        return None
    return _fitting_scale(min(sizes), _SCALES[unit])


def times(factor: float) -> str:
    """Show a factor as `2.53x`, with enough digits that it does not read as `1x`."""
    return f"{_number_apart_from(1, factor)}x"


def headline(metric: Metric) -> str:
    """Say a metric's value. A comparison is in words: `2.6x faster (61.5% less time)`."""
    value = metric.value
    if value is None:
        return "not measured"
    if not _is_speed_ratio(metric, value):
        return _value_text(metric, value)
    figure, direction = _headline_multiplier(metric, value)
    return f"{figure} {direction} ({_change_text(metric, value)})"


def citable_text(metric: Metric, value: float) -> tuple[str, str]:
    """Return the text that a citation links, and the words after it: `("2.6x", "faster")`."""
    if _is_speed_ratio(metric, value):
        return _headline_multiplier(metric, value)
    if metric.compare is Comparison.RATIO and value:
        return amount(abs(value), metric.unit), _direction_words(metric, value)
    return _value_text(metric, value), ""


def interval_text(metric: Metric) -> str:
    """Say a metric's interval in its headline's terms: `95% interval 2.5x to 2.7x faster`."""
    if metric.interval is None:
        return "no interval"
    return f"{interval_name(metric.interval)} {ends_text(metric, metric.interval)}"


def interval_name(interval: Interval) -> str:
    """Return `95% interval`."""
    return f"{interval.level_bp / 100:g}% interval"


def ends_text(metric: Metric, interval: Interval) -> str:
    """Say the two ends of a metric's interval: `2.5x to 2.7x faster`."""
    if metric.compare and interval.low == interval.high == 0:
        return "exactly zero"

    first = _value_text(metric, interval.low)
    last = _value_text(metric, interval.high)
    # The words carry the sign, so put the smaller size first: `2x to 3x slower`.
    if metric.compare and interval.high < 0:
        first, last = last, first
    # Where both ends have the same words, say them once.
    first_figure, _, first_words = first.partition(" ")
    last_words = last.partition(" ")[2]
    if metric.compare is Comparison.RATIO and first_words == last_words:
        first = first_figure
    return f"{first} to {last}"


def treatment_over_control(metric: Metric, value: float) -> float:
    """Turn the value of a comparison by ratio, or an end of its interval, into the plain ratio.

    A value of 0.6 is a ratio of 0.4 where lower is better, and of 1.6 where higher is.
    """
    if metric.better is Better.HIGHER:
        return 1 + value
    return 1 - value


def gain_factor(metric: Metric, value: float) -> float | None:
    """Say how many times better the treatment of a ratio is: 4 for 4x faster, 0.5 for 2x slower.

    None where an arm is zero or negative, so that no factor exists.
    """
    ratio = treatment_over_control(metric, value)
    if ratio <= 0:
        return None
    if metric.better is Better.HIGHER:
        return ratio
    return 1 / ratio


def short_headline(metric: Metric) -> str:
    """Say a metric's value in one way only: `2.6x faster`."""
    if metric.value is None:
        return headline(metric)
    return " ".join(citable_text(metric, metric.value)).rstrip()


def is_increase(metric: Metric, value: float) -> bool:
    """Whether a comparison's value puts the treatment above the control."""
    if metric.compare is Comparison.RATIO and metric.better is not Better.HIGHER:
        # The value is a reduction, `1 - treatment / control`.
        return value < 0
    return value > 0


def compares_speed(metric: Metric) -> bool:
    """Whether a metric is a ratio of times or of rates."""
    is_speed = metric.measures in (Measures.TIME, Measures.THROUGHPUT)
    return is_speed and metric.compare is Comparison.RATIO


def in_one_unit(metrics: Sequence[Metric]) -> tuple[Metric, ...]:
    """Return the metrics so that they read `410 MB/s` and `3,800 MB/s`, and not `3.8 GB/s`."""
    values_by_unit: dict[str, list[float]] = {}
    for metric in metrics:
        values_by_unit.setdefault(metric.unit, []).append(metric.value or 0)
    shown = {unit: common_unit(values, unit) for unit, values in values_by_unit.items()}
    return tuple(replace(metric, shown_unit=shown[metric.unit]) for metric in metrics)


def _value_text(metric: Metric, value: float) -> str:
    if metric.compare is None:
        return amount(value, metric.unit, metric.shown_unit)
    if _is_speed_ratio(metric, value):
        return " ".join(_multiplier(metric, value, fewest_digits=3))
    return _change_text(metric, value)


def _is_speed_ratio(metric: Metric, value: float) -> bool:
    """Whether a value can be said as so many times faster or slower."""
    if not compares_speed(metric):
        return False
    ratio = treatment_over_control(metric, value)
    return ratio > 0 and ratio != 1


def _rounds_into_interval(metric: Metric, value: float) -> bool:
    """Whether a multiplier with one decimal still lies within the metric's interval."""
    interval = metric.interval
    if not interval:
        return True
    ratio = treatment_over_control(metric, value)
    rounded = round(ratio, 1)
    if ratio < 1:
        rounded = 1 / round(1 / ratio, 1)
    low, high = sorted(treatment_over_control(metric, end) for end in (interval.low, interval.high))
    return low <= rounded <= high


def _headline_multiplier(metric: Metric, value: float) -> tuple[str, str]:
    # `4.1x` would look wrong beside an interval that ends at 4.09x.
    digits = 2 if _rounds_into_interval(metric, value) else 3
    return _multiplier(metric, value, digits)


def _multiplier(metric: Metric, value: float, fewest_digits: int) -> tuple[str, str]:
    """Say a ratio of times or of rates as `("2.6x", "faster")` or `("1.25x", "slower")`."""
    ratio = treatment_over_control(metric, value)
    factor = max(ratio, 1 / ratio)
    digits = 3
    if 2 <= factor < 10:
        digits = fewest_digits
    figure = _number_apart_from(1, factor, digits)

    takes_less_time = metric.measures is Measures.TIME and ratio < 1
    has_more_throughput = metric.measures is Measures.THROUGHPUT and ratio > 1
    if takes_less_time or has_more_throughput:
        return f"{figure}x", "faster"
    return f"{figure}x", "slower"


def _change_text(metric: Metric, value: float) -> str:
    """Say a comparison as `61.5% less time`, `150 more tokens` or `2 points higher`."""
    if value == 0:
        return "no change"
    words = _direction_words(metric, value)
    if _is_in_points(metric):
        return f"{_number(abs(value) * 100)} points {words}"
    # Not `150 tokens more tokens`.
    if words.endswith(f" {metric.unit}"):
        return f"{_number(abs(value))} {words}"
    return f"{amount(abs(value), metric.unit, metric.shown_unit)} {words}"


def _direction_words(metric: Metric, value: float) -> str:
    """Return the words after the size of a change, such as `less time` or `higher`."""
    down, up = "lower", "higher"
    if metric.measures in _DOWN_AND_UP and not _is_in_points(metric):
        down, up = _DOWN_AND_UP[metric.measures]
    return up if is_increase(metric, value) else down


def _is_in_points(metric: Metric) -> bool:
    """Whether it is a difference of two shares, such as 96% against 94%."""
    return metric.compare is Comparison.DIFFERENCE and metric.unit == "ratio"


def _fitting_scale(size: float, symbols: tuple[str, ...]) -> str:
    """Return the largest of the units of which the size is at least one."""
    for symbol in symbols:
        # What rounds to 1,000 of one scale is 1 of the next.
        if size >= 0.9995 * unit_of(symbol).factor:
            return symbol
    return symbols[-1]


def _number_apart_from(landmark: int, value: float, fewest_digits: int = 3) -> str:
    """Show a number with enough digits that 99.97% does not read as 100%, nor 1.002x as 1x."""
    for digits in range(fewest_digits, _MOST_DIGITS + 1):
        text = _number(value, digits)
        if text != str(landmark):
            return text
    return str(landmark)


def _number(value: float, digits: int = 3) -> str:
    """Keep `digits` significant digits, and every digit before the point: `0.0123`, `12,346`."""
    # Negative zero too.
    if value == 0:
        return "0"
    if not 1e-9 <= abs(value) < 1e15:
        return f"{value:.{digits}g}"
    if abs(value) >= 10 ** (digits - 1):
        return f"{value:,.0f}"
    # Decimal writes `1.23e-05` out as `0.0000123`.
    return format(Decimal(f"{value:.{digits}g}"), ",f")
