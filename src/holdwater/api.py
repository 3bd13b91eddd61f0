"""The questions that the command line, HTTP, MCP and Python programs ask of a repository.

`check`, `summarize`, `explain`, `runs` and `diff` are public. `run_check` and `read_evidence` give
the same answers with the details that a terminal or the site shows.

The hook comes through here, so the evidence side is imported only by the functions that need it.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import holdwater
from holdwater.lint.run import Request as Request
from holdwater.lint.run import run_check as run_check
from holdwater.model.errors import Unreadable
from holdwater.model.findings import Outcome
from holdwater.repo.project import Source, open_project


class Evidence(NamedTuple):
    """The evidence of a working tree."""

    summary: "holdwater.Summary"
    unreadable: tuple[Unreadable, ...]
    """The declarations and records that the summary had to do without."""
    root: Path
    report: str
    """The path of the report that citations link to."""
    outcome: Outcome
    """What the check of the same tree learned."""

    def explain(self, metric: str) -> "holdwater.Explanation":
        from holdwater.calculator.explain import explain

        return explain(self.summary, metric)


def check(
    root: str | os.PathLike[str] = ".",
    paths: Sequence[str | os.PathLike[str]] = (),
    *,
    tracked: bool = False,
    staged: bool = False,
    rev: str | None = None,
    since: str | None = None,
    stale: Literal["error", "warn"] | None = None,
    block: Literal["all", "sure"] | None = None,
    strict: bool | None = None,
    cache: bool = True,
) -> "holdwater.CheckReport":
    """Check the repository that holds the folder `root`, as `holdwater check` run there would.

    `stale`, `block` and `strict` take the place of the settings of those names.
    What could not be read is a finding. Raises HoldwaterError for a wrong argument or setting.
    """
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    source = Source(tracked, staged, rev)
    request = Request(
        root, paths, source, since=since, stale=stale, block=block, strict=strict, cache=cache
    )
    return run_check(request).report()


def summarize(root: str | os.PathLike[str] = ".") -> "holdwater.Summary":
    """Return every metric, where each comes from, and the one statement that the evidence allows.

    `root` is any folder of the repository. What could not be read is named in `diagnostics`.
    """
    return read_evidence(root).summary


def explain(metric: str, root: str | os.PathLike[str] = ".") -> "holdwater.Explanation":
    """Return one metric and all that it rests on.

    Raises HoldwaterError for an id that a declared methodology does not have.
    """
    return read_evidence(root).explain(metric)


def runs(
    root: str | os.PathLike[str] = ".",
    *,
    suite: str | None = None,
    task: str | None = None,
    variant: str | None = None,
) -> "holdwater.RunList":
    """Return the recorded runs: all of them, or those of one suite, task or variant."""
    from holdwater.evidence.run_list import recorded_runs

    with open_project(root) as project:
        return recorded_runs(project, suite=suite, task=task, variant=variant)


def diff(ref: str = "HEAD", root: str | os.PathLike[str] = ".") -> "holdwater.Diff":
    """Compare the recorded evidence with that of the commit `ref`. Nothing is run.

    Raises HoldwaterError for an unknown commit, or for evidence that cannot be read.
    """
    from holdwater.lint.changes.evidence_diff import diff_evidence

    with open_project(root) as project:
        return diff_evidence(project, ref)


def unreadable_evidence(root: str | os.PathLike[str] = ".") -> tuple[Unreadable, ...]:
    """Return the declarations and records that cannot be read."""
    from holdwater.evidence.summary import assess

    with open_project(root) as project:
        return assess(project).unreadable


def read_evidence(root: str | os.PathLike[str] = ".") -> Evidence:
    """Return the summary of the repository that holds the folder `root`, with its context.

    It runs the check too, which knows what cites each metric.
    """
    from holdwater.evidence.next_steps import with_next_steps
    from holdwater.evidence.summary import assess
    from holdwater.lint.cited_by import with_cited_by

    with open_project(root) as project:
        assessment = assess(project)
    outcome = run_check(Request(project.root))
    summary = with_next_steps(assessment.summary, project.settings.methodology)
    summary = with_cited_by(summary, outcome.standings)
    return Evidence(summary, assessment.unreadable, project.root, project.settings.report, outcome)
