"""Maps values to positions on a plot, and picks the round values that label it."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from holdwater.model.formatting import amount

POINTS = "points"
"""The unit of a difference of two shares, which is held as a fraction."""

_MARGIN = 0.06
_MOST_STEPS = 4
_NARROWEST = 0.04
"""An axis spans at least this share of its values. Labels of three digits would else repeat."""


class Tick(NamedTuple):
    at: float
    label: str


class Axis(NamedTuple):
    low: float
    high: float
    unit: str

    def at(self, value: float) -> float:
        """Return a value's position, in percent of the axis."""
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    @property
    def ticks(self) -> list[Tick]:
        least = (self.high - self.low) / (_MOST_STEPS + 1)
        power = 10.0 ** math.floor(math.log10(least))
        step = next(power * times for times in (1, 2, 5, 10) if power * times > least)
        counts = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        values = (float(f"{count * step:.12g}") for count in counts)
        return [Tick(self.at(value), self._label(value)) for value in values]

    def _label(self, value: float) -> str:
        if self.unit == POINTS:
            value *= 100
        return amount(value, self.unit)


def axis_over(values: Iterable[float], unit: str) -> Axis:
    """Return an axis that holds all of `values`, with a margin at each end."""
    ordered = sorted(values)
    low, high = ordered[0], ordered[-1]
    size = max(-low, high)
    span = max(high - low, _NARROWEST * size)
    if size < 1e-300:
        span = 1.0
    middle = (low + high) / 2
    reach = span * (0.5 + _MARGIN)
    return Axis(middle - reach, middle + reach, unit)
