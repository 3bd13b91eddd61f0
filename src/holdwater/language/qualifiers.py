"""Parses what stands around a quantity: a sign, a bound, or a name that it is part of."""

from holdwater.language.mentions import HYPHENS, YEARS, Mention, TokenView
from holdwater.language.statements import Change, Form, Qualifier
from holdwater.language.tags import DIGITS, Tag

_SIGNS = {"-": -1, "−": -1, "–": -1, "+": 1}
_NAME_CONNECTORS = frozenset("-‐‑#/:.^@\\§")
_DECADES = YEARS[::10]


def parse_qualifiers(view: TokenView, mention: Mention, earliest: int) -> None:
    """Set a mention's `sign`, `qualifier`, `is_name` and `outer`.

    The tokens before the index `earliest` belong to the previous quantity, and are left alone.
    """
    _parse_sign(view, mention, earliest)
    first = mention.first
    if view.at(first - 1).text in HYPHENS and view.at(first - 2).entry.qualifier:  # sub-5ms
        first -= 1
    if _is_part_of_name(view, mention, first) or _only_looks_like_quantity(view, mention):
        mention.is_name = True
    first = _parse_comparative_bound(view, mention, first, earliest)
    first = _parse_leading(view, mention, first, earliest)
    mention.outer = first, _parse_trailing(view, mention)


def _parse_sign(view: TokenView, mention: Mention, earliest: int) -> None:
    """Take the sign of `-12%`, but not the hyphen of `top-12`."""
    index = mention.first - 1
    sign = _SIGNS.get(view.at(index).text)
    if not sign or index < earliest or not view.touches_previous(mention.first):
        return
    if view.touches_previous(index) and view.at(index - 1).text[-1].isalnum():
        return
    mention.first = index
    mention.sign = sign
    for end, numeral in enumerate(mention.numerals):
        mention.set_number(end, numeral.number._replace(value=sign * numeral.number.value))


def _parse_comparative_bound(view: TokenView, mention: Mention, first: int, earliest: int) -> int:
    """Take `smaller than 5 kB` as a bound, and return the mention's new first index."""
    direction = view.at(first - 2).entry.change
    if not (direction and mention.form is Form.AMOUNT and view.has(first - 1, Tag.THAN)):
        return first
    # In `3x smaller than 5 kB`, the comparative belongs to `3x`.
    if earliest > 0 and first - 2 <= earliest:
        return first
    downward = Change.WORSE if mention.is_rate else Change.BETTER
    if direction in (Change.LOWER, downward):
        mention.qualifier = Qualifier.UNDER
    else:
        mention.qualifier = Qualifier.OVER
    return first - 2


def _parse_leading(view: TokenView, mention: Mention, first: int, earliest: int) -> int:
    """Take `up to about` or `a factor of`, and return the mention's new first index."""
    while first > earliest:
        entry = view.at(first - 1).entry
        if Tag.FACTOR in entry.tags and mention.form in (Form.BARE, Form.MULTIPLIER):
            mention.form = Form.MULTIPLIER
            mention.is_sure_ratio = True
        elif Tag.ARTICLE in entry.tags and mention.is_ratio and view.at(first - 2).entry.qualifier:
            pass  # up to a 12x speed-up
        elif _ends_in_up_to(view, first):
            mention.qualifier = Qualifier.UP_TO
        elif not entry.qualifier:
            break
        elif Tag.AMBIGUOUS in entry.tags and mention.form is not Form.AMOUNT:
            break  # `scans top 3 GB/s`, but not `the top 10%`
        elif mention.qualifier in (Qualifier.EXACT, Qualifier.ABOUT):
            mention.qualifier = entry.qualifier  # A bound says more than `about` does.
        first -= 1
    return first


def _ends_in_up_to(view: TokenView, first: int) -> bool:
    """Whether a verb such as `takes up` or `frees up` has swallowed the `up` of `up to`."""
    verb = view.at(first - 2)
    has_up = verb.text.lower().endswith(" up") and Tag.RESULT in verb.entry.tags
    return has_up and view.has(first - 1, Tag.TO)


def _parse_trailing(view: TokenView, mention: Mention) -> int:
    """Take `5 ms or less`, `3x+` or `3x faster or more`, and return the index after it."""
    stop = mention.stop
    token, following = view.at(stop), view.at(stop + 1)
    if Tag.OR_LESS in token.entry.tags:
        mention.qualifier = Qualifier.UNDER
        return stop + 1
    if Tag.OR_MORE in token.entry.tags and (token.text != "+" or view.touches_previous(stop)):
        mention.qualifier = Qualifier.OVER
        return stop + 1
    if token.entry.change and Tag.OR_MORE in following.entry.tags and following.text != "+":
        mention.qualifier = Qualifier.OVER
    return stop


def _is_part_of_name(view: TokenView, mention: Mention, first: int) -> bool:
    """`GPT-4`, `#12`, `3rd` and `8x8` are names."""
    if _continues_name(view, mention, first):
        return True
    after = view.at(mention.stop)
    if view.touches_previous(mention.stop) and after.text.isascii() and after.text[0].isalnum():
        return True
    return mention.form is Form.MULTIPLIER and after.entry is DIGITS


def _continues_name(view: TokenView, mention: Mention, first: int) -> bool:
    connector = view.at(first - 1).text
    if connector not in _NAME_CONNECTORS or not view.touches_previous(first):
        return False
    if connector == "#":
        return True
    if not view.touches_previous(first - 1):
        return False
    # `2ms/5ms` and `time:5ms` hold quantities, but `S/390x` is a name.
    if connector in ("/", ":") and mention.form is not Form.BARE:
        word = view.at(first - 2).text
        return len(word) == 1 and word.isupper()
    return True


def _only_looks_like_quantity(view: TokenView, mention: Mention) -> bool:
    """The bits `001x`, the `1990s`, and the section `6.1 Token use`."""
    is_bits = view.at(mention.first).text.startswith("00") and mention.value < 1e9
    return is_bits or _is_decade(view, mention) or _is_section_number(view, mention)


def _is_decade(view: TokenView, mention: Mention) -> bool:
    ends_in_s = mention.unit_word.unit == "s" and view.touches_previous(mention.first + 1)
    return ends_in_s and mention.is_in("s") and mention.value in _DECADES


def _is_section_number(view: TokenView, mention: Mention) -> bool:
    if mention.first != 0 or mention.value < 1 or mention.value % 1 == 0:
        return False
    title = view.at(1).text[:3]
    is_plain = mention.form is Form.BARE or mention.is_in("tokens")
    return is_plain and title.isalpha() and title.istitle()
