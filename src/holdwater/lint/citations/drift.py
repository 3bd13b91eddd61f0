"""Tells a figure that has drifted from one whose digits are right and whose words are wrong.

`24 ms` for 24 s has the wrong unit, and a row with its neighbour's figure has the wrong name. New
digits would hide such a slip, so each gives a doubt, which keeps `--fix` from writing.
"""

import re
from collections.abc import Callable, Sequence

from holdwater.language.statements import Figure, Form, Qualifier, Quantity, Statement
from holdwater.lint.citations.conversion import Conversion
from holdwater.lint.citations.expected import Flattering
from holdwater.lint.citations.identity import COMMONPLACE
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.name_words import stems_said
from holdwater.lint.citations.release import check_release
from holdwater.lint.citations.siblings import only_difference
from holdwater.lint.citations.tolerance import agrees_with_any, is_near, typed_value
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.metrics import Metric

Convert = Callable[[Metric, Figure], Conversion]

_PREFIX_FACTORS = (1e3, 1e6, 1e9, 2**10, 2**20, 2**30)
_OTHER_FACTORS = {"s": (60, 3600), "1/s": (60, 3600), "B/s": (8, 8 * 2**20 / 1e6, 8 * 2**30 / 1e9)}
_MODEST_BOUND = {Flattering.SMALLER: Qualifier.OVER, Flattering.LARGER: Qualifier.UNDER}
_SAME_DIGITS = 0.025
_FARTHEST_BOUND = 100
_MOST_SIBLINGS = 100
"""Among more, some sibling would fit any figure."""
_NUMBER = re.compile(r"\d+(?:[,\s]\d{3}\b)*(?:\.\d+)?")


def doubt_of_drift(
    metrics: Sequence[Metric],
    figure: Figure,
    statement: Statement,
    index: MetricIndex,
    convert: Convert,
) -> Objection | None:
    """Return a doubt if something other than drift explains a figure that does not agree."""
    if len(figure.quantity.numbers) > 1:
        return None
    if doubt := _doubt_of_far_bound(metrics[0], figure, convert):
        return doubt
    if len(metrics) > 1:
        return _doubt_of_bound(metrics, figure, convert)
    return (
        _doubt_of_unit(metrics[0], figure, convert)
        or _doubt_of_side(metrics[0], figure, convert)
        or _doubt_of_remainder(metrics[0], figure, convert)
        or _doubt_of_statistic(metrics[0], figure, convert)
        or _doubt_of_owner(metrics[0], figure, statement, index, convert)
        or _doubt_of_name(metrics[0], statement, index)
    )


def _doubt_of_far_bound(metric: Metric, figure: Figure, convert: Convert) -> Objection | None:
    """A bound has no exact digits to know it by, but `over 250 GB/s` for 610 MB/s is no drift."""
    quantity = figure.quantity
    is_bound = quantity.qualifier in (Qualifier.OVER, Qualifier.UNDER)
    if not is_bound or quantity.form is not Form.AMOUNT:
        return None
    for expected in convert(metric, figure).alternatives[:1]:
        typed = typed_value(quantity.numbers[0], expected)
        smaller, larger = sorted([abs(typed), abs(expected.value)])
        if larger > _FARTHEST_BOUND * smaller > 0:
            return _doubt("has the digits that another unit would have", "the unit")
    return None


def _doubt_of_bound(
    members: Sequence[Metric], figure: Figure, convert: Convert
) -> Objection | None:
    """`at least 5x`, where the best member of a family has 5x, was meant as `up to 5x`."""
    if figure.quantity.qualifier not in (Qualifier.OVER, Qualifier.UNDER):
        return None
    plain = figure._replace(quantity=figure.quantity._replace(qualifier=Qualifier.EXACT))
    for member in members:
        if agrees_with_any(plain.quantity, convert(member, plain).alternatives):
            return _doubt(f"gives the figure of `{member.id}` as a bound on all", "the bound")
    return None


def _doubt_of_unit(metric: Metric, figure: Figure, convert: Convert) -> Objection | None:
    quantity = figure.quantity
    if quantity.form is not Form.AMOUNT:
        return None
    for expected in convert(metric, figure).alternatives:
        typed = typed_value(quantity.numbers[0], expected)
        smaller, larger = sorted([abs(typed), abs(expected.value)])
        for factor in (*_PREFIX_FACTORS, *_OTHER_FACTORS.get(metric.unit, ())):
            if is_near(smaller * factor, larger, _SAME_DIGITS):
                return _doubt("has the digits that another unit would have", "the unit")
    return None


