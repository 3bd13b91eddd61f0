"""markdown-it's block parser, made to build parts that know their offsets instead of tokens."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from holdwater.markup.blocks import Text
from holdwater.markup.html_tree import HtmlTree
from holdwater.markup.inline import Inline
from holdwater.markup.nodes import TITLE_LEVEL, Node, NodeKind, limit_nesting
from holdwater.markup.texts import Span, excerpt, lines_of

_CONTAINERS = {
    "blockquote_open": NodeKind.GROUP,
    "bullet_list_open": NodeKind.LIST,
    "ordered_list_open": NodeKind.LIST,
    "list_item_open": NodeKind.ITEM,
}
_ENDS = frozenset(name.replace("_open", "_close") for name in _CONTAINERS)
_NO_PROSE = frozenset({"fence", "code_block"})
_EMPTY_CELL = Node(NodeKind.GROUP, 0, 0)
_UNUSED = Token("", "", 0)
# MyST writes a note as a fence.
_FENCED_NOTE = re.compile(
    r"[`~]++ ?\{(?:(?:figure|image|grid)\}.*+|(?:admonition|attention|caution|danger|deprecated"
    r"|dropdown|epigraph|error|grid-item|(?:grid-item-)?card|hint|important|margin|note|seealso"
    r"|sidebar|tab|tab-item|tab-set|(?:list-)?table|tip|topic|version[a-z]++|warning)\})"
    r"(?P<title>.*)"
)
_OPTION = re.compile(r":(?:alt: ++(?P<alt>.++)|[\w-]++:)")
_FENCE_END = re.compile(r"[`~]{3,}+\s*$")


class Readers(NamedTuple):
    markdown: Callable[[Text], Inline]
    html: Callable[[Text], Inline]


class Structure(StateBlock):
    """The parser's state for one stretch of a source. Its own marks count from that stretch."""

    def __init__(self, parser: MarkdownIt, source: str, stretch: Span, readers: Readers) -> None:
        super().__init__(source[stretch[0] : stretch[1]], parser, {}, [])
        self.source = source
        self.base = stretch[0]
        self.readers = readers
        self.containers: list[tuple[Node, HtmlTree]] = []
        self.tree = HtmlTree(readers.html)
        self.depth = 0
        self.first_line = 0
        """Of the block that is being read."""
        self.stop_line = -1
        """Where to stop, if a block starts there with nothing left open."""
        self.has_stopped = False
        self.definitions: list[int] = []

    def parts(self) -> list[Node]:
        self.md.block.tokenize(self, 0, self.lineMax)
        return self.tree.finish()

    def span(self, line: int) -> Span:
        """Return a line's source, without its indent and the marks of its containers."""
        return self.base + self.bMarks[line] + self.tShift[line], self.base + self.eMarks[line]

    def first_sign(self, line: int) -> str:
        return self.src[self.bMarks[line] + self.tShift[line]]

    def spans(self, first: int, stop: int) -> list[Span]:
        return [self.span(line) for line in range(first, stop)]

    def match(self, pattern: re.Pattern[str], line: int) -> re.Match[str] | None:
        return pattern.match(self.source, *self.span(line))

    def leaf(self, role: NodeKind, spans: Sequence[Span], level: int = 0) -> Node:
        source, read = self.source, self.readers.markdown
        start, end = spans[0][0], spans[-1][1]
        return Node(role, start, end, lambda: read(lines_of(source, spans)), level=level)

    def cell(self, start: int, end: int) -> Node:
        source, read = self.source, self.readers.markdown
        if start == end:
            return _EMPTY_CELL
        return Node(NodeKind.PARAGRAPH, start, end, lambda: read(excerpt(source, start, end)))

    def add_code(self, first: int, stop: int) -> None:
        self.tree.add(Node(NodeKind.CODE, self.span(first)[0], self.span(stop - 1)[1]))

    def add_html(self, spans: Sequence[Span]) -> None:
        self.tree.feed(lines_of(self.source, spans))
        self.tree.pause()

    def open(self, role: NodeKind, start: int) -> None:
        self.depth += role is not NodeKind.LIST
        limit_nesting(self.depth, start)
        self.containers.append((Node(role, start, start), self.tree))
        self.tree = HtmlTree(self.readers.html)

    def close(self) -> None:
        children = self.tree.finish()
        part, self.tree = self.containers.pop()
        self.depth -= part.role is not NodeKind.LIST
        part.children = children
        part.end = children[-1].end if children else part.start
        self.tree.add(part)

    def getLines(self, begin: int, end: int, indent: int, keepLastLF: bool) -> str:  # noqa: N802, N803
        """Spare the parser the copying: texts are cut from the source when they are needed."""
        return ""

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        if ttype in _CONTAINERS:
            self.open(_CONTAINERS[ttype], self.span(self.line)[0])
        elif ttype in _ENDS:
            self.close()
        elif ttype == "fence" and (note := self.match(_FENCED_NOTE, self.first_line)):
            self.add_fenced_note(note)
        elif ttype in _NO_PROSE:
            self.add_code(self.first_line, self.line)
        elif ttype == "html_block":
            self.add_html(self.spans(self.first_line, self.line))
        elif ttype == "heading_open":
            self.tree.add(heading(self.source, self.span(self.first_line), self.readers))
        return _UNUSED

    def add_fenced_note(self, note: re.Match[str]) -> None:
        first, stop, line_max = self.first_line, self.line, self.lineMax
        self.open(NodeKind.GROUP, note.start())
        self.tree.add(self.leaf(NodeKind.HEADING, [note.span("title")], TITLE_LEVEL))
        self.lineMax = stop - bool(stop - 1 > first and self.match(_FENCE_END, stop - 1))
        line = first + 1
        while line < self.lineMax and (option := self.match(_OPTION, line)):
            if option["alt"]:
                self.tree.add(self.leaf(NodeKind.PARAGRAPH, [option.span("alt")]))
            line += 1
        self.md.block.tokenize(self, line, self.lineMax)
        self.close()
        self.line, self.lineMax = stop, line_max


def heading(source: str, line: Span, readers: Readers) -> Node:
    """Return the part for a line that starts with `#`."""
    chars = source[line[0] : line[1]].rstrip()
    level = len(chars) - len(chars.lstrip("#"))
    unclosed = chars.rstrip("#")
    title = line[0] + level, line[0] + len(unclosed if unclosed[-1:] in (" ", "\t") else chars)
    return Node(
        NodeKind.HEADING, *line, lambda: readers.markdown(excerpt(source, *title)), level=level
    )
