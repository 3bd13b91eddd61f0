"""How far a typed figure may be from the expected one. `docs/citing.md` has the table."""

from collections.abc import Iterable

from holdwater.language.statements import Form, Number, Qualifier, Quantity
from holdwater.lint.citations.expected import Expected, Flattering

# Each tolerance is a share of the measured value.
PLAIN_TOLERANCE = 0.05
_ABOUT_TOLERANCE = 0.10
_ABOUT_ALL_TOLERANCE = 0.01
"""Of `about 100%`."""
FLATTERING_END_TOLERANCE = 0.25
"""Of the end of a range that flatters."""
_NEAR_WHOLE = 0.9
_SLACK_NEAR_WHOLE = 0.01
_SHARE_OF_AN_ORDER = 0.8
_LOSS_BEYOND_AN_ORDER = 3

_FLOAT_NOISE = 1e-9
_SIGNIFICANT_DIGITS = 3
_LARGEST_DENOMINATOR = 10_000
_RULES_OF_BOUNDS = {
    Qualifier.OVER: "a lower bound must lie below the whole interval",
    Qualifier.UNDER: "an upper bound must lie above the whole interval",
    Qualifier.WITHIN: "a margin must hold the whole interval",
}


def agrees_with_any(quantity: Quantity, alternatives: Iterable[Expected]) -> bool:
    return any(agrees(quantity, expected) for expected in alternatives)


def agrees(quantity: Quantity, expected: Expected) -> bool:
    values = [typed_value(number, expected) for number in quantity.numbers]
    if len(values) > 1:
        return _range_agrees(min(values), max(values), expected)
    typed = values[0]
    if quantity.is_order_of_magnitude and quantity.qualifier in (Qualifier.EXACT, Qualifier.ABOUT):
        return _order_agrees(typed, expected)
    match quantity.qualifier:
        case Qualifier.ABOUT if typed == expected.whole:
            return is_near(typed, expected.value, _ABOUT_ALL_TOLERANCE)
        case Qualifier.ABOUT:
            return is_near(typed, expected.value, _ABOUT_TOLERANCE)
        case Qualifier.OVER:
            return _at_most(typed, expected.low)
        case Qualifier.UNDER:
            return _at_most(expected.high, typed)
        case Qualifier.WITHIN:
            return _at_most(margin(expected), typed)
        case Qualifier.UP_TO:
            return _up_to_agrees(typed, expected)
    return _plain_agrees(typed, _typed_precision(quantity.numbers[0], quantity.form), expected)


def _plain_agrees(typed: float, step: float, expected: Expected) -> bool:
    if _is_rounded(typed, step, expected):
        return True
    # `0%`, `100%` and `1x` say none, all and no change, so they get no more allowance.
    if typed in (0, expected.whole, expected.no_change):
        return False
    return _is_inside_interval(typed, expected) or _is_understated(typed, step, expected)


def rule_of_bound(quantity: Quantity) -> str:
    """Explain a mismatch that may surprise, such as `over 3x` where the value is 3x."""
    if len(quantity.numbers) > 1:
        return ""
    return _RULES_OF_BOUNDS.get(quantity.qualifier, "")


def typed_value(number: Number, expected: Expected) -> float:
    """Return 1500 for `1.5k`. A change loses its sign, which was read as its direction."""
    value = number.value * number.scale
    if expected.is_comparison:
        return abs(value)
    return value


def margin(expected: Expected) -> float:
    """Return the smallest N for which `within N` holds."""
    return max(abs(expected.low), abs(expected.high))


def is_near(typed: float, value: float, tolerance: float) -> bool:
    return _at_most(abs(typed - value), tolerance * abs(value))


def _is_rounded(typed: float, step: float, expected: Expected) -> bool:
    """Whether the value rounds to the figure: 12.4 to `12`, but not 1.4 to `1`."""
    error = abs(typed - expected.value)
    # `0%` and `100%` say none and all, so nothing is rounded to them.
    if typed == 0 or typed == expected.whole:
        return error <= _FLOAT_NOISE * typed
    return _at_most(error, step / 2) and is_near(typed, expected.value, PLAIN_TOLERANCE)


