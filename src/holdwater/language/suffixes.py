"""Parses what follows a number and says what it is: a denominator, a scale, a sign or a unit.

Each `parse_` function extends the mention that it is given.
"""

from holdwater.language.mentions import HYPHENS, Mention, TokenView
from holdwater.language.numerals import Numeral
from holdwater.language.statements import Form, Number, Qualifier
from holdwater.language.tags import LexiconEntry, Tag, scaled_unit
from holdwater.model.units import unit_of

_FORM_OF_TAG = {Tag.TIMES: Form.MULTIPLIER, Tag.PERCENT: Form.PERCENT, Tag.POINTS: Form.POINTS}
_ORDINAL_ENDINGS = ("th", "rd", "ths", "rds")
_MOST_DIGITS = 4
_MOST_CITED_DIGITS = 15
_MOST_ORDERS = 12
_UNIT_REACH = 4
"""How many words may be searched for a unit: `2M unique ids per second`."""


def parse_fraction(view: TokenView, mention: Mention) -> bool:
    """Extend a number to `three quarters`, `2/3` or `9 out of 10`. Return whether it is one."""
    last = mention.stop
    numerator = mention.value
    part = view.at(last).entry.fraction
    denominator = _denominator(view, mention)
    if denominator:
        part = 1 / denominator
        last += 1
        if view.at(last + 1).text in _ORDINAL_ENDINGS:  # 1/10th
            last += 1
    if not part or view.at(last + 1).entry.unit == "s":
        return False
    mention.numerals = [Numeral(Number(numerator * part), last + 1)]
    mention.stop = last + 1
    mention.form = Form.FRACTION
    if denominator:
        mention.tally = int(numerator), denominator
    return True


def _denominator(view: TokenView, mention: Mention) -> int | None:
    """Return the 3 of `2/3` or `2 of 3`, but nothing for `2 of 3 MB` or the date `2/3/24`."""
    separator = mention.stop
    of_numerator, citation = view.citation_of(mention.first), view.citation_of(separator + 1)
    is_cited_whole = _is_one_citation(of_numerator, citation)
    if citation and not is_cited_whole:
        return None  # In `[7](…) of [12](…)`, each count has its own metric.

    digits = view.at(separator + 1).text
    if of_numerator or citation:
        digits = digits.replace(",", "")[:_MOST_CITED_DIGITS]
    elif len(digits) > _MOST_DIGITS:
        return None
    if not digits.isdecimal() or mention.value > int(digits):
        return None
    following = view.at(separator + 2)
    is_count = mention.value.is_integer() and not (
        following.entry.is_suffix or following.entry.scale
    )
    if view.has(separator, Tag.OUT_OF):
        return int(digits) if is_count else None

    if view.at(separator).text not in ("/", "⁄"):
        return None
    is_date = "/" in (following.text, view.at(mention.first - 1).text)
    is_unspaced = view.touches_previous(separator) and view.touches_previous(separator + 1)
    # A spaced slash also parts two figures, so it takes one citation to make `7 / 12` a tally.
    if is_date or not (is_unspaced or (is_cited_whole and is_count)):
        return None
    return int(digits)


def _is_one_citation(first: tuple[int, int] | None, last: tuple[int, int] | None) -> bool:
    """Whether two numbers stand in one link, or have one comment after them."""
    if last is None:
        return False
    is_comment = last[0] == last[1]
    return first == last or (is_comment and first is None)


def parse_unit_of_fraction(view: TokenView, mention: Mention) -> None:
    """Make an amount of `half a second` and `a tenth of a second`."""
    article = mention.stop
    if view.has(article, Tag.OF):
        article += 1
    if view.has(article, Tag.ARTICLE) and view.at(article + 1).entry.unit:
        _parse_unit(view, mention, article + 1, reach=1)


def parse_scale_and_suffix(view: TokenView, mention: Mention, reach: int = _UNIT_REACH) -> None:
    """Extend a number to `1.5k`, `3x`, `30-second` or `2M requests per second`."""
    index = mention.stop
    is_hyphenated = (
        view.at(index).text in HYPHENS
        and view.touches_previous(index)
        and view.touches_previous(index + 1)
    )
    if is_hyphenated:
        index += 1
    entry = view.at(index).entry
    if entry.scale and _is_larger_scale(view.at(index + 1).entry, entry.scale):
        mention.scale_by(entry.scale, index=-1)  # two hundred thousand
        index += 1
        entry = view.at(index).entry
    if entry.scale:
        # `26B tokens` are billions, and `239B` are bytes.
        has_suffix = _parse_suffix(view, mention, index + 1, reach)
        if has_suffix or not entry.unit:
            mention.scale_by(entry.scale, index=-1)
            mention.stop = max(mention.stop, index + 1)
            return
    has_suffix = _parse_suffix(view, mention, index, reach)
    mention.is_modifier = has_suffix and is_hyphenated


