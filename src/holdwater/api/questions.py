"""The calculator's answers about a repository's working tree."""

import os

from holdwater.calculator.explain import explain as explain_metric
from holdwater.calculator.runs import list_runs
from holdwater.evidence.inputs import inputs_of_suites
from holdwater.evidence.methodology import load_methodology
from holdwater.evidence.summary import assess, evidence_of_suites
from holdwater.model.answers import Explanation, Summary
from holdwater.model.errors import Unreadable
from holdwater.model.runs import RunList
from holdwater.repo.project import open_project


def summarize(root: str | os.PathLike[str] = ".") -> Summary:
    """Return every metric, where each comes from, and the one statement that the evidence allows.

    `root` is any folder of the repository. What could not be read is named in `diagnostics`.
    """
    with open_project(root) as project:
        return assess(project).summary


def explain(metric: str, root: str | os.PathLike[str] = ".") -> Explanation:
    """Return one metric and all that it rests on.

    Raises HoldwaterError for an id that a declared methodology does not have.
    """
    return explain_metric(summarize(root), metric)


def runs(
    root: str | os.PathLike[str] = ".",
    *,
    suite: str | None = None,
    task: str | None = None,
    variant: str | None = None,
) -> RunList:
    """Return the recorded runs: all of them, or those of one suite, task or variant."""
    with open_project(root) as project:
        try:
            methodology = load_methodology(project)
            today = inputs_of_suites(project, methodology)
        except Unreadable as error:
            return RunList(count=0, runs=(), diagnostics=(str(error),))
        evidence = evidence_of_suites(project, methodology, today)
    return list_runs(methodology, evidence, suite=suite, task=task, variant=variant)
