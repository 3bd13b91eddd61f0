"""The digits that make a figure agree, written as the figure was."""

from collections.abc import Callable, Sequence
from math import ceil, floor

from holdwater.language.statements import Number, Qualifier, Quantity
from holdwater.lint.citations.conversion import Scaled
from holdwater.lint.citations.tolerance import CLOSE, is_near, typed_value
from holdwater.model.findings import Edit

_MOST_DECIMALS = 12
_FARTHEST_GUESS = 10
_BOUNDS = (Qualifier.OVER, Qualifier.UNDER, Qualifier.WITHIN)


def corrected(
    quantity: Quantity, scales: Sequence[Scaled], holds: Callable[[Quantity], bool]
) -> tuple[Edit, ...]:
    """Return the edits, if there are any, that add the fewest decimals and make `holds` true."""
    scaled = _scale_to_write(quantity, scales)
    if scaled is None or not all(number.digits for number in quantity.numbers):
        return ()
    for more in range(_MOST_DECIMALS):
        numbers = _numbers(quantity, scaled, more)
        if numbers and holds(quantity._replace(numbers=numbers)):
            changed = (
                new for old, new in zip(quantity.numbers, numbers, strict=True) if new != old
            )
            return tuple(Edit(number.digits, _spelt(number)) for number in changed if number.digits)
    return ()


def _scale_to_write(quantity: Quantity, scales: Sequence[Scaled]) -> Scaled | None:
    scaled = scales[0]
    if scaled.is_guess:
        typed = abs(typed_value(quantity.numbers[0], scaled))
        apart = [max(typed, abs(it.value)) / (min(typed, abs(it.value)) or 1e-300) for it in scales]
        if min(apart) > _FARTHEST_GUESS:
            return None
        scaled = scales[apart.index(min(apart))]
    return scaled if scaled.is_fixable else None


def _numbers(quantity: Quantity, scaled: Scaled, more: int) -> tuple[Number, ...] | None:
    old = quantity.numbers
    is_descending = typed_value(old[0], scaled) > typed_value(old[-1], scaled)
    targets = _targets(quantity, scaled)[:: -1 if is_descending else 1]
    numbers = []
    for number, (target, rounding) in zip(old, targets, strict=True):
        decimals = number.decimals + more
        value = rounding(round(target / number.scale * 10**decimals, 6)) / 10**decimals
        is_free = len(old) > 1 or quantity.qualifier in _BOUNDS
        if not (is_free or is_near(value * number.scale, target, CLOSE)):
            return None
        signed = -value if scaled.neutral is not None and number.value < 0 else value
        numbers.append(number._replace(value=signed, decimals=decimals))
        if not _may_replace(number, numbers[-1], scaled):
            return None
    return tuple(numbers)


def _targets(quantity: Quantity, scaled: Scaled) -> list[tuple[float, Callable[[float], int]]]:
    if len(quantity.numbers) > 1:
        return [(scaled.low, floor), (scaled.high, ceil)]
    match quantity.qualifier:
        case Qualifier.OVER:
            return [(scaled.low, floor)]
        case Qualifier.UNDER:
            return [(scaled.high, ceil)]
        case Qualifier.WITHIN:
            return [(max(abs(scaled.low), abs(scaled.high)), ceil)]
    return [(scaled.value, round)]


def _may_replace(old: Number, new: Number, scaled: Scaled) -> bool:
    """A sign is no digit, `1x faster` says nothing, and `2,615` would read as thousands."""
    typed = typed_value(new, scaled)
    is_empty = typed in (0, scaled.neutral) and typed != scaled.value
    is_ambiguous = new.decimal_mark == "," and new.decimals == 3 and 1 <= abs(new.value) < 1000
    # A German `1.200 ms` must not become `1200.000 ms`.
    is_misread = old.decimals == 3 and 100 <= 100 * abs(old.value) <= abs(new.value)
    return (old.value < 0) == (new.value < 0) and not (is_empty or is_ambiguous or is_misread)


def _spelt(number: Number) -> str:
    text = f"{abs(number.value):,.{number.decimals}f}"
    # One point alone would read as a decimal one.
    is_ambiguous = number.group_mark == "." and text.count(",") == 1 and not number.decimals
    group_mark = "" if is_ambiguous else number.group_mark
    return text.translate({ord(","): group_mark, ord("."): number.decimal_mark})
