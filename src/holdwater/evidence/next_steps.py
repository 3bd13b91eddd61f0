"""Says what to do next, so that every metric of a summary can back a claim."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from holdwater.model.answers import Summary
from holdwater.model.git_commands import git_add
from holdwater.model.terms import Freshness

_MOST_PATHS_LISTED = 8


def with_next_steps(summary: Summary, methodology_path: str) -> Summary:
    return replace(summary, next_steps=tuple(_next_steps(summary, methodology_path)))


def _next_steps(summary: Summary, path: str) -> Iterator[str]:
    if not summary.present:
        yield "declare what to measure: `holdwater init`"
        return
    if summary.is_unreadable:
        return  # The verdict has the remedy.
    if not summary.suites:
        yield f"declare a suite in `{path}`: the command that measures, and the files it depends on"
    if not summary.metrics:
        yield f"declare a metric in `{path}`: the series to show, or the two to compare"
    if not summary.suites:
        yield "measure it: `holdwater record`"

    for suite in summary.suites:
        if suite.freshness is not Freshness.CURRENT:
            yield f"measure {suite.id}: `holdwater record {suite.id}`"
    if unstaged := sorted({path for suite in summary.suites for path in suite.unclean}):
        yield f"stage the inputs: `{staging_command(unstaged)}`"


def staging_command(paths: Sequence[str]) -> str:
    """Return the command that stages these files, or their top folders if there are many."""
    if len(paths) > _MOST_PATHS_LISTED:
        paths = list(dict.fromkeys(path.partition("/")[0] for path in paths))
    return git_add(paths)
