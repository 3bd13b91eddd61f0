"""Plain text, with the habits that it borrows from Markdown and reStructuredText."""

import re
from bisect import bisect_left
from collections import Counter
from typing import NamedTuple

from holdwater.markup.blocks import Document
from holdwater.markup.candidates import Candidates
from holdwater.markup.front_matter import with_front_matter
from holdwater.markup.line_reader import (
    UNDERLINE,
    Line,
    LineReader,
    code_node,
    end_of_indented,
    next_filled,
    split_lines,
    text_at,
)
from holdwater.markup.markdown.link_definitions import DEFINITION, LinkDefinitions
from holdwater.markup.markdown.markdown_inline import MarkdownInline
from holdwater.markup.nodes import Node, NodeKind, comment_node, container
from holdwater.markup.outline import assemble
from holdwater.markup.tables import assume_header

_Parsed = tuple[Node, int]
"""A block, and the index of the line after it."""

_HEADING = re.compile(r"(#{1,6}|={1,6}) +(?=\S)")
_BULLET = re.compile(r"(?:[-*+•o]|\(?[0-9]{1,3}[.)]|\(?[a-z]\))\s+(?=\S)")
_FENCE = re.compile(r"```|~~~(?=\w)")
_SUPPRESSION = re.compile(r"(?:#|//|\.\.)?\s*(holdwater:\s*(?:allow|off|on)\b.*)")
_RULE = re.compile(r"[-=+|:_~* \t]{3,}$")
# Words with one space between them, or with the two that some people put after a sentence.
_CELL = re.compile(r"[^\s|]++(?:(?: |(?<=[a-z][.?!:])  (?=[A-Z]))[^\s|]++)*+")
_ANNOUNCES_CODE = re.compile(r"\.\. (?:code|sourcecode|literalinclude|math)|(?!\.\. ).*::$")
_LIKE_CODE = re.compile(r"^[$>#%]|[;{}]$|\w\(|[=<>]=|\s=\s|\s--?[a-z]")
_LIKE_SENTENCE = re.compile(
    r"""[\w%)"'][.!?](?:\s|$)|^[A-Z][a-z]++(?: [\w%,.~-]++){3}"""
    r"|(?: [a-z]{2,}+){3}(?!\S)|^~?[0-9][0-9.]*+[x×%] [a-z]"
)
_REST_OF_QUOTE = re.compile(r"[^`']{1,200}+(?<![\s(=\[])'(?![\w`])")
_CODE_INDENT = 4
_ROWS_THAT_DECIDE = 8
"""How many of its first rows must line up for some lines to be a table."""


@with_front_matter
def read(source: str, start: int, candidates: Candidates) -> Document:
    definitions = LinkDefinitions(source)
    candidates = candidates.adding(definitions.uses_of(candidates))
    reader = _PlainReader(source, lambda raw: _PlainInline(raw, definitions.url).read())
    return assemble(source, reader.read_body(split_lines(source, start)), candidates)


class _PlainInline(MarkdownInline):
    def on_backticks(self, match: re.Match[str]) -> int:
        """Old manuals quote `like this', which opens no code."""
        if _REST_OF_QUOTE.match(self.chars, match.end()):
            return match.end()
        return super().on_backticks(match)


class _Row(NamedTuple):
    line: Line
    cells: list[Line]