def _doubt_of_side(metric: Metric, figure: Figure, convert: Convert) -> Objection | None:
    """Nobody boasts of `over 1 MB`. If that is false, `under` was more likely meant."""
    modest_bound = _MODEST_BOUND.get(convert(metric, figure).alternatives[0].flattering)
    if metric.compare or figure.quantity.qualifier is not modest_bound:
        return None
    return _doubt("would hold with the opposite bound", "the bound")


def _doubt_of_remainder(metric: Metric, figure: Figure, convert: Convert) -> Objection | None:
    """`It shrinks to 70%`, where 70% is saved, was meant as `by 70%`."""
    if not figure.meaning.remains or figure.quantity.form is not Form.PERCENT:
        return None
    as_change = figure._replace(meaning=figure.meaning._replace(remains=False))
    if _has_digits_of(metric, as_change, convert):
        return _doubt("is the size of the change, and not what remains", "the words")
    return None


def _doubt_of_statistic(metric: Metric, figure: Figure, convert: Convert) -> Objection | None:
    """A mean that stands under `Max` has the wrong header."""
    if figure.meaning.statistic not in ("min", "max"):
        return None
    unnamed = figure._replace(meaning=figure.meaning._replace(statistic=None))
    if _has_digits_of(metric, unnamed, convert):
        return _doubt(f"is the {metric.statistic} of `{metric.id}`", "the statistic")
    return None


def _doubt_of_owner(
    metric: Metric, figure: Figure, statement: Statement, index: MetricIndex, convert: Convert
) -> Objection | None:
    siblings = index.identities.of_same_kind(metric)
    is_bound = figure.quantity.qualifier not in (Qualifier.EXACT, Qualifier.ABOUT)
    if len(siblings) > _MOST_SIBLINGS or is_bound:
        return None
    owners = (each.metric for each in siblings if _has_digits_of(each.metric, figure, convert))
    owner = next((each for each in owners if _may_be_about(statement, each, index)), None)
    if owner is None:
        return None
    # When a whole column drifts, a cell may meet its neighbour's value by chance. In a swap, its
    # own value stands in the table too.
    conversion = convert(metric, figure)
    if statement.cells and not _stands_in(statement.table, figure.quantity, conversion):
        return None
    return _doubt(f"is the figure of `{owner.id}`", "the name or the citation")


def _doubt_of_name(metric: Metric, statement: Statement, index: MetricIndex) -> Objection | None:
    """The one comparison of a sentence names a sibling's side, wherever, and not its own."""
    if not metric.compare or statement.cells or len(statement.figures) > 1:
        return None
    identity = index.identities.of(metric)
    said = stems_said(statement.text)
    for sibling in index.identities.siblings_named(identity, said):
        contrast = only_difference(identity, sibling)
        if contrast is None or contrast.ours.is_said(said):
            continue
        if contrast.theirs.is_spelled_out(said, besides=identity.stems | COMMONPLACE):
            return _doubt(f"may be said of `{sibling.metric.id}`", "the name or the citation")
    return None


def _may_be_about(statement: Statement, metric: Metric, index: MetricIndex) -> bool:
    """A figure that has drifted since a release still equals that release's, and is no slip."""
    tag = index.suites[metric.suite].as_of
    return check_release(tag, statement, is_guarantee=False) is None


def _has_digits_of(metric: Metric, figure: Figure, convert: Convert) -> bool:
    """Whether the figure is the metric's value, and not merely one that is tolerated."""
    conversion = convert(metric, figure)
    if conversion.objection:
        return False
    number = figure.quantity.numbers[0]
    near = [
        expected
        for expected in conversion.alternatives
        if is_near(typed_value(number, expected), expected.value, _SAME_DIGITS)
    ]
    return agrees_with_any(figure.quantity, near)


def _stands_in(table: str, quantity: Quantity, conversion: Conversion) -> bool:
    """Whether any number of a table would agree in the place of this one."""
    for digits in _NUMBER.findall(table):
        decimals = len(digits.partition(".")[2])
        value = float(re.sub(r"[,\s]", "", digits))
        number = quantity.numbers[0]._replace(value=value, decimals=decimals)
        if agrees_with_any(quantity._replace(numbers=(number,)), conversion.alternatives):
            return True
    return False


def _doubt(problem: str, suspect: str) -> Objection:
    return Objection(problem, f"correct {suspect}, or else type the digits", is_doubt=True)
