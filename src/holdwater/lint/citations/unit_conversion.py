"""Converts a level or a difference from its base unit to the typed one: 0.012 s to 12 ms."""

from holdwater.language.statements import Form, Quantity
from holdwater.lint.citations.expected import Expected, expected_from
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.formatting import amount
from holdwater.model.metrics import Metric
from holdwater.model.units import Unit, unit_of

_PERCENT = 0.01


def in_typed_unit(
    metric: Metric, quantity: Quantity, declared_unit: str | None, negate: bool = False
) -> list[Expected]:
    """Return the metric in each unit that the quantity may have; nothing if none fits.

    `4 kB` has two, of 1000 and of 1024 bytes. `negate` gives a difference as the size of a fall.
    """
    factors = _factors(metric, quantity, declared_unit)
    is_guess = quantity.form is Form.BARE and len(factors) > 1
    alternatives = []
    for factor in factors:
        expected = _divided(metric, -factor if negate else factor)
        alternatives.append(expected._replace(whole=_whole(metric, factor), is_guess=is_guess))
    return alternatives


def wrong_unit(metric: Metric, quantity: Quantity) -> Objection:
    """Return the objection to a quantity that the metric cannot be converted to."""
    if quantity.form is Form.POINTS:
        typed = "in points"
    elif quantity.form is Form.PERCENT:
        typed = "a percentage"
    elif quantity.unit:
        typed = f"in {quantity.unit.base}"
    else:
        typed = f"a {quantity.form}"

    if not metric.unit:
        problem = f"is {typed}, and `{metric.id}` has no unit"
        return Objection(problem, "declare `unit` on the metric")
    remedy = "type it in the metric's terms, or cite another metric"
    if metric.unit != "ratio":
        return Objection(f"is {typed}, and `{metric.id}` is in {metric.unit}", remedy)
    if metric.compare and quantity.form in (Form.POINTS, Form.AMOUNT):
        remedy = "cite a metric of one series for a level, or of `compare: difference` for a gap"
    return Objection(f"is {typed}, and `{metric.id}` is a ratio", remedy)


def _divided(metric: Metric, divisor: float) -> Expected:
    return expected_from(metric, lambda value: value / divisor)


def _whole(metric: Metric, factor: float) -> float | None:
    """Return the figure that says `all`: 100 in percent, and 1 for a score such as `0.92`."""
    if metric.unit != "ratio":
        return None
    # A ratio above 1 is no share of anything.
    if factor == _PERCENT or (metric.value or 0) <= 1:
        return 1 / factor
    return None


def _factors(metric: Metric, quantity: Quantity, declared_unit: str | None) -> list[float]:
    """Return what a typed 1 may be in the metric's base unit: 0.001 for `ms`."""
    form = quantity.form
    if form is Form.BARE:
        return _borrowed_factors(metric, quantity) or _factors_of_bare_number(metric, declared_unit)
    if form is Form.AMOUNT and quantity.unit:
        return _factors_of_unit(metric, quantity.unit)
    if form is Form.MULTIPLIER:
        # A level may be a multiple that the benchmark itself worked out. A difference is none.
        if not metric.compare and metric.unit in ("ratio", "", "x", "×"):
            return [1.0]
        return []
    if metric.unit == "ratio":
        if form is Form.FRACTION:
            return [1.0]
        return [_PERCENT]
    # A score may be declared in `points`, or with no unit.
    if metric.unit == form.value or (form is Form.POINTS and not metric.unit):
        return [1.0]
    return []


def _borrowed_factors(metric: Metric, quantity: Quantity) -> list[float]:
    """The `3` of `3 or 7.5 h` is in hours, if the metric is a time."""
    if quantity.neighbour and quantity.neighbour.unit:
        return _factors_of_unit(metric, quantity.neighbour.unit)
    return []


def _factors_of_unit(metric: Metric, unit: Unit) -> list[float]:
    if not metric.unit or _singular(unit.base) != _singular(metric.unit):
        return []
    return [factor for factor in (unit.factor, unit.binary_factor) if factor]


def _singular(unit: str) -> str:
    return unit.lower().removesuffix("s")


def _factors_of_bare_number(metric: Metric, declared_unit: str | None) -> list[float]:
    """A bare number is in the declared unit, the one that the report shows, or the base unit."""
    if metric.unit == "ratio":
        reported_unit = "%"
    else:
        reported_unit = amount(metric.value or 0, metric.unit).split()[-1]
    units = [unit_of(declared_unit or ""), unit_of(reported_unit)]
    factors = [unit.factor for unit in units if unit.base == metric.unit]
    return list(dict.fromkeys([*factors, 1.0]))
