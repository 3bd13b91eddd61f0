"""Finds the quantities among tokens: a number or range, with its sign, scale, unit and bound."""

import re
from collections.abc import Sequence
from itertools import pairwise

from holdwater.language.compound_numbers import may_be_compound, parse_compound
from holdwater.language.mentions import NOT_CITED, Cited, Mention, TokenView
from holdwater.language.numerals import Numeral, parse_numeral
from holdwater.language.qualifiers import parse_qualifiers
from holdwater.language.statements import Form, Number, Qualifier
from holdwater.language.suffixes import (
    parse_fraction,
    parse_orders_of_magnitude,
    parse_scale_and_suffix,
    parse_unit_of_fraction,
    power_of_ten,
)
from holdwater.language.tags import DIGITS, UNKNOWN, Tag, Token, scaled_unit

_CLOCK_FIELD = re.compile(r"[0-5]\d(?:\.\d+)?")
_LONGEST_LABEL = 8
"""How many tokens may stand before the colon of `Tokens per search: 50`."""


def parse_mentions(tokens: Sequence[Token], cited: Cited = NOT_CITED) -> list[Mention]:
    """Return every number of a sentence, in order. No two of them share a token."""
    view = TokenView(tokens, cited)
    mentions: list[Mention] = []
    index = previous_stop = 0
    while index < len(tokens):
        if tokens[index].entry is UNKNOWN or not (mention := _parse_single(view, index)):
            index += 1
            continue
        _parse_continuation(view, mention)
        parse_qualifiers(view, mention, earliest=previous_stop)
        mentions.append(mention)
        index = previous_stop = mention.outer[1]
    for earlier, later in pairwise(mentions):
        _pair_up(view, earlier, later)
    if mentions and mentions[0].form is Form.BARE:
        _take_unit_from_label(view, mentions)
    return mentions


def unit_in_label(tokens: Sequence[Token], *, is_header: bool = True) -> Mention | None:
    """Return the unit that a label gives, as a mention of one of it: 1 ms, for `Time (ms)`."""
    view = TokenView(tokens)
    in_quantities = {
        index for mention in parse_mentions(tokens) for index in range(mention.first, mention.stop)
    }
    found = None
    index = 0
    while index < len(tokens):
        unit = Mention(index, index, [Numeral(Number(1.0), index)])
        if index not in in_quantities:
            parse_scale_and_suffix(view, unit, reach=1)
        # `Cost per token` is not in tokens, but `Time / ms` is in milliseconds.
        is_divisor = view.has(index - 1, Tag.PER) and (found or view.at(index - 1).text != "/")
        if unit.form is not Form.BARE and not is_divisor and _is_sure_unit(view, index, is_header):
            found = unit
        index = max(unit.stop, index + 1)
    return found


def _is_sure_unit(view: TokenView, index: int, is_header: bool) -> bool:
    """`Min`, `Build times` and `Plan B:` hold no unit, but `(min)` does."""
    if view.at(index - 1).text in ("(", "["):
        return True
    token = view.at(index)
    if token.entry.statistic or token.entry.tags & {Tag.AMBIGUOUS, Tag.WEAK}:
        return False
    is_letter = token.entry.is_suffix and len(token.text) == 1 and token.text.isalpha()
    previous = view.at(index - 1)
    ends_a_name = previous.entry is UNKNOWN and previous.text.isalpha()  # YOLO-s
    return not is_letter or (is_header and not ends_a_name)


