"""Keeps a hook from repeating, on every commit, the warnings that the commit has no part in."""

from holdwater.model.findings import Diagnostic, Outcome
from holdwater.repo.diffs import Diff
from holdwater.repo.git import GitError
from holdwater.repo.project import Project, Source


def only_touched_warnings(outcome: Outcome, project: Project, source: Source) -> Outcome:
    """Leave out, and count, the warnings that the coming commit does not touch."""
    git = project.git
    if git is None:
        return outcome
    # A first commit has no parent, and so touches all. A merge touches what neither parent has.
    parents = [git.commit_of(ref) for ref in ("HEAD", "MERGE_HEAD")]
    diffs = [Diff(git, parent, source) for parent in parents if parent]
    touched = []
    try:
        for warning in outcome.warnings:
            if all(_touches(diff, warning, project) for diff in diffs):
                touched.append(warning)
    except GitError:
        # A partial clone may lack the old version of a file, which is no reason to stop a commit.
        return outcome
    untouched = len(outcome.warnings) - len(touched)
    return outcome._replace(warnings=tuple(touched), untouched_warnings=untouched)


def _touches(diff: Diff, warning: Diagnostic, project: Project) -> bool:
    """Whether the diff has the warning's line, or a file that makes its evidence stale."""
    if any(diff.paths.intersection(suite.changed_files) for suite in warning.stale_suites):
        return True
    path = project.snapshot.resolve(warning.path)
    if path not in diff.paths:
        return False
    return warning.start_line is None or warning.start_line in diff.lines_added(path)
