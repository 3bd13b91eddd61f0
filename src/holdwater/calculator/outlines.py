"""The outline of an old set of records: all that a summary needs of it, without its results."""

from dataclasses import replace

from holdwater.calculator.freshness import EvidenceInUse
from holdwater.calculator.record_selection import RecordSelector
from holdwater.calculator.suite_results import SuiteResults
from holdwater.model.declarations import Methodology, Suite
from holdwater.model.evidence import RecordSet, SuiteEvidence
from holdwater.model.inputs import Inputs
from holdwater.model.records import ContextRecord, Record, SeriesRecord


def outline_of(
    methodology: Methodology, suite: Suite, today: Inputs, record_set: RecordSet
) -> RecordSet:
    """Return a set with only its history, and the head of its latest record, which gives its age.

    A set that holds an excluded run stays whole: whether that run counts depends on other sets.
    """
    excluded = _excluded_runs(methodology)
    if any(record.id in excluded for record in record_set.records):
        return record_set
    evidence = SuiteEvidence(today=today, sets=(record_set,))
    (selection,) = RecordSelector(methodology, {suite.id: evidence}).all_sets(suite)
    results = SuiteResults(suite, EvidenceInUse(methodology, today, (), selection=None))
    history = tuple(results.history([selection]))
    return replace(record_set, records=(_head_of(selection.latest),), files=None, history=history)


def outline_key(methodology: Methodology, suite: Suite, today: Inputs) -> object:
    """Return all that an outline depends on, besides its records."""
    return suite, methodology.metrics_of(suite), today.tasks, _excluded_runs(methodology)


def _excluded_runs(methodology: Methodology) -> list[str]:
    return [exclusion.run for exclusion in methodology.exclusions]


def _head_of(record: Record) -> Record:
    if isinstance(record, SeriesRecord):
        return replace(record, series={}, unusable={}, edited=None)
    if isinstance(record, ContextRecord):
        return replace(record, seeds=(), edited=None)
    return replace(record, sessions=(), gates=(), edited=None)
