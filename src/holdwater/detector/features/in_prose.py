"""Features of the sentence around any kind of quantity."""

import re
from bisect import bisect_left

from holdwater.detector.features.predicates import is_set_apart
from holdwater.detector.features.quantity_kind import saving
from holdwater.detector.registry import Effect, FeatureTable
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.statements import Form, Qualifier
from holdwater.language.tags import Tag, Token, tags_of
from holdwater.model.terms import Measures

PROSE = FeatureTable[QuantityContext]("any quantity in a sentence")

_INEQUALITY_SIGNS = frozenset([">", ">=", "≥", "<", "<=", "≤"])
_BILLED = frozenset([Measures.COST, Measures.TOKENS])
_DEFAULT = re.compile(r"defaults?(?: settings?| config\w*| options?)?", re.IGNORECASE)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_OPENING_DATE = re.compile(
    rf"\W{{0,6}}(?:20\d\d[-/.][01]?\d\b|[0-3]?\d/(?:\d\d?/)?20\d\d|(?:\d\d? )?{_MONTH},? \d)"
)


def _first_token(quantity: QuantityContext) -> Token:
    """Return the token that opens it: its qualifier, if it has one."""
    return quantity.sentence.tokens[quantity.mention.outer[0]]


# Bounds: `under` goes with results, `>` and `larger than` with conditions.


@PROSE.feature("condition", -3, "It stops when it is over 5 MB.", group="bound")
def condition(quantity: QuantityContext) -> bool:
    """A bound after `when`, before an arrow or in words such as `slower than` selects cases."""
    mention, opener = quantity.mention, _first_token(quantity)
    if mention.qualifier is Qualifier.EXACT:
        is_level = mention.form is Form.PERCENT and not quantity.keywords.change
        return is_level and quantity.clause.has_before(Tag.CONDITION, 4)
    if opener.text in _INEQUALITY_SIGNS and quantity.window.has_after(Tag.ARROW, 1):
        return True
    if Tag.SETTING in opener.entry.tags or (opener.entry.change and not opener.entry.qualifier):
        return True
    is_sign = not opener.text[0].isalpha()
    if mention.qualifier is Qualifier.OVER and mention.is_in("s", "B") and is_sign:
        return True  # Nobody boasts of `>5 s` or `2000+ bytes`.
    return mention.is_over_or_under and quantity.clause.has_before(Tag.CONDITION, 6)


@PROSE.feature("sub-", +3, "It is sub-second.", group="bound")
def sub(quantity: QuantityContext) -> bool:
    """`sub-` is a word of advertising."""
    is_under = quantity.mention.qualifier is Qualifier.UNDER
    return is_under and Tag.VAGUE in _first_token(quantity).entry.tags


@PROSE.feature("bound", +1, "It is under 5 ms.", group="bound")
def bound(quantity: QuantityContext) -> bool:
    """Any other bound, or a range of amounts, hints at values that vary."""
    mention = quantity.mention
    if mention.is_range and mention.form is Form.AMOUNT:
        return True
    return mention.qualifier not in (Qualifier.EXACT, Qualifier.ABOUT)


# Words that often stand near a measured result.


@PROSE.feature("set apart", +1, "Search: 3 ms")
def set_apart(quantity: QuantityContext) -> bool:
    """Lists of results put a label before each figure, and asides put brackets around it."""
    first, stop = quantity.mention.outer
    around = quantity.sentence.tokens[max(first - 1, 0) : stop + 1]
    is_bracketed = around[0].text == "(" and around[-1].text == ")"
    return is_set_apart(quantity) or (is_bracketed and quantity.mention.form is Form.AMOUNT)


@PROSE.feature("before and after", +3, "It went from 9 s to 2 s.", group="comparison")
def before_and_after(quantity: QuantityContext) -> bool:
    """Two values of one thing show a change."""
    if quantity.mention.is_paired:
        return True
    if not quantity.window.has_before(Tag.ARROW, 2):
        return False
    # A 9 kB page of text becomes 2 kB.
    quantities = quantity.sentence.quantities
    position = bisect_left(quantities, quantity.mention.first, key=lambda mention: mention.first)
    return position > 0 and quantities[position - 1].kind == quantity.mention.kind


@PROSE.feature("comparison", +1.5, "It is 3x faster than grep.", group="comparison")
def comparison(quantity: QuantityContext) -> bool:
    """`than` and `versus` set it against something."""
    return quantity.window.has(Tag.COMPARISON, before=6, after=8)


