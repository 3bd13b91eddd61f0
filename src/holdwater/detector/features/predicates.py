"""Questions that features in several tables ask."""

import re

from holdwater.language.mentions import Mention
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.statements import Form, Qualifier
from holdwater.language.tags import UNKNOWN, Tag, Token

_LABEL_ENDS = frozenset(":=—–-")
_NAME_OF_QUALITY = re.compile(r"[A-Za-z]{3,}(?:ness|ility|acy|ency|ence)")
_LINKS_TO_NAME = (Tag.OF, Tag.BE)


def is_precise(mention: Mention) -> bool:
    """Whether it looks measured, not chosen: `2.6` and `1,783`, but not `30` or `4096`."""
    number = mention.first_number
    value = abs(number.value)
    if value.is_integer() and (mention.is_money or mention.unit_word.unit == "GB"):
        return False  # $15.00; 24.0 GB
    if number.decimals or not value.is_integer():
        return mention.form is not Form.FRACTION
    if value <= 100 or number.scale != 1 or value % 64 == 0:
        return False
    round_step = 5 if value < 1000 else 50
    return value % round_step != 0


def is_round(mention: Mention) -> bool:
    """Whether it is a size or a count of tokens that people pick: `64 kB`, `128K tokens`."""
    if mention.qualifier is not Qualifier.EXACT or not mention.value.is_integer():
        return False
    value = int(mention.value)
    is_binary = value > 8 and (value.bit_count() == 1 or value % 64 == 0)
    if mention.is_in("tokens"):
        return is_binary or value % 50_000 == 0
    return mention.is_in("B") and (is_binary or value % 50 == 0)


def is_timing(mention: Mention) -> bool:
    return mention.is_in("s", "cycles")


def is_size_of_change(quantity: QuantityContext) -> bool:
    """Whether it reads like `by 5 ms` or `5 ms less`."""
    clause = quantity.clause
    return clause.has_before(Tag.BY, 1) or any(entry.change for entry in clause.after[:1])


def follows_name(quantity: QuantityContext) -> bool:
    """Whether it comes right after a capitalised word that no pack knows, as in `Ruby 3.1`."""
    if quantity.mention.first == 0:
        return False
    word = quantity.sentence.tokens[quantity.mention.first - 1]
    return word.entry is UNKNOWN and word.text[0].isupper()


def names_quality(word: Token) -> bool:
    """Whether no pack knows the word, and it ends as `fluency` and `durability` do."""
    return word.entry is UNKNOWN and _NAME_OF_QUALITY.fullmatch(word.text) is not None


def is_beside_quality(quantity: QuantityContext) -> bool:
    """Whether such a word names it: `97% faithfulness`, `a fluency of 0.91`."""
    tokens = quantity.sentence.tokens
    first, stop = quantity.mention.outer
    neighbours = list(tokens[stop : stop + 1])
    if first > 1:
        link = tokens[first - 1]
        if link.text == ":" or not link.entry.tags.isdisjoint(_LINKS_TO_NAME):
            neighbours.append(tokens[first - 2])
    return any(map(names_quality, neighbours))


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
