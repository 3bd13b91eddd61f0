"""The calculator's summary of a snapshot, worked out only when its evidence has changed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from holdwater.evidence.inputs import inputs_of_suites
from holdwater.evidence.methodology import load_methodology
from holdwater.model.answers import Summary
from holdwater.model.declarations import Methodology
from holdwater.model.errors import Unreadable
from holdwater.model.inputs import Inputs
from holdwater.repo.project import Project

if TYPE_CHECKING:
    from holdwater.model.evidence import SuiteEvidence


class Assessment(NamedTuple):
    summary: Summary
    as_if_clean: Summary
    """What the report shows, so that staging a file never changes it."""
    broken_declarations: Unreadable | None = None
    broken_records: tuple[Unreadable, ...] = ()
    current_sets: Mapping[str, str] = {}
    """By suite id, the folder where records of today's digests belong."""

    @property
    def unreadable(self) -> tuple[Unreadable, ...]:
        """The declarations and records that the summary had to do without."""
        if self.broken_declarations:
            return self.broken_declarations, *self.broken_records
        return self.broken_records


def assess(project: Project) -> Assessment:
    try:
        methodology = load_methodology(project)
        today = inputs_of_suites(project, methodology)
    except Unreadable as error:
        from holdwater.calculator.summarize import unreadable_summary

        summary = unreadable_summary(error)
        return Assessment(summary, summary, broken_declarations=error)
    suites = methodology.suites if methodology else ()
    records = [(p, project.snapshot.stamp(p)) for s in suites for p in project.record_paths(s.id)]
    key = (methodology, today, records, project.settings)
    summary, as_if_clean, broken = project.cache.remember(
        "summary", key, lambda: _summaries(project, methodology, today)
    )
    runs = project.settings.runs
    folders = {suite: f"{runs}/{suite}/{inputs.set_id}" for suite, inputs in today.items()}
    return Assessment(summary, as_if_clean, broken_records=broken, current_sets=folders)


def evidence_of_suites(
    project: Project, methodology: Methodology | None, today: Mapping[str, Inputs]
) -> "dict[str, SuiteEvidence]":
    from holdwater.evidence.records import load_evidence

    suites = methodology.suites if methodology else ()
    return {suite.id: load_evidence(project, suite, today[suite.id]) for suite in suites}


def _summaries(
    project: Project, methodology: Methodology | None, today: Mapping[str, Inputs]
) -> tuple[Summary, Summary, tuple[Unreadable, ...]]:
    from holdwater.calculator.summarize import summarize

    evidence = evidence_of_suites(project, methodology, today)
    as_if_clean = summary = summarize(methodology, evidence)
    if any(inputs.unclean for inputs in today.values()):
        cleaned = {s: replace(e, today=replace(e.today, unclean=())) for s, e in evidence.items()}
        as_if_clean = summarize(methodology, cleaned)
    return summary, as_if_clean, tuple(e for found in evidence.values() for e in found.unreadable)
