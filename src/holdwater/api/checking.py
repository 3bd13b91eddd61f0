"""The check, from a request to its outcome."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from holdwater.model.errors import Unreadable, UsageError
from holdwater.model.findings import CheckReport, Diagnostic, Kind, Outcome
from holdwater.repo.disk import stamp_on_disk
from holdwater.repo.git import GitError
from holdwater.repo.project import Project, Source, open_project
from holdwater.repo.settings import BASELINE_FILE, STALE_CHOICES, load_settings
from holdwater.repo.stored import Commit

if TYPE_CHECKING:
    from holdwater.lint.new_findings import Base


class Request(NamedTuple):
    root: str | os.PathLike[str] = "."
    paths: Sequence[str | os.PathLike[str]] = ()
    source: Source = Source()
    since: str | None = None
    stale: str | None = None
    cache: bool = True
    fix: bool = False
    workers: int = 1


def check(
    root: str | os.PathLike[str] = ".",
    paths: Sequence[str | os.PathLike[str]] = (),
    *,
    tracked: bool = False,
    staged: bool = False,
    rev: str | None = None,
    since: str | None = None,
    stale: Literal["error", "warn"] | None = None,
    cache: bool = True,
) -> CheckReport:
    """Check the repository that holds the folder `root`, as `holdwater check` run there would.

    What could not be read is a finding. Raises HoldwaterError for a wrong argument or setting.
    """
    named = [paths] if isinstance(paths, str) else paths
    return outcome_of(
        Request(root, named, Source(tracked, staged, rev), since, stale, cache)
    ).report()


def outcome_of(request: Request) -> Outcome:
    if request.stale not in (None, *STALE_CHOICES):
        raise UsageError(f"stale is `{request.stale}`; use `error` or `warn`")
    try:
        fixed = _fix(request) if request.fix else ()
        with _open(request) as project:
            outcome = _without_known(project, linted(project), request)
            if outcome.errors and _may_baseline_be_left_out(project, request.source):
                outcome = _with_baseline_left_out(project, outcome)
            if (request.stale or project.settings.stale) == "warn":
                outcome = _with_staleness_as_warnings(outcome)
    except GitError as error:
        problem, _, remedy = str(error).partition("; ")
        return _failed(".", problem, remedy or "mend that, and check again")
    except Unreadable as error:
        return _failed(error.path, error.problem, error.remedy, error.line)
    return outcome._replace(fixed=fixed)


def _open(request: Request) -> AbstractContextManager[Project]:
    return open_project(
        request.root,
        request.source,
        named=request.paths,
        cache=request.cache,
        workers=request.workers,
    )


def _fix(request: Request) -> tuple[str, ...]:
    from holdwater.lint.fix import fix

    if request.source.staged or request.source.rev is not None:
        raise UsageError("--fix writes to the working tree; use it without --staged and --rev")
    with _open(request) as project:
        return fix(project)


def linted(project: Project) -> Outcome:
    """Return every finding. While nothing has changed, the linter is not even loaded."""

    def lint() -> Outcome:
        from holdwater.lint.run import lint

        return lint(project)

    if project.git is None or project.cache.folder is None:
        return lint()
    tags = project.git.ask("show-ref", "--tags")
    key = (
        project.snapshot.state,
        project.settings,
        project.named,
        # What lies on disk outside the snapshot turns a remedy into `git add`.
        project.records_left_out,
        stamp_on_disk(project.root, project.settings.report),
        tags,
    )
    return project.cache.remember("verdict", key, lint)


def _without_known(project: Project, outcome: Outcome, request: Request) -> Outcome:
    """Leave out what the baseline accepts, and what the merge base with `since` had."""
    if request.since is None and BASELINE_FILE not in project.snapshot:
        return outcome
    from holdwater.lint.baseline import read_baseline
    from holdwater.lint.new_findings import Base, new_findings

    errors = outcome.errors
    try:
        accepted = read_baseline(project.snapshot)
    except Unreadable as error:
        accepted = Counter()
        errors = (*_failed(error.path, error.problem, error.remedy, error.line).errors, *errors)
    base = Base() if request.since is None else _base(project, request.since, request.source)
    new = new_findings(errors, accepted, base, project)
    return outcome._replace(errors=new, accepted=len(errors) - len(new))


def _may_baseline_be_left_out(project: Project, source: Source) -> bool:
    is_on_disk = project.git and source.rev is None and (project.root / BASELINE_FILE).is_file()
    return bool(is_on_disk) and (source.staged or BASELINE_FILE not in project.snapshot)


def _with_baseline_left_out(project: Project, outcome: Outcome) -> Outcome:
    """Where a baseline on disk accepts a finding, the remedy is to stage it."""
    from holdwater.lint.baseline import entry_of, only_on_disk

    accepted, remedy = only_on_disk(project), f"git add {BASELINE_FILE}, which accepts it"
    errors = (
        it._replace(remedy=remedy) if entry_of(it) in accepted else it for it in outcome.errors
    )
    return outcome._replace(errors=tuple(errors))


def _base(project: Project, since: str, source: Source) -> "Base":
    from holdwater.lint.new_findings import base_of

    if (git := project.git) is None:
        raise UsageError("--since compares with a commit, so it needs a git repository")
    commit = git.merge_base(since, source.rev or "HEAD")
    target = [git.require_commit(source.rev)] if source.rev else ["--cached"] * source.staged
    renames = git.renames_since(commit, *target)
    old_paths = {new: old for old, new in renames.items()}

    def lines_added(path: str) -> set[int]:
        return git.lines_added_since(commit, {path, old_paths.get(path, path)}, *target)

    with closing(Commit(git, commit)) as snapshot:
        errors = _errors_of(replace(project, snapshot=snapshot, named=()))
    return base_of(errors, renames, lines_added)


def _errors_of(base: Project) -> tuple[Diagnostic, ...]:
    """Lint an old commit under its own settings, or under today's where those are broken."""
    with suppress(UsageError):
        return linted(replace(base, settings=load_settings(base.snapshot))).errors
    with suppress(UsageError):
        return linted(base).errors
    # Today's settings name a pack that the commit lacks.
    return linted(replace(base, settings=base.settings._replace(rules=None))).errors


def _with_staleness_as_warnings(outcome: Outcome) -> Outcome:
    return outcome._replace(
        errors=tuple(error for error in outcome.errors if not error.only_stale),
        warnings=(*outcome.warnings, *(error for error in outcome.errors if error.only_stale)),
    )


def _failed(path: str, problem: str, remedy: str, line: int | None = None) -> Outcome:
    return Outcome(errors=(Diagnostic(Kind.SCAN_FAILED, path, problem, remedy, line=line),))
