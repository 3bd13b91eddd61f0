"""The nodes of Markdown's headings, paragraphs and cells. Their text is read only when needed."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from holdwater.markup.blocks import Text
from holdwater.markup.inline_reader import Inline
from holdwater.markup.nodes import Node, NodeKind
from holdwater.markup.texts import Span, excerpt, lines_of

# A cell such as ` 1.5 ms ` has no markup in any dialect, and a long table has very many of them.
_PLAIN_WORD = r"(?:[0-9][.,]?|[A-Za-z%])++"
_PLAIN_CELL = re.compile(rf" *+({_PLAIN_WORD}(?: {_PLAIN_WORD})*+) *+")


class InlineReaders(NamedTuple):
    markdown: Callable[[Text], Inline]
    html: Callable[[Text], Inline]


def leaf_node(
    kind: NodeKind, source: str, lines: Sequence[Span], readers: InlineReaders, level: int = 0
) -> Node:
    """Return the node for a text that stands on these lines."""
    start, end = lines[0][0], lines[-1][1]
    return Node(kind, start, end, lambda: readers.markdown(lines_of(source, lines)), level=level)


def cell_node(source: str, start: int, end: int, readers: InlineReaders) -> Node:
    # A table may have very many cells, and a closure takes twice the memory.
    return Node(NodeKind.PARAGRAPH, start, end, partial(_read_cell, source, start, end, readers))


def _read_cell(source: str, start: int, end: int, readers: InlineReaders) -> Inline:
    if plain := _PLAIN_CELL.fullmatch(source, start, end):
        return Inline(excerpt(source, *plain.span(1)))
    return readers.markdown(excerpt(source, start, end))


def heading_node(source: str, line: Span, readers: InlineReaders) -> Node:
    """Return the node for a line such as `## Title` or `## Title ##`."""
    start, end = line
    chars = source[start:end].rstrip()
    level = len(chars) - len(chars.lstrip("#"))
    # Closing marks need a space before them: `# C#` has none.
    if chars.rstrip("#").endswith((" ", "\t")):
        chars = chars.rstrip("#")

    def read() -> Inline:
        return readers.markdown(excerpt(source, start + level, start + len(chars)))

    return Node(NodeKind.HEADING, start, end, read, level=level)
