"""A number as people type it, in digits or in words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from holdwater.language.statements import Number, Qualifier
from holdwater.language.tags import DIGITS, UNKNOWN, Tag, Token, measured_in
from holdwater.model.terms import Measures
from holdwater.model.units import unit_of

_LONGEST = 40
_NUMERAL = re.compile(
    r"(?P<whole>(?!0)\d{1,3}(?P<group>[^\de])\d{3}(?:(?P=group)\d{3})*|\d*)"
    r"(?:(?!(?P=group))(?P<mark>[.,])(?P<decimals>\d+))?(?:e(?P<power>[-+]?\d+))?"
)


class Numeral(NamedTuple):
    number: Number
    stop: int
    """The index of the next word."""
    digits: tuple[int, int] | None = None
    """The visible text that a fix may replace."""


def read_numeral(words: Sequence[Token], index: int) -> Numeral | None:
    word = words[index]
    if word.entry is DIGITS:
        number = _from_digits(word.text)
        length = len(word.text.partition("e")[0])
        length = length if length <= _LONGEST else 0
        return number and Numeral(number, index + 1, (word.start, word.start + length))
    if word.entry.number is not None:
        return _from_words(words, index)
    return Numeral(Number(1.0), index + 1) if _stands_for_one(words, index) else None


def _stands_for_one(words: Sequence[Token], index: int) -> bool:
    """`a third`, `a million`, `under a second`, and the `sub` of `sub-second`."""
    entry = words[index].entry
    following = words[index + 1].entry if index + 1 < len(words) else UNKNOWN
    if Tag.ARTICLE not in entry.roles:
        return (
            entry.qualifier is Qualifier.UNDER and Tag.VAGUE in entry.roles and bool(following.unit)
        )
    is_bounded = index > 0 and words[index - 1].entry.qualifier is Qualifier.UNDER
    is_time = measured_in(unit_of(following.unit or "")) == {Measures.TIME}
    return bool(following.fraction or following.scale or (is_bounded and is_time))


def _from_digits(text: str) -> Number | None:
    """`1,234` is a thousand and more, `1,23` and `1.234` are not, and `1.2.3` is no number."""
    if len(text) > _LONGEST:
        return Number(10.0**_LONGEST)  # No evidence agrees with it, so its value is of no use.
    match = _NUMERAL.fullmatch(text)
    if not match:
        return None
    whole, group, mark, decimals, power = match.groups("")
    if group == "." and not mark and whole.count(".") == 1:
        whole, mark, decimals = whole.partition(".")
        group = ""
    value = float(f"{whole.replace(group, '')}.{decimals}0")
    mark = mark or ("," if group == "." else ".")
    return Number(value, len(decimals), 10.0 ** int(power or 0), None, mark, group)


def _from_words(words: Sequence[Token], index: int) -> Numeral:
    value = words[index].entry.number or 0.0
    ones = words[index + 1].entry.number if index + 1 < len(words) else None
    if ones and ones < 10 < value and value % 10 == 0:
        return Numeral(Number(value + ones), index + 2)
    return Numeral(Number(value), index + 1)
