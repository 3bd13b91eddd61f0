"""The metrics of one suite from records in hand, for those who are still recording it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from holdwater.calculator.summarize import summarize
from holdwater.model.answers import Summary
from holdwater.model.declarations import Methodology, Suite
from holdwater.model.evidence import RecordSet, SuiteEvidence
from holdwater.model.inputs import Inputs
from holdwater.model.metrics import Metric
from holdwater.model.records import Record


def metrics_of_records(
    methodology: Methodology, suite: Suite, inputs: Inputs, records: Sequence[Record]
) -> tuple[Metric, ...]:
    """Return the metrics that a suite would have if `records`, made from `inputs`, were its all."""
    return summary_of_records(methodology, suite, inputs, records).metrics


def summary_of_records(
    methodology: Methodology, suite: Suite, inputs: Inputs, records: Sequence[Record]
) -> Summary:
    """Return the summary of that one suite."""
    record_set = RecordSet(id=inputs.set_id, folder=inputs.set_id, records=tuple(records))
    evidence = SuiteEvidence(today=inputs, sets=(record_set,))
    return summarize(replace(methodology, suites=(suite,)), {suite.id: evidence})


def needs_more_data(metrics: Iterable[Metric]) -> bool:
    """Whether one of the metrics misses a count or the width of its rule."""
    shortfalls = (shortfall for metric in metrics for shortfall in metric.shortfalls)
    return any(shortfall.rule.needs_more_data for shortfall in shortfalls)
