"""Features of a number with a unit in a sentence."""

from functools import lru_cache

from holdwater.detector.features.predicates import is_precise
from holdwater.detector.registry import FeatureTable
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.statements import Qualifier
from holdwater.language.tags import LexiconEntry, Tag, is_per, measured_in, names_metric, until
from holdwater.model.terms import Measures

AMOUNT = FeatureTable()
"""For every amount. One of the next three tables judges it too."""
TIME = FeatureTable()
SIZE = FeatureTable()
COUNT = FeatureTable()
"""For tokens, money, rates, and the units of users' packs."""


def _measures_of_unit(quantity: QuantityContext) -> frozenset[Measures]:
    measures = measured_in(quantity.mention.unit)
    if quantity.mention.is_in("B"):
        return measures | {Measures.CONTEXT}
    return measures


@lru_cache(maxsize=1)
def _subjects(quantity: QuantityContext) -> list[LexiconEntry]:
    """Return the subjects around it that its unit could measure. Several features ask in turn."""
    measures = _measures_of_unit(quantity)
    window = quantity.window
    following = quantity.clause.after or until(window.after[1:], Tag.BREAK)
    subjects = []
    for entry in (*window.before[:8], *following[:4]):
        if entry.subject is None:
            continue
        is_of_another_unit = entry.subject and measures and entry.subject.isdisjoint(measures)
        if not is_of_another_unit:
            subjects.append(entry)
    return subjects


def _is_size_of_change(quantity: QuantityContext) -> bool:
    """Whether it reads like `by 5 ms` or `5 ms less`."""
    clause = quantity.clause
    return clause.has_before(Tag.BY, 1) or any(entry.change for entry in clause.after[:1])


def _is_compared(quantity: QuantityContext) -> bool:
    return quantity.mention.is_paired or quantity.keywords.change is not None


def _has_change_in_clause(quantity: QuantityContext) -> bool:
    change = quantity.keywords.change
    if change is None or Tag.INCIDENTAL in change.tags:
        return False
    return change in quantity.clause.nearest()


def _is_done_in(quantity: QuantityContext) -> bool:
    """Whether it reads like `in 5 ms` or `in 5 MB of memory`."""
    mention = quantity.mention
    if not quantity.clause.has_before(Tag.IN, 2):
        return False
    return mention.is_in("s") or (mention.is_in("B") and bool(_subjects(quantity)))


def _is_chosen_binary_size(quantity: QuantityContext) -> bool:
    """Whether it is a plainly stated power of two, or gigabytes in eights."""
    mention = quantity.mention
    if _is_size_of_change(quantity) or mention.qualifier in (Qualifier.ABOUT, Qualifier.UNDER):
        return False
    is_power_of_two = mention.value.is_integer() and int(mention.value).bit_count() == 1
    return is_power_of_two or (mention.unit_word.unit == "GB" and mention.value % 8 == 0)


# Subjects, from the surest to the least sure.


@AMOUNT.feature("size of a product", +3.5, "It is a 5 MB binary.", group="subject")
def size_of_product(quantity: QuantityContext) -> bool:
    """The size of what is shipped is a selling point."""
    reach = 4 if quantity.window.has_before(Tag.ARTICLE, 1) else 2
    return quantity.mention.is_in("B") and quantity.clause.has_after(Tag.ARTIFACT, reach)


@AMOUNT.feature("full subject", +2.5, "Memory usage is 5 MB.", group="subject")
def full_subject(quantity: QuantityContext) -> bool:
    """Two words name what its unit measures."""
    subjects = _subjects(quantity)
    return len(subjects) > 1 and names_metric(subjects)


@AMOUNT.feature("subject", +2, "Latency is 5 ms.", group="subject")
def subject(quantity: QuantityContext) -> bool:
    """A word names what its unit measures."""
    return names_metric(_subjects(quantity))


@AMOUNT.feature("comparative", +2, "It is 5 ms faster.", group="subject")
def comparative(quantity: QuantityContext) -> bool:
    """A comparative that fits its unit stands beside it."""
    change = quantity.keywords.change
    if change is None or change not in quantity.window.nearest(before=3, after=1):
        return False
    return not change.change_measures.isdisjoint(_measures_of_unit(quantity))


@AMOUNT.feature("said of a product", +2, "The library is 5 MB.", group="subject")
def said_of_product(quantity: QuantityContext) -> bool:
    """It may be the size of what is shipped."""
    return quantity.mention.is_in("B") and quantity.clause.has_before(Tag.ARTIFACT, 3)


@AMOUNT.feature("weak subject next", +2, "It has 5 MB usage.", group="subject")
def weak_subject_next(quantity: QuantityContext) -> bool:
    """Even a vague subject counts when it follows at once."""
    return any(entry in _subjects(quantity) for entry in quantity.clause.after[:1])


@AMOUNT.feature("weak subject", +0.5, "Usage is 5 MB.", group="subject")
def weak_subject(quantity: QuantityContext) -> bool:
    """Words such as `usage` are only sometimes metrics."""
    return bool(_subjects(quantity))


