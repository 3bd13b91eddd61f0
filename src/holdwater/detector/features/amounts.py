"""Features of a number with a unit in a sentence."""

from functools import lru_cache

from holdwater.detector.features.predicates import is_round, is_size_of_change, is_timing
from holdwater.detector.registry import FeatureTable
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.tags import LexiconEntry, Tag, is_per, measured_in, names_metric, until
from holdwater.model.terms import Measures

AMOUNT = FeatureTable[QuantityContext]("an amount in a sentence")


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


def _is_compared(quantity: QuantityContext) -> bool:
    return quantity.mention.is_paired or quantity.keywords.change is not None


# Subjects, from the surest to the least sure.


@AMOUNT.feature("size of a product", +3.5, "It is a 5 MB binary.", group="subject")
def size_of_product(quantity: QuantityContext) -> bool:
    """The size of what is shipped is a selling point."""
    reach = 4 if quantity.window.has_before(Tag.ARTICLE, 1) else 2
    return quantity.mention.is_in("B") and quantity.clause.has(Tag.ARTIFACT, before=3, after=reach)


@AMOUNT.feature("metric", +2, "Latency is 5 ms.", group="subject")
def subject(quantity: QuantityContext) -> bool:
    """A word names what its unit measures."""
    subjects = _subjects(quantity)
    if names_metric(subjects) or any(entry in subjects for entry in quantity.clause.after[:1]):
        return True
    change = quantity.keywords.change
    if change is None or change not in quantity.window.nearest(before=3, after=1):
        return False
    return not change.change_measures.isdisjoint(_measures_of_unit(quantity))  # 5 ms faster


# Verbs.


@AMOUNT.feature("time taken", +3, "It parses a page in 5 ms.", group="verb")
def time_taken(quantity: QuantityContext) -> bool:
    """`takes` before a time, or work that is done in one, reports a speed."""
    clause = quantity.clause
    if not is_timing(quantity.mention):
        return False
    if clause.has_before(Tag.RESULT, 2):
        return True
    return clause.has_before(Tag.IN, 2) and quantity.window.has_before(Tag.WORK)


@AMOUNT.feature("work done", +2, "It uses 5 MB.", group="verb")
def work_done(quantity: QuantityContext) -> bool:
    """A verb says what is used or how much gets done, or `in` says with how little."""
    mention, clause = quantity.mention, quantity.clause
    if clause.has_before(Tag.RESULT, 4):
        return True
    if mention.is_rate or mention.is_in("tokens"):
        return clause.has_before(Tag.WORK, 8)
    is_resource = mention.is_in("s") or bool(_subjects(quantity))
    return is_resource and clause.has_before(Tag.IN, 2)


# More that speaks for a result.


@AMOUNT.feature("change", +1, "It saves 5 MB.")
def change(quantity: QuantityContext) -> bool:
    """Its clause says that something changed."""
    word = quantity.keywords.change
    if word is None or not word.tags.isdisjoint((Tag.INCIDENTAL, Tag.WEAK)):
        return False
    return word in quantity.clause.nearest()


@AMOUNT.feature("for each", +1.5, "It is 5 ms per call.")
def for_each(quantity: QuantityContext) -> bool:
    """A cost for each call or item is how benchmarks report."""
    return quantity.clause.has_after(Tag.PER, 1)


@AMOUNT.feature("on some hardware", +2, "It is 5 s on a laptop.")
def on_hardware(quantity: QuantityContext) -> bool:
    """People name the machine when they report a timing."""
    if not is_timing(quantity.mention):
        return False
    return quantity.clause.has_after(Tag.ON, 1) and quantity.window.has_after(Tag.HARDWARE, 6)


# What speaks against one.


@AMOUNT.feature("a divisor", -9, "It is counted per 1,000 tokens.")
def divisor(quantity: QuantityContext) -> bool:
    """After `per`, an amount is the unit of another figure."""
    return any(is_per(entry) for entry in quantity.clause.before[:1])


@AMOUNT.feature("size of an input", -4, "It reads 5 MB files.")
def size_of_input(quantity: QuantityContext) -> bool:
    """The size of a file or a data set is part of the set-up."""
    mention, clause, window = quantity.mention, quantity.clause, quantity.window
    if mention.is_subsecond or clause.has_after(Tag.PER, 1):
        return False
    if clause.has_after(Tag.INPUT, 2) and not _subjects(quantity):
        return True
    if not mention.is_in("B", "tokens") or _is_compared(quantity):
        return False
    is_aside = not clause.before and (mention.is_in("B") or mention.is_over_or_under)
    if is_aside and window.has(Tag.INPUT, before=5, after=2):
        # `a file (5 MB)`, but not `a tiny (5 kB) file`
        return window.has_before(Tag.BREAK, 1) and not window.has_before(Tag.BOAST, 2)
    if mention.is_in("B") and clause.has_before(Tag.INPUT, 2):
        return True  # The files are 5 MB.
    return window.has(Tag.DATASET, before=5, after=2)


@AMOUNT.feature("schedule", -3, "It waits 5 s.")
def schedule(quantity: QuantityContext) -> bool:
    """Delays and intervals are chosen."""
    if not quantity.mention.is_in("s") or is_size_of_change(quantity):
        return False
    if quantity.window.has_before(Tag.SCHEDULE, 4):
        return True
    return quantity.clause.has(Tag.SCHEDULE, before=6, after=3)


@AMOUNT.feature("a person's time", -2.5, "The tour takes 7 minutes.")
def time_of_person(quantity: QuantityContext) -> bool:
    """Minutes that are round, or stand in a guide, estimate the reader's time."""
    mention = quantity.mention
    if mention.unit_word.unit != "min" or _is_compared(quantity) or for_each(quantity):
        return False
    if Tag.GUIDE in quantity.sentence.tags or Tag.GUIDE in quantity.block.heading.tags:
        return True
    return mention.is_modifier or mention.first_number.value % 5 == 0


@AMOUNT.feature("round amount", -2, "It is 64 kB.")
def round_amount(quantity: QuantityContext) -> bool:
    """Round sizes and counts of tokens are chosen, unless a verb or a comparison reports them."""
    if quantity.mention.is_paired or is_size_of_change(quantity):
        return False
    return is_round(quantity.mention) and not quantity.clause.has_before(Tag.RESULT, 4)


@AMOUNT.feature("data format", -3, "The field is 3 bytes.")
def data_format(quantity: QuantityContext) -> bool:
    """Single bytes near a word such as `field` describe a layout."""
    unit = quantity.mention.unit
    if unit is None or unit.base != "B" or unit.factor != 1 or is_size_of_change(quantity):
        return False
    return quantity.window.has(Tag.FORMAT)


@AMOUNT.feature("too few tokens", -6, "See 4 token savings tips.")
def too_few_tokens(quantity: QuantityContext) -> bool:
    """So few tokens are a parser's, or the number belongs to a heading or a list."""
    mention, clause = quantity.mention, quantity.clause
    if not mention.is_in("tokens") or mention.value >= 10 or mention.is_paired:
        return False
    return not clause.has_after(Tag.PER, 1)
