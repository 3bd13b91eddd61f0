"""Plain text, with the habits that it borrows from Markdown and reStructuredText."""

import re
from bisect import bisect_left
from collections import Counter

from holdwater.markup.blocks import Document
from holdwater.markup.candidates import Spots
from holdwater.markup.front_matter import with_front_matter
from holdwater.markup.lines import (
    UNDERLINE,
    Line,
    LineReader,
    code_part,
    end_of_indented,
    holder,
    next_filled,
    split_lines,
)
from holdwater.markup.markdown.inline import MarkdownInline
from holdwater.markup.markdown.references import DEFINITION, References
from holdwater.markup.nodes import Node, NodeKind, comment_part
from holdwater.markup.outline import assemble
from holdwater.markup.tables import assume_header

_Read = tuple[Node, int]

_HEADING = re.compile(r"(#{1,6}|={1,6}) +(?=\S)")
_ITEM = re.compile(r"(?:[-*+•o]|\(?[0-9]{1,3}[.)]|\(?[a-z]\))\s+(?=\S)")
_FENCE = re.compile(r"```|~~~(?=\w)")
_SUPPRESSION = re.compile(r"(?:#|//|\.\.)?\s*(holdwater:\s*(?:allow|off|on)\b.*)")
_RULE = re.compile(r"[-=+|:_~* \t]{3,}$")
_CELL = re.compile(r"[^\s|]++(?:(?: |(?<=[a-z][.?!:])  (?=[A-Z]))[^\s|]++)*+")
_ANNOUNCES_CODE = re.compile(r"\.\. (?:code|sourcecode|literalinclude|math)|(?!\.\. ).*::$")
_CODE_SIGN = re.compile(r"^[$>#%]|[;{}]$|\w\(|[=<>]=|\s=\s|\s--?[a-z]")
_SENTENCE = re.compile(
    r"""[\w%)"'][.!?](?:\s|$)|^[A-Z][a-z]++(?: [\w%,.~-]++){3}"""
    r"|(?: [a-z]{2,}+){3}(?!\S)|^~?[0-9][0-9.]*+[x×%] [a-z]"
)
_QUOTED = re.compile(r"[^`']{1,200}+(?<![\s(=\[])'(?![\w`])")
_CODE_INDENT = 4
_ROWS_TO_TELL = 8


@with_front_matter
def read(source: str, start: int, spots: Spots) -> Document:
    references = References(source)
    spots = spots.adding(references.uses_of_spotted(spots))
    reader = _Reader(source, lambda raw: _PlainInline(raw, references.url).read(spots))
    return assemble(source, reader.body(split_lines(source, start)), spots)


class _PlainInline(MarkdownInline):
    def on_backticks(self, match: re.Match[str]) -> int:
        """Old manuals quote `like this', which opens no code."""
        is_quote = _QUOTED.match(self.chars, match.end())
        return match.end() if is_quote else super().on_backticks(match)


