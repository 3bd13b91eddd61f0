"""The rule packs that the settings select."""

from typing import TYPE_CHECKING

from holdwater.model.errors import Unreadable, UsageError
from holdwater.repo.project import Project
from holdwater.repo.settings import within_repository

if TYPE_CHECKING:
    from holdwater.language.packs import Pack


def load_packs(project: Project) -> "tuple[Pack, ...]":
    """Raises UsageError for an unknown name, and for a user's pack that is missing or invalid."""
    from holdwater.language.packs import BUNDLED

    names = BUNDLED if project.settings.rules is None else project.settings.rules
    try:
        return tuple(_load(project, name) for name in dict.fromkeys(names))
    except Unreadable as error:
        raise UsageError(str(error)) from None


def packs_key(project: Project) -> tuple[object, ...]:
    """Return a cache key for the selected packs. The cache itself knows of the bundled ones."""
    paths = filter(None, map(within_repository, project.settings.rules or ()))
    stamps = [project.snapshot.stamp(path) for path in paths if path in project.snapshot]
    return project.settings.rules, stamps


def _load(project: Project, name: str) -> "Pack":
    from holdwater.language.packs import BUNDLED, bundled_source, parse_pack
    from holdwater.repo.validation import did_you_mean

    if name in BUNDLED:
        return parse_pack(f"rules/{name}.yaml", bundled_source(name))
    snapshot, path = project.snapshot, within_repository(name)
    if path and path in snapshot:
        return parse_pack(path, snapshot.text(path))
    if path is None:
        problem, remedy = "leaves the repository", "keep the pack inside it"
    elif set(name) & set("./"):
        problem, remedy = f"is not in {snapshot.name}", "check the path, or `git add` it"
    else:
        problem, remedy = "is no bundled pack", did_you_mean(name, BUNDLED)
    raise Unreadable(project.settings.source, f"`{name}` under `rules` {problem}", remedy)
