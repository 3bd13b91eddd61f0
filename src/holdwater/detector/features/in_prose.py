"""Features of the sentence around any kind of quantity."""

from bisect import bisect_left
from itertools import pairwise

from holdwater.detector.features.predicates import is_precise, is_scale, is_set_apart
from holdwater.detector.registry import FeatureTable
from holdwater.language.mentions import YEARS
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.statements import Form, Qualifier
from holdwater.language.tags import Tag, Token, names_metric, tags_of

PROSE = FeatureTable()

_GREATER_SIGNS = frozenset([">", ">=", "≥"])
_INEQUALITY_SIGNS = _GREATER_SIGNS | {"<", "<=", "≤"}


def _first_token(quantity: QuantityContext) -> Token:
    """Return the token that opens it: its qualifier, if it has one."""
    return quantity.sentence.tokens[quantity.mention.outer[0]]


def _is_lower_limit(quantity: QuantityContext) -> bool:
    """Whether it reads like `> 5 ms`. More than a rate, multiplier or score is a boast."""
    mention = quantity.mention
    if _first_token(quantity).text not in _GREATER_SIGNS:
        return False
    if mention.form is Form.MULTIPLIER or mention.is_rate:
        return False
    return not quantity.window.has(Tag.SCORE, before=2, after=2)


def _is_tally(quantity: QuantityContext) -> bool:
    """`13/15` counts successes. `1/12`, `32/64`, `30/70` and `2024/2025` do not."""
    if quantity.mention.tally is None:
        return False
    part, whole = quantity.mention.tally
    return whole >= 10 and part not in (1, whole / 2, 100 - whole) and part not in YEARS


def _count_quantities_before(quantity: QuantityContext) -> int:
    quantities = quantity.sentence.quantities
    return bisect_left(quantities, quantity.mention.first, key=lambda mention: mention.first)


# Bounds: `about` and `under` go with results, `>` and `larger than` with conditions.


@PROSE.feature("rule", -4, "Hit rate < 70% → alert", group="bound")
def rule(quantity: QuantityContext) -> bool:
    """An inequality and an arrow make a rule."""
    is_inequality = _first_token(quantity).text in _INEQUALITY_SIGNS
    return is_inequality and quantity.window.has_after(Tag.ARROW, 1)


@PROSE.feature("inequality", -1, "latency < 5 ms", group="bound")
def inequality(quantity: QuantityContext) -> bool:
    """A metric, a spaced sign and a number make a formula."""
    sign = _first_token(quantity)
    if sign.text not in _INEQUALITY_SIGNS or sign.end >= quantity.start:
        return False
    return names_metric(quantity.window.before[:1])


@PROSE.feature("threshold", -1, "It logs calls slower than 5 s.", group="bound")
def threshold_in_words(quantity: QuantityContext) -> bool:
    """`slower than` and `exceeds` select cases."""
    entry = _first_token(quantity).entry
    if Tag.SETTING in entry.tags:
        return True
    is_bounded = quantity.mention.qualifier is not Qualifier.EXACT
    return is_bounded and entry.change is not None and not entry.qualifier


@PROSE.feature("threshold", -1, "It is >80%.", group="bound")
def ratio_threshold(quantity: QuantityContext) -> bool:
    """`>` before a percentage is often a criterion."""
    return quantity.mention.is_ratio and _is_lower_limit(quantity)


@PROSE.feature("threshold", -2, "It is >5 MB.", group="bound")
def amount_threshold(quantity: QuantityContext) -> bool:
    """Nobody boasts of more time or size, so `>` selects cases."""
    return _is_lower_limit(quantity)


@PROSE.feature("estimate", +2, "It is about 5 ms.", group="bound")
def estimate(quantity: QuantityContext) -> bool:
    """A chosen value is exact, and a measured one is `about`."""
    return quantity.mention.qualifier is Qualifier.ABOUT


@PROSE.feature("sub-", +2.5, "It is sub-second.", group="bound")
def sub(quantity: QuantityContext) -> bool:
    """`sub-` is a word of advertising."""
    is_under = quantity.mention.qualifier is Qualifier.UNDER
    return is_under and Tag.VAGUE in _first_token(quantity).entry.tags


