"""markdown-it's block parser, made to build nodes that know their offsets instead of tokens."""

import re
from collections.abc import Sequence
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from holdwater.markup.html.html_tree import HtmlTree
from holdwater.markup.limits import limit_nesting
from holdwater.markup.markdown.leaves import InlineReaders, cell_node, heading_node, leaf_node
from holdwater.markup.nodes import TITLE_LEVEL, Node, NodeKind
from holdwater.markup.texts import Span, lines_of

_CONTAINERS = {
    "blockquote_open": NodeKind.GROUP,
    "bullet_list_open": NodeKind.LIST,
    "ordered_list_open": NodeKind.LIST,
    "list_item_open": NodeKind.ITEM,
}
_CONTAINER_ENDS = frozenset(name.replace("_open", "_close") for name in _CONTAINERS)
_NO_PROSE = frozenset({"fence", "code_block"})
_EMPTY_CELL = Node(NodeKind.GROUP, 0, 0)
_UNUSED_TOKEN = Token("", "", 0)
# MyST writes a note as a fence.
FENCED_NOTE = re.compile(
    r"[`~]++ ?\{(?:(?:figure|image|grid)\}.*+|(?:admonition|attention|caution|danger|deprecated"
    r"|dropdown|epigraph|error|grid-item|(?:grid-item-)?card|hint|important|margin|note|seealso"
    r"|sidebar|tab|tab-item|tab-set|(?:list-)?table|tip|topic|version[a-z]++|warning)\})"
    r"(?P<title>.*)"
)
_OPTION = re.compile(r":(?:alt: ++(?P<alt>.++)|[\w-]++:)")
_FENCE_END = re.compile(r"[`~]{3,}+\s*$")


class ParserState(StateBlock):
    """The parser's state for one span of a source.

    Its own marks, such as `bMarks`, count from that span's start. The methods added here give
    offsets in the whole source.
    """

    fenced_note = FENCED_NOTE
    """The first line of a fence whose inside is prose."""

    def __init__(self, parser: MarkdownIt, source: str, span: Span, readers: InlineReaders) -> None:
        super().__init__(source[span[0] : span[1]], parser, {}, [])
        self.source = source
        self.base = span[0]
        self.readers = readers
        self.containers: list[tuple[Node, HtmlTree]] = []
        """The open lists, items and quotations, each with the tree that it will be added to."""
        self.tree = HtmlTree(readers.html)
        self.depth = 0
        self.first_line = 0
        """The line at which the block that is being read starts."""
        self.stop_line = -1
        """Where to stop, if a block starts there with nothing left open."""
        self.has_stopped = False
        self.definitions: list[int] = []
        """The offsets of the link definitions that it has read."""

    def parse(self) -> list[Node]:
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

    def add_leaf(self, kind: NodeKind, spans: Sequence[Span], level: int = 0) -> None:
        self.tree.add(leaf_node(kind, self.source, spans, self.readers, level))

    def cell(self, start: int, end: int) -> Node:
        if start == end:
            return _EMPTY_CELL
        return cell_node(self.source, start, end, self.readers)

    def add_code(self, first: int, stop: int) -> None:
        self.tree.add(Node(NodeKind.CODE, self.span(first)[0], self.span(stop - 1)[1]))

    def add_html(self, spans: Sequence[Span]) -> None:
        self.tree.feed(lines_of(self.source, spans))
        self.tree.end_piece()

    def open(self, kind: NodeKind, start: int) -> None:
        # A list and its item are one level.
        if kind is not NodeKind.LIST:
            self.depth += 1
        limit_nesting(self.depth, start)
        self.containers.append((Node(kind, start, start), self.tree))
        self.tree = HtmlTree(self.readers.html)

    def close(self) -> None:
        children = self.tree.finish()
        node, self.tree = self.containers.pop()
        if node.kind is not NodeKind.LIST:
            self.depth -= 1
        if children:
            node.children = children
            node.end = children[-1].end
        self.tree.add(node)

    def getLines(self, begin: int, end: int, indent: int, keepLastLF: bool) -> str:  # noqa: N802, N803
        """Spare the parser the copying: texts are cut from the source when they are needed."""
        return ""

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        """Add a node where one of the parser's own rules would add a token."""
        if ttype in _CONTAINERS:
            self.open(_CONTAINERS[ttype], self.span(self.line)[0])
        elif ttype in _CONTAINER_ENDS:
            self.close()
        elif ttype == "fence" and (note := self.match(self.fenced_note, self.first_line)):
            self.add_fenced_note(note)
        elif ttype in _NO_PROSE:
            self.add_code(self.first_line, self.line)
        elif ttype == "html_block":
            self.add_html(self.spans(self.first_line, self.line))
        elif ttype == "heading_open":
            self.tree.add(heading_node(self.source, self.span(self.first_line), self.readers))
        return _UNUSED_TOKEN

    def add_fenced_note(self, note: re.Match[str]) -> None:
        """Parse the inside of a fence such as ```` ```{note} ```` as Markdown."""
        first, stop = self.first_line, self.line
        outer_line_max = self.lineMax
        self.open(NodeKind.GROUP, note.start())
        if note["title"] is not None:
            self.add_leaf(NodeKind.HEADING, [note.span("title")], TITLE_LEVEL)
        is_closed = stop - 1 > first and self.match(_FENCE_END, stop - 1)
        self.lineMax = stop - 1 if is_closed else stop
        line = first + 1
        while line < self.lineMax and (option := self.match(_OPTION, line)):
            if option["alt"]:
                self.add_leaf(NodeKind.PARAGRAPH, [option.span("alt")])
            line += 1
        self.md.block.tokenize(self, line, self.lineMax)
        self.close()
        self.line = stop
        self.lineMax = outer_line_max
