"""The blocks of AsciiDoc."""

import re

from holdwater.markup.asciidoc.asciidoc_inline import AsciidocInline
from holdwater.markup.asciidoc.asciidoc_tables import TableReader
from holdwater.markup.asciidoc.document_attributes import ENTRY, Attributes
from holdwater.markup.blocks import Document
from holdwater.markup.candidates import Candidates
from holdwater.markup.front_matter import with_front_matter
from holdwater.markup.html.html_tree import html_nodes
from holdwater.markup.limits import limit_nesting
from holdwater.markup.line_reader import (
    Line,
    LineReader,
    code_node,
    next_filled,
    split_lines,
    text_at,
)
from holdwater.markup.nodes import Node, NodeKind, comment_node, container
from holdwater.markup.outline import assemble

_Parsed = tuple[list[Node], int]
"""What some lines show, and the index of the line after them."""
_Markers = tuple[str, ...]
"""The markers of the lists around a block, outermost first: `("*", "**")`."""

_DELIMITER = re.compile(r"(?:([-.+/=*_])\1{3,}+|--|[|,:!]={3,}+)$|```(?!`)")
_STYLE = re.compile(r"\[(?:[\w.#%{,\"'\[].*)?\]$")
_LONGEST_STYLE = 999
_TITLE = re.compile(r"\.\.?[^\s.]")
_HEADING = re.compile(r"(={1,6}|#{1,6})\s+(?=\S)")
_UNDERLINE = re.compile(r"([=~^+-])\1++$")
_ITEM = re.compile(r"(?P<marker>\*{1,200}+|\.{1,200}+|[-•]|[0-9]{1,9}\.|<(?:[0-9]+|\.)>)\s+(?=\S)")
_ORDINAL = re.compile("[0-9]+")
# The `::` or `;;` after the term of a description list.
_TERM = re.compile(r"(?P<marker>:(?<=[^\s:].):{1,3}+|;(?<=[^\s:].);)(?:\s|$)")
_CONDITION = re.compile(r"(?:ifn?def::[^\[]*+\[(?P<text>.*)|(?:ifeval|endif)::.*)\]$")
_BLOCK_START = re.compile(
    "|".join(start.pattern for start in (_DELIMITER, _STYLE, _CONDITION, ENTRY))
)
_NO_PROSE = re.compile(r"(?:include|toc|video|audio)::.*\]$|'{3,}$|<<<$|---$|\*\*\*$")
_CODE_STYLE = re.compile(
    r"\[(?:(?:source|listing|literal|comment|stem|\w+math|plantuml|mermaid)\b|,)"
)
_SHOWS_LINKS = re.compile(r"""\bsubs=["']?[^\]=]{0,99}?(?<![\w-])(?:macros|normal)\b""")
_LABEL = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): |> ")
_SHOWN_ATTRIBUTES = ("description", "doctitle", "title", "summary", "page-description")


@with_front_matter
def read(source: str, start: int, candidates: Candidates) -> Document:
    attributes = Attributes(source)
    candidates = candidates.adding(attributes.uses_of(candidates))
    reader = _AsciidocReader(source, lambda raw: AsciidocInline(attributes.expanded(raw)).read())
    return assemble(source, reader.read_body(split_lines(source, start)), candidates)


