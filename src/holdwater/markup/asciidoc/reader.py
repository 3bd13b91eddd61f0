"""The blocks of AsciiDoc."""

import re

from holdwater.markup.asciidoc.attributes import ENTRY, Attributes
from holdwater.markup.asciidoc.inline import AsciidocInline
from holdwater.markup.asciidoc.tables import table_rows
from holdwater.markup.blocks import Document, Text
from holdwater.markup.candidates import Spots
from holdwater.markup.front_matter import with_front_matter
from holdwater.markup.html_tree import html_parts
from holdwater.markup.inline import Inline
from holdwater.markup.lines import (
    Line,
    LineReader,
    code_part,
    holder,
    next_filled,
    split_lines,
)
from holdwater.markup.nodes import Node, NodeKind, comment_part, limit_nesting
from holdwater.markup.outline import assemble

_Read = tuple[list[Node], int]
"""What some lines show, and the index of the line after them."""

_DELIMITER = re.compile(r"(?:([-.+/=*_])\1{3,}+|--|[|,:!]={3,}+)$|```(?!`)")
_STYLE = re.compile(r"\[(?:[\w.#%{,\"'\[].*)?\]$")
_TITLE = re.compile(r"\.\.?[^\s.]")
_HEADING = re.compile(r"(={1,6}|#{1,6})\s+(?=\S)")
_UNDERLINE = re.compile(r"([=~^+-])\1++$")
_ITEM = re.compile(r"(?P<marker>\*{1,200}+|\.{1,200}+|[-•]|[0-9]{1,9}\.|<(?:[0-9]+|\.)>)\s+(?=\S)")
_ORDINAL = re.compile("[0-9]+")
_TERM = re.compile(r"(?P<marker>:(?<=[^\s:].):{1,3}+|;(?<=[^\s:].);)(?:\s|$)")
_CONDITION = re.compile(r"(?:ifn?def::[^\[]*+\[(?P<text>.*)|(?:ifeval|endif)::.*)\]$")
_BLOCK_START = re.compile("|".join(it.pattern for it in (_DELIMITER, _STYLE, _CONDITION, ENTRY)))
_NO_PROSE = re.compile(r"(?:include|toc|video|audio)::.*\]$|'{3,}$|<<<$|---$|\*\*\*$")
_CODE_STYLE = re.compile(
    r"\[(?:(?:source|listing|literal|comment|stem|\w+math|plantuml|mermaid)\b|,)"
)
_LABEL = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): |> ")
_SHOWN_ATTRIBUTES = ("description", "doctitle", "title", "summary", "page-description")


@with_front_matter
def read(source: str, start: int, spots: Spots) -> Document:
    attributes = Attributes(source)
    spots = spots.adding(attributes.uses_of_spotted(spots))

    def read_inline(raw: Text) -> Inline:
        expanded = attributes.expanded(raw)
        # The values of attributes put offsets out of order, and then spots are no guide.
        return AsciidocInline(expanded).read(spots if expanded is raw else None)

    return assemble(source, _Reader(source, read_inline).body(split_lines(source, start)), spots)