class _Reader(LineReader):
    def body(self, lines: list[Line]) -> list[Node]:
        self.levels: dict[str, int] = {}
        at, parts = next_filled(lines, 0), list[Node]()
        self.margin = lines[at].indent if at < len(lines) else 0
        while at < len(lines):
            part, at = self.marked(lines, at) or self.table(lines, at) or self.text(lines, at)
            if part.role is not NodeKind.ITEM:
                parts.append(part)
            elif parts and parts[-1].role is NodeKind.LIST:
                parts[-1].children.append(part)
                parts[-1].end = part.end
            else:
                parts.append(holder(NodeKind.LIST, [part]))
            at = next_filled(lines, at)
        return parts

    def marked(self, lines: list[Line], at: int) -> _Read | None:
        """Read a block that a sign at its start or under it gives away."""
        line = lines[at]
        if suppression := _SUPPRESSION.match(line.text):
            return comment_part(suppression[1], line.start, line.end), at + 1
        if fence := _FENCE.match(line.text):
            closers = (i for i in range(at + 1, len(lines)) if lines[i].text.startswith(fence[0]))
            end = next(closers, at) + 1
            return code_part(lines[at:end]), end
        if _RULE.match(line.text) or DEFINITION.match(line.text):
            return comment_part("", line.start, line.end), at + 1
        if not line.indent and (heading := _HEADING.match(line.text)):
            return self.leaf([line.piece(heading.end())], NodeKind.HEADING, len(heading[1])), at + 1
        under = lines[at + 1].text if at + 1 < len(lines) else ""
        if len(under) > 2 and UNDERLINE.match(under) and not _FENCE.match(under):
            level = self.levels.setdefault(under[0], len(self.levels) + 1)
            return self.table(lines, at) or (self.leaf([line], NodeKind.HEADING, level), at + 2)
        return None

    def text(self, lines: list[Line], at: int) -> _Read:
        line, end = lines[at], at + 1
        while end < len(lines) and not _starts_block(lines[end]):
            if lines[end - 1].text.endswith((":", ">")) and _is_set_off(lines[end], lines[end - 1]):
                break
            if lines[end - 1].text.endswith(":") and self.table(lines, end):
                break
            end += 1
        if bullet := _ITEM.match(line.text):
            self.margin = line.indent + bullet.end()
            return holder(
                NodeKind.ITEM, [self.leaf([line.piece(bullet.end()), *lines[at + 1 : end]])]
            ), end
        if line.indent >= self.margin + _CODE_INDENT and not _is_prose(lines[at:end]):
            return code_part(lines[at:end]), end
        self.margin = min(n.indent for n in lines[at:end])
        paragraph = self.leaf(lines[at:end])
        if _ANNOUNCES_CODE.match(lines[end - 1].text):
            end = end_of_indented(lines, end, line.indent)
        return paragraph, end

    def table(self, lines: list[Line], at: int) -> _Read | None:
        """Read lines whose cells are set apart by bars, tabs or several spaces."""
        grid, end = list[tuple[Line, list[Line]]](), at
        while end < len(lines) and lines[end].text and not _ITEM.match(lines[end].text):
            if len(grid) == _ROWS_TO_TELL and not _is_aligned(grid):
                return None
            if not _RULE.match(lines[end].text):
                cells = [lines[end].piece(*c.span()) for c in _CELL.finditer(lines[end].text)]
                if len(cells) < 2 or _CODE_SIGN.match(cells[0].text) or cells[-1].text[0] in "#/":
                    break
                grid.append((lines[end], cells))
            end += 1
        if len(grid) < 2 or not _is_aligned(grid[:_ROWS_TO_TELL]):
            return None
        widest = max((cells for _, cells in grid), key=len)
        rows = [self.row(line, cells, widest) for line, cells in grid]
        if _RULE.match(lines[at + 1].text):
            rows[0].role = NodeKind.HEADER_ROW
        assume_header(rows)
        return holder(NodeKind.TABLE, rows), end

    def row(self, line: Line, cells: list[Line], widest: list[Line]) -> Node:
        """A row with fewer cells than the widest has its first under the column it reaches."""
        reached = bisect_left(widest, cells[0].indent, key=lambda c: c.indent + len(c.text))
        missing = [Node(NodeKind.GROUP, 0, 0)] * min(reached, len(widest) - len(cells))
        return Node(
            NodeKind.ROW, line.start, line.end, children=missing + [self.leaf([c]) for c in cells]
        )


def _is_aligned(grid: list[tuple[Line, list[Line]]]) -> bool:
    """Justified prose has runs of spaces too, but they do not line up."""
    edges = Counter(
        edge for _, cells in grid for c in cells[1:] for edge in (c.indent, -c.indent - len(c.text))
    )
    has_marks = any(sign in grid[0][0].text for sign in "|\t")
    return has_marks or max(edges.values()) > max(1, len(grid) / 2)


def _starts_block(line: Line) -> bool:
    patterns = _ITEM, _FENCE, _SUPPRESSION, _RULE, _HEADING
    return not line.text or any(pattern.match(line.text) for pattern in patterns)


def _is_set_off(line: Line, above: Line) -> bool:
    return line.indent >= above.indent + _CODE_INDENT or above.text.startswith("<!--")


def _is_prose(lines: list[Line]) -> bool:
    """Indented text is code, unless it has sentences and none of code's signs."""
    has_sentence = any(_SENTENCE.search(line.text) for line in lines)
    return has_sentence and 2 * sum(bool(_CODE_SIGN.search(n.text)) for n in lines) < len(lines)
