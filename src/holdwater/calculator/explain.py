"""The answer of `explain`: one metric of a summary, with all that it rests on."""

from holdwater.calculator.metric_lookup import (
    family_members,
    find_metrics,
    unknown_metric_message,
)
from holdwater.model.answers import Explanation, Summary
from holdwater.model.errors import UnknownMetric
from holdwater.model.metrics import declared_id
from holdwater.model.terms import MetricClass

CLASS_MEANINGS = {
    MetricClass.OBSERVED: "Reported by the tool or the provider that ran the work.",
    MetricClass.COUNTED: "Counted deterministically, such as by a named tokenizer.",
    MetricClass.DERIVED: "Arithmetic over observed or counted values.",
    MetricClass.ESTIMATED: "Given by a model or a heuristic, not measured. It backs no claim.",
    MetricClass.COUNTERFACTUAL: "About a run that did not take place. It backs no claim.",
}


def explain(summary: Summary, metric_id: str) -> Explanation:
    """Explain a metric or a family. Raises UnknownMetric.

    Where the methodology is absent or unreadable, the answer holds only the verdict that says so.
    """
    if summary.methodology is None:
        return Explanation(
            present=summary.present, statement=summary.verdict.statement, class_meaning=""
        )
    found = find_metrics(summary.metrics, metric_id)
    if not found:
        raise UnknownMetric(unknown_metric_message(summary.metrics, metric_id))

    first = found[0]
    # A family has a metric of its own only where it is declared with `across`.
    metric = None
    if metric_id in first.ids:
        metric = first
    statement = None
    if metric_id in (summary.primary_metric, summary.primary_family):
        statement = summary.verdict.statement
    suite = next(suite for suite in summary.suites if suite.id == first.suite)
    variant_ids = suite.variants or ()
    members = family_members(summary.metrics, metric_id)
    ids = {explained.id for explained in (*found, *members)}
    cited_ids = {*ids, declared_id(first)}
    return Explanation(
        present=True,
        statement=statement,
        metric=metric,
        members=tuple(members) or None,
        class_meaning=CLASS_MEANINGS[first.class_],
        methodology=summary.methodology,
        suites=(suite,),
        pairs=tuple(pair for pair in summary.pairs if pair.suite == suite.id),
        excluded=suite.excluded,
        variants=tuple(variant for variant in summary.variants if variant.id in variant_ids),
        reproduce=suite.reproduce,
        family=next((family for family in summary.families if family.id == metric_id), None),
        history=tuple(point for point in summary.history if point.metric in ids),
        cited_by=tuple(use for use in summary.cited_by if use.metric in cited_ids),
    )
