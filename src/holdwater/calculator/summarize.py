"""The calculator's entry point: the methodology and its evidence in, the summary out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from holdwater.calculator.context_metrics import context_view
from holdwater.calculator.freshness import EvidenceInUse
from holdwater.calculator.live.measures import TOTAL_TOKENS
from holdwater.calculator.metric_lookup import (
    family_members,
    find_metrics,
    prefixed_id,
    unknown_metric_message,
)
from holdwater.calculator.ranking import families_of
from holdwater.calculator.record_selection import RecordSelector
from holdwater.calculator.suite_results import SuiteResults
from holdwater.calculator.verdict import no_claim, verdict_on
from holdwater.model.answers import ContextView, HistoryPoint, Summary, Verdict
from holdwater.model.declarations import LiveSuite, Methodology
from holdwater.model.errors import Unreadable
from holdwater.model.evidence import SuiteEvidence
from holdwater.model.metrics import Metric, declared_id
from holdwater.model.records import ContextRecord
from holdwater.model.shortfalls import NO_METRIC, Rule, Shortfall, in_words, worded
from holdwater.model.terms import Status


def summarize(methodology: Methodology | None, evidence: Mapping[str, SuiteEvidence]) -> Summary:
    """Work out every metric and the verdict. `evidence` has an entry for each suite, by its id."""
    if methodology is None:
        return Summary(present=False, verdict=no_claim("no methodology is declared"))

    selector = RecordSelector(methodology, evidence)
    suites = []
    metrics: list[Metric] = []
    history: list[HistoryPoint] = []
    for suite in methodology.suites:
        found = evidence[suite.id]
        selection = selector.set_in_use(suite)
        in_use = EvidenceInUse(methodology, found.today, found.unreadable, selection)
        results = SuiteResults(suite, in_use)
        suites.append(results)
        metrics += results.metrics()
        history += results.history(selector.all_sets(suite))

    metrics = _one_per_id(_in_declared_order(methodology, metrics))
    primary, primary_family = _primary(methodology, metrics)
    experiments = [results.experiment for results in suites if results.experiment]
    return Summary(
        present=True,
        methodology=methodology.version,
        primary_metric=primary,
        primary_family=primary_family,
        verdict=_verdict(primary_family or primary, metrics, suites),
        metrics=tuple(_with_messages(metric) for metric in metrics),
        suites=tuple(results.view() for results in suites),
        pairs=tuple(pair for experiment in experiments for pair in experiment.pairs()),
        segments=tuple(segment for experiment in experiments for segment in experiment.segments()),
        context=_first_context_view(suites),
        history=tuple(history),
        variants=methodology.variants,
        hypotheses=methodology.hypotheses,
        publication=methodology.publication,
        diagnostics=(*selector.diagnostics, *_diagnostics(methodology, metrics)),
        bindings=methodology.claims,
        families=families_of(methodology, metrics),
    )


def unreadable_summary(problem: Unreadable) -> Summary:
    """Return the summary for a methodology that is there and cannot be read."""
    cause = f"the declarations cannot be read: {problem}".rstrip(".")
    verdict = no_claim(cause, Shortfall(Rule.DECLARATIONS_UNREADABLE, str(problem)))
    return Summary(present=True, verdict=verdict, diagnostics=(str(problem),))


def _with_messages(metric: Metric) -> Metric:
    """Put a metric's shortfalls and cautions into words. Nothing before this step fills those."""
    return replace(
        metric,
        unmet=worded(metric.shortfalls),
        unmet_in_words=in_words(metric.shortfalls) or None,
        warnings=worded(metric.cautions),
    )


def _in_declared_order(methodology: Methodology, metrics: Sequence[Metric]) -> list[Metric]:
    """Order metrics as the methodology lists them, with those of context and live suites last."""
    positions = {declared.id: position for position, declared in enumerate(methodology.metrics)}
    last = len(positions)
    return sorted(metrics, key=lambda metric: positions.get(declared_id(metric), last))


def _one_per_id(metrics: Sequence[Metric]) -> list[Metric]:
    """Where two metrics have one id, keep the first, and keep it from standing."""
    by_id: dict[str, Metric] = {}
    for metric in metrics:
        if metric.id in by_id:
            by_id[metric.id] = _with_clash(by_id[metric.id], metric)
        else:
            by_id[metric.id] = metric
    return list(by_id.values())


def _with_clash(first: Metric, second: Metric) -> Metric:
    detail = (
        f"`{declared_id(first)}` of the suite `{first.suite}` and"
        f" `{declared_id(second)}` of the suite `{second.suite}` both give `{first.id}`; rename one"
    )
    others = [shortfall for shortfall in first.shortfalls if shortfall.rule is not Rule.CLASH]
    metric = replace(first, shortfalls=(Shortfall(Rule.CLASH, detail), *others))
    if metric.stands:
        return replace(metric, status=Status.PRELIMINARY)
    return metric


def _primary(methodology: Methodology, metrics: Sequence[Metric]) -> tuple[str | None, str | None]:
    """Return the primary metric's id, and its family's if the verdict is about all of that.

    The default is the first live suite's token reduction, else the first metric.
    """
    if methodology.primary_metric:
        return methodology.primary_metric, None
    for suite in methodology.suites:
        if isinstance(suite, LiveSuite):
            return prefixed_id(suite, TOTAL_TOKENS), None
    if not metrics:
        return None, None
    first = metrics[0]
    return first.id, first.member.family if first.member else None


def _verdict(
    primary: str | None, metrics: Sequence[Metric], suites: Sequence[SuiteResults]
) -> Verdict:
    if primary is None:
        return no_claim(NO_METRIC.detail, NO_METRIC)
    found = find_metrics(metrics, primary)
    if not found:
        shortfall = Shortfall(Rule.PRIMARY_METRIC, unknown_metric_message(metrics, primary))
        return no_claim(f"the primary metric `{primary}` is unknown or not measured", shortfall)
    results = next(results for results in suites if results.suite.id == found[0].suite)
    members = family_members(metrics, primary)
    return verdict_on(primary, found, members, results.suite, results.evidence)


def _first_context_view(suites: Sequence[SuiteResults]) -> ContextView | None:
    """Return the latest measurement of the first context suite that has one."""
    for results in suites:
        if records := results.evidence.records(ContextRecord):
            return context_view(records[-1])
    return None


def _diagnostics(methodology: Methodology, metrics: Sequence[Metric]) -> Iterator[str]:
    """Yield the mistakes in the methodology that show only once its metrics are worked out."""
    primary = methodology.primary_metric
    if primary and not find_metrics(metrics, primary):
        yield f"primary_metric: {unknown_metric_message(metrics, primary)}"
    for binding in methodology.claims:
        if not find_metrics(metrics, binding.metric):
            problem = unknown_metric_message(metrics, binding.metric)
            yield f"the binding of `{binding.claim}`: {problem}"
    for metric in metrics:
        for shortfall in metric.shortfalls:
            if shortfall.rule in (Rule.SERIES, Rule.CLASH):
                yield f"metric `{metric.id}`: {shortfall.reason}"
