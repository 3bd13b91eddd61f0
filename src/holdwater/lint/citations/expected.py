"""The figure that the evidence gives, in the unit and form that the author typed."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from holdwater.lint.citations.metric_values import value_and_interval
from holdwater.model.metrics import Metric


class Flattering(Enum):
    """Which figure would make the project look better than it is. Tolerances are stricter there."""

    LARGER = auto()
    """As in `3x faster`."""
    SMALLER = auto()
    """As in `takes 12 ms` or `3x slower`."""
    UNKNOWN = auto()

    def opposite(self) -> "Flattering":
        if self is Flattering.LARGER:
            return Flattering.SMALLER
        if self is Flattering.SMALLER:
            return Flattering.LARGER
        return self


class Expected(NamedTuple):
    """A metric's value and interval, as the author would have to type them.

    A saving of 60% of the time is 2.5 for `Nx faster`, and 40 for `N% of the time`.
    """

    value: float
    low: float
    high: float
    flattering: Flattering = Flattering.UNKNOWN
    no_change: float | None = None
    """The figure that says `no change`: 1 for a multiplier, 0 for a difference. None of a level."""
    is_loss: bool = False
    """Whether the figure is the size of a change for the worse."""
    grows_with_change: bool = True
    """Whether a larger figure is a larger change or a higher level."""
    whole: float | None = None
    """Of a share, the figure that says `all`: 100 for a percentage."""
    is_guess: bool = False
    """Whether the figure is a bare number, and this is one of several units that it may have."""
    is_fixable: bool = True
    """Whether `--fix` may write it."""

    @property
    def is_comparison(self) -> bool:
        return self.no_change is not None


def expected_from(metric: Metric, convert: Callable[[float], float]) -> Expected:
    """Apply `convert`, which must only rise or only fall, to the value and the interval."""
    value, low, high = value_and_interval(metric)
    ends = convert(low), convert(high)
    return Expected(convert(value), min(ends), max(ends))


def flattery(expected: Expected) -> float:
    """A sort key that puts the most modest figure first."""
    if expected.flattering is Flattering.LARGER:
        return expected.value
    if expected.flattering is Flattering.SMALLER:
        return -expected.value
    return 0


def envelope(members: Sequence[Expected]) -> Expected:
    """Return one interval that covers all of them, with the most modest of their values."""
    low = min(member.low for member in members)
    high = max(member.high for member in members)
    return min(members, key=flattery)._replace(low=low, high=high)
