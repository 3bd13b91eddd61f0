"""Hashes parts of a JSON, TOML or YAML file, for an input such as `package.json#/dependencies`.

Stored evidence depends on every byte that is hashed here, as in `digests`.
"""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

from holdwater.repo.settings import parse_toml
from holdwater.repo.validation import did_you_mean, parse_json
from holdwater.repo.yamltree import Node, parse_yaml


def hash_parts(path: str, source: str, pointers: Sequence[str]) -> dict[str, str]:
    """Hash the value at each JSON Pointer that leads to one. Raises Unreadable.

    Layout, comments and the order of keys have no part in a hash.
    """
    data = _parse(path, source)
    hashes = {}
    for pointer in pointers:
        value, missing_key = _follow(data, pointer)
        if missing_key is None:
            # TOML has dates, which JSON lacks.
            text = json.dumps(value, sort_keys=True, separators=(",", ":"), default=str)
            hashes[pointer] = hashlib.sha256(text.encode()).hexdigest()
    return hashes


def remedy_for_missing_part(path: str, source: str, pointer: str) -> str:
    """Return advice for a pointer that leads to nothing, with a similar key if there is one."""
    value, missing_key = _follow(_parse(path, source), pointer)
    if missing_key and isinstance(value, dict) and value:
        return did_you_mean(missing_key, map(_escaped, value))
    return "correct the pointer after `#`"


def _parse(path: str, source: str) -> Any:
    if path.lower().endswith(".json"):
        return parse_json(path, source, "correct it, or make the whole file the input")
    if path.lower().endswith(".toml"):
        return parse_toml(path, source)
    return _with_empty_keys(parse_yaml(path, source))


def _with_empty_keys(node: Node) -> Any:
    """Return a node's data. `Node.plain` drops a key with no value, which may matter here."""
    if isinstance(node.value, dict):
        return {key: _with_empty_keys(child) for key, child in node.value.items()}
    if isinstance(node.value, list):
        return [_with_empty_keys(child) for child in node.value]
    return node.value


def _follow(data: Any, pointer: str) -> tuple[Any, str | None]:
    """Return the last value that a pointer reaches, and the step that fails there, if one does."""
    for step in pointer.split("/")[1:]:
        children = {}
        if isinstance(data, dict):
            children = {_escaped(key): child for key, child in data.items()}
        elif isinstance(data, list):
            children = {str(index): child for index, child in enumerate(data)}
        if step not in children:
            return data, step
        data = children[step]
    return data, None


def _escaped(key: str) -> str:
    """Return a key as a pointer spells it (RFC 6901): `@types/node` is `@types~1node`."""
    return key.replace("~", "~0").replace("/", "~1")
