"""The block structure of HTML, whole or in pieces with Markdown between them."""

import re
from collections.abc import Callable

from holdwater.markup.blocks import Text
from holdwater.markup.candidates import Spots
from holdwater.markup.html_inline import (
    BLOCK_TAGS,
    COMMENT_END,
    UNREAD_TAGS,
    HtmlInline,
    attributes,
    closing_tag,
    opens,
    tag_at,
)
from holdwater.markup.inline import Finder, Inline
from holdwater.markup.nodes import Node, NodeKind, limit_nesting
from holdwater.markup.tables import assume_header
from holdwater.markup.texts import EMPTY, cut

# The commonest inline tags are passed over here, which is many times quicker than in Python.
_OPENER = re.compile(r"<(?:!--|/?(?!(?:[abisu]|em|br|code|span|strong)>)[A-Za-z])")
_NEXT_TAG = re.compile(r"\s*+<(\w++)")
_CONTAINERS = {
    **dict.fromkeys(("ul", "ol", "dl", "menu"), NodeKind.LIST),
    **dict.fromkeys(("li", "dt", "dd"), NodeKind.ITEM),
    **dict.fromkeys(("td", "th", "blockquote", "figure"), NodeKind.GROUP),
    "table": NodeKind.TABLE,
    "tr": NodeKind.ROW,
}
_TEXT_ROLES = {
    **{f"h{level}": (NodeKind.HEADING, level) for level in range(1, 7)},
    "title": (NodeKind.FIELD, 0),
    "caption": (NodeKind.CAPTION, 0),
}
_DEEPEST_INDENT = 200
_PLAIN = NodeKind.PARAGRAPH, 0
_CELLS, _ITEMS = ("td", "th"), ("li", "dt", "dd")
_TABLE_TAGS = ("table", "tr", *_CELLS)


def html_parts(raw: Text, spots: Spots | None = None) -> list[Node]:
    tree = HtmlTree(lambda text: HtmlInline(text).read(spots))
    tree.feed(raw)
    return tree.finish()


