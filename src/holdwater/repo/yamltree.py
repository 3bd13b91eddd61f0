"""YAML as a tree whose nodes know their location, within limits on nesting and on aliases.

Every scalar but null stays the text that was typed, so `1.10`, `007` and `no` lose nothing;
validation makes numbers and booleans of them where a shape asks for those.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

from holdwater.model.errors import Unreadable
from holdwater.repo.text import NESTING_LIMIT, TEXT_LIMIT, has_merge_conflict

_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_TRAILING_BLANKS = re.compile(r"(?<![ \t])[ \t]++$", re.MULTILINE)


@dataclass(slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node] | None"
    line: int
    """From 1. For the value of a key, the line of that key."""
    start: int = 0
    end: int = 0
    """Source offsets, with a scalar's quotes or block indicator."""
    size: int = 1
    depth: int = 0
    """Size and depth as they would be with every alias written out."""

    def plain(self) -> Any:
        """Return the data. A key with no value is left out, as if it were not there."""
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items() if node.value is not None}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value

    def nearest(self, location: Sequence[str | int]) -> "Node":
        """Follow keys and indexes, passing over those that are not there."""
        node = self
        for step in location:
            if isinstance(node.value, dict) and isinstance(step, str):
                node = node.value.get(step, node)
            elif isinstance(node.value, list) and isinstance(step, int) and step < len(node.value):
                node = node.value[step]
        return node


def parse_yaml(path: str, source: str) -> Node:
    """Return the one document of `source`; an empty one has the value None."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    # YAML allows a tab at the end of a line, and this parser does not.
    spaced = _TRAILING_BLANKS.sub(lambda blanks: " " * len(blanks[0]), source)
    try:
        return _Builder(path, YAML(typ="safe", pure=True).parse(spaced)).document()
    except YAMLError as error:
        raise _syntax_error(path, source, error) from None
    except (AssertionError, ValueError, OverflowError) as error:
        # The scanner lets these out for an unknown %YAML version and an impossible escape.
        raise Unreadable(path, f"is not valid YAML: {error}", "correct it") from None


def _syntax_error(path: str, source: str, error: Exception) -> Unreadable:
    # Not every error of the parser has a problem and a location of its own.
    problem = getattr(error, "problem", None)
    if not problem:
        problem = str(error).partition("\n")[0]
    line = None
    if mark := getattr(error, "problem_mark", None):
        line = mark.line + 1
    return Unreadable(path, f"is not valid YAML: {problem}", _remedy(source, line), line)


def _remedy(source: str, line: int | None) -> str:
    if has_merge_conflict(source):
        return "resolve its merge conflict"
    lines = source.split("\n")
    if line and line <= len(lines) and "\t" in lines[line - 1]:
        return "use spaces instead of tabs"
    return "correct it; a value that holds `: `, `{` or `[`, or starts with `*`, needs quotes"


def _kind(event: Any) -> str:
    """Return an event's class by name, such as `ScalarEvent`, which needs no import of ruamel."""
    return type(event).__name__


class _Builder:
    """Makes nodes of the parser's events, which come one at a time, so limits stop it early."""

    def __init__(self, path: str, events: Iterator[Any]) -> None:
        self.path = path
        self.events = (
            event for event in events if not _kind(event).startswith(("Stream", "Document"))
        )
        self.anchors: dict[str, Node] = {}

    def document(self) -> Node:
        nodes = (self.node(event, 0) for event in self.events)
        root = next(nodes, Node(None, 1))
        for extra in nodes:
            if extra.value is not None:
                self.refuse("holds more than one YAML document", "join them", extra.line)
        return root

    def node(self, event: Any, level: int) -> Node:
        node = Node(None, event.start_mark.line + 1, event.start_mark.index, event.end_mark.index)
        kind = _kind(event)
        if kind == "AliasEvent":
            return self.alias(event.anchor, node.line)
        if kind == "ScalarEvent":
            is_null = not event.style and event.value in _NULLS
            if not is_null:
                node.value = event.value
            node.size += len(event.value)
        elif kind == "SequenceStartEvent":
            node.value = self.children(node, level + 1)
        else:
            node.value = self.mapping(self.children(node, level + 1))
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def alias(self, name: str, line: int) -> Node:
        if name not in self.anchors:
            self.refuse(f"uses the unknown alias *{name}", "quote a value that starts with *", line)
        target = self.anchors[name]
        return Node(target.value, line, target.start, target.end, target.size, target.depth)

    def children(self, parent: Node, level: int) -> list[Node]:
        """Read a collection's nodes up to its end, adding their size and depth to `parent`."""
        children: list[Node] = []
        self.limit_nesting(level, parent.line)
        for event in self.events:
            if _kind(event).endswith("EndEvent"):
                break
            child = self.node(event, level)
            children.append(child)
            parent.end = child.end
            parent.size += child.size
            parent.depth = max(parent.depth, child.depth + 1)
            self.limit_nesting(level + child.depth, child.line)
            if parent.size > TEXT_LIMIT:
                problem = f"has aliases that expand past the limit of {TEXT_LIMIT // 10**6} MB"
                self.refuse(problem, "use fewer aliases", child.line)
        return children

    def mapping(self, children: list[Node]) -> dict[str, Node]:
        """Pair keys with values, which alternate. A mapping's own keys win over merged ones."""
        own: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            name = key.value or ""
            if not isinstance(name, str):
                self.refuse("has a key that is not text", "quote what is in braces", key.line)
            if name in own:
                self.refuse(f"has the key `{name}` twice", "keep one of them", key.line)
            if name == "<<":
                merged = self.merged(value) | merged
            else:
                value.line = key.line
                own[name] = value
        return merged | own

    def merged(self, node: Node) -> dict[str, Node]:
        """Return the keys that `<<: *a` or `<<: [*a, *b]` brings in. The first alias wins."""
        sources = [node]
        if isinstance(node.value, list):
            sources = node.value
        merged: dict[str, Node] = {}
        for source in sources:
            if not isinstance(source.value, dict):
                self.refuse("merges what is no mapping", "give `<<` a mapping's alias", node.line)
            merged = source.value | merged
        return merged

    def limit_nesting(self, level: int, line: int) -> None:
        if level > NESTING_LIMIT:
            self.refuse(f"is nested past the limit of {NESTING_LIMIT}", "flatten it", line)

    def refuse(self, problem: str, remedy: str, line: int) -> NoReturn:
        raise Unreadable(self.path, problem, remedy, line)
