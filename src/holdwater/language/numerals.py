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


def parse_numeral(tokens: Sequence[Token], index: int) -> Numeral | None:
    """Return the number that starts at `tokens[index]`, if one does."""
    token = tokens[index]
    if token.entry is DIGITS:
        number = _parse_digits(token.text)
        if number is None:
            return None
        return Numeral(number, index + 1, _fixable_span(token))
    if token.entry.number is not None:
        return _parse_words(token.entry.number, tokens, index)
    if _stands_for_one(tokens, index):
        return Numeral(Number(1.0), index + 1)
    return None


def _fixable_span(token: Token) -> tuple[int, int]:
    """A fix rewrites the `1.5` of `1.5e3`."""
    mantissa = token.text.partition("e")[0]
    if len(mantissa) > _MOST_DIGITS:
        return token.start, token.start
    return token.start, token.start + len(mantissa)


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
