"""Decides what each plot shows. The templates draw it, and every figure is the calculator's."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from holdwater.calculator.live.measures import TOTAL_TOKENS
from holdwater.model.answers import HistoryPoint, SuiteView, Summary
from holdwater.model.formatting import amount, compares_speed, gain_factor, short_headline
from holdwater.model.metrics import Metric
from holdwater.model.pairs import Pair, PairStatus, Segment
from holdwater.model.terms import Comparison
from holdwater.report import wording
from holdwater.report.states import State, state_of
from holdwater.views.site.axis import (
    POINTS,
    Axis,
    FactorAxis,
    Tick,
    axis_over,
    factor_axis_over,
    labelled_ticks,
)

_GOLDEN_RATIO = 0.618
_MOST_DOTS = 10_000
"""Of one family's samples. A browser draws each dot as an element of its own."""
_FEWEST_DOTS = 20
_LEAST_CHANGE = 0.1
"""An axis of percentages reaches this far each way, so that a small change looks small."""
_LARGEST_LINEAR_FACTOR = 4
"""Beyond this, savings crowd towards 100%, so they go on an axis of factors."""


class Dot(NamedTuple):
    value: float
    height: float
    """In percent of its row. It means nothing, and only keeps dots from hiding each other."""


class Strip(NamedTuple):
    """One row of a plot."""

    label: str
    text: str
    """The value in words."""
    value: float | None
    dots: Sequence[Dot] = ()
    interval: tuple[float, float] | None = None
    state: State | None = None
    metric: Metric | None = None


class Plot(NamedTuple):
    """Strips above one another, on one axis."""

    caption: str
    axis: Axis
    strips: Sequence[Strip]
    directions: tuple[str, str] | None = None
    """What left and right mean, such as `slower` and `faster`."""
    is_of_changes: bool = False

    @property
    def ticks(self) -> list[Tick]:
        return labelled_ticks(self.axis, self.is_of_changes)


class TimelinePoint(NamedTuple):
    point: HistoryPoint
    x: float
    """In percent of the width. Points are evenly spaced, since recordings come in bursts."""
    y: float
    """In percent of the height, from the top."""
    break_before: str
    """Why no line joins it to the point before, such as `machine changed`."""


class Timeline(NamedTuple):
    axis: Axis
    ticks: Sequence[Tick]
    points: Sequence[TimelinePoint]


def estimate(metric: Metric, suite: SuiteView) -> Plot | None:
    """Plot one value with its interval, unless the plot of its samples shows both."""
    if metric.value is None:
        return None
    if not metric.compare and (metric.arms or not metric.interval):
        return None
    caption = "The value"
    if metric.interval:
        caption += " with its interval"
    return _estimates(caption, [metric], suite)


def rankings(members: Iterable[Metric], suite: SuiteView) -> list[Plot]:
    """Plot a family's measured members, in one plot for each unit and direction."""
    alike: dict[tuple[object, ...], list[Metric]] = {}
    for member in members:
        if member.value is not None:
            alike.setdefault((member.unit, member.better, member.measures), []).append(member)
    plots = []
    for metrics in alike.values():
        first = "best" if metrics[0].gain_sign else "highest"
        caption = f"The members, {first} first. Open one for its samples, and what cites it."
        plots.append(_estimates(caption, metrics, suite))
    return plots