class _AsciidocReader(LineReader):
    depth = -1

    def read_body(self, lines: list[Line]) -> list[Node]:
        self.depth += 1
        nodes = []
        at = next_filled(lines, 0)
        while at < len(lines):
            block, end = self.read_block(lines, at, ())
            nodes += block
            at = next_filled(lines, end)
        self.depth -= 1
        return nodes

    def read_block(self, lines: list[Line], at: int, markers: _Markers) -> _Parsed:
        """Read a block with the `[style]` and the `.Title` over it."""
        limit_nesting(self.depth + len(markers), lines[at].start)
        style = ""
        captions: list[Node] = []
        comments: list[Node] = []
        while at < len(lines) and not lines[at].indent:
            line = lines[at]
            if _STYLE.match(line.text):
                style = line.text + style[:_LONGEST_STYLE]
            elif _TITLE.match(line.text):
                captions.append(self.leaf([line.piece(1)], NodeKind.CAPTION))
            elif _is_comment(line) and (style or captions):
                comments.append(_line_comment(line))
            else:
                break
            at = next_filled(lines, at + 1)
        nodes: list[Node] = []
        if at < len(lines):
            nodes, at = self.read_content(lines, at, style, markers)
        # As one group, so that a suppression over the title covers the block too.
        if captions and not any(node.kind is NodeKind.HEADING for node in nodes):
            return [*comments, container(NodeKind.GROUP, captions + nodes)], at
        return comments + captions + nodes, at

    def read_content(self, lines: list[Line], at: int, style: str, markers: _Markers) -> _Parsed:
        line = lines[at]
        if not line.indent:
            if _DELIMITER.match(line.text):
                return self.read_delimited(lines, at, style)
            if parsed := self.read_one_line(lines, at) or self.read_underlined(lines, at):
                return parsed
        is_code = _CODE_STYLE.search(style)
        if not is_code and _marker(line):
            return self.read_list(lines, at, markers)
        end = _paragraph_end(lines, at, in_list=bool(markers))
        if is_code or (line.indent and not style):
            return [self.code(lines[at:end], style)], end
        if label := _LABEL.match(line.text):
            line = line.piece(label.end())
        return [self.leaf([line, *lines[at + 1 : end]])], end

    def code(self, lines: list[Line], style: str) -> Node:
        """With `subs=+macros`, a link in a listing is rendered."""
        return self.code_with_links(lines) if _SHOWS_LINKS.search(style) else code_node(lines)

    def read_one_line(self, lines: list[Line], at: int) -> _Parsed | None:
        """Read a comment, a heading, an attribute's definition, a condition or a block macro."""
        line = lines[at]
        if _is_comment(line):
            return [_line_comment(line)], at + 1
        if marks := _HEADING.match(line.text):
            return [self.leaf([line.piece(marks.end())], NodeKind.HEADING, len(marks[1]))], at + 1
        if entry := ENTRY.match(self.source, line.start):
            end = at + 1 + entry[0].count("\n")
            value = [line.piece(entry.start("value") - line.start), *lines[at + 1 : end]]
            if entry["name"] in _SHOWN_ATTRIBUTES:
                return [self.leaf(value, NodeKind.FIELD)], end
            return [code_node(value)], end
        if condition := _CONDITION.match(line.text):
            if not condition["text"] or ENTRY.match(condition["text"]):
                return [], at + 1
            return [self.leaf([line.piece(*condition.span("text"))])], at + 1
        if _NO_PROSE.match(line.text):
            return [code_node([line])], at + 1
        return None

    def read_underlined(self, lines: list[Line], at: int) -> _Parsed | None:
        """Read a heading in the old style, with a line of about its own length under it."""
        line = lines[at]
        under = text_at(lines, at + 1)
        if not _UNDERLINE.match(under) or not line.text[0].isalnum():
            return None
        if abs(len(under) - len(line.text)) > 1:
            return None
        level = "=-~^+".index(under[0]) + 1
        return [self.leaf([line], NodeKind.HEADING, level)], at + 2

    def read_delimited(self, lines: list[Line], at: int, style: str) -> _Parsed:
        """Read a block between two lines such as `----`, `====` or `|===`."""
        opener = lines[at].text
        closer = "```" if opener.startswith("`") else opener
        last = at + 1
        while last < len(lines) and (lines[last].text != closer or lines[last].indent):
            last += 1
        inside = lines[at + 1 : last]
        end = min(last + 1, len(lines))
        node = self.code(lines[at:end], style)
        if opener.startswith("/"):
            return [comment_node(self.raw(inside).visible, node.start, node.end)], end
        if opener.startswith(("|=", ",=", ":=", "!=")):
            node.kind = NodeKind.TABLE
            node.children = TableReader(self, self.read_body).rows(inside, opener[0], style)
        elif _CODE_STYLE.search(style):
            pass
        elif opener.startswith("+"):
            node.kind = NodeKind.GROUP
            node.children = html_nodes(self.raw(inside))
        elif opener.startswith(("=", "*", "_")) or opener == "--":
            node.kind = NodeKind.GROUP
            node.children = self.read_body(inside)
        return [node], end

    def read_list(self, lines: list[Line], at: int, outer_markers: _Markers) -> _Parsed:
        marker = _marker(lines[at])
        children = []
        while True:
            item, end = self.read_item(lines, at, (*outer_markers, marker))
            children.append(item)
            at = next_filled(lines, end)
            comments = []
            # A comment right under an item stays in the list. After a blank line, it ends it.
            if at == end:
                while at < len(lines) and _is_comment(lines[at]):
                    comments.append(_line_comment(lines[at]))
                    at += 1
            if at == len(lines) or _marker(lines[at]) != marker:
                return [container(NodeKind.LIST, children)], end
            children += comments

    def read_item(self, lines: list[Line], at: int, markers: _Markers) -> tuple[Node, int]:
        """Read an item's text, and the blocks and lists that are attached to it."""
        line = first = lines[at]
        if bullet := _ITEM.match(line.text):
            first = line.piece(bullet.end())
        end = _paragraph_end(lines, at, in_list=True)
        children = [self.leaf([first, *lines[at + 1 : end]])]
        while (at := next_filled(lines, end)) < len(lines):
            if lines[at].text == "+" and next_filled(lines, at + 1) < len(lines):
                # A lone `+` attaches the next block, whatever it is.
                at = next_filled(lines, at + 1)
            elif not _belongs_to_item(lines[at], markers):
                break
            nodes, end = self.read_block(lines, at, markers)
            children += nodes
        return container(NodeKind.ITEM, children, line.start), end


def _is_comment(line: Line) -> bool:
    return not line.indent and line.text.startswith("//") and not line.text.startswith("///")


def _line_comment(line: Line) -> Node:
    return comment_node(line.text.removeprefix("//"), line.start, line.end)


def _marker(line: Line) -> str:
    """Return what makes a line an item, the same for all items of one list: `*`, `1.`, `::`."""
    if _is_comment(line):
        return ""
    found = _ITEM.match(line.text) or _TERM.search(line.text)
    if not found:
        return ""
    return _ORDINAL.sub("1", found["marker"])


def _belongs_to_item(line: Line, markers: _Markers) -> bool:
    """Whether a line starts a nested list, or the indented description of a term."""
    if marker := _marker(line):
        return marker not in markers
    return markers[-1].startswith((":", ";")) and line.indent > 0


def _paragraph_end(lines: list[Line], first: int, in_list: bool) -> int:
    """Return the index after a paragraph, leaving out the comments that follow its text."""
    end = first + 1
    for at in range(first + 1, len(lines)):
        line = lines[at]
        if not line.text or (not line.indent and _BLOCK_START.match(line.text)):
            break
        if in_list and (line.text == "+" or _marker(line)):
            break
        if not _is_comment(line):
            end = at + 1
    return end
