"""Adds items to a top-level list in the text of a YAML file, leaving every other byte as it is."""

import json
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress

from holdwater.model.errors import Unreadable
from holdwater.repo.text import decode
from holdwater.repo.yamltree import Node, parse_yaml

_DEFAULT_INDENT = "  "
_LINE_END = re.compile(r"\r\n?|\n")
_LINE_WITH_ITS_END = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_EMPTY_LIST = re.compile(r" *(?:\[ *\]|~|null)")
_ITEM_START = re.compile(r"^( *)-\s", re.MULTILINE)


def with_items(
    path: str, data: bytes, key: str, items: str, *, inline: bool = False
) -> bytes | None:
    """Return the file with `items`, a list as `- a` lines, at the end of the list `key`.

    With `inline`, a list in brackets is extended too. It is None where we cannot add to the layout.
    """
    source = decode(path, data)
    root = parse_yaml(path, source)
    document = root.plain() or {}
    new_items = parse_yaml(path, items).plain()
    expected = {**document, key: [*document.get(key, []), *new_items]}

    raw = data.decode()
    edits = [_as_lines(raw, source, root, key, items)]
    if inline:
        edits += _before_a_bracket(raw, json.dumps(new_items, ensure_ascii=False)[1:-1])
    # The edit is one of text, so parse it again to see that it added the items and nothing else.
    for edit in edits:
        with suppress(Unreadable):
            if parse_yaml(path, decode(path, edit.encode())).plain() == expected:
                return edit.encode()
    return None


def _as_lines(raw: str, source: str, root: Node, key: str, items: str) -> str:
    """Put the items after the list's last line. `raw` is `source` with its BOM and line ends."""
    lines = _LINE_WITH_ITS_END.findall(raw)
    keys = root.value if isinstance(root.value, dict) else {}
    present = keys.get(key)
    if present is None:
        position = len(lines)
        if lines and lines[-1].rstrip() == "...":
            position -= 1
        addition = f"{key}:\n{textwrap.indent(items, _DEFAULT_INDENT)}"
        if position > 0 and lines[position - 1].startswith("#"):
            addition = f"\n{addition}"
    else:
        position = _lines_through(present, keys, lines)
        addition = textwrap.indent(items, _item_indent(present, source))
        if not present.value:
            lines[present.line - 1] = _EMPTY_LIST.sub("", lines[present.line - 1], count=1)

    if position > 0 and not lines[position - 1].endswith(("\r", "\n")):
        addition = f"\n{addition}"
    if line_end := _LINE_END.search(raw):
        addition = addition.replace("\n", line_end[0])
    lines.insert(position, addition)
    return "".join(lines)


def _before_a_bracket(raw: str, items: str) -> Iterator[str]:
    """Yield the text with the items before each `]`, one of which closes the list."""
    for bracket in re.finditer(r"(,\s*)?\]", raw):
        yield f"{raw[: bracket.start()]}, {items}{raw[bracket.start() :]}"


def _lines_through(present: Node, keys: dict[str, Node], lines: list[str]) -> int:
    """Return how many lines come before the next key and the comments that introduce it."""
    later_keys = [node.line for node in keys.values() if node.line > present.line]
    count = min(later_keys, default=len(lines) + 1) - 1
    while not lines[count - 1].strip() or lines[count - 1].startswith(("#", "...")):
        count -= 1
    return count


def _item_indent(present: Node, source: str) -> str:
    """Return the spaces before the `-` of the list's first item."""
    line_start = source.rfind("\n", 0, present.start) + 1
    dash = _ITEM_START.search(source, line_start)
    if dash and present.value:
        return dash[1]
    return _DEFAULT_INDENT
