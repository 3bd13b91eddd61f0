"""`holdwater diff`: the recorded evidence against that of a commit. Nothing is run."""

from contextlib import suppress

from holdwater.calculator.changes import compare_summaries
from holdwater.evidence.summary import assess
from holdwater.lint.cached_outcome import lint_cached
from holdwater.lint.changes.citing_sentences import with_sentences
from holdwater.model.answers import Summary
from holdwater.model.changes import Diff
from holdwater.model.errors import EvidenceUnreadable, UsageError
from holdwater.repo.project import Project
from holdwater.repo.settings import load_settings


def diff_evidence(project: Project, ref: str) -> Diff:
    assert project.git is not None, "a project without named files is a repository"
    before = summary_at(project, project.git.require_commit(ref))
    changes = compare_summaries(before, readable_summary(project))
    return Diff(changes=with_sentences(changes, lint_cached(project).standings))


def summary_at(project: Project, commit: str) -> Summary:
    """Return a commit's summary under its own settings, or under today's where those are broken."""
    with project.at_commit(commit) as old:
        with suppress(UsageError):
            old = old._replace(settings=load_settings(old.snapshot))
        return readable_summary(old)


def readable_summary(project: Project) -> Summary:
    """Return the summary. What could not be read would look `gone` or `new`, so it is refused."""
    assessment = assess(project)
    if assessment.unreadable:
        lines = [f"in {project.snapshot.name}, {error}" for error in assessment.unreadable]
        raise EvidenceUnreadable("\n".join(lines))
    return assessment.as_if_clean