@PROSE.feature("under", +1.5, "It is under 5 ms.", group="bound")
def under(quantity: QuantityContext) -> bool:
    """Staying under a figure is a common boast."""
    return quantity.mention.qualifier is Qualifier.UNDER


@PROSE.feature("range of ratios", +2.5, "It is 2-5x.", group="bound")
def range_of_ratios(quantity: QuantityContext) -> bool:
    """A range of ratios sums up several benchmarks."""
    return quantity.mention.is_range and quantity.mention.is_ratio


@PROSE.feature("bound", +1, "It is up to 5x.", group="bound")
def other_bound(quantity: QuantityContext) -> bool:
    """Any other range or bound hints at values that vary."""
    return quantity.mention.is_range or quantity.mention.qualifier is not Qualifier.EXACT


# The digits.


@PROSE.feature("zero", -3, "It is 0 ms.", group="digits")
def zero(quantity: QuantityContext) -> bool:
    """Zero mostly turns a setting off."""
    return quantity.mention.value == 0 and quantity.mention.tally is None


@PROSE.feature("precise ratio", +2.5, "It is 2.6x.", group="digits")
def precise_ratio(quantity: QuantityContext) -> bool:
    """A ratio with decimals was calculated from something."""
    mention = quantity.mention
    return mention.is_ratio and mention.value < 100 and is_precise(mention)


@PROSE.feature("precise", +2, "It is 1,783 ms.", group="digits")
def precise(quantity: QuantityContext) -> bool:
    """Nobody chooses such a number."""
    return is_precise(quantity.mention)


@PROSE.feature("tally", +3, "It got 13/15.", group="digits")
def slashed_tally(quantity: QuantityContext) -> bool:
    """It is how test results are written."""
    return _is_tally(quantity) and quantity.sentence.tokens[quantity.mention.first + 1].text == "/"


@PROSE.feature("tally", +2, "It got 13 of 15.", group="digits")
def tally(quantity: QuantityContext) -> bool:
    """It may count successes, or other things."""
    return _is_tally(quantity)


@PROSE.feature("in a series", -3, "We tried 1 kB, 2 kB, 4 kB, 8 kB.")
def in_series(quantity: QuantityContext) -> bool:
    """A list of round values is what something was tried with."""
    position = _count_quantities_before(quantity)
    neighbours = quantity.sentence.quantities[max(position - 3, 0) : position + 4]
    commas = 0
    for earlier, later in pairwise(neighbours):
        if later.first - earlier.stop == 1 and earlier.kind == later.kind:
            commas += 1
    return commas >= 3 and not any(is_precise(mention) for mention in neighbours)


@PROSE.feature("a scale", -6, "It is 0-100%.")
def scale(quantity: QuantityContext) -> bool:
    """A range from zero gives the values that are possible."""
    return is_scale(quantity.mention)


@PROSE.feature("vague", -1.5, "It is a few seconds.")
def vague(quantity: QuantityContext) -> bool:
    """`a few` and `several` are seldom meant as results."""
    mention = quantity.mention
    is_vague = Tag.VAGUE in quantity.sentence.tokens[mention.first].entry.tags
    return is_vague and mention.qualifier is not Qualifier.UNDER


# Its position in the line.


@PROSE.feature("set apart", +1, "Search: 3 ms", group="position")
def set_apart(quantity: QuantityContext) -> bool:
    """Lists of results put a label before each figure."""
    return is_set_apart(quantity)


@PROSE.feature("in brackets", +1, "It is a small (5 kB) parser.", group="position")
def in_brackets(quantity: QuantityContext) -> bool:
    """A lone size or time in brackets backs up the word before it."""
    first, stop = quantity.mention.outer
    around = quantity.sentence.tokens[max(first - 1, 0) : stop + 1]
    is_bracketed = around[0].text == "(" and around[-1].text == ")"
    return is_bracketed and quantity.mention.is_in("B", "tokens", "s")


# Words that often stand near a measured result.


@PROSE.feature("before and after", +3, "It went from 9 s to 2 s.", group="comparison")
def before_and_after(quantity: QuantityContext) -> bool:
    """Two values of one thing show a change."""
    return quantity.mention.is_paired


