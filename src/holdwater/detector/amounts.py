"""The cues for and against a number with a unit in a sentence."""

from collections.abc import Iterator, Sequence

from holdwater.detector.quantity_context import QuantityContext
from holdwater.detector.weights import Cue, first
from holdwater.language.sentences import is_per, until
from holdwater.language.statements import Qualifier
from holdwater.language.tags import LexiconEntry, Tag, measured_in, names_metric
from holdwater.model.terms import Measures


def cues(seen: QuantityContext) -> list[Cue]:
    subjects = _subjects(seen)
    own = [_of_subject(seen, subjects), _of_verb(seen, subjects), *_for(seen), *_against(seen)]
    if seen.mention.is_in("s"):
        return [*own, *_of_time(seen)]
    if seen.mention.is_in("B"):
        return [*own, *_of_size(seen)]
    return [*own, *_of_count(seen)]


def _measures(seen: QuantityContext) -> frozenset[Measures]:
    in_unit = measured_in(seen.mention.unit)
    return in_unit | {Measures.CONTEXT} if seen.mention.is_in("B") else in_unit


def _subjects(seen: QuantityContext) -> list[LexiconEntry]:
    """Return the subjects around it that its unit could measure."""
    measures = _measures(seen)
    following = seen.clause.after or until(seen.near.after[1:], Tag.BREAK)
    named = (it for it in (*seen.near.before[:8], *following[:4]) if it.subject is not None)
    return [it for it in named if not (it.subject and measures) or it.subject & measures]


def _is_size_of_change(seen: QuantityContext) -> bool:
    """`by 5 ms`, `5 ms less`"""
    return seen.clause.has(Tag.BY, 1, 0) or any(it.change for it in seen.clause.after[:1])


def _of_subject(seen: QuantityContext, subjects: Sequence[LexiconEntry]) -> Cue:
    mention, reading, clause, near, _ = seen
    is_size, change = mention.is_in("B"), reading.change
    is_product = clause.has(Tag.ARTIFACT, 0, 4 if near.has(Tag.ARTICLE, 1, 0) else 2)
    is_comparative = change and change.changes & _measures(seen) and change in near.within(3, 1)
    is_input = clause.has(Tag.INPUT, 0, 2) and not clause.has(Tag.PER, 0, 1)
    return first(
        ("size of a product", 3.5, is_size and is_product),
        ("full subject", 2.5, names_metric(subjects) and len(subjects) > 1),
        ("subject", 2, names_metric(subjects)),
        ("comparative", 2, is_comparative),
        ("said of a product", 2, is_size and clause.has(Tag.ARTIFACT, 3, 0)),
        ("weak subject next", 2, clause.after and clause.after[0] in subjects),
        ("weak subject", 0.5, subjects),
        ("input", -2.5, is_input and not mention.is_brief),
    )


def _of_verb(seen: QuantityContext, subjects: Sequence[LexiconEntry]) -> Cue:
    mention, _, clause, near, _ = seen
    may_be_done_in = mention.is_in("s") or (mention.is_in("B") and subjects)
    is_done_in = may_be_done_in and clause.has(Tag.IN, 2, 0)
    is_work = (mention.is_rate or mention.is_in("tokens")) and clause.has(Tag.WORK, 8, 0)
    return first(
        ("time taken", 3, mention.is_in("s") and clause.has(Tag.RESULT, 2, 0)),
        ("verb of result", 2, clause.has(Tag.RESULT, 4, 0)),
        ("work done in", 3, is_done_in and near.has(Tag.WORK, after=0)),
        ("done in", 2, is_done_in),
        ("work done", 2, is_work),
    )


