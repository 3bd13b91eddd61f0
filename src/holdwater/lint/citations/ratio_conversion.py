"""Converts a comparison by ratio to the typed form: a multiplier, a percentage or a fraction.

Below, `ratio` is always treatment / control.
"""

from collections.abc import Callable

from holdwater.language.statements import Change, Figure, Form, Qualifier
from holdwater.lint.citations.expected import Expected, expected_from
from holdwater.lint.citations.figure_direction import Direction, magnitude
from holdwater.lint.citations.metric_values import ratio_of
from holdwater.model.metrics import Metric
from holdwater.model.terms import Measures

_SPEED = frozenset({Measures.TIME, Measures.THROUGHPUT})


def in_typed_form(metric: Metric, figure: Figure, direction: Direction) -> list[Expected]:
    """Return each figure that the words may mean; nothing for an amount such as `12 ms`."""
    match figure.quantity.form:
        case Form.MULTIPLIER:
            return [_as_multiplier(metric, figure, direction)]
        case Form.PERCENT:
            return _as_shares(metric, figure, direction, whole=100)
        case Form.FRACTION:
            return _as_shares(metric, figure, direction, whole=1)
        case Form.BARE:
            return _as_bare_number(metric, figure, direction)
    return []


def _as_multiplier(metric: Metric, figure: Figure, direction: Direction) -> Expected:
    if direction.follows_treatment:
        expected = _from_ratio(metric, lambda ratio: ratio)
    else:
        expected = _from_ratio(metric, lambda ratio: 1 / ratio)
    # `within 2x` allows anything from a half to a double.
    if figure.quantity.qualifier is Qualifier.WITHIN:
        expected = expected._replace(high=max(expected.high, 1 / expected.low))
    return expected._replace(no_change=1)


def _as_shares(metric: Metric, figure: Figure, direction: Direction, whole: int) -> list[Expected]:
    """Return the metric as parts of `whole`, which is 100 for a percentage."""
    if direction.is_remainder:
        if direction.follows_treatment:
            remainder = _from_ratio(metric, lambda ratio: whole * ratio)
        else:
            remainder = _from_ratio(metric, lambda ratio: whole * (1 / ratio))
        return [remainder._replace(no_change=whole, whole=whole)]

    # The figure is the size of the change, so a fall is typed as a positive number.
    signed_whole = whole if direction.rises else -whole
    changes = [_from_ratio(metric, lambda ratio: signed_whole * (ratio - 1))]
    if _may_mean_time_or_speed(metric, figure):
        changes.append(_from_ratio(metric, lambda ratio: signed_whole * (1 - 1 / ratio)))
    return [change._replace(no_change=0, whole=whole) for change in changes]


def _as_bare_number(metric: Metric, figure: Figure, direction: Direction) -> list[Expected]:
    """`3` may be 3x or 3%, and `0.4` may be 0.4% or 40%."""
    multipliers = []
    shares = _as_shares(metric, figure, direction, whole=100)
    if magnitude(figure.quantity) < 1:
        shares += _as_shares(metric, figure, direction, whole=1)
    else:
        multipliers.append(_as_multiplier(metric, figure, direction)._replace(is_guess=True))
    # Written over a multiplier in an unknown language, a percentage would overstate it.
    return multipliers + [share._replace(is_guess=True, is_fixable=False) for share in shares]


def _may_mean_time_or_speed(metric: Metric, figure: Figure) -> bool:
    """`50% faster` may mean 50% less time or 50% more speed. `50% less time` means one thing."""
    if figure.quantity.qualifier is Qualifier.WITHIN:
        return False
    if figure.meaning.change in (Change.LOWER, Change.HIGHER):
        return False
    if metric.measures:
        return metric.measures in _SPEED
    return figure.meaning.subjects.issuperset(_SPEED)


def _from_ratio(metric: Metric, convert: Callable[[float], float]) -> Expected:
    return expected_from(metric, lambda value: convert(ratio_of(metric, value)))