def _is_inside_interval(typed: float, expected: Expected) -> bool:
    """Such a figure differs from the value by noise alone, and is not worth rewriting."""
    return _at_most(expected.low, typed) and _at_most(typed, expected.high)


def _is_understated(typed: float, step: float, expected: Expected) -> bool:
    """A comparison may be rounded down: 2.68x to `2x`."""
    if not expected.is_comparison:
        return False
    # To round a loss down flatters, so it may go no further than `about` does.
    if expected.is_loss and not is_near(typed, expected.value, _ABOUT_TOLERANCE):
        return False
    if expected.grows_with_change:
        understatement = expected.value - typed
    else:
        understatement = typed - expected.value
    return 0 <= understatement < step * (1 - _FLOAT_NOISE)


def _order_agrees(typed: float, expected: Expected) -> bool:
    """`an order of magnitude` is a gain from 8x to under 100x, or a loss from 8x to under 30x."""
    beyond = _LOSS_BEYOND_AN_ORDER if expected.is_loss else 10
    return _SHARE_OF_AN_ORDER * typed <= expected.high and expected.value < beyond * typed


def _up_to_agrees(typed: float, expected: Expected) -> bool:
    if typed == expected.whole:
        highest = expected.high
    else:
        highest = _a_little_above(expected.high)
    if not _at_most(typed, highest):
        return False
    # `up to 2x faster` may understate. `up to 5 ms` is a ceiling, so it may not fall short.
    if expected.flattering is Flattering.LARGER:
        return True
    return _at_most(_a_little_below(expected.low), typed)


def _range_agrees(low: float, high: float, expected: Expected) -> bool:
    """A range must contain the interval, and may reach far past it only at its modest end."""
    if not _at_most(_a_little_below(low), expected.low):
        return False
    # Near the whole, 5% is much: to save 98% is to use a third of what saving 94% does.
    whole = expected.whole or 0
    is_near_whole = expected.is_comparison and _NEAR_WHOLE * whole <= low <= whole
    if is_near_whole and not _at_most(low - _SLACK_NEAR_WHOLE * whole, expected.low):
        return False
    if not _at_most(expected.high, _a_little_above(high)):
        return False
    is_low_near = is_near(low, expected.low, FLATTERING_END_TOLERANCE)
    is_high_near = is_near(high, expected.high, FLATTERING_END_TOLERANCE)
    if expected.flattering is Flattering.LARGER:
        return is_high_near
    if expected.flattering is Flattering.SMALLER:
        return is_low_near
    return is_low_near and is_high_near


def _typed_precision(number: Number, form: Form) -> float:
    """Return the step of the last digit that counts: 0.1 for `2.6`, and 1/3 for `two thirds`."""
    if form is Form.FRACTION:
        return 1 / _denominator(number.value)
    if number.decimals:
        return 10.0**-number.decimals * number.scale
    # Past three digits, trailing zeros only hold places: `12,000` has a step of 100.
    digits = f"{abs(number.value):.0f}"
    significant = max(len(digits.rstrip("0")), _SIGNIFICANT_DIGITS)
    placeholders = max(len(digits) - significant, 0)
    return 10.0**placeholders * number.scale


def _denominator(fraction: float) -> int:
    for denominator in range(1, _LARGEST_DENOMINATOR):
        numerator = fraction * denominator
        if abs(numerator - round(numerator)) < 1e-6:
            return denominator
    return _LARGEST_DENOMINATOR


def _a_little_above(value: float) -> float:
    return value + PLAIN_TOLERANCE * abs(value)


def _a_little_below(value: float) -> float:
    return value - PLAIN_TOLERANCE * abs(value)


def _at_most(value: float, limit: float) -> bool:
    """`value <= limit`, allowing for the rounding errors of floats."""
    return value <= limit + _FLOAT_NOISE * abs(limit)