class _PlainReader(LineReader):
    heading_levels: dict[str, int]
    """By the sign that underlines a heading, in the order in which the signs first appear."""
    margin: int
    """The indent of the latest prose."""

    def read_body(self, lines: list[Line]) -> list[Node]:
        at = next_filled(lines, 0)
        if at == len(lines):
            return []
        self.heading_levels = {}
        self.margin = lines[at].indent
        nodes: list[Node] = []
        while at < len(lines):
            parsed = self.read_marked(lines, at) or self.read_table(lines, at)
            node, end = parsed or self.read_paragraph(lines, at)
            if node.kind is not NodeKind.ITEM:
                nodes.append(node)
            elif nodes and nodes[-1].kind is NodeKind.LIST:
                nodes[-1].children.append(node)
                nodes[-1].end = node.end
            else:
                nodes.append(container(NodeKind.LIST, [node]))
            at = next_filled(lines, end)
        return nodes

    def read_marked(self, lines: list[Line], at: int) -> _Parsed | None:
        """Read a suppression, a fence, a rule, a link's definition or a heading."""
        line = lines[at]
        if suppression := _SUPPRESSION.match(line.text):
            return comment_node(suppression[1], line.start, line.end), at + 1
        if fence := _FENCE.match(line.text):
            end = _fence_end(lines, at, fence[0])
            return code_node(lines[at:end]), end
        if _RULE.match(line.text) or DEFINITION.match(line.text):
            return comment_node("", line.start, line.end), at + 1
        if not line.indent and (marks := _HEADING.match(line.text)):
            return self.leaf([line.piece(marks.end())], NodeKind.HEADING, len(marks[1])), at + 1
        under = text_at(lines, at + 1)
        if len(under) > 2 and UNDERLINE.match(under) and not _FENCE.match(under):
            level = self.heading_levels.setdefault(under[0], len(self.heading_levels) + 1)
            heading = self.leaf([line], NodeKind.HEADING, level)
            return self.read_table(lines, at) or (heading, at + 2)
        return None

    def read_paragraph(self, lines: list[Line], at: int) -> _Parsed:
        """Read lines that belong together: a list item, indented code or a paragraph."""
        line = lines[at]
        end = self.paragraph_end(lines, at)
        if bullet := _BULLET.match(line.text):
            self.margin = line.indent + bullet.end()
            content = self.leaf([line.piece(bullet.end()), *lines[at + 1 : end]])
            return container(NodeKind.ITEM, [content]), end
        if line.indent >= self.margin + _CODE_INDENT and not _is_prose(lines[at:end]):
            return code_node(lines[at:end]), end
        self.margin = min(line.indent for line in lines[at:end])
        paragraph = self.leaf(lines[at:end])
        if _ANNOUNCES_CODE.match(lines[end - 1].text):
            end = end_of_indented(lines, end, line.indent)
        return paragraph, end

    def paragraph_end(self, lines: list[Line], first: int) -> int:
        for at in range(first + 1, len(lines)):
            above, line = lines[at - 1], lines[at]
            if _starts_block(line):
                return at
            if above.text.endswith((":", ">")) and _is_set_off(line, above):
                return at
            if above.text.endswith(":") and self.read_table(lines, at):
                return at
        return len(lines)

    def read_table(self, lines: list[Line], at: int) -> _Parsed | None:
        """Read lines whose cells are set apart by bars, tabs or several spaces."""
        grid: list[_Row] = []
        end = at
        while end < len(lines) and lines[end].text and not _BULLET.match(lines[end].text):
            if len(grid) == _ROWS_THAT_DECIDE and not _is_aligned(grid):
                return None
            line = lines[end]
            if not _RULE.match(line.text):
                cells = [line.piece(*cell.span()) for cell in _CELL.finditer(line.text)]
                if not _may_be_row(cells):
                    break
                grid.append(_Row(line, cells))
            end += 1
        if len(grid) < 2 or not _is_aligned(grid[:_ROWS_THAT_DECIDE]):
            return None
        widest = max((row.cells for row in grid), key=len)
        rows = [self.row_node(row, widest) for row in grid]
        if _RULE.match(lines[at + 1].text):
            rows[0].kind = NodeKind.HEADER_ROW
        assume_header(rows)
        return container(NodeKind.TABLE, rows), end

    def row_node(self, row: _Row, widest: list[Line]) -> Node:
        """A row with fewer cells than the widest starts at the column that it stands under."""
        first_column = bisect_left(widest, row.cells[0].indent, key=_right_edge)
        missing = min(first_column, len(widest) - len(row.cells))
        cells = [Node(NodeKind.GROUP, 0, 0)] * missing
        cells += [self.leaf([cell]) for cell in row.cells]
        return Node(NodeKind.ROW, row.line.start, row.line.end, children=cells)


def _fence_end(lines: list[Line], first: int, fence: str) -> int:
    """Return the index after a fenced block. A fence that is never closed is only its own line."""
    for at in range(first + 1, len(lines)):
        if lines[at].text.startswith(fence):
            return at + 1
    return first + 1


def _may_be_row(cells: list[Line]) -> bool:
    """Code has runs of spaces too, as before a comment: `make test  # runs all`."""
    if len(cells) < 2:
        return False
    return not _LIKE_CODE.match(cells[0].text) and not cells[-1].text.startswith(("#", "/"))


def _right_edge(cell: Line) -> int:
    return cell.indent + len(cell.text)


def _is_aligned(grid: list[_Row]) -> bool:
    """Whether most rows share an edge. Justified prose has runs of spaces too, but shares none."""
    first_line = grid[0].line.text
    if "|" in first_line or "\t" in first_line:
        return True
    edges: Counter[tuple[str, int]] = Counter()
    for row in grid:
        for cell in row.cells[1:]:
            edges["left", cell.indent] += 1
            edges["right", _right_edge(cell)] += 1
    return max(edges.values()) > max(1, len(grid) / 2)


def _starts_block(line: Line) -> bool:
    patterns = _BULLET, _FENCE, _SUPPRESSION, _RULE, _HEADING
    return not line.text or any(pattern.match(line.text) for pattern in patterns)


def _is_set_off(line: Line, above: Line) -> bool:
    return line.indent >= above.indent + _CODE_INDENT or above.text.startswith("<!--")


def _is_prose(lines: list[Line]) -> bool:
    """Indented text is code, unless it has a sentence and fewer than half its lines look so."""
    has_sentence = any(_LIKE_SENTENCE.search(line.text) for line in lines)
    code_lines = [line for line in lines if _LIKE_CODE.search(line.text)]
    return has_sentence and len(code_lines) < len(lines) / 2
