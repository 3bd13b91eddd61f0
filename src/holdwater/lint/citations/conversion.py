"""A metric's value and interval, converted to the scale that a figure is typed in."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from holdwater.language.statements import Form, Quantity
from holdwater.lint.citations.relevance import span_of
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.formatting import amount
from holdwater.model.metrics import Metric
from holdwater.model.units import unit_of

_PER_SHARE = {Form.PERCENT: 0.01, Form.FRACTION: 1.0, Form.MULTIPLIER: 1.0}


class Scaled(NamedTuple):
    """One way to read a figure: the metric as it would be typed."""

    value: float
    low: float
    high: float
    flatters: int = 0
    """1 where a larger figure flatters, -1 where a smaller one does, and 0 where nobody knows."""
    neutral: float | None = None
    """Of a comparison, the figure that says `no change`."""
    is_loss: bool = False
    """Whether the figure is the size of a change for the worse."""
    whole: float | None = None
    """Of a share, the figure that says `all`."""
    is_guess: bool = False
    """Whether a bare number was given its unit."""
    is_fixable: bool = True

    @property
    def grows(self) -> int:
        """1 where a larger figure is a larger change or a higher level, and else -1."""
        if self.neutral is None:
            return 1
        return -self.flatters if self.is_loss else self.flatters


def converted(metric: Metric, convert: Callable[[float], float]) -> Scaled:
    """`convert` must only rise or only fall."""
    value, *ends = map(convert, span_of(metric))
    return Scaled(value, min(ends), max(ends))


def hull(scales: Iterable[Scaled]) -> Scaled:
    """Return what spans several metrics. Its value is the one that flatters least."""
    every = list(scales)
    modest = min(every, key=lambda it: it.value * it.flatters)
    return modest._replace(low=min(it.low for it in every), high=max(it.high for it in every))


def in_units(
    metric: Metric, quantity: Quantity, declared: str | None, sign: int = 1
) -> list[Scaled] | Objection:
    """Read a figure as so many of a unit: of a level, or of a difference taken with `sign`."""
    factors = _factors(metric, quantity, declared)
    if not factors:
        return against_form(metric, quantity)
    is_guess = quantity.form is Form.BARE and len(factors) > 1
    return [
        _divided(metric, sign * factor)._replace(whole=_whole(metric, factor), is_guess=is_guess)
        for factor in factors
    ]


def _whole(metric: Metric, factor: float) -> float | None:
    """A recall of `1.00` says `100%`. A ratio above 1 is no share."""
    is_share = factor == 0.01 or (metric.value or 0) <= 1
    return 1 / factor if metric.unit == "ratio" and is_share else None


def against_form(metric: Metric, quantity: Quantity) -> Objection:
    typed = f"in {quantity.unit.base}" if quantity.unit else f"a {quantity.form}"
    typed = {Form.POINTS: "in points", Form.PERCENT: "a percentage"}.get(quantity.form, typed)
    if not metric.unit:
        problem = f"is {typed}, and `{metric.id}` has no unit"
        return Objection(problem, "declare `unit` on the metric")
    held = "a ratio" if metric.unit == "ratio" else f"in {metric.unit}"
    remedy = "type it in the metric's terms, or cite another metric"
    if metric.compare and quantity.form in (Form.POINTS, Form.AMOUNT) and metric.unit == "ratio":
        remedy = "cite a metric of one series for a level, or of `compare: difference` for a gap"
    return Objection(f"is {typed}, and `{metric.id}` is {held}", remedy)


def _divided(metric: Metric, factor: float) -> Scaled:
    return converted(metric, lambda value: value / factor)


def _factors(metric: Metric, quantity: Quantity, declared: str | None) -> list[float]:
    """Return how much of the metric's base unit a typed 1 may be."""
    form, unit = quantity.form, quantity.unit
    if form is Form.BARE:
        return _implied_factors(metric, declared)
    if unit and form is Form.AMOUNT:
        is_same = unit.base.lower().removesuffix("s") == metric.unit.lower().removesuffix("s")
        factors = filter(None, (unit.factor, unit.binary_factor))
        return list(factors) if is_same and metric.unit else []
    if form is Form.MULTIPLIER and metric.compare:
        return []
    if metric.unit == "ratio":
        return [_PER_SHARE.get(form, 0.01)]
    is_own = metric.unit in ("", "x", "×") if form is Form.MULTIPLIER else metric.unit == form
    return [1.0] if is_own or (form is Form.POINTS and not metric.unit) else []


def _implied_factors(metric: Metric, declared: str | None) -> list[float]:
    """A bare number is in the declared unit, the base unit, or the one that the report shows."""
    shown = "%" if metric.unit == "ratio" else amount(metric.value or 0, metric.unit).split()[-1]
    units = (unit_of(symbol) for symbol in (declared or "", shown))
    return list(dict.fromkeys([*(it.factor for it in units if it.base == metric.unit), 1.0]))
