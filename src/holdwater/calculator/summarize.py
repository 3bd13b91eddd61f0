"""Declarations, records and digests in; every metric and the verdict out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from holdwater.calculator.builtin import metric_id
from holdwater.calculator.context import context_view
from holdwater.calculator.explain import named, unknown
from holdwater.calculator.freshness import Basis
from holdwater.calculator.live.measures import TOTAL_TOKENS
from holdwater.calculator.live.pairing import segments
from holdwater.calculator.selection import Selector
from holdwater.calculator.suites import SuiteResults
from holdwater.calculator.verdict import no_claim, verdict_on
from holdwater.model.answers import Summary, Verdict
from holdwater.model.declarations import LiveSuite, Methodology
from holdwater.model.errors import Unreadable
from holdwater.model.evidence import SuiteEvidence
from holdwater.model.metrics import Metric
from holdwater.model.records import ContextRecord
from holdwater.model.shortfalls import Rule, Shortfall, worded
from holdwater.model.terms import Status


def summarize(methodology: Methodology | None, evidence: Mapping[str, SuiteEvidence]) -> Summary:
    """Derive the summary. `evidence` has an entry for each declared suite, by its id."""
    if methodology is None:
        return Summary(present=False, verdict=no_claim("no methodology is declared"))
    selector = Selector(methodology, evidence)
    suites = [
        SuiteResults(suite, Basis(methodology, evidence[suite.id], selector.in_use(suite)))
        for suite in methodology.suites
    ]
    metrics = _in_declared_order(methodology, [m for suite in suites for m in suite.metrics()])
    primary = methodology.primary_metric or _default_primary(methodology, metrics)
    paired = [[match.pair for match in it.experiment.matches] for it in suites if it.experiment]
    counts = [record for suite in suites for record in suite.basis.records(ContextRecord)[-1:]]
    return Summary(
        present=True,
        methodology=methodology.version,
        primary_metric=primary,
        verdict=_verdict(primary, metrics, suites),
        metrics=tuple(
            replace(it, unmet=worded(it.shortfalls), warnings=worded(it.cautions)) for it in metrics
        ),
        suites=tuple(suite.view() for suite in suites),
        pairs=tuple(pair for pairs in paired for pair in pairs),
        segments=tuple(segment for pairs in paired for segment in segments(pairs)),
        context=context_view(counts[0]) if counts else None,
        history=tuple(point for it in suites for point in it.history(selector.sets(it.suite))),
        variants=methodology.variants,
        hypotheses=methodology.hypotheses,
        publication=methodology.publication,
        diagnostics=(*selector.diagnostics, *_diagnostics(methodology, metrics)),
        bindings=methodology.claims,
    )


def unreadable_summary(problem: Unreadable) -> Summary:
    """Answer for a methodology that is there and cannot be read."""
    cause = f"the declarations cannot be read: {problem}".rstrip(".")
    verdict = no_claim(cause, Shortfall(Rule.DECLARATIONS_UNREADABLE, f"{problem}"))
    return Summary(present=True, verdict=verdict, diagnostics=(str(problem),))


def _in_declared_order(methodology: Methodology, metrics: Sequence[Metric]) -> list[Metric]:
    """Put the declared metrics first, and leave one metric an id."""
    places = {declared.id: place for place, declared in enumerate(methodology.metrics)}
    by_id: dict[str, Metric] = {}
    for metric in sorted(metrics, key=lambda it: places.get(_declared_id(it), len(places))):
        first = by_id.get(metric.id)
        by_id[metric.id] = _clashing(first, metric) if first else metric
    return list(by_id.values())


def _declared_id(metric: Metric) -> str:
    return metric.member.family if metric.member else metric.id


def _clashing(first: Metric, second: Metric) -> Metric:
    one, other = (f"`{_declared_id(it)}` of the suite `{it.suite}`" for it in (first, second))
    miss = Shortfall(Rule.CLASH, f"{one} and {other} both give `{first.id}`; rename one")
    status = Status.PRELIMINARY if first.stands else first.status
    others = [entry for entry in first.shortfalls if entry.rule is not Rule.CLASH]
    return replace(first, status=status, shortfalls=(miss, *others))


def _default_primary(methodology: Methodology, metrics: Sequence[Metric]) -> str | None:
    for suite in methodology.suites:
        if isinstance(suite, LiveSuite):
            return metric_id(suite, TOTAL_TOKENS)
    return metrics[0].id if metrics else None


def _verdict(
    primary: str | None, metrics: Sequence[Metric], suites: Sequence[SuiteResults]
) -> Verdict:
    if primary is None:
        return no_claim(
            "no metric is declared", Shortfall(Rule.PRIMARY_METRIC, "no metric is declared")
        )
    judged = named(metrics, primary)
    if not judged:
        cause = f"the primary metric `{primary}` is unknown or not measured"
        return no_claim(cause, Shortfall(Rule.PRIMARY_METRIC, f"{unknown(metrics, primary)}"))
    results = next(it for it in suites if it.suite.id == judged[0].suite)
    return verdict_on(judged, results.suite, results.basis)


def _diagnostics(methodology: Methodology, metrics: Sequence[Metric]) -> Iterator[str]:
    references = [("primary_metric", methodology.primary_metric)]
    references += [(f"the binding of `{it.claim}`", it.metric) for it in methodology.claims]
    for place, name in references:
        if name and not named(metrics, name):
            yield f"{place}: {unknown(metrics, name)}"
    for metric in metrics:
        for shortfall in metric.shortfalls:
            if shortfall.rule in (Rule.SERIES, Rule.CLASH):
                yield f"metric `{metric.id}`: {shortfall.reason}"
