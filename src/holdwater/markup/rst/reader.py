"""The blocks of reStructuredText. What holds no spot is mostly left unparsed."""

import re

from holdwater.markup.blocks import Document
from holdwater.markup.candidates import Spots
from holdwater.markup.lines import (
    UNDERLINE,
    Line,
    LineReader,
    code_part,
    end_of_indented,
    holder,
    next_blank,
    next_filled,
    split_lines,
)
from holdwater.markup.nodes import Node, NodeKind, comment_part, limit_nesting
from holdwater.markup.outline import assemble, needs_every_part
from holdwater.markup.rst import tables
from holdwater.markup.rst.directives import Directive
from holdwater.markup.rst.inline import RstInline
from holdwater.markup.rst.names import Names
from holdwater.markup.rst.partial_parse import stretches

_Read = tuple[Node | None, int]
"""A block, if it shows anything, and the index of the line after it."""

_ITEM = re.compile(r"(?:[-*+•‣⁃]|\(?(?P<ordinal>[0-9]{1,9}|#|[A-Za-z]|[ivx]{2,5})[.)])(?:\s++|$)")
_START = re.compile(
    r"(?P<explicit>\.\.(?:\s|$)|__ )|(?P<doctest>>>>(?:\s|$))|(?P<verse>\|(?:\s|$))"
    r"|(?P<field>:(?![:\s])(?:[^:`]|:(?![\s`]|$))++:(?:\s++|$))"
    rf"|(?P<grid>{tables.GRID_BORDER.pattern})|(?P<simple>{tables.SIMPLE_BORDER.pattern})"
    rf"|(?P<list>{_ITEM.pattern})"
)
_EXPLICIT = re.compile(
    r"\.\.\s++(?:(?P<footnote>\[[\w#*.-]++\](?:\s++|$))"
    r"|(?:\|(?P<substitution>[^|]++)\|\s++)?"
    r"(?!holdwater:)(?P<name>\w++(?:[-.:+]\w++)*+) ?::(?:\s++|$))"
)
_TARGET = re.compile(r"\.\.\s++_|__ ")


def read(source: str, spots: Spots) -> Document:
    names = Names(source)
    spots = spots.adding(names.uses_of_spotted(spots))
    reader = _Reader(source, names, spots)
    spans = [(0, len(source))] if needs_every_part(source) else stretches(source, spots)
    parts = [part for span in spans for part in reader.body(split_lines(source, *span), margin=0)]
    return assemble(source, parts, spots)


