"""What each plot shows, and where. The template draws it; every figure is the calculator's."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from holdwater.calculator.live.measures import TOTAL_TOKENS
from holdwater.model.answers import HistoryPoint, SuiteView, Summary
from holdwater.model.formatting import amount, headline
from holdwater.model.metrics import Metric
from holdwater.model.pairs import Pair, PairStatus, Segment
from holdwater.model.terms import Comparison
from holdwater.report import wording
from holdwater.report.states import State, state_of
from holdwater.views.site.axis import POINTS, Axis, axis_over

_GOLDEN_RATIO = 0.618
_MOST_DOTS = 10_000
"""Of one family's samples. A browser draws each dot as an element of its own."""
_FEWEST_DOTS = 20
_LEAST_CHANGE = 0.1
"""An axis of ratios reaches this far each way, so that a small change looks small."""


class Dot(NamedTuple):
    value: float
    height: float
    """In percent of its row. It means nothing, and only keeps dots from hiding each other."""


class Strip(NamedTuple):
    """One row of a plot."""

    label: str
    said: str
    value: float | None
    dots: Sequence[Dot] = ()
    interval: tuple[float, float] | None = None
    state: State | None = None
    link: str | None = None


class Plot(NamedTuple):
    """Strips above one another, on one axis."""

    caption: str
    axis: Axis
    strips: Sequence[Strip]
    sides: tuple[str, str] | None = None
    """What lies left and right of no change, where the plot is of changes."""


class Timeline(NamedTuple):
    axis: Axis
    points: Sequence[HistoryPoint]
    places: Sequence[float]
    """In percent of the width, evenly: recordings come in bursts."""


def estimates(metrics: Iterable[Metric], suite: SuiteView) -> list[Plot]:
    """Plot each value with its interval: a comparison against no change, a level against zero."""
    by_unit: dict[str, list[Metric]] = {}
    for metric in metrics:
        if metric.value is not None:
            by_unit.setdefault(metric.unit, []).append(metric)
    return [
        _estimates(alike, suite)
        for alike in by_unit.values()
        if len(alike) > 1 or alike[0].compare or (alike[0].interval and not alike[0].arms)
    ]


def samples(metric: Metric, siblings: int = 1) -> Plot | None:
    """Plot the arms of a metric, which shares the page's room with its family's other members."""
    arms = metric.arms or ()
    if not any(len(set(arm.samples)) > 1 for arm in arms):
        return None
    room = max(_FEWEST_DOTS, _MOST_DOTS // (siblings * len(arms)))
    strips = [
        Strip(
            arm.name,
            amount(arm.value, arm.unit) + (f", the {arm.role}" if metric.compare else ""),
            arm.value,
            _dots(_thinned(arm.samples, room)),
            _ends(metric) if metric.compare is None else None,
        )
        for arm in arms
    ]
    drawn, taken = sum(len(strip.dots) for strip in strips), sum(arm.n for arm in arms)
    caption = f"The samples, and their {metric.statistic or 'value'}"
    if drawn < taken:
        caption += f" ({drawn:,} of {taken:,} are drawn, evenly by rank, with the extremes)"
    return Plot(caption, axis_over(_extent(strips), arms[0].unit), strips)


def segments(metric: Metric, summary: Summary, suite: SuiteView) -> list[Plot]:
    """Plot the pairs behind the change in total tokens, once for each way to divide them."""
    if not metric.id.endswith(TOTAL_TOKENS):
        return []
    pairs = [p for p in summary.pairs if p.suite == suite.id and p.status is PairStatus.VALID]
    strips: dict[str, list[Strip]] = {}
    for segment in wording.segments_of(suite, summary.segments):
        strips.setdefault(segment.dimension, []).append(_segment(segment, pairs))
    # As much room for a loss as for a gain.
    reach = max((abs(pair.token_reduction or 0) for pair in pairs), default=0)
    axis = axis_over((-reach, reach), "ratio")
    return [
        Plot(
            f"Valid pairs by {dimension}, and their median",
            axis,
            rows,
            ("more tokens", "fewer tokens"),
        )
        for dimension, rows in strips.items()
    ]


def history(metric: Metric, points: Iterable[HistoryPoint]) -> Timeline | None:
    own = sorted((point for point in points if point.metric == metric.id), key=lambda p: p.at)
    if len(own) < 2:
        return None
    axis = _axis_from_zero(metric, (point.value for point in own))
    return Timeline(axis, own, [round(2 + 96 * i / (len(own) - 1), 2) for i in range(len(own))])


def _estimates(metrics: Sequence[Metric], suite: SuiteView) -> Plot:
    several = len(metrics) > 1
    strips = [
        Strip(
            wording.member_name(metric) if several else metric.id,
            headline(metric),
            metric.value,
            interval=_ends(metric),
            state=state_of(metric, suite),
            link=metric.id if several else None,
        )
        for metric in metrics
    ]
    caption = "Each value" if several else "The value"
    caption += " with its interval" if any(metric.interval for metric in metrics) else ""
    caption += ", against no change" if metrics[0].compare else ""
    return Plot(caption, _axis_from_zero(metrics[0], _extent(strips)), strips, _sides(metrics[0]))


def _axis_from_zero(metric: Metric, values: Iterable[float]) -> Axis:
    if metric.compare is Comparison.RATIO:
        return axis_over([-_LEAST_CHANGE, _LEAST_CHANGE, *values], metric.unit)
    is_in_points = metric.compare and metric.unit == "ratio"
    return axis_over([0, *values], POINTS if is_in_points else metric.unit)


def _sides(metric: Metric) -> tuple[str, str] | None:
    if metric.compare is None:
        return None
    sides = {1: ("worse", "better"), -1: ("better", "worse"), 0: ("lower", "higher")}
    return sides[wording.gain_sign(metric)]


def _segment(segment: Segment, pairs: Iterable[Pair]) -> Strip:
    own = (pair for pair in pairs if str(getattr(pair, segment.dimension)) == segment.value)
    changes = [pair.token_reduction for pair in own if pair.token_reduction is not None]
    median = segment.token_reduction.median if segment.token_reduction else None
    return Strip(segment.value, wording.segment_change(segment), median, _dots(changes))


def _thinned(ordered: Sequence[float], most: int) -> Sequence[float]:
    if len(ordered) <= most:
        return ordered
    return [ordered[i * (len(ordered) - 1) // (most - 1)] for i in range(most)]


def _dots(values: Iterable[float]) -> list[Dot]:
    heights = (round(22 + 56 * ((0.5 + i * _GOLDEN_RATIO) % 1), 1) for i in count())
    return list(map(Dot, values, heights))


def _ends(metric: Metric) -> tuple[float, float] | None:
    return (metric.interval.low, metric.interval.high) if metric.interval else None


def _extent(strips: Iterable[Strip]) -> list[float]:
    marks = ((s.value, *(s.interval or ()), *(dot.value for dot in s.dots)) for s in strips)
    return [value for values in marks for value in values if value is not None]
