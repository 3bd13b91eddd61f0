"""The metrics of a context suite: tokens counted in its latest record."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from holdwater.calculator.builtin import metric_id
from holdwater.calculator.freshness import Basis
from holdwater.calculator.stats.samples import distribution
from holdwater.calculator.thresholds import judge_exact
from holdwater.calculator.wording import counted
from holdwater.model.answers import ContextView
from holdwater.model.declarations import ContextSuite
from holdwater.model.metrics import Metric
from holdwater.model.records import ContextRecord, SeedCount
from holdwater.model.shortfalls import Caution, CautionKind, Rule, Shortfall
from holdwater.model.terms import Better, Comparison, Measures, MetricClass, Status

Measure = Callable[[Metric, Sequence[SeedCount]], Metric]


def context_metrics(suite: ContextSuite, basis: Basis) -> list[Metric]:
    records = basis.records(ContextRecord)
    if not records:
        return [replace(blank, shortfalls=basis.absence()) for blank, _ in _measures(suite)]
    tokenizer = f"{records[-1].tokenizer.encoding} ({records[-1].tokenizer.implementation})"
    metrics = [measure(blank, records[-1].seeds) for blank, measure in _measures(suite)]
    warnings = tuple(_warnings(records))
    return [
        judge_exact(replace(metric, tokenizer=tokenizer, cautions=warnings), basis)
        for metric in metrics
    ]


def context_values(
    suite: ContextSuite, records: Sequence[ContextRecord]
) -> Iterator[tuple[str, float, int]]:
    """Yield each metric's id, value and n."""
    for blank, measure in _measures(suite) if records else ():
        metric = measure(blank, records[-1].seeds)
        if metric.value is not None:
            yield metric.id, metric.value, metric.n


def context_view(record: ContextRecord) -> ContextView:
    seeds = record.seeds
    estimates = [seed.estimated_tokens for seed in seeds if seed.estimated_tokens is not None]
    budgeted = [(s.selected_tokens, s.budget_tokens) for s in seeds if s.budget_tokens is not None]
    excluded: Counter[str] = Counter()
    for seed in seeds:
        excluded.update(seed.excluded_tokens)
    return ContextView(
        revision=record.revision,
        measured_at=record.recorded_at,
        tokenizer=record.tokenizer,
        seeds=len(seeds),
        candidate_tokens=sum(seed.candidate_tokens for seed in seeds),
        considered_tokens=sum(seed.considered_tokens for seed in seeds),
        selected_tokens=sum(seed.selected_tokens for seed in seeds),
        estimated_selected_tokens=sum(estimates) if len(estimates) == len(seeds) > 0 else None,
        excluded_tokens=dict(sorted(excluded.items())),
        seeds_over_budget_counted=sum(selected > budget for selected, budget in budgeted),
        budget_tokens=max((budget for _, budget in budgeted), default=None),
    )


def _measures(suite: ContextSuite) -> Iterator[tuple[Metric, Measure]]:
    """Yield each metric as it is with no evidence, and what fills it in."""
    reduction = Metric(
        id=metric_id(suite, "context_reduction_ratio"),
        title="Context reduction",
        class_=MetricClass.DERIVED,
        inputs=MetricClass.COUNTED,
        unit="ratio",
        formula="median over seeds of 1 - selected_tokens / candidate_tokens",
        status=Status.NOT_MEASURED,
        n=0,
        suite=suite.id,
        measures=Measures.CONTEXT,
        better=Better.LOWER,
        compare=Comparison.RATIO,
        statistic="median",
        tokenizer=suite.tokenizer,
    )
    yield reduction, _reduction
    if suite.selector:
        error = replace(
            reduction,
            id=metric_id(suite, "context_cost_model_error"),
            title="Error of the selector's token estimate",
            inputs=MetricClass.ESTIMATED,
            formula="selected_tokens / estimated_tokens - 1, each summed over seeds",
            better=None,
            compare=None,
            statistic=None,
        )
        yield error, _model_error


def _reduction(blank: Metric, seeds: Sequence[SeedCount]) -> Metric:
    shape = distribution(_reductions(seeds))
    if not shape:
        return replace(
            blank, shortfalls=(Shortfall(Rule.NO_EVIDENCE, "no seed has any candidate tokens"),)
        )
    return replace(blank, value=shape.median, n=shape.n, distribution=shape)


def _reductions(seeds: Sequence[SeedCount]) -> list[float]:
    return sorted(1 - s.selected_tokens / s.candidate_tokens for s in seeds if s.candidate_tokens)


def _model_error(blank: Metric, seeds: Sequence[SeedCount]) -> Metric:
    seeds = [seed for seed in seeds if seed.estimated_tokens is not None]
    estimated = sum(seed.estimated_tokens or 0 for seed in seeds)
    if not estimated:
        return replace(
            blank,
            shortfalls=(Shortfall(Rule.NO_EVIDENCE, "the selector gives no `estimated_tokens`"),),
        )
    selected = sum(seed.selected_tokens for seed in seeds)
    return replace(blank, value=selected / estimated - 1, n=len(seeds))


def _warnings(records: Sequence[ContextRecord]) -> Iterator[Caution]:
    latest = records[-1]
    if empty := sum(not seed.candidate_tokens for seed in latest.seeds):
        yield Caution(
            CautionKind.EMPTY_SEEDS, f"left out: {counted(empty, 'seed')} with no candidate tokens"
        )
    if lost := sum(not s.selected_tokens for s in latest.seeds if s.candidate_tokens):
        yield Caution(
            CautionKind.NOTHING_SELECTED,
            f"nothing was selected for {counted(lost, 'seed')}, which counts as a full reduction",
        )
    if any(_reductions(record.seeds) != _reductions(latest.seeds) for record in records):
        yield Caution(
            CautionKind.COUNTS_CHANGED,
            "earlier records of the same inputs gave other counts; the latest is used",
        )
