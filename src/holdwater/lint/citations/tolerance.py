"""Whether a typed figure agrees with a metric that is on its scale."""

from collections.abc import Iterable
from itertools import pairwise

from holdwater.language.statements import Form, Number, Qualifier, Quantity
from holdwater.lint.citations.conversion import Scaled

CLOSE = 0.05
_ABOUT = 0.10
_NEARLY_ALL = 0.01
_FLATTERING_END = 0.25
_SIGNIFICANT_DIGITS = 3
_NOISE = 1e-9
_RULES = {
    Qualifier.OVER: "a lower bound must lie below the whole interval",
    Qualifier.UNDER: "an upper bound must lie above the whole interval",
    Qualifier.WITHIN: "a margin must hold the whole interval",
}


def agrees_with_any(quantity: Quantity, scales: Iterable[Scaled]) -> bool:
    return any(agrees(quantity, scaled) for scaled in scales)


def agrees(quantity: Quantity, scaled: Scaled) -> bool:
    typed = sorted(typed_value(number, scaled) for number in quantity.numbers)
    if len(typed) > 1:
        return _range_agrees(typed[0], typed[-1], scaled)
    figure = typed[0]
    match quantity.qualifier:
        case Qualifier.ABOUT:
            return is_near(figure, scaled.value, _NEARLY_ALL if _is_all(figure, scaled) else _ABOUT)
        case Qualifier.OVER:
            return _ordered(figure, scaled.low)
        case Qualifier.UNDER:
            return _ordered(scaled.high, figure)
        case Qualifier.WITHIN:
            return _ordered(max(abs(scaled.low), abs(scaled.high)), figure)
        case Qualifier.UP_TO:
            return _up_to_agrees(figure, scaled)
    step = _step(quantity.numbers[0], quantity.form)
    return _rounds_to(figure, step, scaled) or _suits_a_comparison(figure, step, scaled)


def rule_for(quantity: Quantity) -> str:
    """Say why `over 3x` is refused where the value is 3x."""
    return _RULES.get(quantity.qualifier, "") if len(quantity.numbers) == 1 else ""


def typed_value(number: Number, scaled: Scaled) -> float:
    """The sign of a change has gone into its direction."""
    value = number.value * number.scale
    return value if scaled.neutral is None else abs(value)


def is_near(figure: float, value: float, share: float) -> bool:
    return _ordered(abs(figure - value), share * abs(value))


def _rounds_to(figure: float, step: float, scaled: Scaled) -> bool:
    if figure == 0 or _is_all(figure, scaled):
        return abs(figure - scaled.value) <= _NOISE * figure
    return _ordered(abs(figure - scaled.value), step / 2) and is_near(figure, scaled.value, CLOSE)


def _suits_a_comparison(figure: float, step: float, scaled: Scaled) -> bool:
    """It may lie anywhere inside the interval, or be the size of the change rounded down."""
    if scaled.neutral is None or figure == scaled.neutral or _is_all(figure, scaled):
        return False
    if _ordered(scaled.low, figure, scaled.high):
        return True
    shortfall = (scaled.value - figure) * scaled.grows
    # To round a regression down flatters, so it may go no further than `about` does.
    is_fair = not scaled.is_loss or is_near(figure, scaled.value, _ABOUT)
    return is_fair and 0 <= shortfall < step * (1 - _NOISE)


def _up_to_agrees(figure: float, scaled: Scaled) -> bool:
    high = scaled.high if _is_all(figure, scaled) else _raised(scaled.high)
    # `up to 5 ms` is a ceiling, so it may not fall short either.
    is_reached = scaled.flatters > 0 or _ordered(_lowered(scaled.low), figure)
    return _ordered(figure, high) and is_reached


def _range_agrees(low: float, high: float, scaled: Scaled) -> bool:
    contains = _ordered(_lowered(low), scaled.low) and _ordered(scaled.high, _raised(high))
    is_high_fair = scaled.flatters < 0 or is_near(high, scaled.high, _FLATTERING_END)
    is_low_fair = scaled.flatters > 0 or is_near(low, scaled.low, _FLATTERING_END)
    return contains and is_high_fair and is_low_fair


def _step(number: Number, form: Form) -> float:
    """Return the precision typed. Past three digits, the zeros of `12,000` only hold places."""
    if form is Form.FRACTION:
        parts = (n for n in range(1, 10_000) if abs((number.value * n + 0.5) % 1 - 0.5) < 1e-6)
        return 1 / next(parts, 10_000)
    if number.decimals:
        return 10.0**-number.decimals * number.scale
    digits = f"{abs(number.value):.0f}"
    places = len(digits) - max(len(digits.rstrip("0")), _SIGNIFICANT_DIGITS)
    return 10.0 ** max(places, 0) * number.scale


def _is_all(figure: float, scaled: Scaled) -> bool:
    return figure == scaled.whole


def _raised(value: float) -> float:
    return value + CLOSE * abs(value)


def _lowered(value: float) -> float:
    return value - CLOSE * abs(value)


def _ordered(*values: float) -> bool:
    """`a <= b <= c`, but for the noise of binary fractions."""
    return all(a <= b + _NOISE * abs(b) for a, b in pairwise(values))
