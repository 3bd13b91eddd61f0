"""A figure that speaks for a whole family: the range `1.5–5x faster`, or `up to 5x faster`."""

from collections.abc import Sequence

from holdwater.language.statements import Qualifier, Quantity
from holdwater.lint.citations.conversion import Conversion
from holdwater.lint.citations.expected import Expected, envelope
from holdwater.lint.citations.tolerance import agrees, agrees_with_any
from holdwater.model.metrics import Metric


def envelopes(conversions: Sequence[Conversion]) -> list[Expected]:
    """Return, for each thing that the words may mean, one interval over all members."""
    return [envelope(members) for members in _by_alternative(conversions)]


def range_agrees(quantity: Quantity, conversions: Sequence[Conversion]) -> bool:
    """A range may cover the intervals of all members, or give the lowest and the highest value."""
    if agrees_with_any(quantity, envelopes(conversions)):
        return True
    low_end, high_end = _ends(quantity)
    for members in _by_alternative(conversions):
        lowest, highest = min(members, key=_by_value), max(members, key=_by_value)
        if agrees(low_end, lowest) and agrees(high_end, highest):
            return True
    return False


def member_for_up_to(members: Sequence[Metric], conversions: Sequence[Conversion]) -> Metric:
    """Return the member with the largest change, or the highest level."""
    candidates = [
        (member, conversion.alternatives[0])
        for member, conversion in zip(members, conversions, strict=True)
        if conversion.alternatives
    ]
    # Where none can be converted, any member will give the reason.
    if not candidates:
        return members[0]
    _, first = candidates[0]
    farthest = max if first.grows_with_change else min
    member, _ = farthest(candidates, key=lambda candidate: candidate[1].value)
    return member


def _by_alternative(conversions: Sequence[Conversion]) -> list[tuple[Expected, ...]]:
    """Group the members' first alternatives, then their second ones, and so on."""
    return list(zip(*(conversion.alternatives for conversion in conversions), strict=False))


def _by_value(expected: Expected) -> tuple[float, float, float]:
    return expected.value, expected.low, expected.high


def _ends(quantity: Quantity) -> tuple[Quantity, Quantity]:
    """Split `about 2–5x` into `about 2x` and `about 5x`. Other qualifiers are dropped."""
    if quantity.qualifier is not Qualifier.ABOUT:
        quantity = quantity._replace(qualifier=Qualifier.EXACT)
    low, high = sorted(quantity.numbers, key=lambda number: abs(number.value * number.scale))
    return quantity._replace(numbers=(low,)), quantity._replace(numbers=(high,))
