"""How far a mismatched figure lies from the evidence, and on which side. `verify` asks this."""

from collections.abc import Iterator, Sequence
from math import inf

from holdwater.language.statements import Qualifier, Quantity
from holdwater.lint.citations.conversion import Conversion
from holdwater.lint.citations.expected import Expected, Flattering
from holdwater.lint.citations.tolerance import (
    FLATTERING_END_TOLERANCE,
    agrees_with_any,
    typed_value,
)
from holdwater.model.findings import Misfit


def misfits_of(quantity: Quantity, conversions: Sequence[Conversion]) -> tuple[Misfit, ...]:
    """Return each way in which the measured values themselves contradict a figure.

    `over 2x` has none for 2.1x with an interval from 1.9x, although `check` refuses it.
    """
    conversions = [conversion for conversion in conversions if conversion.alternatives]
    if len(quantity.numbers) > 1:
        members = [_nearest(quantity, conversion) for conversion in conversions]
        return tuple(_of_range(quantity, members))
    misfits: list[Misfit] = []
    for conversion in conversions:
        if not agrees_with_any(quantity, conversion.alternatives):
            misfits += _of_one_number(quantity, _nearest(quantity, conversion))
    return tuple(misfits)


def _nearest(quantity: Quantity, conversion: Conversion) -> Expected:
    """Of the things that the words may mean, take the one that is closest to the figure."""

    def distance(expected: Expected) -> float:
        return abs(typed_value(quantity.numbers[0], expected) - expected.value)

    return min(conversion.alternatives, key=distance)


def _of_one_number(quantity: Quantity, expected: Expected) -> Iterator[Misfit]:
    typed = typed_value(quantity.numbers[0], expected)
    match quantity.qualifier:
        case Qualifier.OVER if typed <= expected.value:
            return
        case Qualifier.UNDER if typed >= expected.value:
            return
        case Qualifier.WITHIN:
            yield from _of_margin(typed, expected)
        case _:
            yield _misfit(typed, expected)


def _of_margin(typed: float, expected: Expected) -> Iterator[Misfit]:
    """`within 5%` can be left on either side, and `within 2x` also by falling below a half."""
    lowest = -typed
    if expected.no_change == 1:
        lowest = 1 / max(typed, 1)
    if expected.value > typed:
        yield _misfit(typed, expected)._replace(flatters=True)
    elif expected.value < lowest:
        yield _misfit(lowest, expected)._replace(flatters=True)


def _of_range(quantity: Quantity, members: Sequence[Expected]) -> Iterator[Misfit]:
    """A range must hold each value, and must not reach far past them at its flattering end."""
    if not members:
        return
    lowest = min(members, key=lambda member: member.value)
    highest = max(members, key=lambda member: member.value)
    low, high = sorted(typed_value(number, lowest) for number in quantity.numbers)
    if low > lowest.value:
        yield _misfit(low, lowest)
    if high < highest.value:
        yield _misfit(high, highest)

    least_for_high_end = high / (1 + FLATTERING_END_TOLERANCE)
    if highest.flattering is not Flattering.SMALLER and least_for_high_end > highest.value:
        yield _misfit(least_for_high_end, highest)
    most_for_low_end = low / (1 - FLATTERING_END_TOLERANCE)
    if lowest.flattering is not Flattering.LARGER and most_for_low_end < lowest.value:
        yield _misfit(most_for_low_end, lowest)


def _misfit(typed: float, expected: Expected) -> Misfit:
    if typed > expected.value:
        margin = expected.high - expected.value
        is_modest = expected.flattering is Flattering.SMALLER
    else:
        margin = expected.value - expected.low
        is_modest = expected.flattering is Flattering.LARGER
    gap = abs(typed - expected.value)
    return Misfit(
        flatters=not is_modest,
        share=gap / abs(expected.value) if expected.value else inf,
        margins=gap / margin if margin else inf,
    )
