"""Pools one series over several records, in its base unit."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from holdwater.calculator.phrases import listed
from holdwater.calculator.stats.samples import Samples
from holdwater.model.declarations import CommandSuite, ExactSuite
from holdwater.model.records import Series
from holdwater.model.terms import Better, Measures
from holdwater.model.units import in_base_unit, unit_of

_LARGEST_TOTAL = 1e60
"""No measurement is larger, and sums of squares stay finite below it."""


class SeriesUnavailable(Exception):
    """Says why the records give a declared metric no samples."""


class PooledSeries(NamedTuple):
    """The samples of one series from all the records that count."""

    name: str
    samples: Samples
    unit: str
    better: Better | None
    measures: Measures | None
    summary: str | None = None


def pool(
    name: str, recorded: Sequence[Series], suite: CommandSuite, declared_unit: str | None
) -> PooledSeries:
    """Pool a series as each record has it, oldest first. Raises SeriesUnavailable."""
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
    samples = _pooled_samples(name, recorded, declared_unit)
    latest = recorded[-1]
    return PooledSeries(name, samples, units[0], latest.better, latest.measures, latest.summary)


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


def _pooled_samples(name: str, recorded: Sequence[Series], declared_unit: str | None) -> Samples:
    converted = [_in_base_unit(name, series, declared_unit) for series in recorded]
    if not any(series.clusters for series in recorded):
        return Samples.independent(chain.from_iterable(converted))
    clusters = []
    for series, values in zip(recorded, converted, strict=True):
        clusters += _split(name, values, series.clusters)
    return Samples.clustered(clusters)


def _in_base_unit(name: str, series: Series, declared_unit: str | None) -> Sequence[float]:
    values = series.samples
    # A series that has a unit was converted when it was recorded.
    if not series.unit:
        values = in_base_unit(values, declared_unit)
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
