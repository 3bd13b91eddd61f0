"""Features of the quantity itself, whether it stands in a sentence or in a table."""

from holdwater.detector.features.predicates import is_precise
from holdwater.detector.registry import Effect, FeatureTable
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.statements import Change, Form, Qualifier
from holdwater.model.terms import Measures

KIND = FeatureTable[QuantityContext]("any quantity")

_HOUR = 3600
_ECONOMICS = frozenset([Measures.TOKENS, Measures.CONTEXT, Measures.COST])

# The group `prior` says how often a quantity of each kind is a result.


@KIND.feature("multiplier", +2.5, "It is 3x faster.", group="prior")
def multiplier(quantity: QuantityContext) -> bool:
    """`3x` is seldom anything but a comparison."""
    return quantity.mention.form is Form.MULTIPLIER and quantity.mention.is_sure_ratio


@KIND.feature("percentage", +1.5, "It is 40% faster.", group="prior")
def percentage(quantity: QuantityContext) -> bool:
    """Percentages are often results, but also shares and settings."""
    return quantity.mention.form in (Form.PERCENT, Form.POINTS)


@KIND.feature("rate", +3.5, "It reads 900 MB/s.", group="prior")
def rate(quantity: QuantityContext) -> bool:
    """A rate per second is nearly always measured. One per minute or day is often a quota."""
    return quantity.mention.is_rate and quantity.mention.unit_word.unit not in ("min", "h", "d")


@KIND.feature("fine unit", +3, "It takes 12 ms.", group="prior")
def fine_unit(quantity: QuantityContext) -> bool:
    """Tokens, cycles and times below a second are usually counted by a program."""
    return quantity.mention.is_subsecond or quantity.mention.is_in("tokens", "cycles")


@KIND.feature("hours or days", -1.5, "It takes 3 days.", group="prior")
def long_time(quantity: QuantityContext) -> bool:
    """Long times measure schedules and people more often than software."""
    unit = quantity.mention.unit
    return unit is not None and unit.base == "s" and unit.factor >= _HOUR


@KIND.feature("amount", +1, "It is 12 MB.", group="prior")
def other_amount(quantity: QuantityContext) -> bool:
    """Other times and sizes are as often limits as results. Money gets nothing: it is a price."""
    return quantity.mention.form is Form.AMOUNT and not quantity.mention.is_money


@KIND.feature("billions, not bytes", -6, "It is 7B.")
def billions(quantity: QuantityContext) -> bool:
    """A small number that touches its `B` counts a model's parameters."""
    mention, tokens = quantity.mention, quantity.sentence.tokens
    if not mention.unit_word.scale:
        return False
    number, suffix = tokens[mention.stop - 2], tokens[mention.stop - 1]
    return number.end == suffix.start and (0 < mention.value < 80 or mention.value % 1 != 0)


@KIND.feature("precise", +2.5, "It is 1,783 ms.")
def precise(quantity: QuantityContext) -> bool:
    """Nobody chooses such a number."""
    return is_precise(quantity.mention)


@KIND.feature("estimate", +2, "It is about 5 ms.")
def estimate(quantity: QuantityContext) -> bool:
    """A chosen value is exact, and a measured one is `about`."""
    return quantity.mention.qualifier is Qualifier.ABOUT


@KIND.feature("a scale", -6, "It is 0-100%.")
def scale(quantity: QuantityContext) -> bool:
    """A range from zero gives the values that are possible."""
    mention = quantity.mention
    return mention.is_range and mention.first_number.value <= 0 and not mention.unit


def _is_reduction(quantity: QuantityContext) -> bool:
    """Whether it reads like `saves 60%`, `from 90k to 12k` or `half the cost`."""
    mention, keywords = quantity.mention, quantity.keywords
    if mention.is_paired:
        return mention.form is Form.AMOUNT
    if mention.is_everyday_word and mention.value < 1:
        return True
    is_tied = keywords.change_follows or keywords.change in quantity.clause.before
    return is_tied and keywords.direction is Change.LOWER


@KIND.feature("saves tokens or money", +2, "It saves 60% of tokens.", effect=Effect.VOUCHES)
def saving(quantity: QuantityContext) -> bool:
    """Such a saving is a selling point on whatever page it stands."""
    mention, keywords = quantity.mention, quantity.keywords
    if not _is_reduction(quantity):
        return False
    if mention.is_money or mention.is_in("tokens"):
        return True
    return not mention.unit and bool(keywords.measures) and keywords.measures <= _ECONOMICS