class HtmlTree:
    def __init__(self, read_inline: Callable[[Text], Inline]) -> None:
        self.read_inline = read_inline
        self.parts: list[Node] = []
        self.open: list[tuple[str, Node]] = []
        self.text_role = _PLAIN
        self.in_table_head = False
        self.header_cells: set[Node] = set()
        self.reached = 0

    def add(self, part: Node) -> None:
        (self.open[-1][1].children if self.open else self.parts).append(part)
        self.reached = part.end

    def feed(self, raw: Text) -> None:
        """Split a piece of HTML at the tags that begin or end a block."""
        chars, done, at = raw.visible, 0, 0
        finder = Finder(chars)
        while opener := _OPENER.search(chars, at):
            at = opener.end()
            if opener[0] == "<!--" and (closer := finder.find(COMMENT_END, at - 2)):
                at = closer[1]
                if _leads_a_block(chars, at) and _starts_line(chars, opener.start()):
                    self.add_text(raw, done, opener.start())
                    done = opener.start()
            elif tag := tag_at(chars, opener.start()):
                at, name = tag.end(), tag["name"].lower()
                if name in BLOCK_TAGS or name in UNREAD_TAGS:
                    self.add_text(raw, done, tag.start())
                    done = at = self.tag(raw, tag, name)
        self.add_text(raw, done, len(chars))

    def pause(self) -> None:
        """End a piece. Only a table goes on in the next one."""
        self.text_role = _PLAIN
        while self.open and self.open[-1][0] not in _TABLE_TAGS:
            self.close()

    def finish(self) -> list[Node]:
        while self.open:
            self.close()
        return self.parts

    def add_text(self, raw: Text, start: int, end: int) -> None:
        chars = raw.visible[start:end]
        first, last = end - len(chars.lstrip()), start + len(chars.rstrip())
        if first < last:
            role, level = self.text_role
            span = raw.starts[first], raw.ends[last - 1]
            self.add(
                Node(role, *span, lambda: self.read_inline(cut(raw, first, last)), level=level)
            )

    def tag(self, raw: Text, tag: re.Match[str], name: str) -> int:
        if name in UNREAD_TAGS:
            return self.skip_code(raw, tag, name) if opens(tag) else tag.end()
        if name in _TEXT_ROLES or name in _CONTAINERS:
            self.text_role = _PLAIN if tag["slash"] else _TEXT_ROLES.get(name, _PLAIN)
        if name in ("thead", "tbody", "table"):
            self.in_table_head = name == "thead" and not tag["slash"]
        if name in _CONTAINERS and tag["slash"]:
            self.end_element(name, raw.ends[tag.end() - 1])
        elif name in _CONTAINERS:
            self.begin_element(raw, tag, name)
        return tag.end()

    def skip_code(self, raw: Text, tag: re.Match[str], name: str) -> int:
        closer = closing_tag(name).search(raw.visible, tag.end())
        if not closer and not tag.start():
            # In Markdown it would take the rest of the page, which GitHub shows.
            return tag.end()
        end = closer.end() if closer else len(raw.visible)
        self.add(Node(NodeKind.CODE, raw.starts[tag.start()], raw.ends[end - 1]))
        return end

    def begin_element(self, raw: Text, tag: re.Match[str], name: str) -> None:
        self.close_unended(name)
        part = Node(_CONTAINERS[name], raw.starts[tag.start()], raw.ends[tag.end() - 1])
        parent = self.open[-1][0] if self.open else ""
        if name in _CELLS:
            self.measure_cell(part, attributes(raw, tag), is_header=name == "th")
            if parent == "table":
                self.push("tr", Node(NodeKind.ROW, part.start, part.end))
        elif name == "tr" and parent != "table":
            part.role = NodeKind.GROUP
        self.push(name, part)

    def close_unended(self, name: str) -> None:
        """An item, a cell and a row need no end tag: the next one ends them."""
        if name in _ITEMS and self.open and self.open[-1][0] in _ITEMS:
            self.close()
        elif name in (*_CELLS, "tr") and any(outer == "table" for outer, _ in self.open):
            while self.open[-1][0] not in (("table",) if name == "tr" else ("table", "tr")):
                self.close()

    def measure_cell(self, cell: Node, values: dict[str, Text], is_header: bool) -> None:
        if values:
            spans = (values.get(key, EMPTY).visible for key in ("colspan", "rowspan"))
            cell.columns, cell.rows = (int(n[:4]) if n.isdecimal() else 1 for n in spans)
        if is_header or self.in_table_head:
            self.header_cells.add(cell)

    def push(self, name: str, part: Node) -> None:
        self.add(part)
        self.open.append((name, part))
        # A list and its item are one level.
        limit_nesting((len(self.open) + 1) // 2, part.start)

    def end_element(self, name: str, end: int) -> None:
        if any(name == open_name for open_name, _ in self.open):
            while self.open[-1][0] != name:
                self.close()
            self.reached = end
            self.close()

    def close(self) -> None:
        _, part = self.open.pop()
        part.end = self.reached
        if part.role is NodeKind.TABLE:
            self.settle_table(part)

    def settle_table(self, table: Node) -> None:
        rows = [row for row in table.children if row.role is NodeKind.ROW]
        if any(_is_layout(cell) for row in rows for cell in row.children):
            for part in (table, *rows):
                part.role = NodeKind.GROUP
            return
        for row in rows:
            for stray in row.children:
                if stray.reader and stray.is_blank():
                    stray.columns = 0
            cells = [cell for cell in row.children if cell.children and cell.columns]
            if cells and self.header_cells.issuperset(cells):
                row.role = NodeKind.HEADER_ROW
        assume_header(rows)


def _leads_a_block(chars: str, at: int) -> bool:
    tag = _NEXT_TAG.match(chars, at)
    return tag is not None and tag[1].lower() in BLOCK_TAGS


def _starts_line(chars: str, at: int) -> bool:
    return chars[max(at - _DEEPEST_INDENT, 0) : at].rstrip(" \t").endswith("\n")


def _is_layout(cell: Node) -> bool:
    """Whether a cell holds whole sections, so that its table only places them on the page."""
    structures = NodeKind.TABLE, NodeKind.HEADING, NodeKind.LIST, NodeKind.GROUP
    return any(child.role in structures for child in cell.children)
