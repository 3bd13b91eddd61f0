"""Reads and writes the files that `init` and `add` look at or extend."""

import json
import os
from collections.abc import Mapping
from typing import Any

from holdwater.model.errors import Unreadable
from holdwater.repo.disk import read_from_disk
from holdwater.repo.project import Project
from holdwater.repo.settings import parse_toml
from holdwater.repo.sparse import refuse_if_outside_checkout
from holdwater.repo.text import TEXT_LIMIT, decode
from holdwater.repo.writing import inside, write_atomically


def exists(project: Project, path: str) -> bool:
    return os.path.lexists(project.root / path) or path in project.snapshot


def existing(project: Project, path: str) -> bytes | None:
    """Return a file's bytes, also where git ignores it or a sparse checkout leaves it out."""
    if os.path.lexists(project.root / path):
        return read_from_disk(project.root, path, TEXT_LIMIT)
    if path in project.snapshot:
        return project.snapshot.read(path)
    return None


def text_or_nothing(project: Project, path: str) -> str:
    """Return the text of a file that gives only hints, so that a broken one stops nothing."""
    try:
        return decode(path, existing(project, path) or b"")
    except Unreadable:
        return ""


def table_or_nothing(project: Project, path: str, *keys: str) -> dict[str, Any]:
    """Return the table that `keys` lead to in such a file of JSON or TOML, or an empty one."""
    source = text_or_nothing(project, path)
    try:
        table = parse_toml(path, source) if path.endswith(".toml") else json.loads(source)
    except (Unreadable, ValueError, RecursionError):
        return {}
    for key in keys:
        if isinstance(table, dict):
            table = table.get(key)
    return table if isinstance(table, dict) else {}


def write_all(project: Project, files: Mapping[str, bytes]) -> None:
    """Check every path before the first is written, so that a refusal changes nothing."""
    targets = {}
    for path in files:
        refuse_if_outside_checkout(project, path)
        targets[path] = inside(project.root, path)
    for path, data in files.items():
        write_atomically(targets[path], data)
