"""Which paths the settings `include` and `exclude` select as prose."""

from collections.abc import Callable
from typing import TypeVar

from holdwater.model.errors import UsageError
from holdwater.repo.default_files import is_excluded_by_default, is_included_by_default
from holdwater.repo.patterns import BadPattern, matching, may_match_below
from holdwater.repo.project import Project
from holdwater.repo.settings import Settings

T = TypeVar("T")


def documents(project: Project) -> list[str]:
    """Return the files that the settings select, in order. Links and submodules are none."""
    snapshot = project.snapshot
    chosen = _remember(project, snapshot.listing, lambda: _select(snapshot.paths, project.settings))
    return [path for path in chosen if snapshot.is_file(path)]


def selected(project: Project, paths: list[str]) -> list[str]:
    """Return those of these paths that the settings select. Nothing need be there."""
    if not paths:
        return []
    return _remember(project, ("selected", paths), lambda: _select(paths, project.settings))


def excluded(project: Project, paths: list[str]) -> set[str]:
    """Return those of these paths that the settings leave out. A folder's ends in `/`."""
    if not paths:
        return set()
    return _remember(project, ("excluded", paths), lambda: _excluded(paths, project.settings))


def may_hold_documents(project: Project, folder: str) -> bool:
    """Whether the settings could select a file in a folder whose files we do not know."""
    if excluded(project, [f"{folder}/"]):
        return False
    include = project.settings.include
    return include is None or any(may_match_below(pattern, folder) for pattern in include)


def _remember(project: Project, key: object, compute: Callable[[], T]) -> T:
    """Match patterns through the cache, which spares the import of pathspec."""
    try:
        return project.cache.remember("selection", (key, project.settings), compute)
    except BadPattern as error:
        raise UsageError(f"{project.settings.source}: {error}; correct it") from None


def _select(paths: list[str], settings: Settings) -> list[str]:
    if settings.include is None:
        included = [path for path in paths if is_included_by_default(path)]
    else:
        included = matching(settings.include, paths)
    left_out = _excluded(included, settings)
    return [path for path in included if path not in left_out]


def _excluded(paths: list[str], settings: Settings) -> set[str]:
    if settings.exclude is not None:
        return set(matching((*settings.exclude, *settings.extend_exclude), paths))
    left_out = set(matching(settings.extend_exclude, paths))
    for path in paths:
        if is_excluded_by_default(path) or path.startswith(f"{settings.evidence}/"):
            left_out.add(path)
    return left_out
