"""The YAML or TOML at the top of a page, whose values are prose."""

import re
from collections.abc import Callable, Iterator

from holdwater.markup.blocks import Document, Text
from holdwater.markup.candidates import Spots
from holdwater.markup.fields import read_values, scalar_text, unescaped
from holdwater.markup.texts import Span, excerpt
from holdwater.model.errors import Unreadable
from holdwater.repo.yamltree import Node, parse_yaml

# It must start with a key: a page may also start with a rule, and have another further down.
_OPENING = re.compile(
    r"(?P<fence>---|\+\+\+)[ \t]*+\n(?=(?:[ \t]*+(?:#.*+)?\n)*+[ \t]*+(?:[^\n:=]++[:=]|[\[{]))"
)
_ENDS = {
    "---": re.compile(r"\n(?:---|\.\.\.)[ \t]*+(?:\n|\Z)"),
    "+++": re.compile(r"\n\+\+\+[ \t]*+(?:\n|\Z)"),
}
_LINE = re.compile(
    r"""^[ \t]*+(?!#)(?:- ++)?(?:[\w.-]++:(?!\S))?[ \t]*+["']?"""
    r"""(?P<value>.*?)["']?(?:[ \t]#[ \t]*holdwater:.*)?$""",
    re.MULTILINE,
)
# Most front matter is this plain, and spares the hook the import of the YAML parser.
_PLAIN_VALUE = r"""\"[^"\\\n]*+"|'[^'\n]*+'|\[[\w ,-]*+\]|\w[^#:\n]*+"""
_ONE_VALUE_A_LINE = re.compile(rf"(?:(?:(?: *+-|[\w.-]++:)(?: ++(?:{_PLAIN_VALUE}))?)?\n)*+")
_TOML_STRING = re.compile(
    r'''#.*|"""(?P<long>(?:[^"\\]++|\\[\s\S]|"(?!""))*+)"{0,3}|"(?P<short>(?:[^"\\\n]++|\\.)*+)"?'''
    r"""|'''(?P<long_literal>(?:[^']++|'(?!''))*+)'{0,3}|'(?P<literal>[^'\n]*+)'?"""
)
# Past this size the YAML parser is too slow, and lines will do.
_LONGEST_PARSED = 20_000


def with_front_matter(
    read_body: Callable[[str, int, Spots], Document],
) -> Callable[[str, Spots], Document]:
    """Turn a reader that starts at an offset into one for a page that may have front matter."""

    def read(source: str, spots: Spots) -> Document:
        matter = _OPENING.match(source)
        end = matter and _ENDS[matter["fence"]].search(source, matter.end())
        body = read_body(source, end.end() if end else 0, spots)
        if not matter or not end or not spots.within(0, end.end()):
            return body
        span = matter.end(), end.start() + 1
        values = _toml(source, span) if matter["fence"] == "+++" else _yaml(source, span)
        head = read_values(source, list(values), span)
        blocks = [block for block in head.blocks if block.cells[0].visible]
        return Document([*blocks, *body.blocks], [*head.directives, *body.directives])

    return read


def _yaml(source: str, span: Span) -> Iterator[Text]:
    root = None if _ONE_VALUE_A_LINE.fullmatch(source, *span) else _parsed(source[: span[1]])
    if root and isinstance(root.value, dict):
        return (scalar_text(source, node) for node in _scalars(root))
    return (excerpt(source, *line.span("value")) for line in _LINE.finditer(source, *span))


def _parsed(source: str) -> Node | None:
    try:
        return parse_yaml("", source) if len(source) <= _LONGEST_PARSED else None
    except Unreadable:
        return None


def _scalars(root: Node) -> list[Node]:
    """Return each scalar once, however many aliases name it."""
    scalars: dict[int, Node] = {}
    seen: set[int] = set()
    waiting = [root]
    while waiting:
        value = (node := waiting.pop()).value
        if isinstance(value, str):
            scalars[node.start] = node
        elif value and id(value) not in seen:
            seen.add(id(value))
            waiting += value.values() if isinstance(value, dict) else value
    return [scalars[start] for start in sorted(scalars)]


def _toml(source: str, span: Span) -> Iterator[Text]:
    for string in _TOML_STRING.finditer(source, *span):
        if string.lastgroup:
            text = excerpt(source, *string.span(string.lastgroup))
            yield text if string.lastgroup.endswith("literal") else unescaped(text)
