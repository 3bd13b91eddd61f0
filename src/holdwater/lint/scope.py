"""Which documents a check reads, which it skips, and which it should read and cannot."""

import os
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from holdwater.model.errors import Unreadable
from holdwater.model.findings import Skipped
from holdwater.repo.linked_documents import linked_documents
from holdwater.repo.project import Project
from holdwater.repo.prose_files import documents, may_hold_documents


class Scope(NamedTuple):
    documents: list[str]
    skipped: list[Skipped]
    missing: list[Unreadable]
    """Named paths that are not there, broken links, and folders that cannot be listed."""


def scope_of(project: Project) -> Scope:
    snapshot, settings = project.snapshot, project.settings
    links = linked_documents(project)
    yaml_files = (settings.methodology, *settings.claims_files)
    read_as_yaml = {*yaml_files, *map(snapshot.resolve, yaml_files)}

    # The real path of each document, by each of its names. Its own name comes first.
    real_paths = {path: path for path in documents(project)}
    # Only under its own name is the report told from prose.
    real_paths |= {name: real for name, real in links.files.items() if real != settings.report}
    real_paths = {name: real for name, real in real_paths.items() if real not in read_as_yaml}
    chosen = _one_name_each(project, real_paths)
    snapshot.prefetch(chosen.values())
    generated = _generated(project, chosen)

    # Whatever reads a YAML file reports its broken link.
    broken = [error for error in links.broken if error.path not in read_as_yaml]
    missing = [error for error in broken if _is_needed(project, error.path)]
    missing += [error for error in snapshot.unlisted if _may_hide_files(project, error.path)]
    missing += [
        _not_there(project, path) for path in set(project.named) if not _holds(project, path)
    ]

    skipped = [Skipped(path, "it is marked linguist-generated") for path in generated]
    for error in links.unrelated:
        if is_named(error.path, project):
            skipped.append(Skipped(error.path, f"it {error.problem}"))
    accounted_for = {*read_as_yaml, *real_paths, *real_paths.values()}
    accounted_for.update(error.path for error in (*broken, *links.unrelated))
    skipped += _left_out(project, set(project.named) - accounted_for)
    return Scope(sorted(chosen.keys() - generated), skipped, missing)


def is_named(path: str, project: Project) -> bool:
    """Whether the paths given to `check` take in this file. With none given, they take in all."""
    if not project.named:
        return True
    while path and path not in project.named:
        path = path.rpartition("/")[0]
    return path in project.named


def _one_name_each(project: Project, real_paths: Mapping[str, str]) -> dict[str, str]:
    """Keep the first name of each file, if the paths given take it in under any of its names."""
    first_names: dict[str, str] = {}
    wanted = set()
    for name, real in real_paths.items():
        first_names.setdefault(real, name)
        if is_named(name, project) or is_named(real, project):
            wanted.add(real)
    return {name: real for real, name in first_names.items() if real in wanted}


def _generated(project: Project, real_paths: Mapping[str, str]) -> set[str]:
    """Return the names that are marked `linguist-generated`, or whose real paths are."""
    if not real_paths:
        return set()
    marked = project.snapshot.generated({*real_paths, *real_paths.values()})
    return {name for name, real in real_paths.items() if name in marked or real in marked}


def _is_needed(project: Project, path: str) -> bool:
    """Whether this check needs a path: it is named, or may hide claims or evidence."""
    return is_named(path, project) or _may_hide_declarations(project, path)


def _may_hide_files(project: Project, folder: str) -> bool:
    """Whether a folder that cannot be listed may hold a file that this check should read."""
    if _may_hide_declarations(project, folder):
        return True
    return is_named(folder, project) and may_hold_documents(project, folder)


def _may_hide_declarations(project: Project, folder: str) -> bool:
    settings = project.settings
    if folder == "." or folder.startswith(f"{settings.evidence}/"):
        return True
    declared = (settings.methodology, *settings.claims_files)
    return any(path.startswith(f"{folder}/") for path in declared)


def _left_out(project: Project, paths: Collection[str]) -> Iterator[Skipped]:
    """Say why these files, which were named, are not read."""
    snapshot = project.snapshot
    for path in paths:
        if snapshot.is_file(snapshot.resolve(path)):
            yield Skipped(path, "`include` does not select it, or `exclude` leaves it out")
        elif path in snapshot:
            yield Skipped(path, "it is a symbolic link or a submodule")


def _not_there(project: Project, path: str) -> Unreadable:
    if os.path.lexists(project.root / path):
        problem = f"is not in {project.snapshot.name}"
        return Unreadable(path, problem, "check the path, or `git add` it")
    return Unreadable(path, "does not exist", "check the path")


def _holds(project: Project, path: str) -> bool:
    """Whether the snapshot has this file, or any file in this folder, or may have."""
    snapshot = project.snapshot
    if any(error.path == path for error in snapshot.unlisted):
        return True
    return not path or path in snapshot or bool(snapshot.under(path))