class _Reader(LineReader):
    def __init__(self, source: str, names: Names, spots: Spots) -> None:
        super().__init__(source, lambda raw: RstInline(raw, names).read(spots))
        self.names = names
        self.spots: Spots | None = spots
        """None inside a table, where a cell without a spot is still needed."""
        self.levels: dict[tuple[str, bool], int] = {}
        self.depth = -1

    def body(self, lines: list[Line], margin: int | None = None) -> list[Node]:
        at, parts = next_filled(lines, 0), []
        if at == len(lines):
            return []
        self.depth += 1
        limit_nesting(self.depth, lines[at].start)
        if margin is None:
            margin = min([line.indent for line in lines if line.text])
        while at < len(lines):
            part, at = self.block(lines, at, margin)
            parts += [part] if part else []
            at = next_filled(lines, at)
        self.depth -= 1
        return parts

    def is_needed(self, start: int, lines: list[Line]) -> bool:
        return not self.spots or self.spots.within(start, lines[-1].end)

    def nested(self, role: NodeKind, lines: list[Line], start: int) -> Node:
        children = self.body(lines) if self.is_needed(start, lines) else [code_part(lines)]
        return holder(role, children, start)

    def hanging(self, lines: list[Line], at: int, marker: int) -> tuple[list[Line], int]:
        """Return what follows a marker, with the lines that are indented under it."""
        end = end_of_indented(lines, at + 1, lines[at].indent)
        first, rest = lines[at].piece(marker), lines[at + 1 : end]
        indent = min([line.indent for line in rest if line.text], default=first.indent)
        return [first._replace(indent=min(indent, first.indent)), *rest], end

    def block(self, lines: list[Line], at: int, margin: int) -> _Read:
        line = lines[at]
        if line.indent > margin:
            end = end_of_indented(lines, at, margin)
            return self.nested(NodeKind.GROUP, lines[at:end], line.start), end
        start = _START.match(line.text)
        if start and start.lastgroup != "list":
            found: _Read = getattr(self, f"read_{start.lastgroup}")(lines, at)
            return found
        if start and _is_item(lines, at):
            return self.read_list(lines, at)
        return self.title(lines, at) or self.paragraph(lines, at)

    def title(self, lines: list[Line], at: int) -> _Read | None:
        first, second, third = (lines[at : at + 3] + [Line(0, 0, 0, "")] * 2)[:3]
        if UNDERLINE.match(first.text):
            if second.text and third.text == first.text:
                return self.heading(second, (first.text[0], True)), at + 3
            if not second.text and len(first.text) > 3:
                return code_part([first]), at + 1
        is_long = len(second.text) >= min(4, len(first.text))
        if is_long and second.indent == first.indent and UNDERLINE.match(second.text):
            return self.heading(first, (second.text[0], False)), at + 2
        return None

    def heading(self, line: Line, style: tuple[str, bool]) -> Node:
        return self.leaf(
            [line], NodeKind.HEADING, self.levels.setdefault(style, len(self.levels) + 1)
        )

    def paragraph(self, lines: list[Line], at: int) -> _Read:
        indent, end = lines[at].indent, at + 1
        while end < len(lines) and lines[end].text and lines[end].indent == indent:
            end += 1
        paragraph = self.leaf(lines[at:end])
        # One line with an indented one right under it is a term and its definition.
        is_term = end == at + 1 and any(line.text for line in lines[end : end + 1])
        if lines[end - 1].text.endswith("::") and not is_term:
            end = _literal_end(lines, end, indent)
        return paragraph, end

    def read_list(self, lines: list[Line], at: int) -> _Read:
        indent, items, end = lines[at].indent, [], at
        while at < len(lines) and lines[at].indent == indent and _is_item(lines, at):
            marker = _ITEM.match(lines[at].text)
            content, end = self.hanging(lines, at, marker.end() if marker else 0)
            items.append(self.nested(NodeKind.ITEM, content, lines[at].start))
            at = next_filled(lines, end)
        return holder(NodeKind.LIST, items), end

    def read_field(self, lines: list[Line], at: int) -> _Read:
        """Show `:name: value` as `name: value`."""
        content, end = self.hanging(lines, at, 1)
        rest = [line.indent for line in content[1:] if line.text]
        content[0] = content[0]._replace(indent=min(rest, default=0))
        return self.nested(NodeKind.GROUP, content, lines[at].start), end

    def read_verse(self, lines: list[Line], at: int) -> _Read:
        content, end = self.hanging(lines, at, 1)
        return self.leaf(content), end

    def read_doctest(self, lines: list[Line], at: int) -> _Read:
        end = next_blank(lines, at)
        return code_part(lines[at:end]), end

    def read_grid(self, lines: list[Line], at: int) -> _Read:
        end = at + 1
        while end < len(lines) and lines[end].text.startswith(("+", "|")):
            end += 1
        return self.table(tables.grid_table, lines[at:end]), end

    def read_simple(self, lines: list[Line], at: int) -> _Read:
        end = tables.simple_table_end(lines, at)
        return self.table(tables.simple_table, lines[at:end]), end

    def table(self, read_table: tables.ReadTable, lines: list[Line]) -> Node:
        is_needed = self.is_needed(lines[0].start, lines)
        return read_table(lines, self.cell) if is_needed else code_part(lines)

    def cell(self, lines: list[Line]) -> Node:
        return Node(NodeKind.GROUP, 0, 0, children=self.whole_body(lines))

    def whole_body(self, lines: list[Line]) -> list[Node]:
        spots, self.spots = self.spots, None
        parts = self.body(lines)
        self.spots = spots
        return parts

    def read_explicit(self, lines: list[Line], at: int) -> _Read:
        line = lines[at]
        if line.text == ".." and not any(n.text for n in lines[at + 1 : at + 2]):
            return None, at + 1
        marker = _EXPLICIT.match(line.text)
        content, end = self.hanging(lines, at, marker.end() if marker else 2)
        if _TARGET.match(line.text):
            return None, at + next_blank(content, 1)
        if not marker:
            body = " ".join(line.text for line in content)
            return comment_part(body, line.start, content[-1].end), end
        if marker["footnote"]:
            return self.nested(NodeKind.GROUP, content, line.start), end
        parts = []
        if self.is_needed(line.start, content):
            directive = Directive(content, self, self.whole_body)
            parts = directive.parts(
                marker["name"].lower(), self.names, marker["substitution"] or ""
            )
        return Node(NodeKind.GROUP, line.start, content[-1].end, children=parts), end


def _is_item(lines: list[Line], at: int) -> bool:
    """A number starts an item only if the next line is no plain sequel: `1. Title`, `A. Name`."""
    marker = _ITEM.match(lines[at].text)
    if not marker or not marker["ordinal"] or at + 1 == len(lines):
        return bool(marker)
    following = lines[at + 1]
    is_sequel = following.text and following.indent == lines[at].indent
    return not is_sequel or bool(_ITEM.match(following.text))


def _literal_end(lines: list[Line], at: int, indent: int) -> int:
    """Return the end of the code after `::`: indented, or with one sign before each line."""
    end, first = end_of_indented(lines, at, indent), next_filled(lines, at)
    if end > at or first == len(lines) or lines[first].text[0] not in ">$%#|":
        return end
    return next_blank(lines, first)
