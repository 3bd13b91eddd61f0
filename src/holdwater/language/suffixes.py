"""What follows a number and says what it is: a denominator, a scale, a sign or a unit."""

from holdwater.language.mentions import HYPHENS, Cursor, Mention
from holdwater.language.numerals import Numeral
from holdwater.language.statements import Form, Number, Qualifier
from holdwater.language.tags import Tag, scaled_unit
from holdwater.model.units import unit_of

_FORMS = {Tag.TIMES: Form.MULTIPLIER, Tag.PERCENT: Form.PERCENT, Tag.POINTS: Form.POINTS}
_REACH = 4
"""How far a unit may stand from its number: `2M unique ids per second`."""


def read_fraction(text: Cursor, mention: Mention) -> bool:
    """Read on through `three quarters`, `2/3` and `9 out of 10`."""
    stop, value = mention.stop, mention.value
    part = text.at(stop).entry.fraction
    if whole := _denominator(text, mention):
        part, stop = 1 / whole, stop + 1
        stop += text.at(stop + 1).text in ("th", "rd", "ths", "rds")
    if not part or text.at(stop + 1).entry.unit == "s":
        return False
    mention.numerals = [Numeral(Number(value * part), stop + 1)]
    mention.stop, mention.form = stop + 1, Form.FRACTION
    mention.tally = (int(value), whole) if whole else None
    return True


def _denominator(text: Cursor, mention: Mention) -> int | None:
    joint, value = mention.stop, mention.value
    below, after = text.at(joint + 1).text, text.at(joint + 2)
    if not (below.isdecimal() and len(below) < 5 and value <= int(below)):
        return None
    if text.has(joint, Tag.OUT_OF):
        is_amount = after.entry.is_suffix or after.entry.scale
        return int(below) if value.is_integer() and not is_amount else None
    is_slash = text.at(joint).text in "/⁄" and text.touches(joint) and text.touches(joint + 1)
    is_date = "/" in (after.text, text.at(mention.first - 1).text)
    return int(below) if is_slash and not is_date else None


def read_part_of_unit(text: Cursor, mention: Mention) -> None:
    """Make an amount of `half a second` and `a tenth of a second`."""
    article = mention.stop + text.has(mention.stop, Tag.OF)
    if text.has(article, Tag.ARTICLE) and text.at(article + 1).entry.unit:
        _read_unit(text, mention, article + 1, reach=1)


def read_scale_and_suffix(text: Cursor, mention: Mention, reach: int = _REACH) -> None:
    stop = mention.stop
    if text.at(stop).text in HYPHENS and text.touches(stop) and text.touches(stop + 1):
        stop += 1
    entry = text.at(stop).entry
    if entry.scale:
        # `26B tokens` are billions, and `239B` are bytes.
        has_suffix = _read_suffix(text, mention, stop + 1, reach)
        if has_suffix or not entry.unit:
            mention.renumber(scale=entry.scale * mention.numerals[-1].number.scale)
            mention.stop = max(mention.stop, stop + 1)
            return
    is_hyphenated = stop > mention.stop
    mention.is_modifier = _read_suffix(text, mention, stop, reach) and is_hyphenated


def _read_suffix(text: Cursor, mention: Mention, index: int, reach: int) -> bool:
    if text.at(index).text == "+" and text.touches(index) and reach > 1:
        mention.qualifier = Qualifier.OVER
        index += 1
    word = text.at(index)
    if word.text == ":" and text.at(index + 1).text == "1" and text.touches(index + 1):
        mention.form, mention.stop = Form.MULTIPLIER, index + 2
        return True
    for role, form in _FORMS.items():
        if role in word.entry.roles:
            mention.form, mention.stop, mention.is_sign = form, index + 1, len(word.text) == 1
            return True
    return _read_unit(text, mention, index, reach)


def _read_unit(text: Cursor, mention: Mention, index: int, reach: int) -> bool:
    """Read `ms`, `input tokens`, `MB/s` or `requests per second`."""
    for location in range(index, index + reach):
        word = text.at(location)
        symbol, roles = word.entry.unit, word.entry.roles
        if word.text in ("'s", "’s"):
            continue
        if not (symbol or word.text[:1].isalpha()) or Tag.PREPOSITION in roles:
            return False
        # `9 rows a second`, but not `3 things that feel like a second job`
        is_per = text.has(location + 1, Tag.PER)
        is_per = is_per and not (text.has(location + 1, Tag.ARTICLE) and location > index + 1)
        period = text.at(location + 2).entry.unit if is_per else None
        is_rate = period and unit_of(period).base == "s" and unit_of(symbol or "").base != "s"
        if is_rate or (symbol and _may_reach(text, index, location)):
            mention.form, mention.stop = Form.AMOUNT, location + (3 if is_rate else 1)
            amount = (symbol or "ops").partition("/")[0]
            mention.unit = scaled_unit(f"{amount}/{period}" if is_rate else symbol or "")
            mention.unit_word = text.at(mention.stop - 1).entry
            return True
        if roles & {Tag.BREAK, Tag.PER, Tag.AND} or text.touches(location):
            return False
    return False


def _may_reach(text: Cursor, index: int, location: int) -> bool:
    """A word may stand before a unit that is counted, and `fewer` before any."""
    is_counted = text.at(location).entry.subject is not None and location - index <= 1
    is_changed = text.at(location - 1).entry.change and location - index <= 2
    return location == index or is_counted or bool(is_changed)
