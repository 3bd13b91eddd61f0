"""Finds the unit of a cited number where it is set apart: in brackets, in code, or as a sign.

`4210 (MB)` is read as `4210 MB`. In `4210 (МБ)`, the unit is unknown, and the check doubts it.
"""

import re
import unicodedata

from holdwater.language.mentions import Mention
from holdwater.language.passage import Passage
from holdwater.language.quantity_parser import unit_in_label
from holdwater.language.tokenizer import MASK, Dictionary

# Few runs need these patterns, so `re` compiles them on first use.
_IN_BRACKETS = r"\s?[(\[（«“]\s?([^\s\d()\[\]（）«»“”]{1,20})\s?[)\]）»”]"
_IN_CODE = rf"\s?({MASK}{{1,20}}+)(?!{MASK})"
_SIGN = r"\s?([′″‰‱°\u3380-\u33df])"
_ABBREVIATION = r"[A-Za-z]+\.|[A-Z][a-z](?:/s)?"


def word_set_apart(passage: Passage, number_end: int) -> str:
    """Return the one word or sign that is set apart after a number, if there is one."""
    visible = passage.text.visible
    for pattern, text in ((_IN_BRACKETS, visible), (_IN_CODE, passage.prose), (_SIGN, visible)):
        if match := re.compile(pattern).match(text, number_end):
            return visible[slice(*match.span(1))]
    return ""


def known_unit(word: str, dictionary: Dictionary) -> Mention | None:
    """Return the unit that the whole word is. `㎆` is `MB`, but `min` may be a minimum."""
    tokens = dictionary.tokenize(f"({unicodedata.normalize('NFKC', word)})")
    unit = unit_in_label(tokens)
    if unit and (unit.first, unit.stop) == (1, len(tokens) - 1) and not tokens[1].entry.statistic:
        return unit
    return None


def unknown_unit(word: str) -> str:
    """Return a word or sign that may be a unit, without its full stop. `*` and `→` are none."""
    if word[:1].isalpha() or re.fullmatch(_SIGN, word):
        return word.removesuffix(".")
    return ""


def unknown_unit_in_table(word: str, header: str) -> str:
    """Return the `Sek` of `Zeit (Sek.)`. In a table, `(cold)` is a remark and no unit."""
    if not word and (match := re.search(rf"{_IN_BRACKETS}\Z", header)):
        word = match[1]
    if word.isascii() and not re.fullmatch(_ABBREVIATION, word):
        return ""
    return unknown_unit(word)
