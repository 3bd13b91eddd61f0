"""What the linter needs of the methodology as it is written: its prose, lines and units."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from holdwater.language.statements import Scan
from holdwater.lint.documents import Reader

if TYPE_CHECKING:
    from holdwater.repo.yamltree import Node


class Written(NamedTuple):
    prose: Scan = Scan()
    """Of every `title` and `description`."""
    binding_lines: Mapping[str, int] = {}
    """By claim id."""
    units: Mapping[str, str] = {}
    """By the id of a metric or family, before it is turned into a base unit."""


def read_methodology(reader: Reader) -> Written:
    """Raises Unreadable."""
    path = reader.project.settings.methodology
    if path not in reader.project.snapshot:
        return Written()
    return reader.remember(path, partial(_scanned, reader, path))


def _scanned(reader: Reader, path: str, source: str) -> Written:
    from holdwater.repo.yamltree import parse_yaml

    root = parse_yaml(path, source)
    # An alias repeats a value, which is still typed only once.
    prose = {node.start: node for node in _prose_in(root)}
    return Written(
        reader.fields(path, source, [prose[start] for start in sorted(prose)]),
        {claim: node.line for claim, node in _entries(root, "claims", "claim", "claim")},
        {metric: str(node.value) for metric, node in _entries(root, "metrics", "id", "unit")},
    )


def _prose_in(node: "Node") -> "Iterator[Node]":
    if isinstance(node.value, list):
        for item in node.value:
            yield from _prose_in(item)
    elif isinstance(node.value, dict):
        for key, value in node.value.items():
            if key in ("title", "description") and isinstance(value.value, str):
                yield value
            yield from _prose_in(value)


def _entries(root: "Node", section: str, name: str, key: str) -> "Iterator[tuple[str, Node]]":
    """Yield the name of each entry of a list that has `key`, with that key's value."""
    entries = root.nearest([section]).value
    for entry in entries if isinstance(entries, list) else ():
        named, wanted = entry.nearest([name]), entry.nearest([key])
        if isinstance(named.value, str) and isinstance(wanted.value, str):
            yield named.value.strip(), wanted
