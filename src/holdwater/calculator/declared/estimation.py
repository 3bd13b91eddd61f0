"""Works out a declared metric's value and interval, before any publication rule is applied."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from holdwater.calculator.declared.pooling import PooledSeries, SeriesUnavailable
from holdwater.calculator.declared.series_catalog import ResolvedMetric, SeriesCatalog
from holdwater.calculator.declared.traits import Traits, traits_of
from holdwater.calculator.stats.estimates import (
    CONTROL_NEAR_ZERO,
    SMALLEST_CONTROL,
    Estimate,
    divide,
    one_sample,
    two_sample,
)
from holdwater.calculator.stats.repeated import (
    Formula,
    RepeatedSeries,
    are_replayed,
    over_repetitions,
)
from holdwater.model.declarations import MetricDeclaration
from holdwater.model.publication import Statistics
from holdwater.model.repetitions import ENOUGH_REPETITIONS
from holdwater.model.shortfalls import Rule, Shortfall
from holdwater.model.terms import Comparison

_LARGEST_RATIO = 1e30
"""A bound above this comes from a control of zero."""


class MetricEstimate(NamedTuple):
    """What the records give for one metric."""

    resolved: ResolvedMetric
    traits: Traits
    arms: Sequence[PooledSeries] = ()
    """Its one series, or its control and then its treatment."""
    raw: Estimate | None = None
    """The series' statistic, `treatment / control`, or `treatment - control`."""
    shortfall: Shortfall | None = None
    """Why there is no value, or why it is not to be trusted."""
    members: Sequence["MetricEstimate"] = ()
    """What a metric `across` a family combines."""
    is_over_repetitions: bool = False
    """Whether the repetition is the unit of its interval, and not the sample."""

    @property
    def n(self) -> int:
        """The number of samples in the smaller arm; for a metric `across`, of members."""
        if self.members:
            return len(self.members)
        return min(arm.count for arm in self.arms)

    @property
    def all_series(self) -> Sequence[PooledSeries]:
        """Its arms, or those of each of its members in turn."""
        return self.arms or [arm for member in self.members for arm in member.arms]

    @property
    def repetitions(self) -> int:
        """The number of repetitions that gave all of its series."""
        return len(shared_repetitions(self.all_series))

    @property
    def paired_series(self) -> list[RepeatedSeries]:
        """All of its series, in the repetitions that gave every one of them."""
        numbers = shared_repetitions(self.all_series)
        return [one.repeated(numbers) for one in self.all_series]

    @property
    def is_replayed(self) -> bool:
        """Whether its repetitions differ only in series that are not its own."""
        return self.is_over_repetitions and are_replayed(self.paired_series)

    def value_of(self, arm: PooledSeries, statistic: str) -> float:
        """Return the statistic of one of its arms."""
        if not self.is_over_repetitions:
            return arm.samples.statistic(statistic)
        series = arm.repeated(shared_repetitions(self.arms))
        return over_repetitions([series], statistic, itemgetter(0), settings=None).value


def shared_repetitions(series: Sequence[PooledSeries]) -> list[int]:
    """Return the numbers of the repetitions that gave every one of the series."""
    return sorted(set.intersection(*(set(one.groups) for one in series)))


def formula_of(traits: Traits) -> Formula:
    """Return what makes a raw value of the statistic of one series, or of those of two arms."""
    if traits.compare is None:
        return itemgetter(0)
    if traits.is_ratio:
        return lambda arms: divide(arms[1], arms[0])
    return lambda arms: arms[1] - arms[0]


def estimate_over_repetitions(
    estimate: MetricEstimate, statistic: str, formula: Formula, settings: Statistics | None
) -> Estimate:
    """Estimate a formula of all the series behind a metric, paired within each repetition."""
    series = estimate.paired_series
    raw = over_repetitions(series, statistic, formula, settings)
    if estimate.traits.is_ratio and max((raw.value, *raw.ends)) > _LARGEST_RATIO:
        levels = [over_repetitions([one], statistic, itemgetter(0), None).value for one in series]
        value = formula(levels)
        return Estimate(value, no_interval_reason=CONTROL_NEAR_ZERO)

    if not raw.bounds or estimate.traits.compare is Comparison.DIFFERENCE:
        return raw

    # However wide its interval is, no time or ratio is negative, and no share is above the whole.
    low, high = raw.ends
    if all(one.overview.minimum >= 0 for one in estimate.all_series):
        low = max(low, 0)
    if len(series) == 1 and series[0].is_binary:
        high = min(high, 1)
    return raw._replace(bounds=raw.bounds._replace(low=low, high=high))


def estimate_metrics(
    declared: MetricDeclaration, catalog: SeriesCatalog, settings: Statistics | None
) -> list[MetricEstimate]:
    """Estimate a declaration's one metric, or each member of its family.

    Without `settings` there are no intervals.
    """
    try:
        resolved_metrics = catalog.resolve(declared)
    except SeriesUnavailable as problem:
        return [_without_series(declared, ResolvedMetric(declared.id), problem)]
    return [_estimate(declared, catalog, resolved, settings) for resolved in resolved_metrics]


def _estimate(
    declared: MetricDeclaration,
    catalog: SeriesCatalog,
    resolved: ResolvedMetric,
    settings: Statistics | None,
) -> MetricEstimate:
    try:
        arms = catalog.arms(declared, resolved)
    except SeriesUnavailable as problem:
        return _without_series(declared, resolved, problem)

    traits = traits_of(declared, arms)
    statistic = declared.statistic
    estimate = MetricEstimate(resolved, traits, arms)
    if catalog.knows_repetitions and estimate.repetitions >= ENOUGH_REPETITIONS:
        estimate = estimate._replace(is_over_repetitions=True)
    if traits.is_ratio and (reason := _why_no_ratio(estimate, statistic)):
        shortfall = Shortfall(Rule.COMPARE, f"{reason}; declare `compare: difference`")
        return estimate._replace(shortfall=shortfall)

    key = (declared, resolved, settings)
    raw = catalog.remember(key, lambda: _raw_estimate(estimate, statistic, settings))
    return estimate._replace(raw=raw)


def _raw_estimate(
    estimate: MetricEstimate, statistic: str, settings: Statistics | None
) -> Estimate:
    traits = estimate.traits
    if estimate.is_over_repetitions:
        return estimate_over_repetitions(estimate, statistic, formula_of(traits), settings)
    if traits.compare is None:
        return one_sample(estimate.arms[0].samples, statistic, settings)
    control, treatment = estimate.arms
    return two_sample(control.samples, treatment.samples, statistic, settings, traits.compare)


def _without_series(
    declared: MetricDeclaration, resolved: ResolvedMetric, problem: SeriesUnavailable
) -> MetricEstimate:
    shortfall = Shortfall(Rule.SERIES, str(problem))
    return MetricEstimate(resolved, traits_of(declared), shortfall=shortfall)


def _why_no_ratio(estimate: MetricEstimate, statistic: str) -> str | None:
    for arm in estimate.arms:
        if arm.overview.minimum < 0:
            return f"`{arm.name}` has negative values, whose ratio means nothing"
    control = estimate.arms[0]
    if estimate.value_of(control, statistic) <= SMALLEST_CONTROL:
        return f"the control `{control.name}` is zero, so there is no ratio"
    return None
