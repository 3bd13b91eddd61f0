"""Lines with their indents, for the markups that are read line by line."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from holdwater.markup.blocks import Text
from holdwater.markup.inline_reader import Inline
from holdwater.markup.nodes import Node, NodeKind
from holdwater.markup.texts import lines_of

UNDERLINE = re.compile(r"([!-/:-@\[-`{-~])\1*+$")
"""One punctuation mark, repeated: `=====`."""


class Line(NamedTuple):
    """A line, or a piece of one, without the white space around it."""

    start: int
    end: int
    indent: int
    text: str

    def piece(self, start: int, end: int | None = None) -> "Line":
        """Return a slice of it, with its column for an indent: `piece(2)` of `- a` is `a`."""
        chars = self.text[start:end]
        text = chars.strip()
        margin = len(chars) - len(chars.lstrip())
        skipped = min(start + margin, len(self.text))
        first = self.start + skipped
        return Line(first, first + len(text), self.indent + skipped, text)


def split_lines(source: str, start: int = 0, end: int | None = None) -> list[Line]:
    lines = []
    for whole in source[start:end].split("\n"):
        text = whole.lstrip()
        margin = len(whole) - len(text)
        indent = 0
        if margin:
            indent = len(whole[:margin].expandtabs())
        text = text.rstrip()
        # Line's own constructor would double the time that a large document takes.
        fields = (start + margin, start + margin + len(text), indent, text)
        lines.append(tuple.__new__(Line, fields))
        start += len(whole) + 1
    return lines


def text_at(lines: Sequence[Line], at: int) -> str:
    """Return the text of a line. Past the last one, there is none."""
    if at >= len(lines):
        return ""
    return lines[at].text


def next_blank(lines: Sequence[Line], at: int) -> int:
    """Return the index of the first blank line from `at` on, or the number of lines."""
    while at < len(lines) and lines[at].text:
        at += 1
    return at


def next_filled(lines: Sequence[Line], at: int) -> int:
    """Return the index of the first line with text from `at` on, or the number of lines."""
    while at < len(lines) and not lines[at].text:
        at += 1
    return at


def end_of_indented(lines: Sequence[Line], at: int, indent: int) -> int:
    """Return the index after the last line, from `at` on, that is indented past `indent`."""
    end = at
    for index in range(at, len(lines)):
        line = lines[index]
        if line.text:
            if line.indent <= indent:
                break
            end = index + 1
    return end


def code_node(lines: Sequence[Line]) -> Node:
    return Node(NodeKind.CODE, lines[0].start, lines[-1].end)


class LineReader:
    """Makes leaves of lines. `read_inline` reads the inline markup of the markup at hand."""

    def __init__(self, source: str, read_inline: Callable[[Text], Inline]) -> None:
        self.source = source
        self.read_inline = read_inline

    def raw(self, lines: Sequence[Line]) -> Text:
        """Return the lines as one text, with their inline markup still in it."""
        return lines_of(self.source, [(line.start, line.end) for line in lines])

    def leaf(
        self, lines: Sequence[Line], kind: NodeKind = NodeKind.PARAGRAPH, level: int = 0
    ) -> Node:
        return Node(kind, lines[0].start, lines[-1].end, partial(self._read, lines), level=level)

    def code_with_links(self, lines: Sequence[Line]) -> Node:
        """Return a block that is set like code, though its inline markup is rendered."""
        return Node(NodeKind.CODE, lines[0].start, lines[-1].end, read_line=self.read_inline)

    def _read(self, lines: Sequence[Line]) -> Inline:
        return self.read_inline(self.raw(lines))
