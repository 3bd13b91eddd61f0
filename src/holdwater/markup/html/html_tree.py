"""The block structure of HTML, whole or in pieces with Markdown between them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from holdwater.markup.blocks import Text
from holdwater.markup.html.html_inline import (
    BLOCK_TAGS,
    COMMENT_END,
    UNREAD_TAGS,
    attributes,
    closing_tag,
    has_content,
    read_html,
    tag_at,
)
from holdwater.markup.inline_reader import Finder, Inline
from holdwater.markup.limits import limit_nesting
from holdwater.markup.nodes import Node, NodeKind
from holdwater.markup.tables import assume_header
from holdwater.markup.texts import EMPTY, cut

# The commonest inline tags are passed over here, which is many times quicker than in Python.
_TAG_OR_COMMENT = re.compile(r"<(?:!--|/?(?!(?:[abisu]|em|br|code|span|strong)>)[A-Za-z])")
_NEXT_TAG = re.compile(r"\s*+<(\w++)")
_CELLS = ("td", "th")
_ITEMS = ("li", "dt", "dd")
_TABLE_TAGS = ("table", "tr", *_CELLS)
_CONTAINERS = {
    **dict.fromkeys(("ul", "ol", "dl", "menu"), NodeKind.LIST),
    **dict.fromkeys(_ITEMS, NodeKind.ITEM),
    **dict.fromkeys((*_CELLS, "blockquote", "figure"), NodeKind.GROUP),
    "table": NodeKind.TABLE,
    "tr": NodeKind.ROW,
}
# The kind of node, and the heading level, that the text in these elements gets.
_LEAF_STYLES = {
    **{f"h{level}": (NodeKind.HEADING, level) for level in range(1, 7)},
    "title": (NodeKind.FIELD, 0),
    "caption": (NodeKind.CAPTION, 0),
}
_PARAGRAPH_STYLE = NodeKind.PARAGRAPH, 0
_DEEPEST_INDENT = 200


def html_nodes(raw: Text) -> list[Node]:
    tree = HtmlTree(read_html)
    tree.feed(raw)
    return tree.finish()


class _Element(NamedTuple):
    name: str
    node: Node


class HtmlTree:
    """Builds nodes from pieces of HTML, and from the nodes that are added between the pieces."""

    def __init__(self, read_inline: Callable[[Text], Inline]) -> None:
        self.read_inline = read_inline
        self.nodes: list[Node] = []
        self.open_elements: list[_Element] = []
        self.leaf_style = _PARAGRAPH_STYLE
        self.in_table_head = False
        self.header_cells: set[Node] = set()
        self.last_end = 0
        """Where an element ends if it is closed now."""

    def add(self, node: Node) -> None:
        if self.open_elements:
            self.open_elements[-1].node.children.append(node)
        else:
            self.nodes.append(node)
        self.last_end = node.end

    def feed(self, raw: Text) -> None:
        """Split a piece of HTML at the tags that begin or end a block."""
        chars = raw.visible
        finder = Finder(chars)
        text_start = at = 0
        while opener := _TAG_OR_COMMENT.search(chars, at):
            start, at = opener.span()
            if opener[0] == "<!--" and (closer := finder.find(COMMENT_END, start + 2)):
                at = closer[1]
                # On a line of its own before a block, a comment is no part of the text above.
                if _precedes_block(chars, at) and _starts_line(chars, start):
                    self.add_text(raw, text_start, start)
                    text_start = start
            elif tag := tag_at(chars, start):
                at = tag.end()
                name = tag["name"].lower()
                if name in BLOCK_TAGS or name in UNREAD_TAGS:
                    self.add_text(raw, text_start, start)
                    text_start = at = self.read_tag(raw, tag, name)
        self.add_text(raw, text_start, len(chars))

    def end_piece(self) -> None:
        """Close what a piece left open. Only a table goes on in the next one."""
        self.leaf_style = _PARAGRAPH_STYLE
        while self.open_elements and self.innermost() not in _TABLE_TAGS:
            self.close()

    def finish(self) -> list[Node]:
        while self.open_elements:
            self.close()
        return self.nodes

    def innermost(self) -> str:
        """Return the name of the element that was opened last."""
        return self.open_elements[-1].name if self.open_elements else ""

    def is_open(self, name: str) -> bool:
        return any(element.name == name for element in self.open_elements)

    def add_text(self, raw: Text, start: int, end: int) -> None:
        chars = raw.visible[start:end]
        first = end - len(chars.lstrip())
        last = start + len(chars.rstrip())
        if first >= last:
            return

        def read() -> Inline:
            return self.read_inline(cut(raw, first, last))

        kind, level = self.leaf_style
        self.add(Node(kind, raw.starts[first], raw.ends[last - 1], read, level=level))

    def read_tag(self, raw: Text, tag: re.Match[str], name: str) -> int:
        """Act on a tag that begins or ends a block, and return the index to go on from."""
        if name in UNREAD_TAGS:
            return self.skip_code(raw, tag, name)
        is_end_tag = bool(tag["slash"])
        if name in _LEAF_STYLES and not is_end_tag:
            self.leaf_style = _LEAF_STYLES[name]
        elif name in _LEAF_STYLES or name in _CONTAINERS:
            self.leaf_style = _PARAGRAPH_STYLE
        if name in ("thead", "tbody", "table"):
            self.in_table_head = name == "thead" and not is_end_tag
        if name in _CONTAINERS and is_end_tag:
            self.end_element(name, raw.ends[tag.end() - 1])
        elif name in _CONTAINERS:
            self.begin_element(raw, tag, name)
        return tag.end()

    def skip_code(self, raw: Text, tag: re.Match[str], name: str) -> int:
        if not has_content(tag):
            return tag.end()
        closer = closing_tag(name).search(raw.visible, tag.end())
        if not closer and tag.start() == 0:
            # In Markdown it would take the rest of the page, which GitHub shows.
            return tag.end()
        end = closer.end() if closer else len(raw.visible)
        self.add(Node(NodeKind.CODE, raw.starts[tag.start()], raw.ends[end - 1]))
        return end

    def begin_element(self, raw: Text, tag: re.Match[str], name: str) -> None:
        self.close_unended(name)
        node = Node(_CONTAINERS[name], raw.starts[tag.start()], raw.ends[tag.end() - 1])
        if name in _CELLS:
            if values := attributes(raw, tag):
                node.columns = _span_count(values.get("colspan", EMPTY))
                node.rows = _span_count(values.get("rowspan", EMPTY))
            if name == "th" or self.in_table_head:
                self.header_cells.add(node)
            if self.innermost() == "table":
                self.open("tr", Node(NodeKind.ROW, node.start, node.end))
        elif name == "tr" and self.innermost() != "table":
            node.kind = NodeKind.GROUP
        self.open(name, node)

    def close_unended(self, name: str) -> None:
        """An item, a cell and a row need no end tag: the next one ends them."""
        if name in _ITEMS and self.innermost() in _ITEMS:
            self.close()
        elif name == "tr" and self.is_open("table"):
            self.close_inside("table")
        elif name in _CELLS and self.is_open("table"):
            self.close_inside("table", "tr")

    def close_inside(self, *names: str) -> None:
        """Close all that is open inside the innermost element with one of these names."""
        while self.innermost() not in names:
            self.close()

    def open(self, name: str, node: Node) -> None:
        self.add(node)
        self.open_elements.append(_Element(name, node))
        # A list and its item are one level.
        limit_nesting((len(self.open_elements) + 1) // 2, node.start)

    def end_element(self, name: str, end: int) -> None:
        if self.is_open(name):
            self.close_inside(name)
            self.last_end = end
            self.close()

    def close(self) -> None:
        node = self.open_elements.pop().node
        node.end = self.last_end
        if node.kind is NodeKind.TABLE:
            self.finish_table(node)

    def finish_table(self, table: Node) -> None:
        """Mark the header rows. A table that only lays out the page becomes a mere group."""
        rows = [row for row in table.children if row.kind is NodeKind.ROW]
        if any(_holds_sections(cell) for row in rows for cell in row.children):
            for node in (table, *rows):
                node.kind = NodeKind.GROUP
            return
        for row in rows:
            for child in row.children:
                # A comment between two cells takes no column.
                if child.reader and child.is_blank():
                    child.columns = 0
            cells = [cell for cell in row.children if cell.children and cell.columns]
            if cells and self.header_cells.issuperset(cells):
                row.kind = NodeKind.HEADER_ROW
        assume_header(rows)


def _span_count(value: Text) -> int:
    """Read a `colspan` or a `rowspan`. A cell takes one at least, even with `colspan=0`."""
    if not value.visible.isdecimal():
        return 1
    return max(1, int(value.visible[:4]))


def _precedes_block(chars: str, at: int) -> bool:
    tag = _NEXT_TAG.match(chars, at)
    return tag is not None and tag[1].lower() in (*BLOCK_TAGS, "pre")


def _starts_line(chars: str, at: int) -> bool:
    return chars[max(at - _DEEPEST_INDENT, 0) : at].rstrip(" \t").endswith("\n")


def _holds_sections(cell: Node) -> bool:
    structures = NodeKind.TABLE, NodeKind.HEADING, NodeKind.LIST, NodeKind.GROUP
    return any(child.kind in structures for child in cell.children)
