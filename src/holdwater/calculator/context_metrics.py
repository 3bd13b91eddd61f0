"""The metrics of a context suite, from the tokens that its latest record counted."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from holdwater.calculator.freshness import EvidenceInUse
from holdwater.calculator.metric_lookup import prefixed_id
from holdwater.calculator.point_values import PointValue
from holdwater.calculator.stats.samples import distribution
from holdwater.calculator.thresholds import with_exact_status
from holdwater.model.answers import ContextView
from holdwater.model.declarations import ContextSuite
from holdwater.model.metrics import Metric
from holdwater.model.printable import counted
from holdwater.model.records import ContextRecord, SeedCount
from holdwater.model.shortfalls import Caution, CautionKind, Rule, Shortfall
from holdwater.model.terms import Better, Comparison, Measures, MetricClass, Status


def context_metrics(suite: ContextSuite, evidence: EvidenceInUse) -> list[Metric]:
    records = evidence.records(ContextRecord)
    if not records:
        shortfalls = evidence.no_record_shortfalls()
        return [replace(metric, shortfalls=shortfalls) for metric in _metrics(suite, seeds=())]

    latest = records[-1]
    tokenizer = f"{latest.tokenizer.encoding} ({latest.tokenizer.implementation})"
    cautions = tuple(_cautions(records))
    return [
        with_exact_status(replace(metric, tokenizer=tokenizer, cautions=cautions), evidence)
        for metric in _metrics(suite, latest.seeds)
    ]


def context_point_values(
    suite: ContextSuite, records: Sequence[ContextRecord]
) -> Iterator[PointValue]:
    if not records:
        return
    for metric in _metrics(suite, records[-1].seeds):
        if metric.value is not None:
            yield PointValue(metric.id, metric.value, metric.n)


def context_view(record: ContextRecord) -> ContextView:
    """Sum a record's counts over its seeds."""
    seeds = record.seeds
    excluded: Counter[str] = Counter()
    budgets = []
    over_budget = 0
    for seed in seeds:
        excluded.update(seed.excluded_tokens)
        if seed.budget_tokens is not None:
            budgets.append(seed.budget_tokens)
            if seed.selected_tokens > seed.budget_tokens:
                over_budget += 1
    return ContextView(
        revision=record.revision,
        measured_at=record.recorded_at,
        tokenizer=record.tokenizer,
        seeds=len(seeds),
        candidate_tokens=sum(seed.candidate_tokens for seed in seeds),
        considered_tokens=sum(seed.considered_tokens for seed in seeds),
        selected_tokens=sum(seed.selected_tokens for seed in seeds),
        estimated_selected_tokens=_total_estimate(seeds),
        excluded_tokens=dict(sorted(excluded.items())),
        seeds_over_budget_counted=over_budget,
        budget_tokens=max(budgets, default=None),
    )


def _total_estimate(seeds: Sequence[SeedCount]) -> int | None:
    """Sum the selector's estimates; None unless every seed has one."""
    estimates = [seed.estimated_tokens for seed in seeds if seed.estimated_tokens is not None]
    if not estimates or len(estimates) < len(seeds):
        return None
    return sum(estimates)


def _metrics(suite: ContextSuite, seeds: Sequence[SeedCount]) -> list[Metric]:
    """Return the suite's metrics with their values, before they have a status."""
    metrics = [_reduction_metric(suite, seeds)]
    if suite.selector:
        metrics.append(_estimate_error_metric(suite, seeds))
    return metrics


def _reduction_metric(suite: ContextSuite, seeds: Sequence[SeedCount]) -> Metric:
    metric = Metric(
        id=prefixed_id(suite, "context_reduction_ratio"),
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
    reductions = distribution(_reductions(seeds))
    if not reductions:
        shortfall = Shortfall(Rule.NO_EVIDENCE, "no seed has any candidate tokens")
        return replace(metric, shortfalls=(shortfall,))
    return replace(metric, value=reductions.median, n=reductions.n, distribution=reductions)


def _estimate_error_metric(suite: ContextSuite, seeds: Sequence[SeedCount]) -> Metric:
    metric = Metric(
        id=prefixed_id(suite, "context_cost_model_error"),
        title="Error of the selector's token estimate",
        class_=MetricClass.DERIVED,
        inputs=MetricClass.ESTIMATED,
        unit="ratio",
        formula="selected_tokens / estimated_tokens - 1, each summed over seeds",
        status=Status.NOT_MEASURED,
        n=0,
        suite=suite.id,
        measures=Measures.CONTEXT,
        tokenizer=suite.tokenizer,
    )
    with_estimate = [seed for seed in seeds if seed.estimated_tokens is not None]
    estimated = _total_estimate(with_estimate)
    if not estimated:
        shortfall = Shortfall(Rule.NO_EVIDENCE, "the selector gives no `estimated_tokens`")
        return replace(metric, shortfalls=(shortfall,))
    selected = sum(seed.selected_tokens for seed in with_estimate)
    return replace(metric, value=selected / estimated - 1, n=len(with_estimate))


def _reductions(seeds: Sequence[SeedCount]) -> list[float]:
    """Return the sorted reductions of the seeds that have candidate tokens."""
    return sorted(
        1 - seed.selected_tokens / seed.candidate_tokens for seed in seeds if seed.candidate_tokens
    )


def _cautions(records: Sequence[ContextRecord]) -> Iterator[Caution]:
    seeds = records[-1].seeds
    empty = [seed for seed in seeds if not seed.candidate_tokens]
    if empty:
        message = f"left out: {counted(len(empty), 'seed')} with no candidate tokens"
        yield Caution(CautionKind.EMPTY_SEEDS, message)

    emptied = [seed for seed in seeds if seed.candidate_tokens and not seed.selected_tokens]
    if emptied:
        how_many = counted(len(emptied), "seed")
        message = f"nothing was selected for {how_many}, which counts as a full reduction"
        yield Caution(CautionKind.NOTHING_SELECTED, message)

    if any(_reductions(record.seeds) != _reductions(seeds) for record in records):
        message = "earlier records of the same inputs gave other counts; the latest is used"
        yield Caution(CautionKind.COUNTS_CHANGED, message)
