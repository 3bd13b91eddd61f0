"""Decides which suites a `record` without names takes."""

from collections.abc import Sequence

from holdwater.calculator.suite_metrics import metrics_of_records, needs_more_data
from holdwater.evidence.inputs import take_inputs
from holdwater.evidence.record_files import current_records
from holdwater.model.declarations import BenchmarkSuite, ExactSuite, LiveSuite, Methodology, Suite
from holdwater.model.errors import Unreadable
from holdwater.model.inputs import Inputs
from holdwater.model.records import Record, SeriesRecord
from holdwater.recording.machine import belongs_elsewhere
from holdwater.repo.project import Project

_MOST_REPETITIONS_UNASKED = 60
"""A rule that this many repetitions do not meet needs another remedy."""


def why_not_due(project: Project, methodology: Methodology, suite: Suite) -> str | None:
    """Say why a suite is left alone; None if it lacks current records, or misses its rule."""
    command = f"`holdwater record {suite.id}`"
    if isinstance(suite, LiveSuite):
        return f"a live suite can cost money, so it runs only by name: {command}"
    try:
        inputs = take_inputs(project, methodology, suite)
        records = current_records(project, suite, inputs)
    except Unreadable:
        # The error is reported when this suite's turn comes, so that it stops no other.
        return None
    if _lacks_records(methodology, suite, inputs, records):
        return None
    current = f"its evidence is current; {command} measures it again"
    if not isinstance(suite, BenchmarkSuite) or belongs_elsewhere(suite):
        return current
    metrics = metrics_of_records(methodology, suite, inputs, records)
    short = [metric for metric in metrics if needs_more_data([metric])]
    if not short:
        return current

    runs = sum(record.runs for record in records if isinstance(record, SeriesRecord))
    is_replayed = runs > 1 and all(metric.repetitions == 1 for metric in short)
    if not is_replayed and runs < _MOST_REPETITIONS_UNASKED:
        return None
    advice = short[0].advice or f"see `holdwater explain {short[0].id}`"
    return (
        f"`{short[0].id}` is still short of its rule after {runs} runs ({advice});"
        f" {command} measures it again"
    )


def _lacks_records(
    methodology: Methodology, suite: Suite, inputs: Inputs, records: Sequence[Record]
) -> bool:
    """Whether none of today's records counts, or an exact suite has lost one of its two."""
    if isinstance(suite, ExactSuite) and len(records) < 2:
        return True
    for record in records:
        if not any(each.names(record.id, inputs.set_id) for each in methodology.exclusions):
            return False
    return True
