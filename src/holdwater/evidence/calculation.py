"""Runs the calculator on a snapshot's records. `summary` imports this only on a cache miss."""

from collections.abc import Mapping
from dataclasses import replace

from holdwater.calculator.summarize import summarize
from holdwater.evidence.summary_evidence import evidence_for_summary
from holdwater.model.answers import Summary
from holdwater.model.declarations import Methodology
from holdwater.model.errors import Unreadable
from holdwater.model.evidence import SuiteEvidence
from holdwater.model.inputs import Inputs
from holdwater.repo.project import Project


def calculate(
    project: Project, methodology: Methodology | None, today: Mapping[str, Inputs]
) -> tuple[Summary, Summary, tuple[Unreadable, ...]]:
    """Return the summary, the summary as if every input were staged, and the unreadable records."""
    evidence = evidence_for_summary(project, methodology, today)
    # A link in place of the whole folder of runs is an error of every suite.
    by_path = {error.path: error for suite in evidence.values() for error in suite.unreadable}
    unreadable = tuple(by_path.values())
    summary = summarize(methodology, evidence)
    if not any(inputs.unclean for inputs in today.values()):
        return summary, summary, unreadable
    staged = {suite_id: _as_if_staged(suite) for suite_id, suite in evidence.items()}
    return summary, summarize(methodology, staged), unreadable


def _as_if_staged(evidence: SuiteEvidence) -> SuiteEvidence:
    return replace(evidence, today=replace(evidence.today, unclean=()))
