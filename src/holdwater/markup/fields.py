"""Prose in the values of YAML: claims, the methodology and front matter."""

import re
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from holdwater.markup.blocks import Block, BlockKind, Directive, Document, Text
from holdwater.markup.inline_reader import directives_in
from holdwater.markup.markdown.markdown_inline import MarkdownInline
from holdwater.markup.texts import EMPTY, Span, excerpt, substituted
from holdwater.repo.yamltree import Node

# What precedes a scalar's text: anchors and tags, then a quote or the line of a `|` or `>`.
_OPENING = re.compile(r"""(?:[&!]\S*+\s++)*+(?:(?P<quote>["'])|[|>].*)?""")
_ESCAPE = re.compile(r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|\n[ \t]*|.)")
_ESCAPED = {"_": "\xa0", '"': '"', "\\": "\\", "/": "/", "\n": ""}
_TWO_QUOTES = re.compile("''")
_COMMENT = re.compile(r"#(?<![^ \t\n]#)(?P<body>[ \t]*holdwater:.*)")
# The margin of a line that is neither blank nor a comment.
_MARGIN = re.compile(r"^(?P<indent> *+)(?P<dashes>(?:-(?: ++|$))*+)(?![ \t]*+#)(?=.|(?<=-))", re.M)


def read_fields(source: str, nodes: Sequence[Node]) -> Document:
    """Return one block for each scalar, in the order given, and the file's directives."""
    return read_values(source, [scalar_text(source, node) for node in nodes], (0, len(source)))


def read_values(source: str, values: Sequence[Text], within: Span) -> Document:
    """Read each value as inline Markdown. Comments are looked for in the span `within`."""
    spans = [_span_of(value) for value in values]
    directives = list(_comment_directives(source, sorted(set(spans)), within))
    blocks = []
    for value, span in zip(values, spans, strict=True):
        # A value is one block, so alt text cannot be a block of its own.
        inline = MarkdownInline(value, shows_alt_text=True).read()
        blocks.append(Block(BlockKind.FIELD, (inline.text,)))
        directives += [directive.covering(span) for directive in inline.directives]
    return Document(blocks, sorted(set(directives)))


def _span_of(value: Text) -> Span:
    if not value.visible:
        return 0, 0
    return value.starts[0], value.ends[-1]


def scalar_text(source: str, node: Node) -> Text:
    """Return a scalar without its quotes and escapes: `it's` for `'it''s'`."""
    opening = _OPENING.match(source, node.start, node.end)
    if not opening or not isinstance(node.value, str):
        return EMPTY
    if not opening["quote"]:
        return excerpt(source, opening.end(), node.end)
    text = excerpt(source, opening.end(), node.end - 1)
    if opening["quote"] == "'":
        return substituted(text, _TWO_QUOTES, lambda _: "'")
    return unescaped(text)


def string_text(string: re.Match[str]) -> Text:
    """Return a string of TOML or JSON, whose content is the last group of the match."""
    assert string.lastgroup is not None
    text = excerpt(string.string, *string.span(string.lastgroup))
    if string.lastgroup.endswith("literal"):
        return text
    return unescaped(text)


def unescaped(text: Text) -> Text:
    """Decode the backslash escapes of a string in double quotes."""
    return substituted(text, _ESCAPE, _escaped_character)


def _escaped_character(escape: str) -> str:
    letter, digits = escape[1], escape[2:]
    if letter not in "xuU" or not digits:
        return _ESCAPED.get(letter, " ")
    code = int(digits, 16)
    if code > sys.maxunicode or 0xD800 <= code <= 0xDFFF:
        return "\ufffd"
    return chr(code)


def _comment_directives(source: str, values: list[Span], within: Span) -> Iterator[Directive]:
    """Yield each `# holdwater:` comment, with the value or the entry that it covers."""
    entries = _Entries(source, within)
    for comment in _COMMENT.finditer(source, *within):
        value_start = value_end = 0
        values_before = bisect_right(values, (comment.start(), len(source)))
        if values_before:
            value_start, value_end = values[values_before - 1]
        is_inside_value = value_end > comment.start()
        if is_inside_value:
            continue
        line_start = source.rfind("\n", 0, comment.start()) + 1
        if source[line_start : comment.start()].strip():
            start, end = entries.value_at(line_start)
            # The comment may stand at the last line of a value that began further up.
            if value_end > line_start:
                start = min(start, value_start)
        else:
            start, end = entries.entry_after(line_start)
        for directive in directives_in(comment["body"], *comment.span()):
            yield directive.covering((start, end))


class _Entries:
    """Tells from the indents how far keys and list entries reach."""

    def __init__(self, source: str, within: Span) -> None:
        self.source = source
        self.start, self.end = within
        self.reach = cache(self._reach)

    @cached_property
    def margins(self) -> list[re.Match[str]]:
        return list(_MARGIN.finditer(self.source, self.start, self.end))

    def value_at(self, line_start: int) -> Span:
        """Return the key on this line with its value. In `- a: 1`, later keys are no part."""
        return self.reach(self.first_line_from(line_start), whole_entry=False)

    def entry_after(self, line_start: int) -> Span:
        """Return the next key with its value, or the whole of the next list entry."""
        return self.reach(self.first_line_from(line_start), whole_entry=True)

    def first_line_from(self, offset: int) -> int:
        return bisect_left(self.margins, offset, key=re.Match.start)

    def _reach(self, line: int, whole_entry: bool) -> Span:
        if line == len(self.margins):
            return self.end, self.end
        first = self.margins[line]
        is_list_entry = whole_entry and first["dashes"] != ""
        column = len(first["indent"] if is_list_entry else first[0])
        for index in range(line + 1, len(self.margins)):
            later = self.margins[index]
            indent = len(later["indent"])
            # A key's list may stand at the key's own indent.
            is_own_list = indent == column and later["dashes"] and not is_list_entry
            if indent <= column and not is_own_list:
                return first.start(), later.start()
        return first.start(), self.end
