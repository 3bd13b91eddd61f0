"""How a value is shown to people, in every view, report and message."""

from decimal import Decimal

from holdwater.model.metrics import Metric
from holdwater.model.terms import Better, Comparison, Measures
from holdwater.model.units import unit_of

_SCALES = {
    "s": ("s", "ms", "µs", "ns"),
    "B": ("TB", "GB", "MB", "kB", "B"),
    "B/s": ("TB/s", "GB/s", "MB/s", "kB/s", "B/s"),
}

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


def amount(value: float, unit: str) -> str:
    """Show a value that is held in a base unit: `12.3 ms`, `4.2 kB`, `1.2 GB/s`, `96.1%`."""
    if unit == "ratio":
        return f"{_apart_from(100, value * 100)}%"
    if unit == "USD":
        return f"{'-' * (value < 0)}${_number(abs(value))}"
    if unit in _SCALES and value:
        unit = _fitting_scale(abs(value), _SCALES[unit])
        value /= unit_of(unit).factor
    return _number(value) + {"": "", "x": "x", "1/s": "/s"}.get(unit, f" {unit}")


def headline(metric: Metric) -> str:
    """Say a metric's value; a comparison in words, as `2.6x faster (61.5% less time)`."""
    if metric.value is None:
        return "not measured"
    said = _said(metric, metric.value, 2 if _rounds_inside(metric, metric.value) else 3)
    if _speed(metric, metric.value):
        return f"{said} ({_change(metric, metric.value)})"
    return said


def interval_text(metric: Metric) -> str:
    """Say a metric's interval in its headline's terms: `95% interval 2.5x to 2.7x faster`."""
    interval = metric.interval
    if interval is None:
        return "no interval"
    ends = [interval.low, interval.high]
    if metric.compare and interval.high < 0:
        ends.reverse()
    first, last = (_said(metric, end, fewest_digits=3) for end in ends)
    figure, _, words = first.partition(" ")
    if metric.compare is Comparison.RATIO and words and words == last.partition(" ")[2]:
        first = figure
    return f"{interval.level_bp / 100:g}% interval {first} to {last}"


def treatment_over_control(metric: Metric, value: float) -> float:
    """Turn the value of a comparison by ratio, or an end of its interval, into the plain ratio."""
    return 1 + value if metric.better is Better.HIGHER else 1 - value


def _rounds_inside(metric: Metric, value: float) -> bool:
    """`4.1x` would look wrong beside an interval that ends at 4.09x."""
    interval = metric.interval
    if not (interval and _speed(metric, value)):
        return True
    ratio, *ends = (
        treatment_over_control(metric, it) for it in (value, interval.low, interval.high)
    )
    rounded = round(ratio, 1) if ratio > 1 else 1 / round(1 / ratio, 1)
    return min(ends) <= rounded <= max(ends)


def _said(metric: Metric, value: float, fewest_digits: int = 2) -> str:
    if metric.compare is None:
        return amount(value, metric.unit)
    return _speed(metric, value, fewest_digits) or _change(metric, value)


def _speed(metric: Metric, value: float, fewest_digits: int = 2) -> str | None:
    """Say a ratio of times or of rates as a multiplier; nothing for any other value."""
    is_speed = metric.measures in (Measures.TIME, Measures.THROUGHPUT)
    ratio = treatment_over_control(metric, value)
    if not is_speed or metric.compare is not Comparison.RATIO or ratio <= 0 or ratio == 1:
        return None
    factor = max(ratio, 1 / ratio)
    faster = (ratio < 1) == (metric.measures is Measures.TIME)
    digits = fewest_digits if 2 <= factor < 10 else 3
    return f"{_apart_from(1, factor, digits)}x {'faster' if faster else 'slower'}"


def _change(metric: Metric, value: float) -> str:
    if value == 0:
        return "no change"
    up = value > 0
    if metric.compare is Comparison.RATIO and metric.better is not Better.HIGHER:
        up = not up
    words = _DOWN_AND_UP.get(metric.measures) if metric.measures else None
    size = amount(abs(value), metric.unit)
    if metric.compare is Comparison.DIFFERENCE and metric.unit == "ratio":
        size, words = f"{_number(abs(value) * 100)} points", None
    elif words and words[up].endswith(f" {metric.unit}"):
        size = _number(abs(value))
    return f"{size} {(words or ('lower', 'higher'))[up]}"


def _fitting_scale(size: float, symbols: tuple[str, ...]) -> str:
    # What rounds to 1,000 of one scale is 1 of the next.
    return next((s for s in symbols if size >= 0.9995 * unit_of(s).factor), symbols[-1])


def _apart_from(landmark: int, value: float, digits: int = 3) -> str:
    """Round no further than keeps 99.97% from reading as 100%, or 1.002x as 1x."""
    texts = (_number(value, more) for more in range(digits, 13))
    return next((text for text in texts if text != str(landmark)), str(landmark))


def _number(value: float, digits: int = 3) -> str:
    """Keep `digits` significant digits, and every digit before the point."""
    if value and not 1e-9 <= abs(value) < 1e15:
        return f"{value:.{digits}g}"
    if abs(value) >= 10 ** (digits - 1):
        return f"{value:,.0f}"
    return format(Decimal(f"{value or 0:.{digits}g}"), ",f")
