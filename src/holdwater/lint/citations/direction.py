"""Which way a figure and its words say that the treatment has moved."""

from typing import NamedTuple

from holdwater.language.statements import Change, Figure, Form, Meaning, Qualifier, Quantity
from holdwater.lint.citations import relevance
from holdwater.lint.citations.conversion import Scaled
from holdwater.lint.citations.tolerance import agrees
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.metrics import Metric
from holdwater.model.terms import Comparison, Measures

OF_MERIT = (Change.BETTER, Change.WORSE)
_UNDER_A_MINUS = {None: Change.LOWER, Change.HIGHER: Change.LOWER, Change.BETTER: Change.WORSE}


class Way(NamedTuple):
    rises: bool
    """Whether the words put the treatment above the control."""
    grows: bool
    """Whether the figure gets larger as the treatment does."""
    is_ratio: bool = False
    """Whether it gives what remains, and not the size of the change."""
    is_doubtful: bool = False
    """Whether the words allow the other way too, so that new digits might mislead."""


def way_of(metric: Metric, figure: Figure, in_cell: bool) -> Way | Objection:
    quantity, meaning = figure.quantity, figure.meaning
    if quantity.qualifier is Qualifier.WITHIN:
        return Way(rises=True, grows=True)
    if in_cell and (way := _way_of_an_amount(metric, figure)):
        return way
    if is_negative(quantity):
        meaning = meaning._replace(change=_UNDER_A_MINUS.get(meaning.change, meaning.change))
    is_below_one = quantity.form is Form.MULTIPLIER and size_of(quantity) < 1
    if meaning.change is None:
        if meaning.level and quantity.form is not Form.POINTS and _is_a_gain_in_units(metric):
            return relevance.against_gap(metric)
        return _way_without_words(metric, meaning, is_below_one)
    rises = relevance.claims_a_rise(metric, meaning)
    if isinstance(rises, Objection):
        return rises
    if meaning.remains or (is_below_one and meaning.change in (Change.LOWER, Change.WORSE)):
        grows = rises == (meaning.change is Change.BETTER) if meaning.change in OF_MERIT else True
        return Way(rises, grows, is_ratio=True)
    # Under the header `Speedup`, 0.8x owns up to a slowdown.
    is_turned = is_below_one and in_cell and meaning.change is Change.BETTER
    return Way(rises != is_turned, rises)


def _way_of_an_amount(metric: Metric, figure: Figure) -> Way | None:
    """Of a time or a size, `(2.8x)` may be that much of it, and an improvement of `-36%` less."""
    quantity, meaning = figure.quantity, figure.meaning
    is_amount = meaning.subjects and Measures.THROUGHPUT not in meaning.subjects
    if not is_amount or relevance.rises_when_better(metric, meaning) is not False:
        return None
    risen = relevance.has_risen(metric)
    if risen and not meaning.change and quantity.form is Form.MULTIPLIER and size_of(quantity) > 1:
        return Way(rises=True, grows=True, is_doubtful=True)
    if risen is False and meaning.change is Change.BETTER and is_negative(quantity):
        return Way(rises=False, grows=False, is_doubtful=True)
    return None


def _way_without_words(metric: Metric, meaning: Meaning, is_below_one: bool) -> Way:
    """Words that no pack knows are taken to claim an improvement."""
    risen = bool(relevance.has_risen(metric))
    if is_below_one:
        return Way(risen, not risen)
    rises = relevance.rises_when_better(metric, meaning)
    # A positive difference is the metric's own value: `an overhead of 2 ms`.
    if rises is None or (metric.compare is Comparison.DIFFERENCE and risen):
        rises = risen
    return Way(rises, rises)


def _is_a_gain_in_units(metric: Metric) -> bool:
    """A loss may be said as a level, `it costs 2 ms`; a saving of 800 ms is not what it takes."""
    rises = relevance.rises_when_better(metric, Meaning())
    is_gain = rises is not None and rises is relevance.has_risen(metric)
    return is_gain and metric.compare is Comparison.DIFFERENCE


def against_way(metric: Metric, figure: Figure, way: Way, scales: list[Scaled]) -> Objection | None:
    if not _asserts_a_change(figure.quantity, scales[0]):
        return None
    if figure.meaning.change is None and relevance.has_risen(metric) is (not way.rises):
        return relevance.against_silence(metric.id)
    return relevance.against_direction(metric, way.rises)


def _asserts_a_change(quantity: Quantity, scaled: Scaled) -> bool:
    """`within 2%`, `under 2% slower` and a true `1.0x` all allow that nothing has changed."""
    if quantity.qualifier is Qualifier.WITHIN:
        return False
    if scaled.is_loss and quantity.qualifier in (Qualifier.OVER, Qualifier.UNDER):
        return (quantity.qualifier is Qualifier.OVER) != (scaled.flatters > 0)
    is_plain = quantity.qualifier in (Qualifier.EXACT, Qualifier.ABOUT)
    return not (is_plain and size_of(quantity) == scaled.neutral and agrees(quantity, scaled))


def is_negative(quantity: Quantity) -> bool:
    return all(number.value < 0 for number in quantity.numbers)


def size_of(quantity: Quantity) -> float:
    return max(abs(number.value * number.scale) for number in quantity.numbers)
