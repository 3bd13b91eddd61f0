"""Figures that are judged as if they had been typed another way."""

import re

from holdwater.language.statements import Figure, Number, Qualifier
from holdwater.model.units import Unit

_INDIVISIBLE = (Unit("B"), Unit("tokens"))


def regrouped(figure: Figure) -> Figure:
    """There is no fifth of a byte, so the point of `4.200 Bytes` groups thousands."""
    quantity = figure.quantity
    if quantity.unit not in _INDIVISIBLE:
        return figure
    numbers = tuple(map(_as_thousands, quantity.numbers))
    return figure._replace(quantity=quantity._replace(numbers=numbers))


def _as_thousands(number: Number) -> Number:
    is_grouped = (number.decimal_mark, number.decimals, number.scale) == (".", 3, 1)
    if not (is_grouped and 1 <= abs(number.value) < 1000):
        return number
    return Number(round(number.value * 1000), 0, 1, number.digits, ",", ".")


def max_as_up_to(figure: Figure, text: str) -> Figure:
    """Of a family of comparisons, `5x max` is the largest change, and no statistic of samples."""
    quantity, meaning = figure.quantity, figure.meaning
    # Not `5x faster at max compression`, nor `at worst 5x`.
    closing = rf"{re.escape(quantity.text)} (?:at )?max(?:imum)?\b(?! ?\w)"
    if meaning.statistic != "max" or not re.search(closing, text, re.IGNORECASE):
        return figure
    if quantity.qualifier is Qualifier.EXACT:
        quantity = quantity._replace(qualifier=Qualifier.UP_TO)
    return figure._replace(quantity=quantity, meaning=meaning._replace(statistic=None))
