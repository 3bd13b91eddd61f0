"""Features of a percentage, multiplier or fraction in a sentence."""

from holdwater.detector.features.predicates import follows_name, is_beside_quality
from holdwater.detector.registry import FeatureTable
from holdwater.language.mentions import YEARS
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.statements import Change, Form
from holdwater.language.tags import DIGITS, UNKNOWN, Tag, names_metric, tags_of, until
from holdwater.model.terms import Measures

RATIO = FeatureTable[QuantityContext]("a ratio in a sentence")


def may_be_figure(quantity: QuantityContext) -> bool:
    """Whether it can be a result. `twice` and `half` must be said of something measurable."""
    mention, keywords, clause = quantity.mention, quantity.keywords, quantity.clause
    if mention.tally and quantity.sentence.tokens[mention.first].entry.number == 1:
        return False  # one of 72 tools
    if not mention.is_everyday_word:
        return not _counts_repeats(quantity)
    if not (keywords.measures or names_metric(keywords.subject)):
        return False
    if keywords.change_follows:
        return True  # twice as fast
    if names_metric(clause.after[:3]) and clause.after[0] is not UNKNOWN:
        return True  # half the memory, but not `double number parser performance`
    if tags_of(clause.before[:1]) & {Tag.BY, Tag.TO, Tag.IN}:
        return True  # cuts it in half
    has_subject = any(entry.subject for entry in clause.after[:2])
    return clause.has_after(Tag.DETERMINER, 1) and has_subject  # half the space


def _counts_repeats(quantity: QuantityContext) -> bool:
    """Whether it reads like `runs the benchmark 5 times`."""
    mention, clause = quantity.mention, quantity.clause
    if quantity.sentence.tokens[mention.stop - 1].text != "times" or quantity.keywords.change:
        return False
    return not clause.has_after(Tag.DETERMINER, 1) and not names_metric(clause.after[:1])


def _has_comparative(quantity: QuantityContext) -> bool:
    """Whether its change says what changes, as `faster` does."""
    change = quantity.keywords.change
    return change is not None and bool(change.change_measures)


def _has_change_before(quantity: QuantityContext) -> bool:
    return quantity.keywords.change in quantity.clause.before


def _has_subject_in_clause(quantity: QuantityContext) -> bool:
    return any(entry in quantity.clause.nearest() for entry in quantity.keywords.subject)


# Words of change, from the surest to the least sure.


@RATIO.feature("comparative", +5, "It is 3x faster.", group="change")
def comparative(quantity: QuantityContext) -> bool:
    """A ratio and a comparative are the plainest claim there is."""
    keywords, clause = quantity.keywords, quantity.clause
    if not _has_comparative(quantity):
        return False
    if keywords.change_follows or keywords.change in clause.before[:4]:
        return True
    return _has_change_before(quantity) and clause.has_before(Tag.BY, 1)


@RATIO.feature("size of a change", +3, "It uses 40% less memory.", group="change")
def firm_change(quantity: QuantityContext) -> bool:
    """The ratio says how much something changed. `3x more rules` only counts things."""
    keywords = quantity.keywords
    if keywords.change is None:
        return quantity.mention.sign != 0 and quantity.mention.is_ratio  # +4 pp
    is_weak = Tag.WEAK in keywords.change.tags
    if not keywords.change_follows:
        return not is_weak and _has_change_before(quantity)
    if keywords.subject or Tag.INCIDENTAL in keywords.change.tags:
        return True
    return not (is_weak and keywords.direction is Change.HIGHER)


@RATIO.feature("part of", +2.5, "It needs half the memory.", group="change")
def part_of(quantity: QuantityContext) -> bool:
    """A part of a resource is often a saving."""
    clause = quantity.clause
    if not (quantity.keywords.measures and _has_subject_in_clause(quantity)):
        return False
    if clause.has_before(Tag.IN, 1):
        return True  # in 40% of the time
    return quantity.mention.form is Form.FRACTION and clause.has_after(Tag.DETERMINER, 2)


# Subjects, from the surest to the least sure.


