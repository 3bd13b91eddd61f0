"""Words to quantities: a number or range, with its sign, scale, unit and qualifier."""

from collections.abc import Sequence
from itertools import pairwise

from holdwater.language.mentions import Cursor, Mention
from holdwater.language.numerals import Numeral, read_numeral
from holdwater.language.qualifiers import qualify
from holdwater.language.statements import Form, Number, Qualifier
from holdwater.language.suffixes import (
    read_fraction,
    read_part_of_unit,
    read_scale_and_suffix,
)
from holdwater.language.tags import DIGITS, UNKNOWN, Tag, Token
from holdwater.model.units import unit_of

_LONGEST_LABEL = 8


def mentions_in(words: Sequence[Token]) -> list[Mention]:
    text, index = Cursor(words), 0
    mentions: list[Mention] = []
    while index < len(words):
        mention = words[index].entry is not UNKNOWN and _single(text, index)
        if mention:
            _extend(text, mention)
            qualify(text, mention, mentions[-1].outer[1] if mentions else 0)
            mentions.append(mention)
        index = mention.outer[1] if mention else index + 1
    for one, other in pairwise(mentions):
        _pair(text, one, other)
    if mentions and mentions[0].form is Form.BARE:
        _take_label(text, mentions[: 1 + mentions[0].is_paired])
    return mentions


def unit_in(words: Sequence[Token], *, is_header: bool = True) -> Mention | None:
    """Return the unit that a table's header or another label gives, such as `Time (ms)`."""
    text, found, index = Cursor(words), None, 0
    taken = {at for mention in mentions_in(words) for at in range(mention.first, mention.stop)}
    while index < len(words):
        mention = Mention(index, index, [Numeral(Number(1.0), index)])
        if index not in taken:
            read_scale_and_suffix(text, mention, reach=1)
        is_divisor = text.has(index - 1, Tag.PER) and (found or text.at(index - 1).text != "/")
        if mention.form is not Form.BARE and not is_divisor and _is_sure(text, index, is_header):
            found = mention
        index = max(mention.stop, index + 1)
    return found


def _is_sure(text: Cursor, index: int, is_header: bool) -> bool:
    """`Min`, `Build times` and `Plan B:` hold no unit, but `(min)` does."""
    word = text.at(index)
    is_letter = word.entry.is_suffix and len(word.text) == 1 and word.text.isalpha()
    is_doubtful = word.entry.statistic or word.entry.roles & {Tag.AMBIGUOUS, Tag.WEAK}
    is_bracketed = text.at(index - 1).text in ("(", "[")
    return is_bracketed or not (is_doubtful or (is_letter and not is_header))


def _single(text: Cursor, index: int) -> Mention | None:
    entry, stop = text.at(index).entry, index + 1
    if entry.multiple:
        return Mention(index, stop, [Numeral(Number(entry.multiple), stop)], Form.MULTIPLIER)
    if entry.fraction and Tag.AMBIGUOUS not in entry.roles:
        mention = Mention(index, stop, [Numeral(Number(entry.fraction), stop)], Form.FRACTION)
        read_part_of_unit(text, mention)
        return mention
    is_prefix = Tag.CURRENCY in entry.roles or _is_times_prefix(text, index)
    found = index + is_prefix < len(text.words) and read_numeral(text.words, index + is_prefix)
    if not found:
        return None
    mention = Mention(index, found.stop, [found], qualifier=entry.qualifier or Qualifier.EXACT)
    if read_fraction(text, mention):
        read_part_of_unit(text, mention)
    else:
        read_scale_and_suffix(text, mention)
    if Tag.CURRENCY in entry.roles:
        mention.form, mention.unit_word = Form.AMOUNT, entry
        mention.unit = unit_of(entry.unit or "")
    elif is_prefix:
        mention.form = Form.MULTIPLIER
    return mention


