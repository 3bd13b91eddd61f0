"""Checks the `3` of `500 ± 3 ms` against the scatter of the samples.

People mean a standard deviation by it, or a standard error, half an interval or half the range. Any
figure from the smallest of these to the largest agrees. A fix writes the standard deviation.
"""

from math import fsum, hypot, sqrt
from typing import NamedTuple

from holdwater.language.statements import Number, Quantity
from holdwater.lint.citations.autofix import format_number
from holdwater.lint.citations.conversion import Conversion
from holdwater.lint.citations.verdicts import Objection, Verdict
from holdwater.model.findings import Edit
from holdwater.model.metrics import Arm, Metric
from holdwater.model.terms import Comparison

_ALLOWANCE = 1.5
"""Scatter itself varies from one recording to the next."""


class _Scatter(NamedTuple):
    """Each is a share of the value."""

    error: float
    deviation: float
    farthest: float


def with_spread_checked(
    verdict: Verdict, metric: Metric, quantity: Quantity, conversion: Conversion
) -> Verdict:
    """Make a mismatch of a wrong spread, and add the edit that mends it."""
    spread, scatter = quantity.spread, _scatter_of(metric)
    if spread is None or scatter is None or not conversion.alternatives:
        return verdict
    typed = abs(quantity.numbers[0].value * quantity.numbers[0].scale)
    expected = min(conversion.alternatives, key=lambda each: abs(each.value - typed))
    # The scatter of a ratio is not that of a percentage which it saves.
    if metric.compare and expected.no_change != 1:
        return verdict

    size = abs(expected.value) / spread.scale
    rounding = 10.0**-spread.decimals / 2
    lowest = min(scatter.error * size, (expected.high - expected.low) / 2 / spread.scale)
    highest = scatter.farthest * size
    if lowest / _ALLOWANCE - rounding <= spread.value <= highest * _ALLOWANCE + rounding:
        return verdict

    edits = _edits(spread, scatter.deviation * size)
    if verdict.objection:
        return verdict._replace(edits=verdict.edits and (*verdict.edits, *edits))
    problem = f"has a spread that does not agree with `{metric.id}`"
    objection = Objection(problem, "type the samples' standard deviation", is_mismatch=True)
    return verdict._replace(objection=objection, edits=edits)


def _edits(spread: Number, deviation: float) -> tuple[Edit, ...]:
    if spread.digits is None:
        return ()
    return (Edit(spread.digits, format_number(spread._replace(value=deviation))),)


def _scatter_of(metric: Metric) -> _Scatter | None:
    """The scatters of a ratio's two series add in quadrature, as hyperfine has it."""
    if metric.compare is Comparison.DIFFERENCE or metric.summaries or not metric.arms:
        return None
    if any(len(arm.samples) < 2 or not fsum(arm.samples) for arm in metric.arms):
        return None
    scatters = [_scatter_of_series(arm) for arm in metric.arms]
    return _Scatter(*(hypot(*shares) for shares in zip(*scatters, strict=True)))


def _scatter_of_series(arm: Arm) -> _Scatter:
    # Every commit would wait for `statistics` to import `random` and `fractions`.
    mean = fsum(arm.samples) / len(arm.samples)
    gaps = [abs(sample - mean) / abs(mean) for sample in arm.samples]
    deviation = hypot(*gaps) / sqrt(len(gaps) - 1)
    farthest = max(gaps)
    return _Scatter(deviation / sqrt(arm.n), deviation, max(farthest, deviation))
