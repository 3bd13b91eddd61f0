"""Features of a number with no unit in a sentence. Only a score or a before and after counts."""

from holdwater.detector.features.predicates import follows_name, is_beside_quality
from holdwater.detector.registry import FeatureTable
from holdwater.language.mentions import YEARS
from holdwater.language.numerals import SCORE_DIGITS
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.tags import Tag, names_metric
from holdwater.model.terms import Measures

BARE = FeatureTable[QuantityContext]("a bare number in a sentence")

_HIGHEST_COMMON_VERSION = 5


def may_be_figure(quantity: QuantityContext) -> bool:
    return named_score(quantity) or unnamed_score(quantity) or bare_pair(quantity)


def _is_version(quantity: QuantityContext) -> bool:
    """Whether it reads like `in 2.1`, `version 2.1`, `Ruby 3.1` or `SQuAD 2.0`."""
    mention, window = quantity.mention, quantity.window
    if window.has_before(Tag.IN, 1) or window.has_before(Tag.LABEL, 1) or follows_name(quantity):
        return True
    is_short = mention.first_number.decimals == 1 and 1 <= mention.value < _HIGHEST_COMMON_VERSION
    if not is_short or window.has_before(Tag.RESULT, 1):
        return False
    return window.has_before(Tag.SCORE, 1) or window.has_before(Tag.AND, 1)


def _follows_label(quantity: QuantityContext) -> bool:
    """Whether it ends a line such as `our model: 0.74`."""
    tokens, first = quantity.sentence.tokens, quantity.mention.first
    return 0 < first == len(tokens) - 1 and tokens[first - 1].text == ":"


@BARE.feature("named score", +2.5, "It has an F1 of 0.93.", group="bare")
def named_score(quantity: QuantityContext) -> bool:
    """Scores are written with decimals and without a unit."""
    mention, window = quantity.mention, quantity.window
    if not mention.first_number.decimals or _is_version(quantity):
        return False
    if mention.is_paired:
        return window.has(Tag.SCORE)
    return window.has(Tag.SCORE, before=7, after=3)


@BARE.feature("unnamed score", +2.5, "It reaches 84.3 on Quux.", group="bare")
def unnamed_score(quantity: QuantityContext) -> bool:
    """Digits like a score's are one where they are reached, changed or listed as results."""
    digits = quantity.sentence.tokens[quantity.mention.first].text
    if quantity.mention.first_number.scale != 1:
        return False  # 16.7 million
    if not SCORE_DIGITS.fullmatch(digits) or _is_version(quantity):
        return False
    if quantity.clause.has_before(Tag.RESULT, 1) or is_beside_quality(quantity):
        return True
    if quantity.clause.has_after(Tag.ON, 1) and not quantity.clause.before:
        return True  # 92.5 on Quux
    if quantity.mention.is_paired:
        return quantity.keywords.change is not None and names_metric(quantity.window.before)
    if quantity.block.introduce_results and _follows_label(quantity):
        return True
    return quantity.clause.has_before(Tag.OF, 1) and quantity.clause.has_before(Tag.RESULT, 6)


@BARE.feature("bare pair", +1, "Tool calls fell from 40 to 3.", group="bare")
def bare_pair(quantity: QuantityContext) -> bool:
    """The subject serves as the unit. A pair of decimals or years names two releases."""
    keywords, window, number = quantity.keywords, quantity.window, quantity.mention.first_number
    if not quantity.mention.is_paired:
        return False
    if number.scale == 1 and (number.decimals > 0 or number.value in YEARS):
        return False
    if keywords.measures <= {Measures.QUALITY} or not names_metric(window.before[:6]):
        return False
    if len(keywords.measures) > 2:
        return False  # `size` may be of anything.
    return keywords.change is not None or window.has(Tag.ARROW, before=1, after=1)
