"""The blocks of reStructuredText. What holds no candidate is mostly left unparsed."""

import re
from collections.abc import Iterable

from holdwater.markup.blocks import Document
from holdwater.markup.candidates import Candidates
from holdwater.markup.limits import limit_nesting
from holdwater.markup.line_reader import (
    UNDERLINE,
    Line,
    LineReader,
    code_node,
    end_of_indented,
    next_blank,
    next_filled,
    split_lines,
    text_at,
)
from holdwater.markup.nodes import Node, NodeKind, comment_node, container
from holdwater.markup.outline import assemble, needs_every_node
from holdwater.markup.rst import drawn_tables
from holdwater.markup.rst.definitions import Definitions
from holdwater.markup.rst.directives import RstDirective
from holdwater.markup.rst.rst_inline import RstInline
from holdwater.markup.rst.rst_partial_parse import spans_to_parse
from holdwater.markup.texts import Span

_Parsed = tuple[Node | None, int]
"""A block, if it shows anything, and the index of the line after it."""

_ITEM = re.compile(r"(?:[-*+•‣⁃]|\(?(?P<ordinal>[0-9]{1,9}|#|[A-Za-z]|[ivx]{2,5})[.)])(?:\s++|$)")
_START = re.compile(
    r"(?P<explicit>\.\.(?:\s|$)|__ )|(?P<doctest>>>>(?:\s|$))|(?P<line_block>\|(?:\s|$))"
    r"|(?P<field>:(?![:\s])(?:[^:`]|:(?![\s`]|$))++:(?:\s++|$))"
    rf"|(?P<grid_table>{drawn_tables.GRID_BORDER.pattern})"
    rf"|(?P<simple_table>{drawn_tables.SIMPLE_BORDER.pattern})"
    rf"|(?P<list>{_ITEM.pattern})"
)
_EXPLICIT = re.compile(
    r"\.\.\s++(?:(?P<footnote>\[[\w#*.-]++\](?:\s++|$))"
    r"|(?:\|(?P<substitution>[^|]++)\|\s++)?"
    r"(?!holdwater:)(?P<name>\w++(?:[-.:+]\w++)*+) ?::(?:\s++|$))"
)
_TARGET = re.compile(r"\.\.\s++_|__ ")


def read(source: str, candidates: Candidates) -> Document:
    definitions = Definitions(source)
    candidates = candidates.adding(definitions.uses_of(candidates))
    spans: Iterable[Span] = [(0, len(source))]
    if not needs_every_node(source):
        spans = spans_to_parse(source, candidates)
    reader = _RstReader(source, definitions, candidates)
    nodes = []
    for start, end in spans:
        nodes += reader.read_body(split_lines(source, start, end), margin=0)
    return assemble(source, nodes, candidates)


