"""Prose in the values of YAML: claims, the methodology and front matter."""

import re
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache

from holdwater.markup.blocks import Block, BlockKind, Directive, Document, Text
from holdwater.markup.inline import remarks_in
from holdwater.markup.markdown.inline import MarkdownInline
from holdwater.markup.texts import EMPTY, Span, excerpt, substituted
from holdwater.repo.yamltree import Node

_OPENING = re.compile(r"""(?:[&!]\S*+\s++)*+(?:(?P<quote>["'])|[|>].*)?""")
_ESCAPE = re.compile(r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|\n[ \t]*|.)")
_ESCAPED = {"_": "\xa0", '"': '"', "\\": "\\", "/": "/", "\n": ""}
_TWO_QUOTES = re.compile("''")
_COMMENT = re.compile(r"#(?<![^ \t\n]#)(?P<body>[ \t]*holdwater:.*)")
_ENTRY = re.compile(r"^(?P<indent> *+)(?P<dashes>(?:-(?: ++|$))*+)(?![ \t]*+#)(?=.|(?<=-))", re.M)


def read_fields(source: str, nodes: Sequence[Node]) -> Document:
    """Return one block for each scalar, in the order given, and the file's directives."""
    return read_values(source, [scalar_text(source, node) for node in nodes], (0, len(source)))


def read_values(source: str, values: Sequence[Text], within: Span) -> Document:
    spans = [(value.starts[0], value.ends[-1]) if value.visible else (0, 0) for value in values]
    directives = list(_comments(source, sorted(set(spans)), within))
    blocks = []
    for value, span in zip(values, spans, strict=True):
        # Alt text stays in line, since a value is one block.
        text, _, remarks = MarkdownInline(value, in_alt=True).read()
        blocks.append(Block(BlockKind.FIELD, (text,)))
        directives += [Directive(*remark, span) for remark in remarks]
    return Document(blocks, sorted(set(directives)))


def unescaped(text: Text) -> Text:
    return substituted(text, _ESCAPE, _character)


def _character(escape: str) -> str:
    if escape[1] in "xuU" and escape[2:]:
        code = int(escape[2:], 16)
        is_character = code <= sys.maxunicode and not 0xD800 <= code <= 0xDFFF
        return chr(code) if is_character else "\ufffd"
    return _ESCAPED.get(escape[1], " ")


def scalar_text(source: str, node: Node) -> Text:
    opening = _OPENING.match(source, node.start, node.end)
    if not opening or not isinstance(node.value, str):
        return EMPTY
    text = excerpt(source, opening.end(), node.end - bool(opening["quote"]))
    if opening["quote"] == "'":
        return substituted(text, _TWO_QUOTES, lambda _: "'")
    return unescaped(text) if opening["quote"] else text


def _comments(source: str, values: list[Span], within: Span) -> Iterator[Directive]:
    entries: _Entries | None = None
    for comment in _COMMENT.finditer(source, *within):
        index = bisect_right(values, (comment.start(), len(source))) - 1
        before = values[index] if index >= 0 else (0, 0)
        if before[1] > comment.start():
            continue
        entries = entries or _Entries(source, within)
        line = source.rfind("\n", 0, comment.start()) + 1
        if source[line : comment.start()].strip():
            start, end = entries.value_at(line)
            start = min(start, before[0]) if before[1] > line else start
        else:
            start, end = entries.entry_after(line)
        for remark in remarks_in(comment["body"], *comment.span()):
            yield Directive(*remark, (start, end))


class _Entries:
    """How far keys and list entries reach, which their indents tell."""

    def __init__(self, source: str, within: Span) -> None:
        self.lines = list(_ENTRY.finditer(source, *within))
        self.end = within[1]
        self.reach = cache(self._reach)

    def value_at(self, line: int) -> Span:
        return self.reach(bisect_left(self.lines, line, key=re.Match.start), False)

    def entry_after(self, line: int) -> Span:
        return self.reach(bisect_left(self.lines, line, key=re.Match.start), True)

    def _reach(self, first: int, whole_entry: bool) -> Span:
        if first == len(self.lines):
            return self.end, self.end
        entry = self.lines[first]
        column = len(entry["indent"] if whole_entry else entry[0])
        is_key = not whole_entry or not entry["dashes"]
        for index in range(first + 1, len(self.lines)):
            other = self.lines[index]
            # A key's list may stand at the key's own indent.
            if len(other["indent"]) + bool(is_key and other["dashes"]) <= column:
                return entry.start(), other.start()
        return entry.start(), self.end