def samples(metric: Metric, siblings: int = 1) -> Plot | None:
    """Plot the arms of a metric, which shares the page's room with its family's other members."""
    arms = metric.arms or ()
    if not any(len(set(arm.samples)) > 1 for arm in arms):
        return None
    room = max(_FEWEST_DOTS, _MOST_DOTS // (siblings * len(arms)))
    strips = []
    for arm in arms:
        text = amount(arm.value, arm.unit, metric.shown_unit)
        dots = _dots(_thinned(arm.samples, room))
        if metric.compare:
            strips.append(Strip(arm.name, f"{text}, the {arm.role}", arm.value, dots))
        else:
            strips.append(Strip(arm.name, text, arm.value, dots, _interval(metric)))

    drawn = sum(len(strip.dots) for strip in strips)
    taken = sum(arm.n for arm in arms)
    caption = f"The samples, and their {metric.statistic or 'value'}"
    if drawn < taken:
        caption += f" ({drawn:,} of {taken:,} are drawn, evenly by rank, with the extremes)"
    return Plot(caption, axis_over(_all_values(strips), arms[0].unit, metric.shown_unit), strips)


def segments(metric: Metric, summary: Summary, suite: SuiteView) -> list[Plot]:
    """Plot the pairs behind the change in total tokens, once for each way to divide them."""
    if not metric.id.endswith(TOTAL_TOKENS):
        return []
    of_suite = [pair for pair in summary.pairs if pair.suite == suite.id]
    pairs = [pair for pair in of_suite if pair.status is PairStatus.VALID]
    strips: dict[str, list[Strip]] = {}
    for segment in wording.segments_of(suite, summary.segments):
        strips.setdefault(segment.dimension, []).append(_segment(segment, pairs))
    # As much room for a loss as for a gain.
    reach = max((abs(pair.token_reduction or 0) for pair in pairs), default=0)
    axis = axis_over((-reach, reach), "ratio")
    directions = ("more tokens", "fewer tokens")
    plots = []
    for dimension, rows in strips.items():
        caption = f"Valid pairs by {dimension}, and their median"
        plots.append(Plot(caption, axis, rows, directions, is_of_changes=True))
    return plots


def history(metric: Metric, points: Iterable[HistoryPoint]) -> Timeline | None:
    """Plot a metric's value in each set of records, if it has more than one."""
    own = [point for point in points if point.metric == metric.id]
    if len(own) < 2:
        return None
    axis = _axis_from_zero(metric, [point.value for point in own])
    placed = []
    for index, point in enumerate(own):
        x = round(2 + 96 * index / (len(own) - 1), 2)
        y = round(100 - axis.at(point.value), 2)
        previous = own[max(index - 1, 0)]
        placed.append(TimelinePoint(point, x, y, wording.history_break(previous, point)))
    return Timeline(axis, _vertical_ticks(metric, axis), placed)


def _vertical_ticks(metric: Metric, axis: Axis) -> list[Tick]:
    """Return the ticks, with a word after each factor: `2x` stands both above and below 1x."""
    if not isinstance(axis, FactorAxis):
        return axis.ticks
    worse, better = _directions(metric) or ("", "")
    ticks = []
    for tick in axis.ticks:
        if tick.at == axis.at(0):
            label = "no change"
        elif tick.at < axis.at(0):
            label = f"{tick.label} {worse}"
        else:
            label = f"{tick.label} {better}"
        ticks.append(tick._replace(label=label))
    return ticks


def _estimates(caption: str, metrics: Sequence[Metric], suite: SuiteView) -> Plot:
    strips = [
        Strip(
            wording.member_name(metric),
            short_headline(metric),
            metric.value,
            interval=_interval(metric),
            state=state_of(metric, suite),
            metric=metric,
        )
        for metric in metrics
    ]
    first = metrics[0]
    axis = _axis_from_zero(first, _all_values(strips))
    return Plot(caption, axis, strips, _directions(first), is_of_changes=bool(first.compare))


def _axis_from_zero(metric: Metric, values: Sequence[float]) -> Axis:
    if metric.compare is Comparison.RATIO:
        if _needs_factors(metric, values):
            return factor_axis_over(values, metric)
        return axis_over([-_LEAST_CHANGE, _LEAST_CHANGE, *values], metric.unit)
    if metric.compare and metric.unit == "ratio":
        return axis_over([0, *values], POINTS)
    return axis_over([0, *values], metric.unit, metric.shown_unit)


def _needs_factors(metric: Metric, values: Sequence[float]) -> bool:
    """Whether a ratio's values read better as `10x` and `51x` than as `90%` and `98%`."""
    factors = []
    for value in values:
        factor = gain_factor(metric, value)
        if factor is None:
            return False
        factors.append(max(factor, 1 / factor))
    return compares_speed(metric) or max(factors) > _LARGEST_LINEAR_FACTOR


def _directions(metric: Metric) -> tuple[str, str] | None:
    if compares_speed(metric):
        return "slower", "faster"
    if metric.gain_sign > 0:
        return "worse", "better"
    if metric.gain_sign < 0:
        return "better", "worse"
    if metric.compare:
        return "lower", "higher"
    return None


def _segment(segment: Segment, pairs: Iterable[Pair]) -> Strip:
    own = (pair for pair in pairs if str(getattr(pair, segment.dimension)) == segment.value)
    changes = [pair.token_reduction for pair in own if pair.token_reduction is not None]
    median = wording.median_reduction(segment)
    return Strip(segment.value, wording.segment_change(segment), median, _dots(changes))


def _thinned(ordered: Sequence[float], most: int) -> Sequence[float]:
    """Keep at most so many sorted values, evenly by rank, with the first and the last."""
    if len(ordered) <= most:
        return ordered
    return [ordered[index * (len(ordered) - 1) // (most - 1)] for index in range(most)]


def _dots(values: Iterable[float]) -> list[Dot]:
    dots = []
    for index, value in enumerate(values):
        # Steps of the golden ratio spread neighbours evenly, and need no random numbers.
        offset = (0.5 + index * _GOLDEN_RATIO) % 1
        dots.append(Dot(value, round(22 + 56 * offset, 1)))
    return dots


def _interval(metric: Metric) -> tuple[float, float] | None:
    if metric.interval is None:
        return None
    return metric.interval.low, metric.interval.high


def _all_values(strips: Iterable[Strip]) -> list[float]:
    values = []
    for strip in strips:
        if strip.value is not None:
            values.append(strip.value)
        values += strip.interval or ()
        values += [dot.value for dot in strip.dots]
    return values
