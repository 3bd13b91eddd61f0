"""One run of `holdwater check`: fix, lint, leave out what is known, and tell warnings apart."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from typing import NamedTuple

from holdwater.lint.blocking import Policy, with_warnings_apart
from holdwater.lint.cached_outcome import lint_cached
from holdwater.model.errors import Unreadable, UsageError
from holdwater.model.findings import Diagnostic, Kind, Outcome
from holdwater.repo.git import GitError
from holdwater.repo.project import Project, Source, open_project
from holdwater.repo.settings import BASELINE_FILE, CHOICES, Settings


class Request(NamedTuple):
    """What to check, and how. The fields follow the flags of `holdwater check`."""

    root: str | os.PathLike[str] = "."
    paths: Sequence[str | os.PathLike[str]] = ()
    source: Source = Source()
    since: str | None = None
    stale: str | None = None
    block: str | None = None
    strict: bool | None = None
    cache: bool = True
    fix: bool = False
    workers: int = 1
    as_if_staged: bool = False
    """Whether to take the working tree as `git add` would stage it, as `refresh` does."""
    in_hook: bool = False
    """Whether to keep only the warnings that the coming commit touches, and count the rest."""
    with_contents: bool = False
    """Whether the outcome should hold the bytes of each file that has a finding."""


def run_check(request: Request) -> Outcome:
    """Return all that the check learned. Raises UsageError for a wrong argument or setting."""
    _refuse_unknown_choice("stale", request.stale)
    _refuse_unknown_choice("block", request.block)
    try:
        fixed, not_fixed = _fix(request)
        with _open(request) as project:
            outcome = lint_cached(project)
            outcome = _without_known_findings(outcome, project, request)
            outcome = with_warnings_apart(outcome, _policy(request, project.settings))
            if request.in_hook and outcome.warnings:
                from holdwater.lint.touched_warnings import only_touched_warnings

                outcome = only_touched_warnings(outcome, project, request.source)
            if request.with_contents:
                outcome = _with_contents(outcome, project)
    except GitError as error:
        remedy = error.remedy or "mend that, and check again"
        return _failure(Unreadable(".", error.problem, remedy))
    except Unreadable as error:
        return _failure(error)
    return outcome._replace(fixed=fixed, not_fixed=not_fixed)


def _refuse_unknown_choice(name: str, value: str | None) -> None:
    if value not in (None, *CHOICES[name]):
        choices = " or ".join(f"`{choice}`" for choice in CHOICES[name])
        raise UsageError(f"{name} is `{value}`; use {choices}")


def _open(request: Request) -> AbstractContextManager[Project]:
    return open_project(
        request.root,
        request.source,
        named=request.paths,
        cache=request.cache,
        workers=request.workers,
        run_filters=request.as_if_staged,
        as_if_staged=request.as_if_staged,
    )


def _fix(request: Request) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Apply `--fix` if it was asked for. The check that follows needs a snapshot of its own."""
    if not request.fix:
        return (), ()
    if request.source.staged or request.source.rev is not None:
        raise UsageError("--fix writes to the working tree; use it without --staged and --rev")
    from holdwater.lint.fix import fix

    return fix(lambda: _open(request))


def _without_known_findings(outcome: Outcome, project: Project, request: Request) -> Outcome:
    """Leave out what the baseline accepts, and what the merge base with `since` had."""
    has_baseline = BASELINE_FILE in project.snapshot
    has_baseline_to_add = bool(outcome.errors) and (project.root / BASELINE_FILE).is_file()
    if request.since is None and not has_baseline and not has_baseline_to_add:
        return outcome
    from holdwater.lint.known.new_findings import only_new_findings

    base = None
    if request.since is not None:
        from holdwater.lint.known.merge_base import load_merge_base

        base = load_merge_base(project, request.source, request.since)
    return only_new_findings(outcome, project, request.source, base)


def _policy(request: Request, settings: Settings) -> Policy:
    """Return the settings that decide what blocks, with the flags in their place."""
    strict = settings.strict if request.strict is None else request.strict
    return Policy(settings.stale, request.block or settings.block, strict, request.stale)


def _with_contents(outcome: Outcome, project: Project) -> Outcome:
    contents = {}
    for path in {finding.path for finding in (*outcome.errors, *outcome.warnings)}:
        # A finding may be about a file that is missing or too large.
        with suppress(Unreadable):
            contents[path] = project.snapshot.read(path)
    return outcome._replace(contents=contents)


def _failure(error: Unreadable) -> Outcome:
    """Return the outcome of a check that could not read enough to start or go on."""
    return Outcome(errors=(Diagnostic.of_unreadable(Kind.SCAN_FAILED, error),))