def _parse_single(view: TokenView, index: int) -> Mention | None:
    """Return the quantity of one number that starts at `index`: `twice`, `half`, `$5`, `12 ms`."""
    entry = view.at(index).entry
    stop = index + 1
    if entry.multiple:
        return Mention(index, stop, [Numeral(Number(entry.multiple), stop)], Form.MULTIPLIER)
    if entry.fraction and Tag.AMBIGUOUS not in entry.tags:
        mention = Mention(index, stop, [Numeral(Number(entry.fraction), stop)], Form.FRACTION)
        parse_unit_of_fraction(view, mention)
        return mention

    if view.cites and entry is DIGITS and (compound := _parse_cited_compound(view, index)):
        return compound

    is_currency = Tag.CURRENCY in entry.tags
    has_prefix = is_currency or _is_times_prefix(view, index)
    number_index = index + 1 if has_prefix else index
    if number_index >= len(view.tokens):
        return None
    numeral = parse_numeral(view.tokens, number_index)
    if numeral is None:
        return None
    mention = Mention(index, numeral.stop, [numeral], qualifier=entry.qualifier or Qualifier.EXACT)
    if parse_fraction(view, mention):
        parse_unit_of_fraction(view, mention)
    elif not parse_orders_of_magnitude(view, mention):
        parse_scale_and_suffix(view, mention)
    if is_currency:
        mention.form = Form.AMOUNT
        mention.unit = scaled_unit(entry.unit or "")
        mention.unit_word = entry
    elif has_prefix:
        mention.form = Form.MULTIPLIER
    return mention


def _parse_cited_compound(view: TokenView, index: int) -> Mention | None:
    """Return `10^6 ops/s` or `1:30 min` as one quantity, if a citation covers any of it."""
    numeral = parse_compound(view, index)
    if numeral is None:
        return None
    mention = Mention(index, numeral.stop, [numeral])
    parse_scale_and_suffix(view, mention)
    if may_be_compound(mention) and view.is_cited(index, mention.stop):
        return mention
    return None


def _is_times_prefix(view: TokenView, index: int) -> bool:
    """Whether the token is the `×` of `×3`."""
    if not view.has(index, Tag.TIMES) or len(view.at(index).text) > 1:
        return False
    return view.touches_previous(index + 1) and not view.touches_previous(index)


def _parse_continuation(view: TokenView, mention: Mention) -> None:
    """Extend a quantity through the rest of `2m 23s`, a spread (`± 2`) or a range."""
    if mention.form is Form.BARE and view.citation_of(mention.first):
        _add_clock_fields(view, mention)
    if mention.is_in("s"):
        _add_smaller_times(view, mention)
    separator = mention.stop
    if view.at(separator).text in ("±", "+/-") and (spread := _parse_single(view, separator + 1)):
        _add_spread(mention, spread)
    elif _starts_range(view, mention) and (high := _parse_single(view, separator + 1)):
        if mention.form is Form.BARE and view.has(high.stop - 1, Tag.MAGNITUDE):
            mention.numerals = [power_of_ten(mention.numerals[0])]  # 2-3 orders of magnitude
        _add_range_end(mention, high)


def _add_spread(mention: Mention, spread: Mention) -> None:
    """Take the rest of `500 ± 3 ms`, `1.2 s ± 30 ms` or `900 ops/s ± 2%`."""
    scale = spread.first_number.scale
    if mention.form is Form.BARE:
        mention.take_unit(spread)
        if mention.first_number.scale == 1 and mention.value < spread.value:
            mention.scale_by(scale, index=0)  # 1.5 ± 0.1M
    elif spread.form is Form.PERCENT and mention.form is not Form.PERCENT:
        scale *= mention.value / 100
    elif spread.unit and mention.unit:
        scale *= spread.unit.factor / mention.unit.factor
    if spread.form is Form.BARE and scale == 1:
        scale = mention.first_number.scale
    mention.spread = spread.numerals[0]._replace(number=spread.first_number._replace(scale=scale))
    mention.stop = spread.stop


def _add_clock_fields(view: TokenView, mention: Mention) -> None:
    """Make 75.4 s of a cited `1:15.4`. Uncited, it may as well be a time of day."""
    while view.at(mention.stop).text == ":" and view.touches_previous(mention.stop + 1):
        index = mention.stop + 1
        if not _CLOCK_FIELD.fullmatch(view.at(index).text):
            return
        if field := parse_numeral(view.tokens, index):
            total = field.number._replace(value=mention.value * 60 + field.number.value)
            mention.numerals = [Numeral(total, field.stop, digits=(0, 0))]
        mention.form, mention.unit, mention.stop = Form.AMOUNT, scaled_unit("s"), index + 1


