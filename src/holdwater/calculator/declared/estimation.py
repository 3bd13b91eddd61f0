"""Works out a declared metric's value and interval, before any publication rule is applied."""

from collections.abc import Sequence
from typing import NamedTuple

from holdwater.calculator.declared.pooling import PooledSeries, SeriesUnavailable
from holdwater.calculator.declared.series_catalog import ResolvedMetric, SeriesCatalog
from holdwater.calculator.declared.traits import Traits, traits_of
from holdwater.calculator.stats.estimates import SMALLEST_CONTROL, Estimate, one_sample, two_sample
from holdwater.model.declarations import MetricDeclaration
from holdwater.model.publication import Statistics
from holdwater.model.shortfalls import Rule, Shortfall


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

    @property
    def n(self) -> int:
        """The number of samples in the smaller arm; for a metric `across`, of members."""
        if self.members:
            return len(self.members)
        return min(len(arm.samples.values) for arm in self.arms)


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
    if traits.compare is None:
        raw = one_sample(arms[0].samples, statistic, settings)
        return MetricEstimate(resolved, traits, arms, raw)

    control, treatment = arms
    if traits.is_ratio and (reason := _why_no_ratio(control, treatment, statistic)):
        shortfall = Shortfall(Rule.COMPARE, f"{reason}; declare `compare: difference`")
        return MetricEstimate(resolved, traits, arms, shortfall=shortfall)
    raw = two_sample(control.samples, treatment.samples, statistic, settings, traits.compare)
    return MetricEstimate(resolved, traits, arms, raw)


def _without_series(
    declared: MetricDeclaration, resolved: ResolvedMetric, problem: SeriesUnavailable
) -> MetricEstimate:
    shortfall = Shortfall(Rule.SERIES, str(problem))
    return MetricEstimate(resolved, traits_of(declared), shortfall=shortfall)


def _why_no_ratio(control: PooledSeries, treatment: PooledSeries, statistic: str) -> str | None:
    for arm in (control, treatment):
        if arm.samples.minimum < 0:
            return f"`{arm.name}` has negative values, whose ratio means nothing"
    if control.samples.statistic(statistic) <= SMALLEST_CONTROL:
        return f"the control `{control.name}` is zero, so there is no ratio"
    return None
