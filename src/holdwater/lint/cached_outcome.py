"""The outcome of a whole snapshot, from the cache where nothing has changed."""

from contextlib import suppress

from holdwater.model.errors import Unreadable
from holdwater.model.findings import Outcome
from holdwater.repo.disk import content_stamp
from holdwater.repo.git import Git
from holdwater.repo.project import Project


def lint_cached(project: Project) -> Outcome:
    """Return every finding. While nothing has changed, the linter is not even loaded."""
    if project.git is None or project.cache.folder is None:
        return _lint(project)
    key = (
        project.snapshot.state,
        project.settings,
        project.named,
        project.as_if_staged,
        # What lies on disk outside the snapshot turns a remedy into `git add`.
        project.records_left_out,
        content_stamp(project.root, project.settings.report),
        _tags(project, project.git),
    )
    return project.cache.remember("verdict", key, lambda: _lint(project))


def _tags(project: Project, git: Git) -> str | None:
    """Return the tags where they can matter: a suite with `as_of` takes its inputs from one."""
    if project.settings.methodology not in project.snapshot:
        return None
    with suppress(Unreadable):
        methodology = project.snapshot.read(project.settings.methodology)
        # With an escape, YAML could spell the key in another way.
        if b"as_of" not in methodology and b"\\" not in methodology:
            return None
    return git.ask("show-ref", "--tags")


def _lint(project: Project) -> Outcome:
    from holdwater.lint.linter import lint

    return lint(project)