@PROSE.feature("what it becomes", +3, "A 9 kB page of text becomes 2 kB.", group="comparison")
def becomes(quantity: QuantityContext) -> bool:
    """It is the `after` of an earlier quantity of its kind."""
    if not quantity.window.has_before(Tag.ARROW, 2):
        return False
    position = _count_quantities_before(quantity)
    return position > 0 and quantity.sentence.quantities[position - 1].kind == quantity.mention.kind


@PROSE.feature("after an arrow", +1, "Page → 2 kB", group="comparison")
def after_arrow(quantity: QuantityContext) -> bool:
    """An arrow points at an outcome."""
    return quantity.window.has_before(Tag.ARROW, 1)


@PROSE.feature("comparison", +1.5, "It is 3x faster than grep.", group="comparison")
def comparison(quantity: QuantityContext) -> bool:
    """`than` and `versus` set it against something."""
    return quantity.window.has(Tag.COMPARISON, before=6, after=8)


@PROSE.feature("only", +2, "It is only 5 kB.", group="boast")
def only(quantity: QuantityContext) -> bool:
    """`only` and `just` present it as an achievement."""
    return quantity.window.has_before(Tag.BOAST, 1)


@PROSE.feature("boast", +1, "It is blazing at 5 ms.", group="boast")
def boast(quantity: QuantityContext) -> bool:
    """A word of praise stands near it."""
    return quantity.window.has(Tag.BOAST, before=5, after=5)


@PROSE.feature("measured", +1.5, "We measured 5 ms.")
def measured(quantity: QuantityContext) -> bool:
    """The sentence speaks of benchmarks or measuring."""
    return Tag.MEASURED in quantity.sentence.tags


@PROSE.feature("statistic", +2, "The median is 5 ms.")
def statistic(quantity: QuantityContext) -> bool:
    """Only samples have a median or a mean. `max` may be a limit, and is left out."""
    nearby = quantity.window.nearest(before=5, after=3)
    return any(entry.statistic and Tag.SETTING not in entry.tags for entry in nearby)


# A number that somebody chose: a setting or a target.


@PROSE.feature("is a setting", -4.5, "The default is 5 s.", group="setting")
def is_setting(quantity: QuantityContext) -> bool:
    """A word such as `default` or `limit` stands right before it."""
    return quantity.clause.has_before(Tag.SETTING, 2)


@PROSE.feature("setting", -3, "It has a 5 s timeout.", group="setting")
def setting(quantity: QuantityContext) -> bool:
    """Such a word is in its clause. After `by 40%`, it only says when."""
    clause = quantity.clause
    if clause.has_before(Tag.SETTING, 6):
        return True
    return clause.has_after(Tag.SETTING, 4) and not clause.has_before(Tag.BY, 1)


@PROSE.feature("setting nearby", -1.5, "By default, it is 5 s.", group="setting")
def setting_nearby(quantity: QuantityContext) -> bool:
    """Such a word is in another clause."""
    return quantity.window.has(Tag.SETTING, after=6)


@PROSE.feature("among settings", -1.5, "The default timeout is 5 s.")
def among_settings(quantity: QuantityContext) -> bool:
    """Several such words make a passage about configuration."""
    return quantity.window.count_tagged(Tag.SETTING) > 1


@PROSE.feature("labelled a target", -6, "Goal: 50% fewer tokens.", group="target")
def labelled_target(quantity: QuantityContext) -> bool:
    """The sentence opens with a label such as `Goal:`."""
    sentence = quantity.sentence
    for index, token in enumerate(sentence.tokens[:4]):
        if token.text == ":":
            return Tag.TARGET in tags_of(sentence.entries[:index])
    return False


@PROSE.feature("is a target", -4.5, "Aim for 90% coverage.", group="target")
def is_target(quantity: QuantityContext) -> bool:
    """A word such as `aim` or `should` stands right before it."""
    return quantity.clause.has_before(Tag.TARGET, 3)


@PROSE.feature("target", -3, "It has a 90% goal.", group="target")
def target(quantity: QuantityContext) -> bool:
    """Such a word is in its clause."""
    return quantity.clause.has(Tag.TARGET, after=3)


