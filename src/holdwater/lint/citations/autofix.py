"""Finds the digits that would make a figure agree, in the style in which it was typed."""

from collections.abc import Callable, Sequence
from math import ceil, floor
from typing import NamedTuple

from holdwater.language.statements import Number, Qualifier, Quantity
from holdwater.lint.citations.expected import Expected
from holdwater.lint.citations.normalization import looks_like_thousands
from holdwater.lint.citations.tolerance import PLAIN_TOLERANCE, is_near, margin, typed_value
from holdwater.markup.badges import encoded_like
from holdwater.model.findings import Edit

_MOST_ADDED_DECIMALS = 11
# A bare number that is more than this many times off in every unit may be in none of them.
_FARTHEST_GUESS = 10
# A percentage that is more than this many times off under each reading shows none to be meant.
_FARTHEST_DRIFT = 1.5
_ALMOST_ZERO = 1e-300


class _Target(NamedTuple):
    """The exact value that one number should have, and how it may be rounded."""

    value: float
    rounding: Callable[[float], int]
    """`round` for a plain figure. Bounds and ranges go outwards, by `floor` or `ceil`."""


_FULLWIDTH = str.maketrans("0123456789.,", "０１２３４５６７８９．，")


def find_edits(
    quantity: Quantity, alternatives: Sequence[Expected], passes: Callable[[Quantity], bool]
) -> tuple[Edit, ...]:
    """Return the edits that add the fewest decimals and make the quantity pass; or none.

    For `3x` where 2.64 is expected, this tries `3` and then writes `2.6`.
    """
    # A number in words, or one that markup splits, has no digits to replace.
    if any(number.digits is None for number in quantity.numbers):
        return ()
    expected = _alternative_to_write(quantity, alternatives)
    if expected is None or not expected.is_fixable:
        return ()
    for added_decimals in range(_MOST_ADDED_DECIMALS + 1):
        numbers = _new_numbers(quantity, expected, added_decimals)
        if numbers and passes(quantity._replace(numbers=numbers)):
            return _edits(quantity.numbers, numbers)
    return ()


def _alternative_to_write(quantity: Quantity, alternatives: Sequence[Expected]) -> Expected | None:
    """Return what the author most likely meant. The alternatives come most modest first."""
    first = alternatives[0]
    typed = typed_value(quantity.numbers[0], first)
    closest = min(alternatives, key=lambda expected: _times_apart(typed, expected.value))
    # A bare number is in the unit that brings it closest.
    if first.is_guess:
        if _times_apart(typed, closest.value) > _FARTHEST_GUESS:
            return None
        return closest
    # `150% faster` is more speed, and must not turn into `62% faster`, which is less time.
    if first.is_comparison and first.whole is not None:
        if typed >= first.whole:
            return max(alternatives, key=lambda expected: expected.value)
        if _times_apart(typed, closest.value) <= _FARTHEST_DRIFT:
            return closest
    return first


def _times_apart(one: float, other: float) -> float:
    smaller, larger = sorted([abs(one), abs(other)])
    return larger / (smaller or _ALMOST_ZERO)


def _new_numbers(
    quantity: Quantity, expected: Expected, added_decimals: int
) -> tuple[Number, ...] | None:
    """Return the quantity's numbers with their true values, or None if one would mislead."""
    numbers = []
    for old, target in zip(quantity.numbers, _targets(quantity, expected), strict=True):
        decimals = old.decimals + added_decimals
        # Without the inner `round`, a float such as 2.9999999999 would be floored to 2.
        steps = target.rounding(round(target.value / old.scale * 10**decimals, 6))
        value = steps / 10**decimals
        is_plain = target.rounding is round
        if is_plain and not is_near(value * old.scale, target.value, PLAIN_TOLERANCE):
            return None
        # The minus of `-40%` gives the direction, and stays.
        if expected.is_comparison and old.value < 0:
            value = -value
        new = old._replace(value=value, decimals=decimals)
        if _would_mislead(old, new, expected):
            return None
        numbers.append(new)
    return tuple(numbers)


def _targets(quantity: Quantity, expected: Expected) -> list[_Target]:
    """Return a target for each number, in the order in which they were typed."""
    low, high = _Target(expected.low, floor), _Target(expected.high, ceil)
    if len(quantity.numbers) > 1:
        first, last = (typed_value(number, expected) for number in quantity.numbers)
        if first > last:
            return [high, low]
        return [low, high]
    match quantity.qualifier:
        case Qualifier.OVER if quantity.is_strict:
            return [_Target(expected.low, _next_below)]
        case Qualifier.UNDER if quantity.is_strict:
            return [_Target(expected.high, _next_above)]
        case Qualifier.OVER:
            return [low]
        case Qualifier.UNDER:
            return [high]
        case Qualifier.WITHIN:
            return [_Target(margin(expected), ceil)]
    return [_Target(expected.value, round)]


def _next_below(value: float) -> int:
    return ceil(value) - 1


def _next_above(value: float) -> int:
    """304 lines are `fewer than 305`, and not `fewer than 304`."""
    return floor(value) + 1


def _would_mislead(old: Number, new: Number, expected: Expected) -> bool:
    # Only digits are written, so the sign cannot change.
    if (old.value < 0) != (new.value < 0):
        return True
    # `0 ms` and `1x faster` say nothing, unless they are exactly true.
    typed = typed_value(new, expected)
    if typed in (0, expected.no_change) and typed != expected.value:
        return True
    # `2,615` would be read as thousands.
    if new.decimal_mark == "," and looks_like_thousands(new):
        return True
    # A German `1.200 ms` was right all along, and must not become `1200.000 ms`.
    may_be_thousands = old.decimals == 3 and abs(old.value) >= 1
    return may_be_thousands and abs(new.value) >= 100 * abs(old.value)


def _edits(old_numbers: Sequence[Number], new_numbers: Sequence[Number]) -> tuple[Edit, ...]:
    edits = []
    for old, new in zip(old_numbers, new_numbers, strict=True):
        if new != old and new.digits:
            typed = new.digits.source
            digits = format_number(new)
            if "０" <= typed[:1] <= "９":
                digits = digits.translate(_FULLWIDTH)
            edits.append(Edit(new.digits, encoded_like(typed, digits)))
    return tuple(edits)


def format_number(number: Number) -> str:
    """Write a number without its sign, with its own marks: `12,345.6` or `12.345,6`."""
    text = f"{abs(number.value):,.{number.decimals}f}"
    group_mark = number.group_mark
    # The only point in `12.345` would be read as a decimal point.
    if group_mark == "." and text.count(",") == 1 and not number.decimals:
        group_mark = ""
    return text.translate({ord(","): group_mark, ord("."): number.decimal_mark})
