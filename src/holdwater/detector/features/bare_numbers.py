"""Features of a number with no unit in a sentence. Only a score or a before and after counts."""

from holdwater.detector.registry import FeatureTable
from holdwater.language.mentions import YEARS
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.tags import Tag, names_metric
from holdwater.model.terms import Measures

SCORE = FeatureTable()
"""For the numbers of which `is_score` holds."""
PAIR = FeatureTable()
"""For the others of which `is_before_and_after` holds."""


def is_score(quantity: QuantityContext) -> bool:
    """Whether it has decimals and the name of a score near it: `an F1 of 0.93`."""
    mention, window = quantity.mention, quantity.window
    if not mention.first_number.decimals:
        return False
    if window.has_before(Tag.IN, 1) or window.has_before(Tag.LABEL, 1):
        return False  # in 2.1; version 2.1
    if mention.is_paired:
        return window.has(Tag.SCORE)
    return window.has(Tag.SCORE, before=7, after=3)


def is_before_and_after(quantity: QuantityContext) -> bool:
    """Whether it is one of a pair whose unit is its subject: `Tool calls fell from 40 to 3`."""
    keywords, window = quantity.keywords, quantity.window
    if not quantity.mention.is_paired:
        return False
    if keywords.measures <= {Measures.QUALITY} or not names_metric(window.before[:6]):
        return False
    return keywords.change is not None or window.has(Tag.ARROW, before=1, after=1)


@SCORE.feature("bare score", +3, "It has an F1 of 0.93.")
def bare_score(quantity: QuantityContext) -> bool:
    """Scores are written without a unit."""
    return True


@SCORE.feature("cut-off", -3, "It needs an F1 above 0.8.")
def cut_off(quantity: QuantityContext) -> bool:
    """A bound on a score is usually a criterion."""
    return quantity.mention.is_over_or_under


@PAIR.feature("bare pair", +1, "Tool calls fell from 40 to 3.")
def bare_pair(quantity: QuantityContext) -> bool:
    """The subject serves as the unit."""
    return True


@PAIR.feature("versions", -4, "Latency fell from 2.1 to 2.2.")
def versions(quantity: QuantityContext) -> bool:
    """A pair of decimals or years more likely names two releases."""
    number = quantity.mention.first_number
    return number.scale == 1 and (number.decimals > 0 or number.value in YEARS)
