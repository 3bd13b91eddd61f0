"""The cues for and against a percentage, multiplier or fraction in a sentence."""

from collections.abc import Iterator

from holdwater.detector.quantity_context import QuantityContext
from holdwater.detector.weights import Cue, first
from holdwater.language.sentences import roles_of, until
from holdwater.language.statements import Change, Form
from holdwater.language.statistics import PERCENTILES
from holdwater.language.tags import DIGITS, Tag, names_metric
from holdwater.model.terms import Measures

_BILLED = frozenset([Measures.COST, Measures.TOKENS])


def cues(seen: QuantityContext) -> list[Cue]:
    if not (seen.mention.is_counted or _is_said_of_metric(seen)):
        return []
    return [_of_change(seen), _of_subject(seen), *_for(seen), *_against(seen), *_of_prices(seen)]


def _is_said_of_metric(seen: QuantityContext) -> bool:
    """`twice` and `half` are everywhere, so they must be said of something measurable."""
    _, reading, clause, *_ = seen
    is_led = roles_of(clause.before[:1]) & {Tag.BY, Tag.TO, Tag.IN}
    is_part = clause.has(Tag.DETERMINER, 0, 1) and any(it.subject for it in clause.after[:2])
    is_said_of = reading.change_follows or is_led or is_part or names_metric(clause.after[:3])
    return bool(is_said_of and (reading.measures or names_metric(reading.subject)))


def _has_own_subject(seen: QuantityContext) -> bool:
    return any(entry in seen.clause.within() for entry in seen.reading.subject)


def _of_change(seen: QuantityContext) -> Cue:
    mention, reading, clause, *_ = seen
    change, follows = reading.change, reading.change_follows
    shades = change.roles & {Tag.WEAK, Tag.INCIDENTAL} if change else set()
    is_comparative = change and change.changes
    is_more = follows and reading.way is Change.HIGHER and shades == {Tag.WEAK}
    precedes = change and change in clause.before
    is_part = mention.form is not Form.PERCENT or clause.has(Tag.OF, 0, 1)
    is_part = is_part and not precedes and bool(reading.measures) and _has_own_subject(seen)
    return first(
        ("comparative", 5, is_comparative and follows),
        ("comparative before", 4, is_comparative and precedes),
        ("more of nothing named", 0.5, is_more and not reading.subject),
        ("change", 3, follows),
        ("change before", 3, precedes and Tag.WEAK not in shades),
        ("weak change before", 1, precedes),
        ("in a part of", 3, is_part and clause.has(Tag.IN, 1, 0)),
        ("part of", 2, is_part and clause.has(Tag.DETERMINER, 0, 2)),
        ("comparative nearby", 2, is_comparative),
        ("change nearby", 1, change),
    )


def _of_subject(seen: QuantityContext) -> Cue:
    mention, reading, clause, near, _ = seen
    is_own = _has_own_subject(seen)
    return first(
        ("score", 3, Tag.SCORE in roles_of((*reading.subject, *near.after[:4]))),
        ("subject next", 3, mention.form is Form.PERCENT and names_metric(clause.after[:1])),
        ("subject", 2, is_own and names_metric(reading.subject)),
        ("subject nearby", 1.5, names_metric(near.within())),
        ("weak subject", 0.5, is_own),
        ("share of nothing named", -2, _is_plain_share(seen)),
    )


def _is_plain_share(seen: QuantityContext) -> bool:
    """`40% of the files` and `18 files (0.4%)` count something, unless it is successes."""
    mention, reading, clause, near, _ = seen
    is_share = clause.has(Tag.OF, 0, 1) or (not clause.before and DIGITS in near.before[1:3])
    is_outcome = reading.change or mention.sign or near.has(Tag.SUCCESS)
    return mention.form is Form.PERCENT and is_share and not is_outcome


def _for(seen: QuantityContext) -> Iterator[Cue]:
    mention, reading, clause, near, _ = seen
    yield "by", 1.5, reading.change and clause.has(Tag.BY, 1, 0)
    yield "signed", 3 if mention.form is Form.POINTS else 2.5, mention.sign
    is_share = mention.form is not Form.MULTIPLIER and clause.has(Tag.OF, 0, 1)
    yield first(
        ("share that succeeds", 3, is_share and clause.has(Tag.SUCCESS, 5, 5)),
        ("tally of successes", 2, mention.tally and near.has(Tag.SUCCESS)),
        ("verb of result", 1, clause.has(Tag.RESULT, 4, 0)),
    )


def _against(seen: QuantityContext) -> Iterator[Cue]:
    mention, reading, clause, *_ = seen
    about = (
        *until(clause.after, Tag.COMPARISON)[:3],
        *clause.before[: 0 if reading.subject else 3],
    )
    is_comparative = reading.change and reading.change.changes
    is_named = is_comparative or any(it.subject for it in clause.after[:1])
    yield "no measure of software", -3, Tag.OFF_TOPIC in roles_of(about) and not is_named
    yield "wholly something", -8, mention.value == 100 and clause.has(Tag.OFF_TOPIC, 0, 1)
    yield "layout", -3, clause.has(Tag.LAYOUT, 3, 3)
    # `Size` alone may be any of several measures: `the size doubles`.
    is_growth = not mention.is_counted and len(reading.measures) > 2 and mention.value > 1
    yield "growth of a structure", -2, is_growth
    if mention.form is Form.MULTIPLIER and not reading.change_follows:
        is_large = mention.value > 99  # `8x A100`, `Ryzen 5950X`
        yield "hardware", -4, clause.has(Tag.HARDWARE, 3 * is_large, 2)
        yield "like a model number", -2, is_large and mention.is_precise
    if not reading.change:
        yield "labelled", -3, mention.form is Form.PERCENT and clause.has(Tag.LABEL, 2, 0)
        yield "capacity", -3, clause.has(Tag.CAPACITY, 3, 3) and not clause.has(Tag.RESULT, 4, 0)
        yield "adjective", -3, mention.is_modifier and mention.form is Form.POINTS
        is_percentile = mention.value in PERCENTILES and reading.measures == {Measures.TIME}
        yield "a percentile", -4, is_percentile and not (mention.sign or clause.after)


def _of_prices(seen: QuantityContext) -> Iterator[Cue]:
    mention, reading, clause, near, _ = seen
    is_tariff = mention.form is Form.MULTIPLIER and reading.measures == {Measures.COST}
    is_priced = near.has(Tag.PRICE, after=0) or clause.has(Tag.PRICE)
    if _has_own_subject(seen) and reading.measures and reading.measures.isdisjoint(_BILLED):
        return
    yield first(
        ("is a price", -6, clause.has(Tag.PRICE, 2, 2)),
        ("price", -4, is_priced or (is_tariff and not reading.change)),
    )
