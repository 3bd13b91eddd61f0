"""What stands around a quantity and shades it: a sign, a bound, or the name that it is part of."""

from holdwater.language.mentions import HYPHENS, YEARS, Cursor, Mention
from holdwater.language.statements import Change, Form, Qualifier
from holdwater.language.tags import DIGITS, Tag

_SIGNS = {"-": -1, "−": -1, "–": -1, "+": 1}
_NAME_JOINTS = frozenset("-‐‑#/:.^@\\§")


def qualify(text: Cursor, mention: Mention, floor: int) -> None:
    """Read what stands on both sides, and not before `floor`."""
    _read_sign(text, mention, floor)
    first = mention.first
    if text.at(first - 1).text in HYPHENS and text.at(first - 2).entry.qualifier:
        first -= 1
    mention.is_name |= _is_joined(text, mention, first) or _is_no_measure(text, mention)
    first = _read_leading(text, mention, _read_comparative(text, mention, first, floor), floor)
    mention.outer = first, _read_trailing(text, mention)


def _read_sign(text: Cursor, mention: Mention, floor: int) -> None:
    index = mention.first - 1
    sign = _SIGNS.get(text.at(index).text)
    is_joint = text.touches(index) and text.at(index - 1).text[-1].isalnum()
    if sign and index >= floor and text.touches(index + 1) and not is_joint:
        mention.first, mention.sign = index, sign
        for end in range(len(mention.numerals)):
            mention.renumber(end, value=sign * mention.numerals[end].number.value)


def _read_comparative(text: Cursor, mention: Mention, first: int, floor: int) -> int:
    """Read `smaller than 5 kB` as a bound, but not `3x smaller than 5 kB`."""
    way = text.at(first - 2).entry.change
    is_own = first - 2 > floor or not floor
    if not (way and is_own and mention.form is Form.AMOUNT and text.has(first - 1, Tag.THAN)):
        return first
    is_under = way in (Change.LOWER, Change.WORSE if mention.is_rate else Change.BETTER)
    mention.qualifier = Qualifier.UNDER if is_under else Qualifier.OVER
    return first - 2


def _read_leading(text: Cursor, mention: Mention, first: int, floor: int) -> int:
    """Read `up to about` or `by a factor of`. A bound says more than `about` does."""
    while first > floor:
        entry = text.at(first - 1).entry
        if Tag.FACTOR in entry.roles and mention.form in (Form.BARE, Form.MULTIPLIER):
            mention.form, mention.is_sign = Form.MULTIPLIER, True
        elif not entry.qualifier:
            break
        elif mention.qualifier in (Qualifier.EXACT, Qualifier.ABOUT):
            mention.qualifier = entry.qualifier
        first -= 1
    return first


def _read_trailing(text: Cursor, mention: Mention) -> int:
    """Read `5 ms or less`, `3x+` and `3x faster or more`."""
    stop = mention.stop
    word, following = text.at(stop), text.at(stop + 1)
    if Tag.OR_LESS in word.entry.roles:
        mention.qualifier = Qualifier.UNDER
        return stop + 1
    if Tag.OR_MORE in word.entry.roles and (word.text != "+" or text.touches(stop)):
        mention.qualifier = Qualifier.OVER
        return stop + 1
    if word.entry.change and Tag.OR_MORE in following.entry.roles and following.text != "+":
        mention.qualifier = Qualifier.OVER
    return stop


def _is_joined(text: Cursor, mention: Mention, first: int) -> bool:
    """`GPT-4`, `#12`, `3rd`, `8x8`"""
    before, after = text.at(first - 1), text.at(mention.stop)
    if text.touches(first) and before.text in _NAME_JOINTS:
        is_letter = text.at(first - 2).text.isupper() and len(text.at(first - 2).text) == 1
        is_listed = before.text in "/:" and mention.form is not Form.BARE and not is_letter
        if before.text == "#" or (text.touches(first - 1) and not is_listed):
            return True
    is_glued = text.touches(mention.stop) and after.text.isascii() and after.text[0].isalnum()
    return is_glued or (mention.form is Form.MULTIPLIER and after.entry is DIGITS)


def _is_no_measure(text: Cursor, mention: Mention) -> bool:
    """The bits `001x`, the `1990s`, and the section `6.1 Token use`."""
    is_bits = text.at(mention.first).text.startswith("00") and mention.value < 1e9
    is_decade = mention.unit_word.unit == "s" and text.touches(mention.first + 1)
    is_decade = is_decade and mention.is_in("s") and mention.value in YEARS[::10]
    title = text.at(1).text[:3]
    is_numbered = mention.first == 0 and mention.value >= 1 and mention.value % 1 > 0
    is_plain = mention.form is Form.BARE or mention.is_in("tokens")
    return (
        is_bits or is_decade or (is_numbered and is_plain and title.isalpha() and title.istitle())
    )
