"""The ways in which a figure and its words can be read against one metric."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from holdwater.language.statements import Change, Figure, Form, Level, Qualifier
from holdwater.lint.citations import relevance
from holdwater.lint.citations.attribution import ratio_of, swapped
from holdwater.lint.citations.conversion import Scaled, against_form, converted, in_units
from holdwater.lint.citations.direction import (
    OF_MERIT,
    Way,
    against_way,
    is_negative,
    size_of,
    way_of,
)
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.metrics import Metric
from holdwater.model.terms import Comparison, Measures

_SPEED = frozenset({Measures.TIME, Measures.THROUGHPUT})


class Readings(NamedTuple):
    """The figure agrees where any one of `scales` does. A fix writes the first that it may."""

    scales: list[Scaled]
    objection: Objection | None = None


def readings_of(metric: Metric, figure: Figure, declared: str | None, in_cell: bool) -> Readings:
    meaning = figure.meaning
    objection = relevance.against_subject(metric, meaning)
    if objection := objection or relevance.against_statistic(metric, meaning):
        return Readings([], objection)
    if not metric.compare:
        return _of_level(metric, figure, declared)
    if meaning.level is Level.ADDED:
        figure = figure._replace(meaning=meaning._replace(change=Change.HIGHER))
    way = way_of(metric, figure, in_cell)
    if isinstance(way, Objection):
        return Readings([], way)
    scales = _of_comparison(metric, figure, declared, way)
    if isinstance(scales, Objection):
        return Readings([], scales)
    return Readings(scales, against_way(metric, figure, way, scales))


def readings_of_control(metric: Metric, figure: Figure, declared: str | None) -> Readings:
    """Read `grep is 3x slower than ours`. What is a loss for the control flatters us."""
    scales, objection = readings_of(swapped(metric), figure, declared, in_cell=False)
    ours = [it._replace(flatters=-it.flatters, is_loss=not it.is_loss) for it in scales]
    return Readings(sorted(ours, key=lambda it: it.value * it.flatters), objection)


def _of_level(metric: Metric, figure: Figure, declared: str | None) -> Readings:
    quantity, meaning = figure.quantity, figure.meaning
    is_own_sign = is_negative(quantity) and (metric.value or 0) < 0
    is_share = meaning.remains and metric.unit == "ratio"
    if meaning.change and not (is_own_sign or is_share):
        return Readings([], relevance.against_level(metric))
    scales = in_units(metric, quantity, declared)
    if isinstance(scales, Objection):
        return Readings([], scales)
    rises = relevance.rises_when_better(metric, meaning)
    flatters = 0 if rises is None else 1 if rises else -1
    return Readings([scaled._replace(flatters=flatters) for scaled in scales])


def _of_comparison(
    metric: Metric, figure: Figure, declared: str | None, way: Way
) -> list[Scaled] | Objection:
    quantity = figure.quantity
    if metric.compare is Comparison.RATIO:
        scales = list(_of_ratio(metric, figure, way))
    elif way.is_ratio:
        scales = []
    else:
        found = in_units(metric, quantity, declared, 1 if way.rises else -1)
        scales = [] if isinstance(found, Objection) else [it._replace(neutral=0) for it in found]
    if not scales:
        return against_form(metric, quantity)
    is_within = quantity.qualifier is Qualifier.WITHIN
    rises = relevance.rises_when_better(metric, figure.meaning)
    is_loss = rises is (not way.rises) and not is_within
    flatters = 1 if (way.grows == way.rises) != is_loss else -1
    # New digits under words that we cannot read might make a boast of a regression.
    is_fixable = not way.is_doubtful and (bool(figure.meaning.change) or not is_loss)
    scales = [
        it._replace(flatters=flatters, is_loss=is_loss, is_fixable=it.is_fixable and is_fixable)
        for it in scales
    ]
    if quantity.form is Form.PERCENT:
        scales.sort(key=lambda it: it.value * flatters)
    return scales


def _of_ratio(metric: Metric, figure: Figure, way: Way) -> Iterator[Scaled]:
    quantity = figure.quantity
    if quantity.form is Form.MULTIPLIER:
        yield _as_factor(metric, way, quantity.qualifier)
    elif quantity.form in (Form.PERCENT, Form.FRACTION):
        yield from _as_shares(metric, figure, way, 100 if quantity.form is Form.PERCENT else 1)
    elif quantity.form is Form.BARE:
        shares = list(_as_shares(metric, figure, way, 100))
        if size_of(quantity) < 1:
            shares += _as_shares(metric, figure, way, 1)
        else:
            yield _as_factor(metric, way, quantity.qualifier)._replace(is_guess=True)
        # Written over a multiplier in an unknown language, a percentage would overstate it.
        yield from (it._replace(is_guess=True, is_fixable=False) for it in shares)


def _as_factor(metric: Metric, way: Way, qualifier: Qualifier) -> Scaled:
    factor = _from_ratio(metric, lambda ratio: ratio if way.grows else 1 / ratio)
    if qualifier is Qualifier.WITHIN:
        factor = factor._replace(high=max(factor.high, 1 / factor.low))
    return factor._replace(neutral=1)


def _as_shares(metric: Metric, figure: Figure, way: Way, whole: int) -> Iterator[Scaled]:
    sign = whole if way.rises else -whole
    conversions: list[Callable[[float], float]] = [lambda ratio: sign * (ratio - 1)]
    if way.is_ratio:
        conversions = [lambda ratio: whole * (ratio if way.grows else 1 / ratio)]
    elif _has_two_readings(metric, figure):
        conversions.append(lambda ratio: sign * (1 - 1 / ratio))
    neutral = whole if way.is_ratio else 0
    for convert in conversions:
        yield _from_ratio(metric, convert)._replace(neutral=neutral, whole=whole)


def _has_two_readings(metric: Metric, figure: Figure) -> bool:
    """`50% faster` may mean less time or more speed."""
    meaning = figure.meaning
    is_speed = metric.measures in _SPEED if metric.measures else meaning.subjects >= _SPEED
    is_within = figure.quantity.qualifier is Qualifier.WITHIN
    return is_speed and meaning.change in (None, *OF_MERIT) and not is_within


def _from_ratio(metric: Metric, convert: Callable[[float], float]) -> Scaled:
    return converted(metric, lambda value: convert(ratio_of(metric, value)))