@RATIO.feature("score or rate", +3.5, "It has a 94% first-try rate.", group="subject")
def score(quantity: QuantityContext) -> bool:
    """A ratio beside the name of a score, a rate or a metric is its value."""
    if Tag.SCORE in tags_of((*quantity.keywords.subject, *quantity.window.after[:4])):
        return True
    if quantity.mention.form is not Form.PERCENT:
        return False
    if quantity.keywords.measures == {Measures.QUALITY} and _has_subject_in_clause(quantity):
        return names_metric(quantity.keywords.subject)
    return names_metric(quantity.clause.after[:1]) or is_beside_quality(quantity)


@RATIO.feature("metric nearby", +2.5, "It cuts latency by 40%.", group="subject")
def subject_nearby(quantity: QuantityContext) -> bool:
    """Something measurable is named near it."""
    return names_metric(quantity.window.nearest())


# More that speaks for a result.


@RATIO.feature("by", +2, "It cuts memory by 40%.")
def by(quantity: QuantityContext) -> bool:
    """`by` ties the ratio to a change."""
    return quantity.keywords.change is not None and quantity.clause.has_before(Tag.BY, 1)


@RATIO.feature("share that succeeds", +3, "It solves 65% of the issues.")
def share_succeeds(quantity: QuantityContext) -> bool:
    """A share or a tally of successes is a pass rate."""
    mention, clause = quantity.mention, quantity.clause
    if mention.tally:
        return quantity.window.has(Tag.SUCCESS)
    if mention.form is Form.MULTIPLIER:
        return False
    if clause.has_after(Tag.OF, 1):
        return clause.has(Tag.SUCCESS, before=5, after=5)
    return clause.has(Tag.SUCCESS, before=1, after=1)


@RATIO.feature("tally", +3, "It got 13/15.")
def tally(quantity: QuantityContext) -> bool:
    """Test results are written so. `1/12`, `32/64`, `30/70` and `2024/2025` are something else."""
    mention = quantity.mention
    if mention.tally is None:
        return False
    if quantity.window.has(Tag.SUCCESS):
        return True
    if quantity.sentence.tokens[mention.first + 1].text != "/" or follows_name(quantity):
        return False  # 3 of 12 files; Windows 10/11
    part, whole = mention.tally
    return whole >= 10 and part not in (1, whole / 2, 100 - whole) and part not in YEARS


@RATIO.feature("range of ratios", +2, "It is 2-5x.")
def range_of_ratios(quantity: QuantityContext) -> bool:
    """A range of ratios sums up several benchmarks."""
    return quantity.mention.is_range


# What speaks against one.


def _is_no_share(quantity: QuantityContext) -> bool:
    """Whether it reads like `100% local`, `20% off`, `5% of 80` or `an 11-point scale`."""
    mention, after = quantity.mention, quantity.clause.after
    if mention.form is Form.POINTS:
        return mention.is_modifier and not quantity.keywords.change
    if mention.form is not Form.PERCENT or not after:
        return False
    if Tag.OF in after[0].tags:
        is_discount = after[0].change is not None and not quantity.keywords.subject
        return is_discount or DIGITS in after[1:2]
    is_said_of_other_noun = after[0] is UNKNOWN and not score(quantity)
    return mention.value == 100 and is_said_of_other_noun and not quantity.keywords.change


@RATIO.feature("no measure of software", -4, "Revenue grew 40%.")
def off_topic(quantity: QuantityContext) -> bool:
    """People, sales, widths and weights are given as ratios too."""
    clause = quantity.clause
    if _has_comparative(quantity):
        return False
    if _is_no_share(quantity):
        return True
    if quantity.window.has(Tag.SURVEY) or clause.has(Tag.LAYOUT, before=3, after=3):
        return True
    if names_metric(clause.after[:1]):
        return False
    if Tag.OFF_TOPIC in tags_of(until(clause.after, Tag.COMPARISON)[:3]):
        return True
    is_labelled = clause.has(Tag.LABEL, before=2, after=1)  # weight: 40%; 2x weight
    if is_labelled and quantity.mention.is_ratio and not quantity.keywords.change:
        return True
    return not quantity.keywords.subject and clause.has_before(Tag.OFF_TOPIC, 3)
