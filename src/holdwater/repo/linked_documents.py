"""The documents that symbolic links lead to, and the links that cannot be followed."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from holdwater.model.errors import Unreadable
from holdwater.repo.default_files import is_excluded_by_default
from holdwater.repo.links import BrokenLink
from holdwater.repo.project import Project
from holdwater.repo.prose_files import excluded, may_hold_documents, selected
from holdwater.repo.settings import OWN_FILE, PROJECT_FILE
from holdwater.repo.snapshot import LINK_MODE, Snapshot

_PROSE_FOLDERS = {"doc", "docs", "documentation"}


class LinkedDocuments(NamedTuple):
    files: dict[str, str]
    """The real path of each document, by the selected name that a link gives it."""
    broken: list[Unreadable]
    """The links that cannot be followed, and stand where prose or evidence is looked for."""
    unrelated: list[Unreadable]
    """The other links that cannot be followed, such as `result` or `libz.so`."""


def linked_documents(project: Project) -> LinkedDocuments:
    snapshot = project.snapshot
    files: dict[str, str] = {}
    errors: dict[str, Unreadable] = {}
    for link, entry in snapshot.entries.items():
        if entry.mode != LINK_MODE:
            continue
        for name, found in _behind(snapshot, link, link, entered=set()):
            if isinstance(found, Unreadable):
                errors[name] = found
            else:
                files[name] = found

    names = selected(project, sorted(files))
    left_out = excluded(project, sorted({files[name] for name in names}))
    documents = {}
    for name in names:
        if files[name] not in left_out or _overrides_exclusion(snapshot, name, files[name]):
            documents[name] = files[name]

    named_as_documents = selected(project, sorted(errors))
    broken = []
    unrelated = []
    for name, error in sorted(errors.items()):
        if name in named_as_documents or _may_hide_something(project, name):
            broken.append(error)
        else:
            unrelated.append(error)
    return LinkedDocuments(documents, broken, unrelated)


def _behind(
    snapshot: Snapshot, name: str, link: str, entered: set[str]
) -> Iterator[tuple[str, str | Unreadable]]:
    """Yield each name that a link gives to a file, with the file's real path or with an error.

    The link `docs`, to `site`, yields `("docs/a.md", "site/a.md")`. `name` is how the link was
    reached, and `entered` are the folders that have been listed on the way.
    """
    try:
        target = snapshot.follow(link)
    except Unreadable as error:
        yield name, Unreadable(name, error.problem, error.remedy)
        return
    if snapshot.is_file(target):
        yield name, target
        return
    leads_upwards = not target or link.startswith(f"{target}/")
    if leads_upwards or target in entered:
        return
    entered.add(target)
    paths = snapshot.under(target)
    if not paths:
        yield name, BrokenLink(name, f"leads to {target}, which is not in {snapshot.name}")
    for path in paths:
        inner_name = name + path.removeprefix(target)
        if snapshot.is_file(path):
            yield inner_name, path
        elif snapshot.is_link(path):
            yield from _behind(snapshot, inner_name, path, entered)


def _overrides_exclusion(snapshot: Snapshot, name: str, real: str) -> bool:
    """Whether to read an excluded file for the sake of the name that a link gives it.

    `README.md` is read wherever it leads. `include/zlib`, a link to vendored code, publishes no
    prose of ours, and a changelog stays one as `docs/history.md`.
    """
    if posixpath.basename(name).lower().startswith("readme") and snapshot.is_link(name):
        return True
    if is_excluded_by_default(posixpath.basename(real)):
        return False
    return snapshot.is_link(name) or name.partition("/")[0].lower() in _PROSE_FOLDERS


def _may_hide_something(project: Project, link: str) -> bool:
    """Whether a link may stand for settings, for evidence or for a folder of prose.

    Without following it we cannot know that it is a folder, so its name has to tell.
    """
    settings = project.settings
    if f"{settings.runs}/".startswith(f"{link}/") or link.startswith(f"{settings.runs}/"):
        return True
    if link == PROJECT_FILE and OWN_FILE not in project.snapshot:
        return True
    if not may_hold_documents(project, link) or excluded(project, [link]):
        return False
    parts = link.lower().split("/")
    has_file_ending = "." in parts[-1]
    if has_file_ending:
        return False
    if not _PROSE_FOLDERS.isdisjoint(parts):
        return True
    # `guide/**` names the folder `guide`, where `*.md` names none.
    top = link.partition("/")[0]
    return any(top in pattern.split("/") for pattern in settings.include or ())
