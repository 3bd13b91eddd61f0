"""The nodes of Markdown's headings and paragraphs, whose text is read only when it is needed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from holdwater.markup.blocks import Text
from holdwater.markup.inline_reader import Inline
from holdwater.markup.nodes import Node, NodeKind
from holdwater.markup.texts import Span, excerpt, lines_of


class InlineReaders(NamedTuple):
    markdown: Callable[[Text], Inline]
    html: Callable[[Text], Inline]


def leaf_node(
    kind: NodeKind, source: str, lines: Sequence[Span], readers: InlineReaders, level: int = 0
) -> Node:
    """Return the node for a text that stands on these lines."""
    start, end = lines[0][0], lines[-1][1]
    return Node(kind, start, end, lambda: readers.markdown(lines_of(source, lines)), level=level)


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