@PROSE.feature("target nearby", -2, "Ideally, it is 90%.", group="target")
def target_nearby(quantity: QuantityContext) -> bool:
    """Such a word is in the clause before."""
    return quantity.window.has_before(Tag.TARGET, 6)


# A sentence that supposes, defines, asks, orders or denies asserts no result.


@PROSE.feature("opens a supposition", -4, "Suppose it is 3x faster.", group="mood")
def opens_supposition(quantity: QuantityContext) -> bool:
    """Its clause opens with `if` or `suppose`."""
    return Tag.SUPPOSITION in tags_of(quantity.clause.before[-1:])


@PROSE.feature("condition", -4, "It stops when it is over 5 MB.", group="mood")
def condition(quantity: QuantityContext) -> bool:
    """A bound after `when` says when something happens."""
    return quantity.mention.is_over_or_under and quantity.clause.has_before(Tag.CONDITION, 6)


@PROSE.feature("supposition", -2.5, "It might be 3x faster.", group="mood")
def supposition(quantity: QuantityContext) -> bool:
    """`might` or `would` stands before it in its clause."""
    return quantity.clause.has_before(Tag.SUPPOSITION)


@PROSE.feature("supposition nearby", -1.5, "In theory, it is 3x faster.", group="mood")
def supposition_nearby(quantity: QuantityContext) -> bool:
    """Such a word is in an earlier clause."""
    return quantity.window.has_before(Tag.SUPPOSITION)


@PROSE.feature("definition", -4, "A green mark means 90%.")
def definition(quantity: QuantityContext) -> bool:
    """It explains what a value stands for, unless a comparative came first."""
    clause = quantity.clause
    if not clause.has(Tag.DEFINITION, before=6, after=1):
        return False
    return not any(entry.change_measures for entry in clause.before)


@PROSE.feature("arithmetic", -2, "So 2 ms + 3 ms = 5 ms.")
def arithmetic(quantity: QuantityContext) -> bool:
    """An operator and an equals sign make a worked example."""
    mention = quantity.mention
    nearby = quantity.sentence.tokens[max(mention.first - 9, 0) : mention.stop + 9]
    signs = {token.text for token in nearby}
    if signs.isdisjoint("=≈"):
        return False
    return not signs.isdisjoint("×*+") or (mention.tally is not None and "/" in signs)


@PROSE.feature("quoted", -1.5, 'Do not write "3x faster".')
def quoted(quantity: QuantityContext) -> bool:
    """Words in quotation marks are mentioned, not asserted."""
    first = quantity.mention.outer[0]
    return first > 0 and quantity.sentence.tokens[first - 1].text in ('"', "“")


@PROSE.feature("question", -2, "Is it 3x faster?")
def question(quantity: QuantityContext) -> bool:
    """A question asserts nothing."""
    return quantity.sentence.tokens[-1].text == "?"


@PROSE.feature("instruction", -2, "Allow 5 s for it.")
def instruction(quantity: QuantityContext) -> bool:
    """The sentence opens with an order."""
    return Tag.INSTRUCTION in quantity.sentence.entries[0].tags


@PROSE.feature("a survey", -3, "It pleased 80% of respondents.")
def survey(quantity: QuantityContext) -> bool:
    """It is about people, unless it is a time or a size."""
    return quantity.window.has(Tag.SURVEY) and not quantity.mention.is_in("s", "B")


@PROSE.feature("denial", -20, "We never claimed it is 3x faster.", group="denial")
def denial(quantity: QuantityContext) -> bool:
    """The sentence disowns the figure, which outweighs all else."""
    return quantity.window.has_before(Tag.DENIAL)


@PROSE.feature("negation", -2, "It is not 3x faster.", group="denial")
def negation(quantity: QuantityContext) -> bool:
    """A negated figure is seldom the result."""
    return quantity.window.is_negated()


@PROSE.feature("time to follow a guide", -3, "# Tutorial\n\nIt takes 7 minutes.")
def time_of_guide(quantity: QuantityContext) -> bool:
    """Minutes in a short sentence of a guide are the reader's time."""
    if quantity.mention.unit_word.unit != "min" or len(quantity.sentence.tokens) >= 12:
        return False
    block = quantity.block
    return Tag.GUIDE in block.heading.tags or Tag.GUIDE in block.outer_headings.tags
