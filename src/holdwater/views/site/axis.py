"""Maps values to positions on a plot, and picks the round values that label it."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from holdwater.model.formatting import amount, common_unit, gain_factor, times
from holdwater.model.metrics import Metric

POINTS = "points"
"""The unit of a difference of two shares, which is held as a fraction."""

_MARGIN = 0.06
_MOST_STEPS = 5
_NARROWEST = 0.04
"""An axis spans at least this share of its values. Labels of three digits would else repeat."""
_SMALLEST_FACTOR = 1.1
"""An axis of factors reaches this far each way, so that a small change looks small."""
_ROUND_FACTORS = (
    (1.05, 1.1, 1.15),
    (1.1, 1.2, 1.3, 1.4, 1.5),
    (1.25, 1.5, 2, 3, 4),
    (1.5, 2, 3, 5, 10),
    (2, 5, 10, 20, 50, 100),
    *([10.0**power for power in range(step, 6 * step + 1, step)] for step in (1, 3, 9, 50)),
)
"""The ticks that an axis of factors may have on each side, from the finest to the coarsest."""
_SUFFIXES = ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k"))
_LONGEST_UNIT_IN_A_LABEL = 4
_LETTER_WIDTH = 3.2
"""In percent of the narrowest plot, which is 240 pixels wide."""


class Tick(NamedTuple):
    at: float
    """In percent of the axis."""
    label: str
    anchor: str = "middle"
    """`start` or `end` where a centred label would leave the plot."""
    is_crowded: bool = False
    """Whether a narrow plot has no room for its label."""


class Axis(Protocol):
    def at(self, value: float) -> float:
        """Return a value's position, in percent of the axis."""

    @property
    def ticks(self) -> list[Tick]: ...

    @property
    def title(self) -> str:
        """What the labels leave out, such as `tokens`."""


class LinearAxis(NamedTuple):
    low: float
    high: float
    unit: str
    shown_unit: str | None = None

    def at(self, value: float) -> float:
        return _position(value, self.low, self.high)

    @property
    def ticks(self) -> list[Tick]:
        least = (self.high - self.low) / _MOST_STEPS
        power = 10.0 ** math.floor(math.log10(least))
        step = next(power * multiple for multiple in (1, 2, 5, 10) if power * multiple > least)
        counts = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        values = [float(f"{count * step:.12g}") for count in counts]
        shown_unit = self.shown_unit or common_unit([max(values, key=abs)], self.unit)
        return [Tick(self.at(value), self._label(value, shown_unit)) for value in values]

    @property
    def title(self) -> str:
        if self.unit != "ratio" and len(self.unit) > _LONGEST_UNIT_IN_A_LABEL:
            return self.unit
        return ""

    def _label(self, value: float, shown_unit: str | None) -> str:
        if self.unit == POINTS:
            return _short_number(value * 100)
        if self.title or not self.unit:
            return _short_number(value)
        return amount(value, self.unit, shown_unit)


class FactorAxis(NamedTuple):
    """A logarithmic axis for a ratio, on which 2x slower and 2x faster are equally far from 1x."""

    low: float
    """The logarithm of the factor at its start."""
    high: float
    metric: Metric

    def at(self, value: float) -> float:
        return _position(_log_factor(self.metric, value), self.low, self.high)

    @property
    def ticks(self) -> list[Tick]:
        for factors in _ROUND_FACTORS:
            ticks = self._ticks_at(factors)
            reaches_the_ends = math.log(factors[-1]) >= 0.7 * max(self.high, -self.low)
            if reaches_the_ends and len(ticks) <= _MOST_STEPS + 1:
                break
        return ticks

    @property
    def title(self) -> str:
        return "log scale"

    def _ticks_at(self, factors: Sequence[float]) -> list[Tick]:
        ticks = [Tick(self.at(0), "1x")]
        for factor in factors:
            for logarithm in (-math.log(factor), math.log(factor)):
                if self.low <= logarithm <= self.high:
                    ticks.append(Tick(_position(logarithm, self.low, self.high), times(factor)))
        return sorted(ticks)


def axis_over(values: Iterable[float], unit: str, shown_unit: str | None = None) -> LinearAxis:
    """Return an axis that holds all of `values`."""
    return LinearAxis(*_with_margins(values), unit, shown_unit)


def factor_axis_over(values: Iterable[float], metric: Metric) -> FactorAxis:
    """Return an axis that holds no change and all of `values`, which must each have a factor."""
    least = math.log(_SMALLEST_FACTOR)
    logarithms = [_log_factor(metric, value) for value in values]
    return FactorAxis(*_with_margins([-least, least, *logarithms]), metric)


def labelled_ticks(axis: Axis, has_no_change: bool) -> list[Tick]:
    """Return the ticks of a horizontal axis, so placed that a phone shows no label over another."""
    ticks = axis.ticks
    if has_no_change:
        zero = [tick._replace(label="no change") for tick in ticks if tick.at == axis.at(0)]
        # It comes first, so that it is never the one to give way.
        ticks = zero + [tick for tick in ticks if tick.at != axis.at(0)]

    placed = []
    taken: list[tuple[float, float]] = []
    for tick in ticks:
        width = len(tick.label) * _LETTER_WIDTH
        start, anchor = tick.at - width / 2, "middle"
        if start < -_LETTER_WIDTH:
            start, anchor = tick.at, "start"
        elif start + width > 100 + _LETTER_WIDTH:
            start, anchor = tick.at - width, "end"
        end = start + width + _LETTER_WIDTH
        is_crowded = any(
            start < other_end and other_start < end for other_start, other_end in taken
        )
        if not is_crowded:
            taken.append((start, end))
        placed.append(tick._replace(anchor=anchor, is_crowded=is_crowded))
    return sorted(placed)


def _with_margins(values: Iterable[float]) -> tuple[float, float]:
    ordered = sorted(values)
    low, high = ordered[0], ordered[-1]
    size = max(-low, high)
    span = max(high - low, _NARROWEST * size)
    if size < 1e-300:
        span = 1.0
    middle = (low + high) / 2
    reach = span * (0.5 + _MARGIN)
    return middle - reach, middle + reach


def _position(value: float, low: float, high: float) -> float:
    return round(100 * (value - low) / (high - low), 2)


def _log_factor(metric: Metric, value: float) -> float:
    factor = gain_factor(metric, value)
    assert factor is not None, "only values that have a factor go on this axis"
    return math.log(factor)


def _short_number(value: float) -> str:
    """Return `300k` for 300,000, and `2,500` as it is."""
    for size, suffix in _SUFFIXES:
        if max(size, 10_000) <= abs(value) < size * 1000:
            return amount(value / size, "") + suffix
    return amount(value, "")
