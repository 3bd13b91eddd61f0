"""Converts a metric to the figure that a sentence should have, or says why none would do.

This decides which conversion applies. `unit_conversion` and `ratio_conversion` do the arithmetic.
"""

from collections.abc import Sequence
from typing import NamedTuple

from holdwater.language.statements import Change, Figure, Form, Level, Qualifier
from holdwater.lint.citations.direction import is_higher_better, not_a_comparison
from holdwater.lint.citations.expected import Expected, Flattering, flattery
from holdwater.lint.citations.figure_direction import (
    Direction,
    check_claimed_direction,
    claimed_direction,
    is_negative,
)
from holdwater.lint.citations.metric_values import swap_arms
from holdwater.lint.citations.ratio_conversion import in_typed_form
from holdwater.lint.citations.relevance import check_relevance
from holdwater.lint.citations.unit_conversion import in_typed_unit, wrong_unit
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.metrics import Metric
from holdwater.model.terms import Comparison


class Conversion(NamedTuple):
    """One metric in the terms of one figure."""

    alternatives: Sequence[Expected] = ()
    """One for each thing that the words may mean. A figure passes if it agrees with any.

    `--fix` writes the first, unless the figure is a bare number.
    """
    objection: Objection | None = None
    """Why the metric does not support the words, whatever the digits are."""


def convert(metric: Metric, figure: Figure, declared_unit: str | None, in_cell: bool) -> Conversion:
    """For `N% faster` and a time that was halved, the alternatives are 50 and 100."""
    if objection := check_relevance(metric, figure.meaning):
        return Conversion(objection=objection)
    if metric.compare:
        return _convert_comparison(metric, figure, declared_unit, in_cell)
    return _convert_level(metric, figure, declared_unit)


def convert_for_control(metric: Metric, figure: Figure, declared_unit: str | None) -> Conversion:
    """Convert for `grep is 3x slower than ours`. A loss for the control flatters the treatment."""
    conversion = convert(swap_arms(metric), figure, declared_unit, in_cell=False)
    alternatives = [
        expected._replace(flattering=expected.flattering.opposite(), is_loss=not expected.is_loss)
        for expected in conversion.alternatives
    ]
    return Conversion(sorted(alternatives, key=flattery), conversion.objection)


def _convert_level(metric: Metric, figure: Figure, declared_unit: str | None) -> Conversion:
    quantity, meaning = figure.quantity, figure.meaning
    # Two things look like a change and are none: a negative value, and `40% of the requests`.
    is_negative_value = is_negative(quantity) and (metric.value or 0) < 0
    is_share = meaning.remains and metric.unit == "ratio"
    if meaning.change and not is_negative_value and not is_share:
        return Conversion(objection=not_a_comparison(metric))
    alternatives = in_typed_unit(metric, quantity, declared_unit)
    if not alternatives:
        return Conversion(objection=wrong_unit(metric, quantity))

    higher_is_better = is_higher_better(metric, meaning)
    if higher_is_better is None:
        flattering = Flattering.UNKNOWN
    elif higher_is_better:
        flattering = Flattering.LARGER
    else:
        flattering = Flattering.SMALLER
    return Conversion([expected._replace(flattering=flattering) for expected in alternatives])


def _convert_comparison(
    metric: Metric, figure: Figure, declared_unit: str | None, in_cell: bool
) -> Conversion:
    # Said of a comparison, `adds 12 ms` is a rise.
    if figure.meaning.level is Level.ADDED:
        figure = figure._replace(meaning=figure.meaning._replace(change=Change.HIGHER))
    direction = claimed_direction(metric, figure, in_cell)
    if isinstance(direction, Objection):
        return Conversion(objection=direction)

    if metric.compare is Comparison.RATIO:
        alternatives = in_typed_form(metric, figure, direction)
    else:
        alternatives = _convert_difference(metric, figure, declared_unit, direction)
    if not alternatives:
        return Conversion(objection=wrong_unit(metric, figure.quantity))

    alternatives = [_with_merit(expected, metric, figure, direction) for expected in alternatives]
    if figure.quantity.form is Form.PERCENT:
        alternatives.sort(key=flattery)
    objection = check_claimed_direction(metric, figure, direction, alternatives[0])
    return Conversion(alternatives, objection)


def _convert_difference(
    metric: Metric, figure: Figure, declared_unit: str | None, direction: Direction
) -> list[Expected]:
    # A difference does not say what share remains.
    if direction.is_remainder:
        return []
    alternatives = in_typed_unit(metric, figure.quantity, declared_unit, negate=not direction.rises)
    return [expected._replace(no_change=0) for expected in alternatives]


def _with_merit(
    expected: Expected, metric: Metric, figure: Figure, direction: Direction
) -> Expected:
    """Note whether the figure admits a loss, which digits flatter, and if a fix is safe."""
    is_loss = _claims_a_loss(metric, figure, direction)
    if direction.grows_with_change:
        flattering = Flattering.LARGER
    else:
        flattering = Flattering.SMALLER
    if is_loss:
        flattering = flattering.opposite()

    # New digits under words that we cannot read might turn a regression into a boast.
    is_unworded_loss = is_loss and figure.meaning.change is None
    return expected._replace(
        flattering=flattering,
        is_loss=is_loss,
        grows_with_change=direction.grows_with_change,
        is_fixable=expected.is_fixable and not direction.is_ambiguous and not is_unworded_loss,
    )


def _claims_a_loss(metric: Metric, figure: Figure, direction: Direction) -> bool:
    higher_is_better = is_higher_better(metric, figure.meaning)
    if higher_is_better is None or figure.quantity.qualifier is Qualifier.WITHIN:
        return False
    return direction.rises != higher_is_better
