"""Lines with their indents, for the markups that are read line by line."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from holdwater.markup.blocks import Text
from holdwater.markup.inline import Inline
from holdwater.markup.nodes import Node, NodeKind
from holdwater.markup.texts import lines_of

UNDERLINE = re.compile(r"([!-/:-@\[-`{-~])\1*+$")


class Line(NamedTuple):
    """A line, or a piece of one, without the white space around it."""

    start: int
    end: int
    indent: int
    text: str

    def piece(self, start: int, end: int | None = None) -> "Line":
        """Return some of it, with its column for an indent."""
        chars = self.text[start:end]
        text = chars.strip()
        skipped = min(start + len(chars) - len(chars.lstrip()), len(self.text))
        at = self.start + skipped
        return Line(at, at + len(text), self.indent + skipped, text)


def split_lines(source: str, start: int = 0, end: int | None = None) -> list[Line]:
    lines, make = [], tuple.__new__
    for whole in source[start:end].split("\n"):
        text = whole.lstrip()
        margin = len(whole) - len(text)
        indent = len(whole[:margin].expandtabs()) if margin else 0
        text = text.rstrip()
        # Line's own constructor would double the time that a large document takes.
        lines.append(make(Line, (start + margin, start + margin + len(text), indent, text)))
        start += len(whole) + 1
    return lines


def next_blank(lines: Sequence[Line], at: int) -> int:
    while at < len(lines) and lines[at].text:
        at += 1
    return at


def next_filled(lines: Sequence[Line], at: int) -> int:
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


def code_part(lines: Sequence[Line]) -> Node:
    return Node(NodeKind.CODE, lines[0].start, lines[-1].end)


def holder(role: NodeKind, children: list[Node], start: int | None = None) -> Node:
    """Return a part around others, which may begin earlier than they do."""
    start = children[0].start if start is None else start
    return Node(role, start, children[-1].end if children else start, children=children)


class LineReader:
    def __init__(self, source: str, read_inline: Callable[[Text], Inline]) -> None:
        self.source = source
        self.read_inline = read_inline

    def raw(self, lines: Sequence[Line]) -> Text:
        return lines_of(self.source, [(line.start, line.end) for line in lines])

    def leaf(
        self, lines: Sequence[Line], role: NodeKind = NodeKind.PARAGRAPH, level: int = 0
    ) -> Node:
        return Node(role, lines[0].start, lines[-1].end, partial(self._read, lines), level=level)

    def _read(self, lines: Sequence[Line]) -> Inline:
        return self.read_inline(self.raw(lines))