@AMOUNT.feature("input", -2.5, "It reads 5 MB files.", group="subject")
def size_of_input(quantity: QuantityContext) -> bool:
    """The size of an input is part of the set-up."""
    clause = quantity.clause
    if quantity.mention.is_subsecond or clause.has_after(Tag.PER, 1):
        return False
    return clause.has_after(Tag.INPUT, 2)


# Verbs, from the surest to the least sure.


@AMOUNT.feature("time taken", +3, "It takes 5 s.", group="verb")
def time_taken(quantity: QuantityContext) -> bool:
    """`takes` right before a time reports it."""
    return quantity.mention.is_in("s") and quantity.clause.has_before(Tag.RESULT, 2)


@AMOUNT.feature("verb of result", +2, "It uses 5 MB.", group="verb")
def verb_of_result(quantity: QuantityContext) -> bool:
    """Verbs such as `uses` and `reaches` report outcomes."""
    return quantity.clause.has_before(Tag.RESULT, 4)


@AMOUNT.feature("work done in", +3, "It parses a page in 5 ms.", group="verb")
def work_done_in(quantity: QuantityContext) -> bool:
    """Work that is done in some time is a speed."""
    return _is_done_in(quantity) and quantity.window.has_before(Tag.WORK)


@AMOUNT.feature("done in", +2, "A page in 5 ms.", group="verb")
def done_in(quantity: QuantityContext) -> bool:
    """`in` before a time suggests a speed, even with no known verb."""
    return _is_done_in(quantity)


@AMOUNT.feature("work done", +2, "It parses 900 MB/s.", group="verb")
def work_done(quantity: QuantityContext) -> bool:
    """A rate or a count of tokens after a verb of work says how much gets done."""
    mention = quantity.mention
    return (mention.is_rate or mention.is_in("tokens")) and quantity.clause.has_before(Tag.WORK, 8)


# More that speaks for a result.


@AMOUNT.feature("change", +2, "It saves 5 MB.", group="change")
def firm_change(quantity: QuantityContext) -> bool:
    """Its clause says that something changed."""
    change = quantity.keywords.change
    if change is None or not _has_change_in_clause(quantity):
        return False
    return quantity.keywords.change_follows or Tag.WEAK not in change.tags


@AMOUNT.feature("weak change", +1, "It removes 5 MB.", group="change")
def weak_change(quantity: QuantityContext) -> bool:
    """Verbs such as `removes` and `grows` have many other uses."""
    return _has_change_in_clause(quantity)


@AMOUNT.feature("for each", -1, "It is $5 per call.", group="per")
def tariff(quantity: QuantityContext) -> bool:
    """A small or round sum for each of something is a tariff."""
    mention = quantity.mention
    if not mention.is_money or quantity.keywords.change:
        return False
    return quantity.clause.has_after(Tag.PER, 1) and (
        mention.value < 100 or not is_precise(mention)
    )


@AMOUNT.feature("for each", +1, "It is 5 ms per call.", group="per")
def for_each(quantity: QuantityContext) -> bool:
    """A cost for each call or item is how benchmarks report."""
    return quantity.clause.has_after(Tag.PER, 1)


@AMOUNT.feature("signed", +1.5, "It is +5 ms.")
def signed(quantity: QuantityContext) -> bool:
    """A sign makes it a difference."""
    return quantity.mention.sign != 0


# What speaks against one.


@AMOUNT.feature("a divisor", -7, "It is counted per 1,000 tokens.")
def divisor(quantity: QuantityContext) -> bool:
    """After `per`, an amount is the unit of another figure."""
    return any(is_per(entry) for entry in quantity.clause.before[:1])


@AMOUNT.feature("adjective", -1, "See the 30-second tour.")
def adjective(quantity: QuantityContext) -> bool:
    """A hyphenated amount describes a thing, unless that thing is a metric."""
    mention = quantity.mention
    if not mention.is_modifier:
        return False
    return mention.is_in("s") or not names_metric(quantity.clause.after[:1])


@AMOUNT.feature("capacity", -3, "The context window is 8k tokens.")
def capacity(quantity: QuantityContext) -> bool:
    """What something can hold is a specification."""
    return quantity.clause.has(Tag.CAPACITY, before=4, after=3) and not _is_size_of_change(quantity)


@AMOUNT.feature("size of a data set", -3, "The corpus is 5 GB.")
def size_of_data_set(quantity: QuantityContext) -> bool:
    """The size of a data set is part of the set-up."""
    if not quantity.mention.is_in("B", "tokens") or _is_compared(quantity):
        return False
    return quantity.window.has(Tag.DATASET, before=5, after=2)


# Times.


@TIME.feature("on some hardware", +2, "It is 5 s on a laptop.")
def on_hardware(quantity: QuantityContext) -> bool:
    """People name the machine when they report a timing."""
    return quantity.clause.has_after(Tag.ON, 1) and quantity.window.has_after(Tag.HARDWARE, 6)