def _is_larger_scale(entry: LexiconEntry, scale: float) -> bool:
    return entry.scale is not None and entry.scale > scale and not entry.unit


def parse_orders_of_magnitude(view: TokenView, mention: Mention) -> bool:
    """Make 100,000x of `five orders of magnitude`. Return whether it is such a multiplier."""
    # `an order of magnitude` has its count already, and `several` gives none.
    lacks_count = view.has(mention.stop, Tag.MAGNITUDE) and view.has(mention.stop, Tag.VAGUE)
    if not lacks_count or view.has(mention.first, Tag.VAGUE):
        return False
    citation = view.citation_of(mention.stop)
    is_cited_apart = citation and not _is_one_citation(view.citation_of(mention.first), citation)
    if is_cited_apart or mention.value > _MOST_ORDERS or mention.value % 0.5:
        return False  # It makes Python 3.11 orders of magnitude faster.
    mention.stop += 1
    mention.numerals = [power_of_ten(mention.numerals[0])]
    mention.form = Form.MULTIPLIER
    return True


def power_of_ten(exponent: Numeral) -> Numeral:
    """No digits spell the result, so a fix has none to rewrite."""
    return Numeral(Number(10.0 ** min(exponent.number.value, _MOST_ORDERS)), exponent.stop)


def _parse_suffix(view: TokenView, mention: Mention, index: int, reach: int) -> bool:
    """Take `x`, `%`, `pp`, the `:1` of `3:1` or a unit at `index`. Return whether one is there."""
    if view.at(index).text == "+" and view.touches_previous(index) and reach > 1:  # 100+ MB
        mention.qualifier = Qualifier.OVER
        index += 1
    token = view.at(index)
    if token.text == ":" and view.at(index + 1).text == "1" and view.touches_previous(index + 1):
        mention.form = Form.MULTIPLIER
        mention.stop = index + 2
        return True
    # Uncited, `60 times per second` is mostly how often something polls or redraws.
    is_rate = token.text == "times" and _period_of_rate(view, index, index) == "s"
    if is_rate and view.is_cited(mention.first, index + 1):
        _set_unit(view, mention, "ops/s", stop=index + 3)
        return True
    for tag, form in _FORM_OF_TAG.items():
        if tag in token.entry.tags:
            mention.form = form
            mention.stop = index + 1
            mention.is_sure_ratio = len(token.text) == 1
            return True
    return _parse_unit(view, mention, index, reach)


def _parse_unit(view: TokenView, mention: Mention, first: int, reach: int) -> bool:
    """Take `ms`, `input tokens`, `MB/s` or `requests per second`. Return whether one is there."""
    for index in range(first, first + reach):
        token = view.at(index)
        symbol = token.entry.unit
        if token.text in ("'s", "’s"):
            continue
        is_word = token.text[:1].isalpha()
        if not (symbol or is_word) or Tag.PREPOSITION in token.entry.tags:
            return False
        if period := _period_of_rate(view, first, index):
            counted = (symbol or "ops").partition("/")[0]
            _set_unit(view, mention, f"{counted}/{period}", stop=index + 3)
            return True
        if symbol and _is_near_enough(view, first, index):
            _set_unit(view, mention, symbol, stop=index + 1)
            return True
        if token.entry.tags & {Tag.BREAK, Tag.PER, Tag.AND} or view.touches_previous(index):
            return False
    return False


def _period_of_rate(view: TokenView, first: int, index: int) -> str | None:
    """Return the `s` of `rows per second`, where `rows` is at `index`."""
    if not view.has(index + 1, Tag.PER):
        return None
    # `9 rows a second` is a rate, but `3 things that feel like a second job` is not.
    if view.has(index + 1, Tag.ARTICLE) and index > first + 1:
        return None
    period = view.at(index + 2).entry.unit
    if not period or unit_of(period).base != "s":
        return None
    counted = view.at(index).entry.unit or ""
    if unit_of(counted).base == "s":  # `5 minutes a day` is a time.
        return None
    return period


def _is_near_enough(view: TokenView, first: int, index: int) -> bool:
    """Whether the unit at `index` is the number's: `5 ms`, `5 input tokens`, `5 fewer bytes`."""
    words_between = index - first
    if words_between == 0:
        return True
    if words_between == 1 and view.at(index).entry.subject is not None:
        return True
    return words_between <= 2 and view.at(index - 1).entry.change is not None


def _set_unit(view: TokenView, mention: Mention, symbol: str, stop: int) -> None:
    mention.form = Form.AMOUNT
    mention.stop = stop
    mention.unit = scaled_unit(symbol)
    mention.unit_word = view.at(stop - 1).entry
