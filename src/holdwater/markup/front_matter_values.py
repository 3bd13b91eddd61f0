"""The values of a page's front matter, which are prose."""

import re

from holdwater.markup.blocks import Document, Text
from holdwater.markup.fields import read_values, scalar_text, string_text
from holdwater.markup.manifest_description import TOML_STRING
from holdwater.markup.texts import Span, excerpt
from holdwater.model.errors import Unreadable
from holdwater.repo.yamltree import Node, parse_yaml

_LINE = re.compile(
    r"""^[ \t]*+(?!#)(?:- ++)?(?:[\w.-]++:(?!\S))?[ \t]*+["']?"""
    r"""(?P<value>.*?)["']?(?:[ \t]#[ \t]*holdwater:.*)?$""",
    re.MULTILINE,
)
# Most front matter is this plain, and spares the hook the import of the YAML parser.
_PLAIN_VALUE = r"""\"[^"\\\n]*+"|'[^'\n]*+'|\[[\w ,-]*+\]|\w[^#:\n]*+"""
_ONE_VALUE_A_LINE = re.compile(rf"(?:(?:(?: *+-|[\w.-]++:)(?: ++(?:{_PLAIN_VALUE}))?)?\n)*+")
_TOML_STRING = re.compile(f"#.*|{TOML_STRING}")
# Past this size the YAML parser is too slow, and lines will do.
_LONGEST_PARSED = 20_000


def read_front_matter(source: str, span: Span, *, is_toml: bool) -> Document:
    values = _toml_values(source, span) if is_toml else _yaml_values(source, span)
    return read_values(source, values, span)


def _yaml_values(source: str, span: Span) -> list[Text]:
    """Return the scalars. Where the YAML is very simple, huge or broken, take one a line."""
    end = span[1]
    if end <= _LONGEST_PARSED and not _ONE_VALUE_A_LINE.fullmatch(source, *span):
        try:
            root = parse_yaml("", source[:end])
        except Unreadable:
            root = None
        if root and isinstance(root.value, dict):
            return [scalar_text(source, node) for node in _scalars(root)]
    return [excerpt(source, *line.span("value")) for line in _LINE.finditer(source, *span)]


def _scalars(root: Node) -> list[Node]:
    """Return each scalar once, however many aliases name it."""
    scalars: dict[int, Node] = {}
    seen: set[int] = set()
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node.value, str):
            scalars[node.start] = node
        elif node.value and id(node.value) not in seen:
            seen.add(id(node.value))
            if isinstance(node.value, dict):
                waiting += node.value.values()
            else:
                waiting += node.value
    return [scalars[start] for start in sorted(scalars)]


def _toml_values(source: str, span: Span) -> list[Text]:
    """Return the strings. `tomllib` would lose their offsets."""
    # A comment matches no group.
    return [string_text(match) for match in _TOML_STRING.finditer(source, *span) if match.lastgroup]