@PROSE.feature("beside a cited figure", +3, "It takes [5 ms](EVIDENCE.md#a), not 9 ms.")
def beside_cited(quantity: QuantityContext) -> bool:
    """A figure of the same kind as a cited one is usually what that is compared with."""
    return quantity.mention.kind in quantity.cited_kinds


@PROSE.feature("achieved", +2.5, "It achieves 94%.")
def achieved(quantity: QuantityContext) -> bool:
    """Verbs such as `achieves` and `saves` report a ratio or a score."""
    clause = quantity.clause
    if quantity.mention.form is Form.AMOUNT or clause.has_before(Tag.IN, 1):
        return False  # used in 10% of tests
    return clause.has_before(Tag.RESULT, 2)


@PROSE.feature("boast", +1.5, "It is only 5 kB.")
def boast(quantity: QuantityContext) -> bool:
    """`only`, `tiny` and other praise present it as an achievement."""
    return quantity.window.has(Tag.BOAST, before=5, after=5)


@PROSE.feature("measured", +1, "The median is 5 ms.")
def measured(quantity: QuantityContext) -> bool:
    """The sentence speaks of benchmarks, or names a statistic other than `max`."""
    if Tag.MEASURED in quantity.sentence.tags:
        return True
    nearby = quantity.window.nearest(before=5, after=3)
    return any(entry.statistic and Tag.SETTING not in entry.tags for entry in nearby)


# A number that somebody chose.


def _is_saved_by_default(quantity: QuantityContext) -> bool:
    """In `By default it saves 60% of tokens`, the only word of a setting says when it holds."""
    words = [token.text for token in quantity.sentence.tokens if Tag.SETTING in token.entry.tags]
    return _DEFAULT.fullmatch(" ".join(words)) is not None and saving(quantity)


@PROSE.feature("setting", -4.5, "The default is 5 s.", group="setting")
def setting(quantity: QuantityContext) -> bool:
    """A word such as `default`, `limit` or `context window` is in its clause."""
    clause = quantity.clause
    if clause.has_before(Tag.SETTING, 6):
        return not _is_saved_by_default(quantity)
    is_reported = quantity.keywords.change or clause.has_before(Tag.RESULT, 4)
    if clause.has(Tag.CAPACITY, before=4, after=3) and not is_reported:
        return True
    # In `cuts it by 40% by default`, the word only says when.
    if not clause.has_after(Tag.SETTING, 4) or clause.has_before(Tag.BY, 1):
        return False
    return not _is_saved_by_default(quantity)


@PROSE.feature("setting nearby", -2, "By default, it is 5 s.", group="setting")
def setting_nearby(quantity: QuantityContext) -> bool:
    """Such a word is in another clause."""
    return quantity.window.has(Tag.SETTING, after=6) and not _is_saved_by_default(quantity)


@PROSE.feature("target", -8, "Aim for 90% coverage.")
def target(quantity: QuantityContext) -> bool:
    """A word such as `aim` or `should` is in its clause, or `Goal:` or an order opens it."""
    sentence = quantity.sentence
    for index, token in enumerate(sentence.tokens[:4]):
        if token.text == ":" and Tag.TARGET in tags_of(sentence.entries[:index]):
            return True
    if Tag.INSTRUCTION in sentence.entries[0].tags and not quantity.keywords.change:
        return True
    words = quantity.clause.nearest(after=3)
    if quantity.keywords.change_follows or quantity.mention.form is Form.FRACTION:
        # `requires 38% more memory` is a result.
        words = tuple(entry for entry in words if Tag.KEEP not in entry.tags)
    return Tag.TARGET in tags_of(words)


@PROSE.feature("price", -5, "It has a 20% discount.")
def price(quantity: QuantityContext) -> bool:
    """A tariff is set by a vendor, not measured. `Free memory fell 40%` is none."""
    mention, keywords, window = quantity.mention, quantity.keywords, quantity.window
    is_unbilled = bool(keywords.measures) and keywords.measures.isdisjoint(_BILLED)
    if mention.is_in("s", "B") or (is_unbilled and not mention.is_money):
        return False
    if mention.is_money and quantity.clause.has_after(Tag.PER, 1) and mention.value.is_integer():
        return not keywords.change and not mention.is_paired  # $15/mo
    if window.has_before(Tag.PRICE, 6) or quantity.clause.has(Tag.PRICE):
        return True
    is_plain_multiplier = mention.form is Form.MULTIPLIER and not keywords.change
    if mention.is_range or mention.qualifier is not Qualifier.EXACT:
        return False
    return is_plain_multiplier and keywords.measures == {Measures.COST}  # Cost: 2x