def _for(seen: QuantityContext) -> Iterator[Cue]:
    mention, reading, clause, *_ = seen
    change = reading.change
    if change and Tag.INCIDENTAL not in change.roles and change in clause.within():
        is_firm = reading.change_follows or Tag.WEAK not in change.roles
        yield first(("change", 2, is_firm), ("weak change", 1, True))
    is_tariff = mention.is_money and not change and (mention.value < 100 or not mention.is_precise)
    yield "for each", -1 if is_tariff else 1, clause.has(Tag.PER, 0, 1)
    yield "signed", 1.5, mention.sign


def _against(seen: QuantityContext) -> Iterator[Cue]:
    mention, reading, clause, near, _ = seen
    is_named = names_metric(clause.after[:1]) and not mention.is_in("s")
    yield "a divisor", -7, any(map(is_per, clause.before[:1]))
    yield "adjective", -1, mention.is_modifier and not is_named
    yield "capacity", -3, clause.has(Tag.CAPACITY, 4, 3) and not _is_size_of_change(seen)
    is_bulk = mention.is_in("B", "tokens") and not (mention.is_paired or reading.change)
    yield "size of a data set", -3, is_bulk and near.has(Tag.DATASET, 5, 2)


def _of_time(seen: QuantityContext) -> Iterator[Cue]:
    mention, reading, clause, near, _ = seen
    yield "on some hardware", 2, clause.has(Tag.ON, 0, 1) and near.has(Tag.HARDWARE, 0, 6)
    is_round = mention.unit_word.unit == "min" and mention.value % 5 == 0 and mention.value > 5
    yield "round minutes", -1.5, is_round and not (mention.is_paired or reading.change)
    is_scheduled = clause.has(Tag.SCHEDULE, 6, 3)
    yield "schedule", -3, is_scheduled and not _is_size_of_change(seen)
    yield "names a schedule", -2, clause.has(Tag.SCHEDULE, 0, 1)


def _of_size(seen: QuantityContext) -> Iterator[Cue]:
    mention, reading, clause, near, _ = seen
    yield "hardware", -3, near.has(Tag.HARDWARE, 5, 3) or near.tally(Tag.HARDWARE) > 1
    yield "size of an input", -2, near.has(Tag.INPUT, 2, 0) and not clause.before
    if _is_size_of_change(seen) or not mention.unit:
        return
    value = mention.value
    is_binary = value.is_integer() and int(value).bit_count() == 1
    is_binary = is_binary or (mention.unit_word.unit == "GB" and value % 8 == 0)
    is_chosen = is_binary and mention.qualifier not in (Qualifier.ABOUT, Qualifier.UNDER)
    yield "round in binary", -0.5 if value <= 8 and mention.unit.binary_factor else -2, is_chosen
    is_listed = not clause.after and len(near.before) == 2 and reading.measures == {Measures.MEMORY}
    yield "a machine's memory", -2, is_listed and mention.unit_word.unit == "GB" and value % 4 == 0
    yield "data format", -2.5, mention.unit.factor == 1 and near.has(Tag.FORMAT)


def _of_count(seen: QuantityContext) -> Iterator[Cue]:
    """Tokens, money, rates, and the units of users' packs."""
    mention, reading, clause, near, _ = seen
    value = mention.value
    yield "in words", -1.5, mention.is_spelled and value < 100
    is_few = mention.is_in("tokens") and value < 5 and not (reading.change or mention.is_paired)
    yield "a lexer's tokens", -2, is_few and not clause.has(Tag.PER, 0, 1)
    yield "price", -2, near.has(Tag.PRICE)
    yield "a link", -3, mention.is_in("B/s") and clause.has(Tag.HARDWARE, 0, 1)
    yield "names a unit", -4, mention.is_spelled and mention.is_rate and clause.has(Tag.IN, 1, 0)
    # `5 token savings tips`, `in 2.1 token use is logged`
    is_odd = mention.is_in("tokens") and value < 100 and (value % 1 or value < 10)
    is_phrase = any(it.change or it.subject is not None for it in clause.after[:1])
    yield "numbers a phrase", -8, is_odd and (is_phrase or value == 1)
