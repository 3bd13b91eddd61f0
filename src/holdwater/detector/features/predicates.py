"""Questions that features in several tables ask."""

from holdwater.language.mentions import Mention
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.statements import Form

_LABEL_ENDS = frozenset(":=—–-")


def is_precise(mention: Mention) -> bool:
    """Whether it looks measured, not chosen: `2.6` and `1,783`, but not `30` or `4096`."""
    number = mention.first_number
    value = abs(number.value)
    if number.decimals or not value.is_integer():
        return mention.form is not Form.FRACTION
    if value <= 100 or value % 64 == 0:
        return False
    round_step = 5 if value < 1000 else 50
    return value % round_step != 0


def is_scale(mention: Mention) -> bool:
    """Whether it gives the values that something may take: `0–100%`, `-1 to 1`."""
    low = mention.first_number.value
    high = mention.numerals[-1].number.value
    return low <= 0 and high in (1, 10, 100) and not mention.unit


def is_set_apart(quantity: QuantityContext) -> bool:
    """Whether it follows a label, or opens its line, as in a list of results: `Search: 3 ms`."""
    mention, tokens = quantity.mention, quantity.sentence.tokens
    first, stop = mention.outer
    before = tokens[max(first - 3, 0) : first]
    if before and before[-1].text[-1] in _LABEL_ENDS:
        is_near_end = len(tokens) - mention.stop < 6
        return is_near_end or tokens[stop].text in ("(", ",")
    if stop == len(tokens) and first <= 4 and mention.form is Form.AMOUNT:
        return True
    return first < 3 and not any(token.text[0].isalnum() for token in before)