class _Reader(LineReader):
    depth = -1

    def body(self, lines: list[Line]) -> list[Node]:
        at, parts = next_filled(lines, 0), []
        self.depth += 1
        while at < len(lines):
            found, at = self.block(lines, at, ())
            parts += found
            at = next_filled(lines, at)
        self.depth -= 1
        return parts

    def block(self, lines: list[Line], at: int, markers: tuple[str, ...]) -> _Read:
        """Read a block with its style and title. `markers` are those of the lists around it."""
        limit_nesting(self.depth + len(markers), lines[at].start)
        style, captions, remarks = "", [], []
        while at < len(lines) and not lines[at].indent:
            line = lines[at]
            if _STYLE.match(line.text):
                style = line.text + style[:999]
            elif _TITLE.match(line.text):
                captions.append(self.leaf([line.piece(1)], NodeKind.CAPTION))
            elif _is_comment(line) and (style or captions):
                remarks.append(comment_part(line.text[2:], line.start, line.end))
            else:
                break
            at = next_filled(lines, at + 1)
        parts, at = self.content(lines, at, style, markers) if at < len(lines) else ([], at)
        if captions and not any(part.role is NodeKind.HEADING for part in parts):
            return [*remarks, holder(NodeKind.GROUP, captions + parts)], at
        return remarks + captions + parts, at

    def content(self, lines: list[Line], at: int, style: str, markers: tuple[str, ...]) -> _Read:
        line = lines[at]
        if not line.indent and _DELIMITER.match(line.text):
            return self.delimited(lines, at, style)
        if not line.indent and (found := self.one_liner(lines, at)):
            return found
        is_code = bool(_CODE_STYLE.search(style))
        if not is_code and _marker(line):
            return self.read_list(lines, at, markers)
        end = _paragraph_end(lines, at, in_list=bool(markers))
        if is_code or (line.indent and not style):
            return [code_part(lines[at:end])], end
        label = _LABEL.match(line.text)
        return [self.leaf([line.piece(label.end() if label else 0), *lines[at + 1 : end]])], end

    def one_liner(self, lines: list[Line], at: int) -> _Read | None:
        line = lines[at]
        if _is_comment(line):
            return [comment_part(line.text[2:], line.start, line.end)], at + 1
        if heading := _HEADING.match(line.text):
            return [
                self.leaf([line.piece(heading.end())], NodeKind.HEADING, len(heading[1]))
            ], at + 1
        if entry := ENTRY.match(self.source, line.start):
            end = at + 1 + entry[0].count("\n")
            value = [line.piece(entry.start("value") - line.start), *lines[at + 1 : end]]
            is_shown = entry["name"] in _SHOWN_ATTRIBUTES
            return [self.leaf(value, NodeKind.FIELD) if is_shown else code_part(value)], end
        if condition := _CONDITION.match(line.text):
            shown = condition["text"] and not ENTRY.match(condition["text"])
            return [self.leaf([line.piece(*condition.span("text"))])] if shown else [], at + 1
        if _NO_PROSE.match(line.text):
            return [code_part([line])], at + 1
        under = lines[at + 1].text if at + 1 < len(lines) else ""
        if (
            _UNDERLINE.match(under)
            and abs(len(under) - len(line.text)) < 2
            and line.text[0].isalnum()
        ):
            return [self.leaf([line], NodeKind.HEADING, "=-~^+".index(under[0]) + 1)], at + 2
        return None

    def delimited(self, lines: list[Line], at: int, style: str) -> _Read:
        opener = lines[at].text
        closer, end = "```" if opener[0] == "`" else opener, at + 1
        while end < len(lines) and (lines[end].text != closer or lines[end].indent):
            end += 1
        inside, end = lines[at + 1 : end], min(end + 1, len(lines))
        whole = code_part(lines[at:end])
        if opener[0] == "/":
            return [comment_part(self.raw(inside).visible, whole.start, whole.end)], end
        if opener[1] == "=" and opener[0] != "=":
            whole.role = NodeKind.TABLE
            whole.children = table_rows(self, inside, opener[0], style, self.body)
        elif not _CODE_STYLE.search(style) and opener[0] == "+":
            whole.role, whole.children = NodeKind.GROUP, html_parts(self.raw(inside))
        elif not _CODE_STYLE.search(style) and (opener[0] in "=*_" or opener == "--"):
            whole.role, whole.children = NodeKind.GROUP, self.body(inside)
        return [whole], end

    def read_list(self, lines: list[Line], at: int, outer: tuple[str, ...]) -> _Read:
        marker, children = _marker(lines[at]), []
        while True:
            item, end = self.item(lines, at, (*outer, marker))
            children.append(item)
            first = at = next_filled(lines, end)
            # A comment after a blank line parts two lists.
            while first == end and at < len(lines) and _is_comment(lines[at]):
                at += 1
            if at == len(lines) or _marker(lines[at]) != marker:
                return [holder(NodeKind.LIST, children)], end
            children += [comment_part(n.text[2:], n.start, n.end) for n in lines[first:at]]

    def item(self, lines: list[Line], at: int, markers: tuple[str, ...]) -> tuple[Node, int]:
        line, end = lines[at], _paragraph_end(lines, at, in_list=True)
        bullet = _ITEM.match(line.text)
        children = [self.leaf([line.piece(bullet.end() if bullet else 0), *lines[at + 1 : end]])]
        while (at := next_filled(lines, end)) < len(lines):
            marker = _marker(lines[at])
            if lines[at].text == "+" and next_filled(lines, at + 1) < len(lines):
                at = next_filled(lines, at + 1)
            elif marker in markers or not (marker or (markers[-1][0] in ":;" and lines[at].indent)):
                break
            parts, end = self.block(lines, at, markers)
            children += parts
        return holder(NodeKind.ITEM, children, line.start), end


def _is_comment(line: Line) -> bool:
    return not line.indent and line.text.startswith("//") and not line.text.startswith("///")


def _marker(line: Line) -> str:
    """Return what makes a line an item, the same for all items of one list."""
    found = None if _is_comment(line) else _ITEM.match(line.text) or _TERM.search(line.text)
    return _ORDINAL.sub("1", found["marker"]) if found else ""


def _paragraph_end(lines: list[Line], first: int, in_list: bool) -> int:
    """Return the index after a paragraph, leaving out the comments that follow its text."""
    end = first + 1
    for at in range(first + 1, len(lines)):
        line = lines[at]
        starts_block = not line.indent and _BLOCK_START.match(line.text)
        if not line.text or starts_block or (in_list and (line.text == "+" or _marker(line))):
            break
        end = end if _is_comment(line) else at + 1
    return end