@TIME.feature("round minutes", -1.5, "It takes 30 minutes.")
def round_minutes(quantity: QuantityContext) -> bool:
    """Round minutes estimate a person's time."""
    mention = quantity.mention
    is_round = mention.unit_word.unit == "min" and mention.value > 5 and mention.value % 5 == 0
    return is_round and not _is_compared(quantity)


@TIME.feature("schedule", -3, "It waits 5 s.")
def schedule(quantity: QuantityContext) -> bool:
    """Delays and intervals are chosen."""
    return quantity.clause.has(Tag.SCHEDULE, before=6, after=3) and not _is_size_of_change(quantity)


@TIME.feature("names a schedule", -2, "It has a 5 s interval.")
def names_schedule(quantity: QuantityContext) -> bool:
    """The next word says that it is a delay or an interval."""
    return quantity.clause.has_after(Tag.SCHEDULE, 1)


# Sizes.


@SIZE.feature("hardware", -3, "The laptop has 32 GB.")
def hardware(quantity: QuantityContext) -> bool:
    """A size near words of hardware describes the machine."""
    window = quantity.window
    return window.has(Tag.HARDWARE, before=5, after=3) or window.count_tagged(Tag.HARDWARE) > 1


@SIZE.feature("size of an input", -2, "It reads a file (5 MB).")
def bracketed_input(quantity: QuantityContext) -> bool:
    """A size in brackets after an input describes that input."""
    return not quantity.clause.before and quantity.window.has_before(Tag.INPUT, 2)


@SIZE.feature("round in binary", -0.5, "It is 4 kB.", group="binary")
def small_binary(quantity: QuantityContext) -> bool:
    """A size of 1, 2, 4 or 8 may be a power of two by chance."""
    unit = quantity.mention.unit
    if unit is None or not unit.binary_factor or quantity.mention.value > 8:
        return False
    return _is_chosen_binary_size(quantity)


@SIZE.feature("round in binary", -2, "It is 64 kB.", group="binary")
def round_in_binary(quantity: QuantityContext) -> bool:
    """Powers of two are chosen."""
    return _is_chosen_binary_size(quantity)


@SIZE.feature("a machine's memory", -2, "Memory: 12 GB")
def memory_of_machine(quantity: QuantityContext) -> bool:
    """A line with only `Memory:` and gigabytes in fours lists a machine."""
    mention = quantity.mention
    if mention.unit_word.unit != "GB" or mention.value % 4 != 0 or _is_size_of_change(quantity):
        return False
    is_listed = len(quantity.window.before) == 2 and not quantity.clause.after
    return is_listed and quantity.keywords.measures == {Measures.MEMORY}


@SIZE.feature("data format", -2.5, "The field is 3 bytes.")
def data_format(quantity: QuantityContext) -> bool:
    """Single bytes near a word such as `field` describe a layout."""
    unit = quantity.mention.unit
    if unit is None or unit.factor != 1 or _is_size_of_change(quantity):
        return False
    return quantity.window.has(Tag.FORMAT)


# Tokens, money, rates and other units.


@COUNT.feature("in words", -1.5, "It is ten tokens.")
def in_words(quantity: QuantityContext) -> bool:
    """People write measured counts in digits."""
    return quantity.mention.is_spelled and quantity.mention.value < 100


@COUNT.feature("a lexer's tokens", -2, "It is 3 tokens.")
def lexer_tokens(quantity: QuantityContext) -> bool:
    """So few tokens are a parser's, not a model's."""
    mention = quantity.mention
    if not mention.is_in("tokens") or mention.value >= 5 or _is_compared(quantity):
        return False
    return not quantity.clause.has_after(Tag.PER, 1)


@COUNT.feature("price", -2, "The free tier has 900 tokens.")
def price(quantity: QuantityContext) -> bool:
    """Near words of prices, an amount is an allowance or a fee."""
    return quantity.window.has(Tag.PRICE)


@COUNT.feature("a link", -3, "It has a 10 Gbps network.")
def network_link(quantity: QuantityContext) -> bool:
    """It is the rating of a network link."""
    return quantity.mention.is_in("B/s") and quantity.clause.has_after(Tag.HARDWARE, 1)


@COUNT.feature("names a unit", -4, "It is in millions of rows per second.")
def names_unit(quantity: QuantityContext) -> bool:
    """It says which unit other figures are in."""
    mention = quantity.mention
    return mention.is_spelled and mention.is_rate and quantity.clause.has_before(Tag.IN, 1)


@COUNT.feature("numbers a phrase", -8, "See 5 token savings tips.")
def numbers_phrase(quantity: QuantityContext) -> bool:
    """The number counts tips or names a release, and `token` starts the next phrase."""
    mention = quantity.mention
    if not mention.is_in("tokens") or mention.value >= 100:
        return False
    if mention.value == 1:
        return True
    is_odd_count = mention.value < 10 or mention.value % 1 != 0
    following = quantity.clause.after[:1]
    return is_odd_count and any(entry.change or entry.subject is not None for entry in following)
