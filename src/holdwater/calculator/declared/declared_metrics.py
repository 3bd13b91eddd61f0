"""Builds each declared metric of a suite: its value, shortfalls, cautions and status."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from holdwater.calculator.declared.across import estimate_across
from holdwater.calculator.declared.advice import advice_on
from holdwater.calculator.declared.description import unmeasured_metric
from holdwater.calculator.declared.estimation import MetricEstimate, estimate_metrics
from holdwater.calculator.declared.sample_checks import benchmark_shortfalls, exact_shortfalls
from holdwater.calculator.declared.series_catalog import ResolvedMetric, SeriesCatalog, id_clashes
from holdwater.calculator.declared.traits import traits_of
from holdwater.calculator.freshness import EvidenceInUse
from holdwater.calculator.point_values import PointValue
from holdwater.calculator.stats.estimates import Estimate
from holdwater.calculator.thresholds import (
    check_interval_width,
    check_minimum,
    no_interval_shortfall,
    with_exact_status,
    with_sampled_status,
)
from holdwater.model.declarations import (
    BenchmarkSuite,
    CommandSuite,
    Methodology,
    MetricDeclaration,
)
from holdwater.model.metrics import Arm, Metric
from holdwater.model.printable import counted, listed
from holdwater.model.publication import Statistics
from holdwater.model.records import SeriesRecord
from holdwater.model.shortfalls import Caution, CautionKind, Rule, Shortfall
from holdwater.model.terms import Comparison, Status

_MOST_SHOWN_SAMPLES = 200


def declared_metrics(suite: CommandSuite, evidence: EvidenceInUse) -> list[Metric]:
    """Return a suite's metrics. A family gives its metric `across`, if any, then its members."""
    records = evidence.records(SeriesRecord)
    catalog = SeriesCatalog(suite, records, evidence.remember)
    metrics = []
    for declared in evidence.methodology.metrics_of(suite):
        if records:
            metrics += _metrics_of(declared, suite, catalog, evidence)
        else:
            resolved = ResolvedMetric(declared.id)
            metric = unmeasured_metric(declared, suite, resolved, traits_of(declared))
            metrics.append(replace(metric, shortfalls=evidence.no_record_shortfalls()))
    return metrics


def declared_point_values(
    suite: CommandSuite, methodology: Methodology, records: Sequence[SeriesRecord]
) -> Iterator[PointValue]:
    catalog = SeriesCatalog(suite, records)
    for declared in methodology.metrics_of(suite):
        for estimate in _estimates(declared, catalog, settings=None):
            if estimate.raw:
                value = estimate.traits.metric_value(estimate.raw.value)
                yield PointValue(estimate.resolved.id, value, estimate.n)


def _estimates(
    declared: MetricDeclaration, catalog: SeriesCatalog, settings: Statistics | None
) -> list[MetricEstimate]:
    estimates = estimate_metrics(declared, catalog, settings)
    if not declared.across or not _is_family(estimates):
        return estimates

    def without_members() -> MetricEstimate:
        family = estimate_across(declared, estimates, catalog.unpaired_matches(declared), settings)
        return family._replace(members=())

    # The members hold every sample, which the cache need not keep.
    family = catalog.remember((declared, settings), without_members)
    return [family._replace(members=estimates), *estimates]


def _is_family(estimates: Sequence[MetricEstimate]) -> bool:
    return any(estimate.resolved.member for estimate in estimates)


def _metrics_of(
    declared: MetricDeclaration,
    suite: CommandSuite,
    catalog: SeriesCatalog,
    evidence: EvidenceInUse,
) -> list[Metric]:
    """Return the metrics of one declaration."""
    settings = None
    if isinstance(suite, BenchmarkSuite):
        settings = evidence.methodology.statistics
    estimates = _estimates(declared, catalog, settings)
    clashes = id_clashes(evidence.methodology, [estimate.resolved for estimate in estimates])
    shared_cautions = list(_shared_cautions(declared, estimates, catalog, evidence))

    metrics = []
    for estimate in estimates:
        metric = unmeasured_metric(declared, suite, estimate.resolved, estimate.traits)
        metric = _with_value(metric, estimate, declared.statistic, settings)
        shortfalls = list(_shortfalls(estimate, declared.statistic, suite, evidence))
        if metric.id in clashes:
            shortfalls.insert(0, Shortfall(Rule.CLASH, clashes[metric.id]))
        cautions = (*shared_cautions, *_own_cautions(estimate, catalog))
        metric = replace(metric, shortfalls=tuple(shortfalls), cautions=cautions)
        metric = _with_status(metric, estimate, suite, evidence)
        if isinstance(suite, BenchmarkSuite) and settings and estimate.arms:
            is_replayed = catalog.is_replayed or estimate.is_replayed
            advice = advice_on(metric, estimate, suite, settings, is_replayed)
            metric = replace(metric, advice=advice)
        metrics.append(metric)

    first = estimates[0]
    if first.members and first.raw:
        metrics[0] = _with_weakest_status(metrics[0], first.raw, members=metrics[1:])
    # Of members that clash, keep the last: its shortfall names both.
    return list({metric.id: metric for metric in metrics}.values())


def _with_value(
    metric: Metric, estimate: MetricEstimate, statistic: str, settings: Statistics | None
) -> Metric:
    """Fill in the value and what it rests on. Only a benchmark suite has `settings`."""
    if not estimate.raw:
        return metric
    final = estimate.raw.transformed(estimate.traits.metric_value)
    metric = replace(metric, value=final.value, n=estimate.n, arms=_arms(estimate, statistic))
    if not settings:
        return metric
    if len(estimate.arms) == 1:
        metric = replace(metric, distribution=estimate.arms[0].distribution())
    interval = final.interval(settings)
    if interval and estimate.is_over_repetitions:
        interval = replace(interval, resamples=0)
    return replace(metric, interval=interval, repetitions=estimate.repetitions)


