"""Lists the recorded runs of a snapshot."""

from holdwater.calculator.run_views import list_runs
from holdwater.evidence.inputs import inputs_of_suites
from holdwater.evidence.methodology import load_methodology
from holdwater.evidence.record_files import evidence_of_suites
from holdwater.model.errors import Unreadable
from holdwater.model.runs import RunList
from holdwater.repo.project import Project


def recorded_runs(
    project: Project, *, suite: str | None, task: str | None, variant: str | None
) -> RunList:
    """Return the runs that match the filters. Unreadable declarations become a diagnostic."""
    try:
        methodology = load_methodology(project)
        today = inputs_of_suites(project, methodology)
    except Unreadable as error:
        return RunList(count=0, runs=(), diagnostics=(str(error),))
    evidence = evidence_of_suites(project, methodology, today)
    return list_runs(methodology, evidence, suite=suite, task=task, variant=variant)
