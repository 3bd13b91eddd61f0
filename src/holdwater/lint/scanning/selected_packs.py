"""The rule packs that the settings select."""

import os
from contextlib import suppress

from holdwater.language.lexicon import Lexicon, build_lexicon
from holdwater.language.packs import BUNDLED, Pack, bundled_pack, parse_pack
from holdwater.model.errors import Unreadable, UsageError
from holdwater.repo.git import GitError
from holdwater.repo.project import Project, open_project
from holdwater.repo.settings import within_repository
from holdwater.repo.validation import did_you_mean


def load_packs(project: Project) -> tuple[Pack, ...]:
    """Return the packs that `rules` names, or all bundled ones where it is not set.

    Raises UsageError for an unknown name, and for a user's pack that is missing or invalid.
    """
    names = project.settings.rules
    if names is None:
        names = BUNDLED
    try:
        return tuple(_load(project, name) for name in dict.fromkeys(names))
    except Unreadable as error:
        raise UsageError(str(error)) from None


def selected_lexicon(project: Project) -> Lexicon:
    return build_lexicon(load_packs(project))


def known_packs(root: str | os.PathLike[str] = ".") -> list[tuple[Pack, bool]]:
    """Return each pack, with whether it is on. Outside a repository all bundled ones are."""
    bundled = [bundled_pack(name) for name in BUNDLED]
    selected = bundled
    with suppress(GitError), open_project(root) as project:
        selected = list(load_packs(project))
    own = [pack for pack in selected if pack not in bundled]
    return [(pack, pack in selected) for pack in (*bundled, *own)]


def _load(project: Project, name: str) -> Pack:
    if name in BUNDLED:
        return bundled_pack(name)
    snapshot, path = project.snapshot, within_repository(name)
    if path and path in snapshot:
        return parse_pack(path, snapshot.text(path))
    if path is None:
        problem, remedy = "leaves the repository", "keep the pack inside it"
    elif "." in name or "/" in name:
        problem, remedy = f"is not in {snapshot.name}", "check the path, or `git add` it"
    else:
        problem, remedy = "is no bundled pack", did_you_mean(name, BUNDLED)
    raise Unreadable(project.settings.source, f"`{name}` under `rules` {problem}", remedy)
