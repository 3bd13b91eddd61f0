"""The direction that a figure claims for a comparison, by its words, its sign and its size.

`3x faster`, `-67%` and `a third of the time` all claim that a time has fallen, and each gives the
size of that fall in another form.
"""

from typing import NamedTuple

from holdwater.language.statements import Change, Figure, Form, Meaning, Qualifier, Quantity
from holdwater.lint.citations.direction import (
    check_direction,
    claims_a_rise,
    is_higher_better,
    is_improvement,
    unworded_regression,
)
from holdwater.lint.citations.expected import Expected
from holdwater.lint.citations.metric_values import has_risen
from holdwater.lint.citations.tolerance import agrees
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.metrics import Metric
from holdwater.model.terms import Comparison, Measures

_CHANGE_AFTER_A_MINUS = {
    None: Change.LOWER,
    Change.HIGHER: Change.LOWER,
    Change.BETTER: Change.WORSE,
}


class Direction(NamedTuple):
    """What a figure claims. Of a time, for example:

    | typed                 | rises | follows_treatment | is_remainder |
    | `3x slower`           | yes   | yes               | no           |
    | `3x faster`           | no    | no                | no           |
    | `a third of the time` | no    | yes               | yes          |
    """

    rises: bool
    """Whether it puts the treatment above the control."""
    follows_treatment: bool
    """Whether a larger treatment would make the figure larger."""
    is_remainder: bool = False
    """Whether it gives what remains, and not the size of the change."""
    is_ambiguous: bool = False
    """Whether the words allow the opposite direction too, so that new digits might mislead."""

    @property
    def grows_with_change(self) -> bool:
        """Whether a larger figure means a larger change. Not so in `40% of the time`."""
        return self.follows_treatment == self.rises


def claimed_direction(metric: Metric, figure: Figure, in_cell: bool) -> Direction | Objection:
    quantity, meaning = figure.quantity, figure.meaning
    # `within 2%` has no direction, so either will do.
    if quantity.qualifier is Qualifier.WITHIN:
        return Direction(rises=True, follows_treatment=True)
    if in_cell and (direction := _direction_of_terse_cell(metric, figure)):
        return direction
    if is_negative(quantity):
        change = _CHANGE_AFTER_A_MINUS.get(meaning.change, meaning.change)
        meaning = meaning._replace(change=change)
    if meaning.change is None:
        return _direction_without_words(metric, quantity, meaning)

    rises = claims_a_rise(metric, meaning)
    if isinstance(rises, Objection):
        return rises
    # `0.4x smaller` can only mean `0.4x the size`.
    is_shrunk = _is_below_1x(quantity) and meaning.change in (Change.LOWER, Change.WORSE)
    if meaning.remains or is_shrunk:
        return _direction_of_remainder(metric, meaning, rises)
    # Under the header `Speedup`, 0.8x owns up to a slowdown.
    if in_cell and _is_below_1x(quantity) and meaning.change is Change.BETTER:
        return Direction(not rises, follows_treatment=rises)
    return Direction(rises, follows_treatment=rises)


def _direction_of_remainder(metric: Metric, meaning: Meaning, rises: bool) -> Direction:
    """`A third of the time` follows a time. `A third of the speed` is the inverse of one."""
    follows_treatment = True
    if meaning.change in (Change.BETTER, Change.WORSE):
        follows_treatment = bool(is_higher_better(metric, meaning))
    return Direction(rises, follows_treatment, is_remainder=True)


def _direction_of_terse_cell(metric: Metric, figure: Figure) -> Direction | None:
    """Let the evidence settle two ambiguous cells about an amount, such as a time or a size."""
    quantity, meaning = figure.quantity, figure.meaning
    if not meaning.subjects or Measures.THROUGHPUT in meaning.subjects:
        return None
    if is_higher_better(metric, meaning) is not False:
        return None
    risen = has_risen(metric)
    # Under `Time`, `(2.8x)` may be that much of the time.
    is_multiple = quantity.form is Form.MULTIPLIER and magnitude(quantity) > 1
    if risen is True and meaning.change is None and is_multiple:
        return Direction(rises=True, follows_treatment=True, is_ambiguous=True)
    # Under `Improvement`, `-36%` may be that much less of it.
    if risen is False and meaning.change is Change.BETTER and is_negative(quantity):
        return Direction(rises=False, follows_treatment=False, is_ambiguous=True)
    return None


def _direction_without_words(
    metric: Metric, quantity: Quantity, meaning: Meaning
) -> Direction | Objection:
    """Where no word that a rule pack knows gives a direction, an improvement is claimed."""
    is_difference = metric.compare is Comparison.DIFFERENCE
    is_said_as_level = meaning.level is not None and quantity.form is not Form.POINTS
    # A loss may be said as a level, `it costs 2 ms`. A saving of 800 ms is not what `it takes`.
    if is_difference and is_said_as_level and is_improvement(metric):
        problem = f"gives a level, and `{metric.id}` is a difference"
        return Objection(problem, "say which way it changes, or cite a metric of one `series`")

    risen = has_risen(metric) is True
    # A bare `0.4x` is the smaller series over the larger, whichever that is.
    if _is_below_1x(quantity):
        return Direction(risen, follows_treatment=not risen)
    # A positive difference is the metric's own value: `an overhead of 2 ms`.
    if is_difference and risen:
        return Direction(rises=True, follows_treatment=True)
    rises = is_higher_better(metric, meaning)
    if rises is None:
        rises = risen
    return Direction(rises, follows_treatment=rises)


def check_claimed_direction(
    metric: Metric, figure: Figure, direction: Direction, expected: Expected
) -> Objection | None:
    if _allows_no_change(figure.quantity, expected):
        return None
    risen = has_risen(metric)
    if figure.meaning.change is None and risen is not None and risen != direction.rises:
        return unworded_regression(metric.id)
    return check_direction(metric, direction.rises)


def _allows_no_change(quantity: Quantity, expected: Expected) -> bool:
    """`within 2%`, `under 2% slower` and a true `1.0x` hold even if nothing has changed."""
    match quantity.qualifier:
        case Qualifier.WITHIN:
            return True
        case Qualifier.UNDER:
            return expected.is_loss and expected.grows_with_change
        case Qualifier.OVER:
            # `over 98% of the speed`
            return expected.is_loss and not expected.grows_with_change
        case Qualifier.EXACT | Qualifier.ABOUT:
            return magnitude(quantity) == expected.no_change and agrees(quantity, expected)
    return False


def is_negative(quantity: Quantity) -> bool:
    return all(number.value < 0 for number in quantity.numbers)


def magnitude(quantity: Quantity) -> float:
    """Return the number without its sign; of a range, the larger end."""
    return max(abs(number.value * number.scale) for number in quantity.numbers)


def _is_below_1x(quantity: Quantity) -> bool:
    return quantity.form is Form.MULTIPLIER and magnitude(quantity) < 1