class _RstReader(LineReader):
    def __init__(self, source: str, definitions: Definitions, candidates: Candidates) -> None:
        super().__init__(source, lambda raw: RstInline(raw, definitions).read())
        self.definitions = definitions
        self.candidates = candidates
        self.reads_everything = False
        """True inside a table or a directive, where a block without a candidate is needed too."""
        self.heading_levels: dict[str, int] = {}
        """By the signs that adorn a title, in the order in which they first appear."""
        self.depth = -1

    def read_body(self, lines: list[Line], margin: int | None = None) -> list[Node]:
        """Read a sequence of blocks. One that is indented past `margin` is a quotation."""
        at = next_filled(lines, 0)
        if at == len(lines):
            return []
        self.depth += 1
        limit_nesting(self.depth, lines[at].start)
        if margin is None:
            margin = min([line.indent for line in lines if line.text])
        nodes = []
        while at < len(lines):
            node, end = self.read_block(lines, at, margin)
            if node:
                nodes.append(node)
            at = next_filled(lines, end)
        self.depth -= 1
        return nodes

    def read_whole_body(self, lines: list[Line]) -> list[Node]:
        outer = self.reads_everything
        self.reads_everything = True
        nodes = self.read_body(lines)
        self.reads_everything = outer
        return nodes

    def is_needed(self, start: int, lines: list[Line]) -> bool:
        return self.reads_everything or self.candidates.within(start, lines[-1].end)

    def nested(self, kind: NodeKind, lines: list[Line], start: int) -> Node:
        """Return a container of these lines. They are parsed only if they are needed."""
        if not self.is_needed(start, lines):
            return container(kind, [code_node(lines)], start)
        return container(kind, self.read_body(lines), start)

    def read_block(self, lines: list[Line], at: int, margin: int) -> _Parsed:
        line = lines[at]
        if line.indent > margin:
            end = end_of_indented(lines, at, margin)
            return self.nested(NodeKind.GROUP, lines[at:end], line.start), end
        opening = _START.match(line.text)
        match opening and opening.lastgroup:
            case "explicit":
                return self.read_explicit(lines, at)
            case "doctest":
                end = next_blank(lines, at)
                return code_node(lines[at:end]), end
            case "line_block":
                content, end = _after_marker(lines, at, 1)
                return self.leaf(content), end
            case "field":
                return self.read_field(lines, at)
            case "grid_table":
                end = drawn_tables.grid_table_end(lines, at)
                return self.table(drawn_tables.grid_table, lines[at:end]), end
            case "simple_table":
                end = drawn_tables.simple_table_end(lines, at)
                return self.table(drawn_tables.simple_table, lines[at:end]), end
            case "list" if _item_marker(lines, at):
                return self.read_list(lines, at)
        return self.read_title(lines, at) or self.read_paragraph(lines, at)

    def read_title(self, lines: list[Line], at: int) -> _Parsed | None:
        """Read a title with a line under it or on both sides, or a rule between sections."""
        first = lines[at]
        second = text_at(lines, at + 1)
        if UNDERLINE.match(first.text):
            if second and text_at(lines, at + 2) == first.text:
                return self.heading(lines[at + 1], f"{first.text[0]} over and under"), at + 3
            if not second and len(first.text) > 3:
                return code_node([first]), at + 1
        is_long_enough = len(second) >= min(4, len(first.text))
        if is_long_enough and UNDERLINE.match(second) and lines[at + 1].indent == first.indent:
            return self.heading(first, f"{second[0]} under"), at + 2
        return None

    def heading(self, line: Line, style: str) -> Node:
        level = self.heading_levels.setdefault(style, len(self.heading_levels) + 1)
        return self.leaf([line], NodeKind.HEADING, level)

    def read_paragraph(self, lines: list[Line], at: int) -> _Parsed:
        indent = lines[at].indent
        end = at + 1
        while end < len(lines) and lines[end].text and lines[end].indent == indent:
            end += 1
        paragraph = self.leaf(lines[at:end])
        # One line with an indented one right under it is a term and its definition.
        is_term = end == at + 1 and text_at(lines, end) != ""
        if lines[end - 1].text.endswith("::") and not is_term:
            code = lines[end : _literal_block_end(lines, end, indent)]
            if code:
                return container(NodeKind.GROUP, [paragraph, code_node(code)]), end + len(code)
        return paragraph, end

    def read_list(self, lines: list[Line], at: int) -> _Parsed:
        indent = lines[at].indent
        items = []
        end = at
        while at < len(lines) and lines[at].indent == indent:
            marker = _item_marker(lines, at)
            if not marker:
                break
            content, end = _after_marker(lines, at, marker.end())
            items.append(self.nested(NodeKind.ITEM, content, lines[at].start))
            at = next_filled(lines, end)
        return container(NodeKind.LIST, items), end

    def read_field(self, lines: list[Line], at: int) -> _Parsed:
        """Show `:name: value` as `name: value`."""
        content, end = _after_marker(lines, at, 1)
        later_indents = [line.indent for line in content[1:] if line.text]
        content[0] = content[0]._replace(indent=min(later_indents, default=0))
        return self.nested(NodeKind.GROUP, content, lines[at].start), end

    def table(self, read_table: drawn_tables.ReadTable, lines: list[Line]) -> Node:
        if not self.is_needed(lines[0].start, lines):
            return code_node(lines)
        return read_table(lines, self.cell)

    def cell(self, lines: list[Line]) -> Node:
        return Node(NodeKind.GROUP, 0, 0, children=self.read_whole_body(lines))

    def read_explicit(self, lines: list[Line], at: int) -> _Parsed:
        """Read what starts with `..`: a link's target, a comment, a footnote or a directive."""
        line = lines[at]
        if line.text == ".." and not text_at(lines, at + 1):
            # An empty comment takes none of the indented text after it.
            return None, at + 1
        marker = _EXPLICIT.match(line.text)
        content, end = _after_marker(lines, at, marker.end() if marker else len(".."))
        if _TARGET.match(line.text):
            return None, at + next_blank(content, 1)
        if not marker:
            body = " ".join(line.text for line in content)
            return comment_node(body, line.start, content[-1].end), end
        if marker["footnote"]:
            return self.nested(NodeKind.GROUP, content, line.start), end
        node = Node(NodeKind.GROUP, line.start, content[-1].end)
        if self.is_needed(line.start, content):
            directive = RstDirective(content, self, self.read_whole_body)
            substitution = marker["substitution"] or ""
            node.children = directive.nodes(marker["name"].lower(), self.definitions, substitution)
        return node, end


def _after_marker(lines: list[Line], at: int, marker_length: int) -> tuple[list[Line], int]:
    """Return what follows a marker such as `- `, with the lines indented under it, and its end."""
    end = end_of_indented(lines, at + 1, lines[at].indent)
    first = lines[at].piece(marker_length)
    rest = lines[at + 1 : end]
    indent = min([line.indent for line in rest if line.text], default=first.indent)
    return [first._replace(indent=min(indent, first.indent)), *rest], end


def _item_marker(lines: list[Line], at: int) -> re.Match[str] | None:
    """Match the bullet or the number that starts an item.

    `A. Name` starts none where plain text follows it at the same indent.
    """
    marker = _ITEM.match(lines[at].text)
    if marker and marker["ordinal"] and text_at(lines, at + 1):
        following = lines[at + 1]
        if following.indent == lines[at].indent and not _ITEM.match(following.text):
            return None
    return marker


def _literal_block_end(lines: list[Line], at: int, indent: int) -> int:
    """Return the end of the code after `::`: indented, or with one sign before each line."""
    end = end_of_indented(lines, at, indent)
    first = next_filled(lines, at)
    if end == at and text_at(lines, first).startswith((">", "$", "%", "#", "|")):
        return next_blank(lines, first)
    return end