def _arms(estimate: MetricEstimate, statistic: str) -> tuple[Arm, ...] | None:
    roles = ["series"] if len(estimate.arms) == 1 else ["control", "treatment"]
    arms = [
        Arm(
            role=role,
            name=series.name,
            unit=series.unit,
            n=series.count,
            value=estimate.value_of(series, statistic),
            samples=tuple(float(value) for value in _thinned(series.overview.values)),
            summary=series.summary,
        )
        for role, series in zip(roles, estimate.arms, strict=False)
    ]
    return tuple(arms) or None


def _thinned(ordered: Sequence[float]) -> Sequence[float]:
    """Return at most 200 evenly spaced values, with both extremes."""
    if len(ordered) <= _MOST_SHOWN_SAMPLES:
        return ordered
    last_index = len(ordered) - 1
    gaps = _MOST_SHOWN_SAMPLES - 1
    return [ordered[step * last_index // gaps] for step in range(_MOST_SHOWN_SAMPLES)]


def _shortfalls(
    estimate: MetricEstimate, statistic: str, suite: CommandSuite, evidence: EvidenceInUse
) -> Iterator[Shortfall]:
    """Yield what speaks against an estimate, whatever the publication rule."""
    if estimate.shortfall:
        yield estimate.shortfall
    for arm in estimate.arms:
        if isinstance(suite, BenchmarkSuite):
            yield from benchmark_shortfalls(arm, statistic, estimate.traits.measures)
        else:
            yield from exact_shortfalls(arm, suite.id, evidence.has_excluded_records)


def _shared_cautions(
    declared: MetricDeclaration,
    estimates: Sequence[MetricEstimate],
    catalog: SeriesCatalog,
    evidence: EvidenceInUse,
) -> Iterator[Caution]:
    """Yield the cautions that every metric of a declaration carries."""
    if evidence.selection:
        yield from evidence.selection.cautions()
    if _is_family(estimates) and (unpaired := catalog.unpaired_matches(declared)):
        message = f"left out, since only one side has them: {listed(unpaired)}"
        yield Caution(CautionKind.UNPAIRED_MEMBERS, message)


def _own_cautions(estimate: MetricEstimate, catalog: SeriesCatalog) -> Iterator[Caution]:
    if estimate.raw and estimate.traits.is_ratio and not estimate.traits.better:
        message = "nothing says which way is better, so lower is assumed; declare `better`"
        yield Caution(CautionKind.DIRECTION_ASSUMED, message)
    if caveat := _interval_caveat(estimate):
        yield Caution(CautionKind.WITHIN_RUNS, caveat)
    for arm in estimate.arms:
        if reason := catalog.unusable.get(arm.name):
            message = f"a record has no samples of `{arm.name}`: {reason}"
            yield Caution(CautionKind.MISSING_SAMPLES, message)


def _interval_caveat(estimate: MetricEstimate) -> str | None:
    """Say so where an interval cannot tell how one run of the command differs from the next."""
    if not estimate.raw or not estimate.raw.bounds:
        return None
    if estimate.is_replayed:
        return (
            "the interval covers only the noise within 1 run of the command,"
            " since every run gave the same samples for it"
        )
    if estimate.is_over_repetitions:
        return None
    runs = max(len(series.groups) for series in estimate.all_series)
    return (
        f"the interval covers only the noise within {counted(runs, 'run')} of the command,"
        " so another run may fall outside it"
    )


def _with_status(
    metric: Metric, estimate: MetricEstimate, suite: CommandSuite, evidence: EvidenceInUse
) -> Metric:
    if not estimate.raw or not isinstance(suite, BenchmarkSuite):
        return with_exact_status(metric, evidence)
    rule = suite.publication
    # A metric `across` a family has no thresholds of its own: its members must meet them.
    if estimate.members:
        return with_sampled_status(metric, evidence, [], rule.require_current)

    scale = estimate.raw.value
    if metric.compare is Comparison.DIFFERENCE and metric.arms:
        # A difference near zero can be well known: its width is set against what was compared.
        scale = max(abs(arm.value) for arm in metric.arms)
    checks = [
        check_minimum(Rule.MIN_SAMPLES, estimate.n, rule.min_samples),
        check_interval_width(estimate.raw, scale, rule.max_interval_width_bp),
    ]
    if rule.min_repetitions > 1:
        checks.append(
            check_minimum(Rule.MIN_REPETITIONS, estimate.repetitions, rule.min_repetitions)
        )
    return with_sampled_status(metric, evidence, checks, rule.require_current)


def _with_weakest_status(family: Metric, raw: Estimate, members: Sequence[Metric]) -> Metric:
    """Give a metric `across` a family the shortfalls of its members, naming each member."""
    inherited = []
    for member in members:
        for shortfall in member.shortfalls:
            if shortfall not in family.shortfalls:
                inherited.append(shortfall._replace(member=member.id))
    family = replace(family, shortfalls=(*inherited, *family.shortfalls), thresholds=None)
    if inherited:
        advice = next((member.advice for member in members if member.advice), None)
        return replace(family, status=Status.PRELIMINARY, advice=advice)
    # Its members can each have an interval, and still share too few repetitions for a joint one.
    if raw.no_interval_reason:
        shortfalls = (no_interval_shortfall(raw), *family.shortfalls)
        return replace(family, status=Status.PRELIMINARY, shortfalls=shortfalls)
    return family