@PROSE.feature("hardware", -4, "The laptop has 32 GB.")
def hardware(quantity: QuantityContext) -> bool:
    """`32 GB`, `8x A100` and `a 10 Gbps network` describe the machine."""
    mention, clause, window = quantity.mention, quantity.clause, quantity.window
    if mention.form is Form.MULTIPLIER and not quantity.keywords.change_follows:
        is_model_number = mention.value > 99 and clause.has_before(Tag.HARDWARE, 3)
        return is_model_number or clause.has_after(Tag.HARDWARE, 2)
    if mention.is_in("B/s"):
        return clause.has_after(Tag.HARDWARE, 1)
    if not mention.is_in("B") or mention.qualifier is Qualifier.ABOUT:
        return False
    if quantity.keywords.change or mention.is_paired or clause.has_before(Tag.RESULT, 4):
        return False
    is_round_memory = mention.unit_word.unit == "GB" and mention.value % 4 == 0
    if is_round_memory and quantity.keywords.measures == {Measures.MEMORY}:
        return not window.has_before(Tag.BOAST, 2)  # 32 GB of RAM
    return window.has(Tag.HARDWARE, before=5, after=3) or window.count_tagged(Tag.HARDWARE) > 1


@PROSE.feature("vague", 0, "It is a few seconds.", effect=Effect.DOUBTS)
def vague(quantity: QuantityContext) -> bool:
    """`a few` and `several` before a unit are seldom meant as a measurement."""
    mention = quantity.mention
    is_vague = Tag.VAGUE in quantity.sentence.tokens[mention.first].entry.tags
    return is_vague and mention.form is Form.AMOUNT and not sub(quantity)


# A sentence that supposes, defines, asks or denies asserts no result.


@PROSE.feature("supposition", -4, "Suppose it is 3x faster.")
def supposition(quantity: QuantityContext) -> bool:
    """`if`, `would` or `for example` stands before it."""
    return quantity.window.has_before(Tag.SUPPOSITION)


@PROSE.feature("worked example", -2, "So 2 ms + 3 ms = 5 ms.", effect=Effect.DOUBTS)
def worked_example(quantity: QuantityContext) -> bool:
    """Arithmetic, or words such as `the output above`, explain an example."""
    mention = quantity.mention
    if Tag.EXAMPLE in quantity.sentence.tags:
        return True
    nearby = quantity.sentence.tokens[max(mention.first - 9, 0) : mention.stop + 9]
    signs = {token.text for token in nearby}
    return not signs.isdisjoint("=≈") and not signs.isdisjoint("×*+/")


@PROSE.feature("definition", -4, "A green mark means 90%.")
def definition(quantity: QuantityContext) -> bool:
    """It explains what a value stands for, unless a comparative came first."""
    clause = quantity.clause
    if not clause.has(Tag.DEFINITION, before=6, after=1):
        return False
    return not any(entry.change_measures for entry in clause.before)


@PROSE.feature("not asserted", -2, "Is it 3x faster?", effect=Effect.DOUBTS)
def not_asserted(quantity: QuantityContext) -> bool:
    """It is asked about, negated, or mentioned in quotation marks."""
    tokens, first = quantity.sentence.tokens, quantity.mention.outer[0]
    if tokens[-1].text == "?" or (first > 0 and tokens[first - 1].text in ('"', "“")):
        return True
    return quantity.window.is_negated() and not quantity.mention.is_over_or_under


@PROSE.feature("denial", -20, "We never claimed it is 3x faster.")
def denial(quantity: QuantityContext) -> bool:
    """The sentence disowns the figure, which outweighs all else."""
    return quantity.window.has_before(Tag.DENIAL)


@PROSE.feature("attributed", 0, "According to Acme, it is 3x faster.", effect=Effect.DOUBTS)
def attributed(quantity: QuantityContext) -> bool:
    """The sentence gives the figure as somebody else's."""
    return Tag.ATTRIBUTION in quantity.sentence.tags


@PROSE.feature("dated", 0, "2021-08-19: It is 2x faster.", effect=Effect.DOUBTS)
def dated(quantity: QuantityContext) -> bool:
    """A paragraph that opens with a date is an entry in a list of news."""
    return _OPENING_DATE.match(quantity.passage.prose) is not None