def _is_times_prefix(text: Cursor, index: int) -> bool:
    is_sign = text.has(index, Tag.TIMES) and len(text.at(index).text) == 1
    return is_sign and text.touches(index + 1) and not text.touches(index)


def _extend(text: Cursor, mention: Mention) -> None:
    """Read on through a range, an error (`± 2`) or the rest of `2m 23s`."""
    if mention.is_in("s"):
        _add_duration(text, mention)
    joint = mention.stop
    if text.at(joint).text in ("±", "+/-") and (error := _single(text, joint + 1)):
        if mention.form is Form.BARE:
            mention.take_unit(error)
        mention.stop = error.stop
    elif _joins_range(text, mention) and (high := _single(text, joint + 1)):
        _add_range(mention, high)


def _add_duration(text: Cursor, mention: Mention) -> None:
    while text.at(mention.stop).entry is DIGITS and (rest := _single(text, mention.stop)):
        large, small = mention.unit, rest.unit
        if not (large and small and small.base == "s" and large.factor > small.factor >= 1):
            return
        value = mention.value * large.factor / small.factor + rest.value
        whole = rest.numerals[0].number._replace(value=value)
        mention.numerals = [Numeral(whole, rest.stop, (0, 0))]
        mention.take_unit(rest)
        mention.stop = rest.stop


def _joins_range(text: Cursor, mention: Mention) -> bool:
    joint, before = mention.stop, mention.first - 1
    if text.has(joint, Tag.AND):
        return text.has(before, Tag.BETWEEN)
    before -= bool(text.at(before).entry.qualifier)
    is_change = text.has(joint, Tag.TO) and text.has(before, Tag.FROM)
    if is_change and (high := _single(text, joint + 1)) and high.is_ratio:
        is_change = not text.at(high.stop).entry.change  # from 2x to 5x faster
    return text.has(joint, Tag.RANGE) and not is_change


def _add_range(low: Mention, high: Mention) -> None:
    forms = {low.form, high.form} - {Form.BARE}
    if len(forms) > 1 or (low.unit and high.unit and low.unit != high.unit):
        return
    first, second = low.numerals[0].number, high.numerals[0].number
    if first.value > second.value and not forms and second.scale == 1:
        low.is_name = True  # a date, or a telephone number
    elif first.scale == 1 and first.value < second.value:
        low.renumber(scale=second.scale)
    if high.form is not Form.BARE:
        low.take_unit(high)
    low.numerals += high.numerals
    low.stop, low.is_modifier = high.stop, high.is_modifier


def _take_label(text: Cursor, mentions: Sequence[Mention]) -> None:
    """`Tokens per search: 5,000 → 50` has its unit in its label."""
    colon = mentions[0].outer[0] - 1
    following = text.at(mentions[-1].outer[1])
    is_count = following.text.isalpha() and following.entry is UNKNOWN
    if text.at(colon).text == ":" and colon <= _LONGEST_LABEL and not is_count:
        label = unit_in(text.words[:colon], is_header=False)
        for mention in mentions:
            mention.take_unit(label or mention)


def _pair(text: Cursor, one: Mention, other: Mention) -> None:
    """Let the two sides of a before and after share the unit that only one has."""
    between = text.words[one.outer[1] : other.outer[0]]
    if not 0 < len(between) <= 2 or one.is_name or other.is_name:
        return
    roles = between[-1].entry.roles
    is_from_to = Tag.TO in roles and text.has(one.outer[0] - 1, Tag.FROM)
    if is_from_to or roles & {Tag.ARROW, Tag.COMPARISON}:
        bare, full = (one, other) if one.form is Form.BARE else (other, one)
        is_count = bare is one and len(between) > 1  # 400 messages → 6 MB
        if bare.form is Form.BARE and full.form in (Form.AMOUNT, Form.PERCENT) and not is_count:
            bare.take_unit(full)
        one.is_paired = other.is_paired = one.form is other.form
