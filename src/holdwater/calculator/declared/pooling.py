"""Pools one series over the repetitions of several records, in its base unit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, chain, pairwise
from math import ceil, fsum, sqrt
from typing import NamedTuple

from holdwater.calculator.stats.clock import clock_step_of
from holdwater.calculator.stats.repeated import RepeatedSeries, Repetition
from holdwater.calculator.stats.samples import Samples, distribution, mean
from holdwater.calculator.stats.sketches import Interpolated
from holdwater.model.declarations import CommandSuite, ExactSuite
from holdwater.model.metrics import Distribution
from holdwater.model.printable import listed
from holdwater.model.records import Series, Sketch
from holdwater.model.terms import Better, Measures
from holdwater.model.units import in_base_unit, unit_of

_LARGEST_OVERVIEW = 10_000
_LARGEST_TOTAL = 1e60
"""No measurement is larger, and sums of squares stay finite below it."""


class SeriesUnavailable(Exception):
    """Says why the records give a declared metric no samples."""


class _Group(NamedTuple):
    """The samples of one cluster or, where a series has none, of one repetition."""

    ordered: Sequence[float]
    mean: float
    sum_of_squares: float
    """Of the samples' distances from their mean."""


@dataclass(frozen=True)
class PooledSeries:
    """The samples of one series from all the records that count."""

    name: str
    unit: str
    better: Better | None
    measures: Measures | None
    summary: str | None
    groups: Mapping[int, Sequence[_Group]]
    """By the number of the repetition."""
    is_clustered: bool

    @cached_property
    def count(self) -> int:
        return sum(len(group.ordered) for group in self._all_groups)

    @cached_property
    def samples(self) -> Samples:
        """All samples, whichever repetition gave them."""
        groups = [group.ordered for group in self._all_groups]
        if self.is_clustered:
            return Samples.clustered(groups)
        return Samples.independent(chain.from_iterable(groups))

    @cached_property
    def overview(self) -> Samples:
        """The samples to describe and draw: of millions, evenly spaced ones with both extremes."""
        if not self._is_sketched:
            return self.samples
        groups = [group.ordered for group in self._all_groups]
        step = ceil(self.count / _LARGEST_OVERVIEW)
        spaced = sorted(chain.from_iterable(group[step // 2 :: step] for group in groups))
        lowest, highest = min(group[0] for group in groups), max(group[-1] for group in groups)
        return Samples([lowest, *spaced[1:-1], highest])

    @cached_property
    def clock_step(self) -> float:
        """The least difference that its timer shows; zero if it is fine, or this is no time."""
        if self.unit != "s":
            return 0
        return clock_step_of(self.overview.values)

    def distribution(self) -> Distribution | None:
        described = distribution(self.overview.values)
        if not described or not self._is_sketched:
            return described
        centre = _mean_of(self._all_groups)
        sum_of_squares = fsum(
            group.sum_of_squares + len(group.ordered) * (group.mean - centre) ** 2
            for group in self._all_groups
        )
        sd = sqrt(sum_of_squares / max(1, self.count - 1))
        return replace(described, n=self.count, mean=centre, sd=sd)

    def repeated(self, numbers: Sequence[int]) -> RepeatedSeries:
        """Return the series in the repetitions with these numbers."""
        return RepeatedSeries([self._repetitions[number] for number in numbers], self.clock_step)

    @cached_property
    def _repetitions(self) -> dict[int, Repetition]:
        repetitions = {}
        for number, groups in self.groups.items():
            ordered = groups[0].ordered
            if len(groups) > 1:
                ordered = sorted(chain.from_iterable(group.ordered for group in groups))
            repetitions[number] = Repetition(ordered, _mean_of(groups))
        return repetitions

    @property
    def _is_sketched(self) -> bool:
        return any(isinstance(group.ordered, Interpolated) for group in self._all_groups)

    @property
    def _all_groups(self) -> list[_Group]:
        return list(chain.from_iterable(self.groups.values()))


def pool(
    name: str, by_repetition: Mapping[int, Series], suite: CommandSuite, declared_unit: str | None
) -> PooledSeries:
    """Pool a series as each repetition gave it. Raises SeriesUnavailable."""
    recorded = [by_repetition[number] for number in sorted(by_repetition)]
    units = sorted({_base_unit(name, series, declared_unit) for series in recorded})
    if len(units) > 1:
        raise SeriesUnavailable(f"the records give `{name}` in different units: {listed(units)}")
    if isinstance(suite, ExactSuite) and any(len(series.samples) > 1 for series in recorded):
        raise SeriesUnavailable(
            f"`{name}` has several values, and an exact suite takes one;"
            " give one number, or declare `kind: benchmark`"
        )
    if len({series.summary for series in recorded}) > 1:
        raise SeriesUnavailable(
            f"the records give different statistics as `{name}`;"
            " raise the suite's `version`, and record again"
        )
    is_clustered = any(series.clusters for series in recorded)
    groups = {
        number: _groups(name, series, declared_unit, is_clustered)
        for number, series in by_repetition.items()
    }
    latest = recorded[-1]
    return PooledSeries(
        name, units[0], latest.better, latest.measures, latest.summary, groups, is_clustered
    )


def _base_unit(name: str, series: Series, declared_unit: str | None) -> str:
    """Return the unit that the result gave, else the base of the declared one: `s` for `ms`."""
    declared_base = unit_of(declared_unit or "").base
    if not series.unit:
        return declared_base
    if declared_unit and series.unit != declared_base:
        raise SeriesUnavailable(
            f"`{name}` is in {series.unit}, at odds with `unit: {declared_unit}`;"
            " drop `unit`, or pick another measure as NAME:MEASURE"
        )
    return series.unit


def _groups(
    name: str, series: Series, declared_unit: str | None, is_clustered: bool
) -> list[_Group]:
    # A series that has a unit was converted when it was recorded.
    unit = None if series.unit else declared_unit
    if series.sketches:
        return [_group_of_sketch(name, sketch, unit) for sketch in series.sketches]
    values = _in_base_unit(name, series.samples, unit)
    if not is_clustered:
        return [_group_of(values)]
    return [_group_of(cluster) for cluster in _split(name, values, series.clusters)]


def _group_of(values: Sequence[float]) -> _Group:
    centre = mean(values)
    return _Group(sorted(values), centre, fsum((value - centre) ** 2 for value in values))


def _group_of_sketch(name: str, sketch: Sketch, unit: str | None) -> _Group:
    centre, sd, *values = _in_base_unit(name, [sketch.mean, sketch.sd, *sketch.values], unit)
    return _Group(Interpolated(sketch.ranks, sorted(values)), centre, sd * sd * (sketch.count - 1))


def _mean_of(groups: Sequence[_Group]) -> float:
    if len(groups) == 1:
        return groups[0].mean
    count = sum(len(group.ordered) for group in groups)
    return fsum(group.mean * len(group.ordered) for group in groups) / count


def _in_base_unit(name: str, values: Sequence[float], unit: str | None) -> Sequence[float]:
    if unit:
        values = in_base_unit(values, unit)
    # NaN fails this comparison too.
    if sum(map(abs, values)) <= _LARGEST_TOTAL:
        return values
    raise SeriesUnavailable(f"`{name}` holds a number too large to be a measurement, or NaN")


def _split(
    name: str, values: Sequence[float], sizes: Sequence[int] | None
) -> list[Sequence[float]]:
    """Cut `[1, 2, 3]` by the sizes `[2, 1]` into `[[1, 2], [3]]`. Without sizes, each is alone."""
    if not sizes:
        return [[value] for value in values]
    if sum(sizes) != len(values):
        raise SeriesUnavailable(
            f"the clusters of `{name}` do not add up to its samples; record again"
        )
    return [values[start:end] for start, end in pairwise([0, *accumulate(sizes)])]
