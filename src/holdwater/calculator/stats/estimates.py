"""A level, a ratio or a difference, with its interval."""

from collections.abc import Callable, Sequence
from math import fsum, isfinite, sqrt
from operator import neg, sub
from typing import NamedTuple

from holdwater.calculator.stats.bootstrap import Draw, resampled
from holdwater.calculator.stats.bounds import Bounds, bounds_of, shortage
from holdwater.calculator.stats.samples import Samples, quantile
from holdwater.model.metrics import Interval
from holdwater.model.publication import Statistics

SMALLEST_CONTROL = 1e-60
NEAR_ZERO = "the control is too near zero for the interval of a ratio"


class Estimate(NamedTuple):
    value: float
    bounds: Bounds | None = None
    lacking: str | None = None
    """Why there is no interval, where one was asked for."""

    @property
    def ends(self) -> tuple[float, ...]:
        return self.bounds[:2] if self.bounds else ()

    def mapped(self, monotone: Callable[[float], float]) -> "Estimate":
        if not self.bounds:
            return self._replace(value=monotone(self.value))
        low, high = sorted((monotone(self.bounds.low), monotone(self.bounds.high)))
        return Estimate(monotone(self.value), Bounds(low, high, self.bounds.name))

    def interval(self, settings: Statistics) -> Interval | None:
        if not self.bounds:
            return None
        return Interval(
            level_bp=settings.confidence_bp,
            low=float(self.bounds.low),
            high=float(self.bounds.high),
            method=self.bounds.name,
            resamples=settings.resamples,
            seed=settings.seed,
        )


def tail_of(settings: Statistics) -> float:
    return (10_000 - settings.confidence_bp) / 20_000


def level(
    samples: Samples, statistic: str, settings: Statistics | None, units: str | None = None
) -> Estimate:
    """Estimate one series' statistic. Without `settings`, here and below, there is no interval."""
    classical = _classical(samples, statistic, settings, units)
    if not settings or not classical.bounds:
        return classical
    draws = resampled(samples, statistic, Draw(settings.resamples, settings.seed))
    method = _method(statistic, units or _units(samples))
    return _widened(classical.value, draws, classical.bounds, method, settings)


def compared(
    control: Samples, treatment: Samples, statistic: str, settings: Statistics | None, ratio: bool
) -> Estimate:
    """Estimate `treatment / control`, or else `treatment - control`, of two unpaired series."""
    sides = [_classical(samples, statistic, settings) for samples in (control, treatment)]
    classical = quotient(*sides) if ratio else total([sides[0].mapped(neg), sides[1]])
    if not settings or not classical.bounds:
        return classical
    against = _over if ratio else sub
    draw = Draw(settings.resamples, settings.seed)
    # Both come from one seed: pairing them from opposite ends makes them independent.
    treatments = reversed(resampled(treatment, statistic, draw))
    draws = list(map(against, treatments, resampled(control, statistic, draw)))
    bounds = classical.bounds
    if statistic != "mean":
        ends = [against(end, sides[0].value) for end in sides[1].ends]
        ends += [against(sides[1].value, end) for end in sides[0].ends]
        bounds = Bounds(min(ends), max(ends), bounds.name)
    method = f"two-sample {_method(statistic, _units(control) or _units(treatment))}"
    bounds = bounds._replace(name=f"{bounds.name} of each series")
    return _widened(classical.value, draws, bounds, method, settings)


def total(terms: Sequence[Estimate], independent: bool = True) -> Estimate:
    """Add estimates. The reaches of independent intervals add as squares, and others in full."""
    value = fsum(term.value for term in terms)
    ends = [(term.value, term.bounds) for term in terms if term.bounds]
    if len(ends) < len(terms):
        return Estimate(value, lacking=next(term.lacking for term in terms if not term.bounds))
    add = _root_of_squares if independent else fsum
    below = add([max(0, centre - bounds.low) for centre, bounds in ends])
    above = add([max(0, bounds.high - centre) for centre, bounds in ends])
    return Estimate(value, Bounds(value - below, value + above, ends[0][1].name))


def quotient(control: Estimate, treatment: Estimate) -> Estimate:
    """Divide independent estimates by Fieller's theorem, with the variance at each end apart."""
    value = treatment.value / control.value
    if not control.bounds or not treatment.bounds:
        return Estimate(value, lacking=control.lacking or treatment.lacking)
    if control.bounds.low <= SMALLEST_CONTROL:
        return Estimate(value, lacking=NEAR_ZERO)
    c_low, c_high, t_low, t_high = (
        max(0, end) / control.value for end in (*control.ends, *treatment.ends)
    )

    def root(t: float, c: float) -> float:
        return value + sqrt(max(0, value * value - t * (2 * value - t) * c * (2 - c)))

    low = t_low * (2 * value - t_low) / root(t_low, c_high) if value else 0
    high = root(t_high, c_low) / (c_low * (2 - c_low))
    if not isfinite(high) or not isfinite(low):
        return Estimate(value, lacking=NEAR_ZERO)
    return Estimate(value, Bounds(min(low, value), max(high, value), control.bounds.name))


def _classical(
    samples: Samples, statistic: str, settings: Statistics | None, units: str | None = None
) -> Estimate:
    value = samples.statistic(statistic)
    if not settings:
        return Estimate(value)
    if lacking := shortage(samples, statistic, tail_of(settings), units or _units(samples)):
        return Estimate(value, lacking=lacking)
    return Estimate(value, bounds_of(samples, statistic, tail_of(settings)))


def _over(treatment: float, control: float) -> float:
    return treatment / (control if control > SMALLEST_CONTROL else SMALLEST_CONTROL)


def _units(samples: Samples) -> str | None:
    return "processes or forks" if samples.clusters else None


def _method(statistic: str, units: str | None) -> str:
    return f"bootstrap percentile of the {statistic}" + (f" over whole {units}" if units else "")


def _widened(
    value: float, draws: list[float], classical: Bounds, method: str, settings: Statistics
) -> Estimate:
    draws.sort()
    low, high = quantile(draws, tail_of(settings)), quantile(draws, 1 - tail_of(settings))
    if classical.low < low or classical.high > high:
        method += f", widened to the {classical.name}"
    low, high = min(low, classical.low, value), max(high, classical.high, value)
    return Estimate(value, Bounds(low, high, method))


def _root_of_squares(values: Sequence[float]) -> float:
    return sqrt(fsum(value * value for value in values))