def _add_smaller_times(view: TokenView, mention: Mention) -> None:
    """Make 143 s of `2m 23s`. No digits spell that value, so a fix has none to rewrite."""
    while view.at(mention.stop).entry is DIGITS and (rest := _parse_single(view, mention.stop)):
        large, small = mention.unit, rest.unit
        if not (large and small and small.base == "s" and large.factor > small.factor >= 1):
            return
        value = mention.value * large.factor / small.factor + rest.value
        total = rest.first_number._replace(value=value)
        mention.numerals = [Numeral(total, rest.stop, digits=(0, 0))]
        mention.take_unit(rest)
        mention.stop = rest.stop


def _starts_range(view: TokenView, mention: Mention) -> bool:
    """`2–5 s` and `between 2 and 5 s` are ranges, but `from 5 s to 2 s` is a change."""
    separator = mention.stop
    before = mention.first - 1
    if view.has(separator, Tag.AND):
        return view.has(before, Tag.BETWEEN)
    if not view.has(separator, Tag.RANGE):
        return False
    if view.at(before).entry.qualifier:
        before -= 1
    if not (view.has(before, Tag.FROM) and view.has(separator, Tag.TO)):
        return True
    # `from 2x to 5x faster` is a range after all.
    high = _parse_single(view, separator + 1)
    return high is not None and high.is_ratio and view.at(high.stop).entry.change is not None


def _add_range_end(low: Mention, high: Mention) -> None:
    """Make one range of two quantities, unless their units differ."""
    forms = {low.form, high.form} - {Form.BARE}
    if len(forms) > 1 or (low.unit and high.unit and low.unit != high.unit):
        return
    first, second = low.first_number, high.first_number
    if first.value > second.value and not forms and second.scale == 1:
        low.is_name = True  # a date, or a telephone number
    elif first.scale == 1 and first.value < second.value:
        low.set_number(-1, first._replace(scale=second.scale))  # 10-20k
    if high.form is not Form.BARE:
        low.take_unit(high)
    low.numerals += high.numerals
    low.stop = high.stop
    low.is_modifier = high.is_modifier


def _take_unit_from_label(view: TokenView, mentions: Sequence[Mention]) -> None:
    """Give the bare numbers of `Tokens per search: 5,000 → 50` the unit of their label."""
    labelled = mentions[:2] if mentions[0].is_paired else mentions[:1]
    colon = labelled[0].outer[0] - 1
    if view.at(colon).text != ":" or colon > _LONGEST_LABEL:
        return
    following = view.at(labelled[-1].outer[1])
    if following.text.isalpha() and following.entry is UNKNOWN:  # Tokens: 3 kinds
        return
    if unit := unit_in_label(view.tokens[:colon], is_header=False):
        for mention in labelled:
            mention.take_unit_of_label(unit)


def _pair_up(view: TokenView, earlier: Mention, later: Mention) -> None:
    """Mark a before and after, as in `from 30 to 12 ms`, and let the two share a unit."""
    between = view.tokens[earlier.outer[1] : later.outer[0]]
    if len(between) not in (1, 2) or earlier.is_name or later.is_name:
        return
    tags = between[-1].entry.tags
    is_from_to = Tag.TO in tags and view.has(earlier.outer[0] - 1, Tag.FROM)
    if not (is_from_to or Tag.ARROW in tags or Tag.COMPARISON in tags):
        return
    shared_forms = (Form.AMOUNT, Form.PERCENT)
    if earlier.form is Form.BARE:
        has_own_noun = len(between) == 2  # 400 messages → 6 MB
        if later.form in shared_forms and not has_own_noun:
            earlier.take_unit(later)
    elif later.form is Form.BARE and earlier.form in shared_forms:
        later.take_unit(earlier)
    earlier.is_paired = later.is_paired = earlier.form is later.form
