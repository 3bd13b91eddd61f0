"""Features of a percentage, multiplier or fraction in a sentence."""

from holdwater.detector.features.predicates import is_precise
from holdwater.detector.registry import FeatureTable
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.statements import Change, Form
from holdwater.language.statistics import PERCENTILES
from holdwater.language.tags import DIGITS, Tag, names_metric, tags_of, until
from holdwater.model.terms import Measures

RATIO = FeatureTable()

_BILLED = frozenset([Measures.COST, Measures.TOKENS])


def is_said_of_metric(quantity: QuantityContext) -> bool:
    """Whether `twice` or `half` is said of something measurable, as a claim must be."""
    keywords, clause = quantity.keywords, quantity.clause
    if not (keywords.measures or names_metric(keywords.subject)):
        return False
    if keywords.change_follows or names_metric(clause.after[:3]):
        return True  # twice as fast; half the memory
    if tags_of(clause.before[:1]) & {Tag.BY, Tag.TO, Tag.IN}:
        return True  # cuts it in half
    has_subject = any(entry.subject for entry in clause.after[:2])
    return clause.has_after(Tag.DETERMINER, 1) and has_subject  # half the space


def _has_comparative(quantity: QuantityContext) -> bool:
    """Whether its change says what changes, as `faster` does."""
    change = quantity.keywords.change
    return change is not None and bool(change.change_measures)


def _has_change_before(quantity: QuantityContext) -> bool:
    return quantity.keywords.change in quantity.clause.before


def _has_subject_in_clause(quantity: QuantityContext) -> bool:
    return any(entry in quantity.clause.nearest() for entry in quantity.keywords.subject)


def _is_part_of_metric(quantity: QuantityContext) -> bool:
    """Whether it reads like `half the memory` or `40% of the time`."""
    if quantity.mention.form is Form.PERCENT and not quantity.clause.has_after(Tag.OF, 1):
        return False
    if _has_change_before(quantity):
        return False
    return _has_subject_in_clause(quantity) and bool(quantity.keywords.measures)


def _may_be_price(quantity: QuantityContext) -> bool:
    """`Free memory fell 40%` has a word of prices, but a subject that nobody bills."""
    measures = quantity.keywords.measures
    return not (measures and measures.isdisjoint(_BILLED) and _has_subject_in_clause(quantity))


def _is_plain_multiplier(quantity: QuantityContext) -> bool:
    return quantity.mention.form is Form.MULTIPLIER and not quantity.keywords.change_follows


# Words of change, from the surest to the least sure.


@RATIO.feature("comparative", +5, "It is 3x faster.", group="change")
def comparative_follows(quantity: QuantityContext) -> bool:
    """A ratio and a comparative are the plainest claim there is."""
    return quantity.keywords.change_follows and _has_comparative(quantity)


@RATIO.feature("comparative before", +4, "It accelerates builds by 40%.", group="change")
def comparative_before(quantity: QuantityContext) -> bool:
    """The same claim, turned round."""
    return _has_comparative(quantity) and _has_change_before(quantity)


@RATIO.feature("more of nothing named", +0.5, "It has 3x more rules.", group="change")
def more_of_nothing(quantity: QuantityContext) -> bool:
    """`more` with no measurable subject mostly counts things."""
    keywords = quantity.keywords
    if keywords.change is None or not keywords.change_follows or keywords.subject:
        return False
    is_weak = Tag.WEAK in keywords.change.tags and Tag.INCIDENTAL not in keywords.change.tags
    return is_weak and keywords.direction is Change.HIGHER


@RATIO.feature("change", +3, "It uses 40% less memory.", group="change")
def change_follows(quantity: QuantityContext) -> bool:
    """The ratio is the size of a change."""
    return quantity.keywords.change_follows


@RATIO.feature("change before", +3, "It cuts memory by 40%.", group="change")
def change_before(quantity: QuantityContext) -> bool:
    """The ratio is the size of a change that a firm verb names."""
    change = quantity.keywords.change
    return change is not None and Tag.WEAK not in change.tags and _has_change_before(quantity)


@RATIO.feature("weak change before", +1, "It removes 40%.", group="change")
def weak_change_before(quantity: QuantityContext) -> bool:
    """Verbs such as `removes` and `grows` have many other uses."""
    return _has_change_before(quantity)


@RATIO.feature("in a part of", +3, "It runs in half the time.", group="change")
def in_part_of(quantity: QuantityContext) -> bool:
    """Doing something in a part of a resource is a saving."""
    return quantity.clause.has_before(Tag.IN, 1) and _is_part_of_metric(quantity)


