"""What `--since` compares with: the findings of the merge base, and the lines added after it."""

from contextlib import suppress

from holdwater.lint.cached_outcome import lint_cached
from holdwater.lint.known.new_findings import MergeBase
from holdwater.model.errors import UsageError
from holdwater.model.findings import Diagnostic
from holdwater.repo.diffs import Diff
from holdwater.repo.project import Project, Source
from holdwater.repo.settings import load_settings


def load_merge_base(project: Project, source: Source, since: str) -> MergeBase:
    """Lint the merge base of `since` and what is being checked."""
    git = project.git
    if git is None:
        raise UsageError("--since compares with a commit, so it needs a git repository")
    commit = git.merge_base(since, source.rev or "HEAD")
    # This comes first: in a partial clone it fetches the documents that the diff needs too.
    with project.at_commit(commit) as old:
        findings = _lint_old_commit(old)

    diff = Diff(git, commit, source)
    moved = [each._replace(path=diff.new_paths.get(each.path, each.path)) for each in findings]
    return MergeBase(moved, diff.lines_added)


def _lint_old_commit(project: Project) -> tuple[Diagnostic, ...]:
    """Lint a commit under its own settings, or under today's where those are broken."""
    with suppress(UsageError):
        return lint_cached(project._replace(settings=load_settings(project.snapshot))).errors
    with suppress(UsageError):
        return lint_cached(project).errors
    # Today's settings name a pack that the commit lacks.
    return lint_cached(project._replace(settings=project.settings._replace(rules=None))).errors
