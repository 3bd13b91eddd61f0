"""Parses one number as people type it, in digits or in words: `1,234.5`, `twenty-five`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from holdwater.language.statements import Number, Qualifier
from holdwater.language.tags import DIGITS, UNKNOWN, LexiconEntry, Tag, Token, measured_in
from holdwater.model.terms import Measures
from holdwater.model.units import unit_of

SCORE_DIGITS = re.compile(r"(?:0\.[0-9]{2,}+|[1-9][0-9]++\.[0-9]++)(?!\.[0-9])")
"""How scores are written: `0.91`, `84.3`. Most versions are not: `3.12`, `0.9`."""

_MOST_DIGITS = 40
_NUMERAL = re.compile(
    r"""
    (?P<whole> (?!0)\d{1,3} (?P<group>[^\de]) \d{3} (?:(?P=group)\d{3})* | \d* )
    (?: (?!(?P=group)) (?P<mark>[.,]) (?P<decimals>\d+) )?
    (?: e (?P<power>[-+]?\d+) )?
    """,
    re.VERBOSE,
)


class Numeral(NamedTuple):
    number: Number
    stop: int
    """The index of the next token."""
    digits: tuple[int, int] | None = None
    """The span of visible text that a fix may replace. Empty where digits must not be fixed."""
    clock_unit: str = ""
    """Of a time such as `1:30`: the unit of its first part, where the text gives none."""


def parse_numeral(tokens: Sequence[Token], index: int) -> Numeral | None:
    """Return the number that starts at `tokens[index]`, if one does."""
    token = tokens[index]
    if token.entry is DIGITS:
        number = _parse_digits(token.text)
        if number is None:
            return None
        numeral = Numeral(number, index + 1, _fixable_span(tokens, index))
    elif token.entry.number is not None:
        numeral = _with_lower_places(_parse_words(token.entry.number, tokens, index), tokens, index)
    elif _stands_for_one(tokens, index):
        numeral = _with_lower_places(Numeral(Number(1.0), index + 1), tokens, index)
    else:
        return None
    return _with_fraction(numeral, tokens)


def _fixable_span(tokens: Sequence[Token], index: int) -> tuple[int, int]:
    """A fix rewrites the `1.5` of `1.5e3`, and no part of `10^6` or `1:30`."""
    token = tokens[index]
    mantissa = token.text.partition("e")[0]
    is_part = _joins_digits(tokens, index - 1, "^:") or _joins_digits(tokens, index + 1, "^")
    if is_part or len(mantissa) > _MOST_DIGITS:
        return token.start, token.start
    return token.start, token.start + len(mantissa)


def _joins_digits(tokens: Sequence[Token], index: int, signs: str) -> bool:
    """Whether the token is one of `signs`, with digits touching it on both sides."""
    if not 0 < index < len(tokens) - 1 or tokens[index].text not in signs:
        return False
    left, sign, right = tokens[index - 1 : index + 2]
    is_unspaced = left.end == sign.start and sign.end == right.start
    return is_unspaced and left.entry is DIGITS and right.entry is DIGITS


def _parse_digits(text: str) -> Number | None:
    """`1,234` is over a thousand, `1,23` and `1.234` are under two, and `1.2.3` is no number."""
    if len(text) > _MOST_DIGITS:
        return Number(10.0**_MOST_DIGITS)  # No evidence agrees with it, so its value is of no use.
    match = _NUMERAL.fullmatch(text)
    if not match:
        return None
    whole, group_mark, decimal_mark, decimals, power = match.groups("")
    if group_mark == "." and not decimal_mark and whole.count(".") == 1:
        whole, decimal_mark, decimals = whole.partition(".")
        group_mark = ""
    if not decimal_mark:
        decimal_mark = "," if group_mark == "." else "."
    return Number(
        value=float(f"{whole.replace(group_mark, '')}.{decimals}0"),
        decimals=len(decimals),
        scale=10.0 ** int(power or 0),
        decimal_mark=decimal_mark,
        group_mark=group_mark,
    )


def _parse_words(value: float, tokens: Sequence[Token], index: int) -> Numeral:
    """Return `twenty`, or `twenty-five` where a number under ten follows."""
    ones = _entry_at(tokens, index + 1).number
    if ones and ones < 10 < value and value % 10 == 0:
        return Numeral(Number(value + ones), index + 2)
    return Numeral(Number(value), index + 1)


def _with_lower_places(numeral: Numeral, tokens: Sequence[Token], first: int) -> Numeral:
    """Extend `two` to `two hundred and fifty`, or to `two thousand five hundred`.

    A scale that ends the number, as in `two hundred`, is left to `suffixes`.
    """
    scale = _entry_at(tokens, numeral.stop).scale
    if not scale:
        return numeral
    index = numeral.stop + 1
    is_range = Tag.BETWEEN in _entry_at(tokens, first - 1).tags
    if Tag.AND in _entry_at(tokens, index).tags and not is_range:
        index += 1
    rest = _remainder_below(scale, tokens, index)
    # In `a million one-byte keys`, the second number is not part of the first.
    if rest is None or rest.number.value < scale / 100:
        return numeral
    return Numeral(Number(numeral.number.value * scale + rest.number.value), rest.stop)


def _remainder_below(scale: float, tokens: Sequence[Token], index: int) -> Numeral | None:
    """Return the `five hundred six` that follows `two thousand`, if it is less than that scale."""
    total = 0.0
    place = scale
    while value := _entry_at(tokens, index).number:
        part = _parse_words(value, tokens, index)
        next_place = _entry_at(tokens, part.stop).scale
        if next_place == place:
            break  # two hundred and five hundred
        if not next_place or next_place > place:
            total, index = total + part.number.value, part.stop
            break
        total, index = total + part.number.value * next_place, part.stop + 1
        place = next_place
    if not 0 < total < scale:
        return None
    return Numeral(Number(total), index)


def _with_fraction(whole: Numeral, tokens: Sequence[Token]) -> Numeral:
    """Extend `2` to the 2.5 of `2 and a half times` or `2 1/2 times`. A fix cannot rewrite that."""
    stop = whole.stop + 3
    following = _entry_at(tokens, stop)
    if following is UNKNOWN or not (following.is_suffix or following.scale):
        return whole
    fraction = _fraction_at(tokens, whole.stop)
    if not fraction or whole.number.decimals:
        return whole
    decimals = 1 if fraction == 0.5 else 2
    return Numeral(Number(whole.number.value + fraction, decimals), stop, digits=(0, 0))


def _fraction_at(tokens: Sequence[Token], index: int) -> float | None:
    """Return the value of three tokens such as `and a half` or `3/4`."""
    first, second, third = tokens[index : index + 3]
    if Tag.AND in first.entry.tags and Tag.ARTICLE in second.entry.tags:
        return third.entry.fraction
    is_short = len(first.text) == len(third.text) == 1
    if is_short and _joins_digits(tokens, index + 1, "/") and int(first.text) < int(third.text):
        return int(first.text) / int(third.text)
    return None


def _stands_for_one(tokens: Sequence[Token], index: int) -> bool:
    """The `a` of `a third`, `a million` and `under a second`, and the `sub` of `sub-second`."""
    entry = tokens[index].entry
    following = _entry_at(tokens, index + 1)
    if Tag.ARTICLE not in entry.tags:
        is_sub = entry.qualifier is Qualifier.UNDER and Tag.VAGUE in entry.tags
        return is_sub and bool(following.unit)
    if following.fraction or following.scale:
        return True
    is_under = _entry_at(tokens, index - 1).qualifier is Qualifier.UNDER
    return is_under and measured_in(unit_of(following.unit or "")) == {Measures.TIME}


def _entry_at(tokens: Sequence[Token], index: int) -> LexiconEntry:
    if 0 <= index < len(tokens):
        return tokens[index].entry
    return UNKNOWN