@RATIO.feature("part of", +2, "It needs half the memory.", group="change")
def part_of(quantity: QuantityContext) -> bool:
    """A part of a resource is often a saving."""
    return quantity.clause.has_after(Tag.DETERMINER, 2) and _is_part_of_metric(quantity)


@RATIO.feature("comparative nearby", +2, "Much faster (40%).", group="change")
def comparative_nearby(quantity: QuantityContext) -> bool:
    """A comparative in another clause may still be about it."""
    return _has_comparative(quantity)


@RATIO.feature("change nearby", +1, "It was reduced, about 40%.", group="change")
def change_nearby(quantity: QuantityContext) -> bool:
    """A change in another clause may still be about it."""
    return quantity.keywords.change is not None


# Subjects, from the surest to the least sure.


@RATIO.feature("score", +3, "It has 94% recall.", group="subject")
def score(quantity: QuantityContext) -> bool:
    """A ratio beside the name of a score is that score."""
    return Tag.SCORE in tags_of((*quantity.keywords.subject, *quantity.window.after[:4]))


@RATIO.feature("subject next", +3, "It has 5% overhead.", group="subject")
def subject_next(quantity: QuantityContext) -> bool:
    """A percentage right before a metric's name is its value."""
    return quantity.mention.form is Form.PERCENT and names_metric(quantity.clause.after[:1])


@RATIO.feature("subject", +2, "It cuts latency by 40%.", group="subject")
def subject_in_clause(quantity: QuantityContext) -> bool:
    """Its own clause names something measurable."""
    return names_metric(quantity.keywords.subject) and _has_subject_in_clause(quantity)


@RATIO.feature("subject nearby", +1.5, "As for latency, it is 40%.", group="subject")
def subject_nearby(quantity: QuantityContext) -> bool:
    """Something measurable is named within its window."""
    return names_metric(quantity.window.nearest())


@RATIO.feature("weak subject", +0.5, "Usage is 40%.", group="subject")
def weak_subject(quantity: QuantityContext) -> bool:
    """Words such as `usage` and `rate` are only sometimes metrics."""
    return _has_subject_in_clause(quantity)


@RATIO.feature("share of nothing named", -2, "It is in 40% of the shops.", group="subject")
def plain_share(quantity: QuantityContext) -> bool:
    """`40% of the shops` and `18 files (0.4%)` count things, unless those are successes."""
    mention, clause, window = quantity.mention, quantity.clause, quantity.window
    if mention.form is not Form.PERCENT:
        return False
    if quantity.keywords.change or mention.sign or window.has(Tag.SUCCESS):
        return False
    follows_count = not clause.before and DIGITS in window.before[1:3]
    return clause.has_after(Tag.OF, 1) or follows_count


# More that speaks for a result.


@RATIO.feature("by", +1.5, "It cuts memory by 40%.")
def by(quantity: QuantityContext) -> bool:
    """`by` ties the ratio to a change."""
    return quantity.keywords.change is not None and quantity.clause.has_before(Tag.BY, 1)


@RATIO.feature("signed", +3, "Recall is +4 pp.", group="sign")
def signed_points(quantity: QuantityContext) -> bool:
    """Signed points are a difference between two scores."""
    return quantity.mention.sign != 0 and quantity.mention.form is Form.POINTS


@RATIO.feature("signed", +2.5, "Latency is -12%.", group="sign")
def signed(quantity: QuantityContext) -> bool:
    """A sign makes it a difference."""
    return quantity.mention.sign != 0


@RATIO.feature("share that succeeds", +3, "It solves 65% of the issues.", group="outcome")
def share_succeeds(quantity: QuantityContext) -> bool:
    """A share of successes is a pass rate."""
    clause = quantity.clause
    is_share = quantity.mention.form is not Form.MULTIPLIER and clause.has_after(Tag.OF, 1)
    return is_share and clause.has(Tag.SUCCESS, before=5, after=5)


@RATIO.feature("tally of successes", +2, "It solves 47/48 tasks.", group="outcome")
def tally_succeeds(quantity: QuantityContext) -> bool:
    """A tally near a word of success is a pass rate."""
    return quantity.mention.tally is not None and quantity.window.has(Tag.SUCCESS)


@RATIO.feature("verb of result", +1, "It achieves 94%.", group="outcome")
def verb_of_result(quantity: QuantityContext) -> bool:
    """Verbs such as `achieves` and `saves` report outcomes."""
    return quantity.clause.has_before(Tag.RESULT, 4)


# What speaks against one.


@RATIO.feature("no measure of software", -3, "Revenue grew 40%.")
def off_topic(quantity: QuantityContext) -> bool:
    """A ratio of people or sales says nothing about the software."""
    clause = quantity.clause
    if _has_comparative(quantity) or any(entry.subject for entry in clause.after[:1]):
        return False
    if Tag.OFF_TOPIC in tags_of(until(clause.after, Tag.COMPARISON)[:3]):
        return True
    return not quantity.keywords.subject and clause.has_before(Tag.OFF_TOPIC, 3)


@RATIO.feature("wholly something", -8, "It is 100% open source.")
def wholly(quantity: QuantityContext) -> bool:
    """Here `100%` only means `wholly`."""
    return quantity.mention.value == 100 and quantity.clause.has_after(Tag.OFF_TOPIC, 1)


@RATIO.feature("layout", -3, "The width is 50%.")
def layout(quantity: QuantityContext) -> bool:
    """Widths, zooms and colours are given as ratios."""
    return quantity.clause.has(Tag.LAYOUT, before=3, after=3)


@RATIO.feature("growth of a structure", -2, "It has twice the size.")
def growth(quantity: QuantityContext) -> bool:
    """`size` alone may be any of several measures, and buffers double by design."""
    mention = quantity.mention
    return mention.is_everyday_word and mention.value > 1 and len(quantity.keywords.measures) > 2


@RATIO.feature("hardware", -4, "It ran on 8x A100.")
def hardware(quantity: QuantityContext) -> bool:
    """`8x A100` counts devices, and `Ryzen 5950X` names one."""
    if not _is_plain_multiplier(quantity):
        return False
    if quantity.clause.has_after(Tag.HARDWARE, 2):
        return True
    return quantity.mention.value > 99 and quantity.clause.has_before(Tag.HARDWARE, 3)


@RATIO.feature("like a model number", -2, "It ran on a 5951X.")
def model_number(quantity: QuantityContext) -> bool:
    """A large, exact multiplier with no comparative is more likely a name."""
    mention = quantity.mention
    return _is_plain_multiplier(quantity) and mention.value > 99 and is_precise(mention)


@RATIO.feature("labelled", -3, "Its weight is 40%.")
def labelled(quantity: QuantityContext) -> bool:
    """After a word such as `weight` or `level`, a percentage is a parameter."""
    if quantity.keywords.change or quantity.mention.form is not Form.PERCENT:
        return False
    return quantity.clause.has_before(Tag.LABEL, 2)


@RATIO.feature("capacity", -3, "It stops at 80% of the context window.")
def capacity(quantity: QuantityContext) -> bool:
    """A share of a capacity is a trigger, unless a verb reports it."""
    clause = quantity.clause
    if quantity.keywords.change or clause.has_before(Tag.RESULT, 4):
        return False
    return clause.has(Tag.CAPACITY, before=3, after=3)


@RATIO.feature("adjective", -3, "It has a 5-point scale.")
def adjective(quantity: QuantityContext) -> bool:
    """`5-point` describes a thing, and is no difference."""
    mention = quantity.mention
    return mention.is_modifier and mention.form is Form.POINTS and not quantity.keywords.change


@RATIO.feature("a percentile", -4, "Latency 99%")
def percentile(quantity: QuantityContext) -> bool:
    """After a time, a lone `99%` names the statistic."""
    mention, keywords = quantity.mention, quantity.keywords
    if keywords.change or mention.sign or quantity.clause.after:
        return False
    return mention.value in PERCENTILES and keywords.measures == {Measures.TIME}


@RATIO.feature("is a price", -6, "It has a 20% discount.", group="price")
def is_price(quantity: QuantityContext) -> bool:
    """A word of prices stands right beside it."""
    return quantity.clause.has(Tag.PRICE, before=2, after=2) and _may_be_price(quantity)


@RATIO.feature("price", -4, "Cost: 2x", group="price")
def price(quantity: QuantityContext) -> bool:
    """A tariff is set by a vendor, not measured."""
    if quantity.window.has_before(Tag.PRICE) or quantity.clause.has(Tag.PRICE):
        return _may_be_price(quantity)
    keywords = quantity.keywords
    if quantity.mention.form is not Form.MULTIPLIER or keywords.change:
        return False
    return keywords.measures == {Measures.COST}
