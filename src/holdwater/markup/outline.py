"""From a document's nodes to its blocks, each with the headings, lead-in and header over it.

It also settles what each `holdwater:` comment covers.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from holdwater.markup.blocks import (
    Block,
    BlockKind,
    Directive,
    Document,
    Listing,
    LoneComment,
    Text,
)
from holdwater.markup.candidates import Candidates
from holdwater.markup.inline_reader import UnplacedDirective
from holdwater.markup.limits import limit_nesting
from holdwater.markup.listings import comments_before, comments_in, is_captioned_code, listing_of
from holdwater.markup.nodes import Node, NodeKind
from holdwater.markup.outer_labels import OuterLabels
from holdwater.markup.tables import Columns
from holdwater.markup.texts import EMPTY, edited

_LEAF_KINDS = {NodeKind.HEADING: BlockKind.HEADING, NodeKind.FIELD: BlockKind.FIELD}
_ROW_KINDS = {NodeKind.ROW: BlockKind.ROW, NodeKind.HEADER_ROW: BlockKind.HEADER_ROW}
_CHECKBOX = re.compile(r"\[[ xX*]\] ")
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_NODES_IN_A_LEVEL = 3
"""The most that one level of nesting takes: a caption's group, a list and its item."""


def assemble(source: str, nodes: Sequence[Node], candidates: Candidates) -> Document:
    """Return the blocks of the nodes that hold a candidate."""
    outline = _Outline(source, candidates)
    outline.walk(nodes, _Context(), 0)
    # A comment that no block follows covers nothing.
    for directive in outline.waiting:
        outline.directives.append(directive.covering((directive.end, directive.end)))
    directives = sorted(outline.directives)
    return Document(outline.blocks, directives, outline.listings, outline.lone_comments)


def needs_every_node(source: str) -> bool:
    """Whether no part may go unparsed: a suppression may cover a block without a candidate."""
    return "holdwater:" in source


@dataclass(slots=True)
class _Context:
    """What stands over a node."""

    headings: tuple[Node, ...] = ()
    lead_in: Node | None = None
    item: Node | None = None
    columns: Columns | None = None
    outer_labels: OuterLabels | None = None
    comments: tuple[LoneComment, ...] = ()
    """Those before a code block's caption."""

    def titles(self) -> tuple[str, ...]:
        return tuple(_shown(heading) for heading in self.headings)

    def headings_above(self, heading: Node) -> tuple[Node, ...]:
        return tuple(outer for outer in self.headings if outer.level < heading.level)


class _Outline:
    def __init__(self, source: str, candidates: Candidates) -> None:
        self.source = source
        self.candidates = candidates
        self.blocks: list[Block] = []
        self.directives: list[Directive] = []
        self.listings: list[Listing] = []
        self.lone_comments: list[LoneComment] = []
        self.waiting: list[UnplacedDirective] = []
        """The comments that will cover the next block."""
        self.seen_pictures: set[tuple[int, str]] = set()
        self.depth = 0

    def walk(self, nodes: Sequence[Node], context: _Context, previous_end: int) -> None:
        for index, node in enumerate(nodes):
            if self.waiting and not node.is_blank():
                self.cover(self.waiting, node)
                self.waiting = []
            if self.is_needed(node, context, previous_end):
                self.add_node(nodes, index, context, previous_end)
            if node.kind is NodeKind.HEADING:
                context.headings = (*context.headings_above(node), node)
            previous_end = node.end

    def add_node(
        self, siblings: Sequence[Node], index: int, context: _Context, previous_end: int
    ) -> None:
        node = siblings[index]
        if node.kind in _ROW_KINDS:
            self.add_row(node, context)
        elif node.kind is NodeKind.CODE:
            comments = (*context.comments, *comments_before(siblings, index))
            self.listings.append(listing_of(self.source, node, context.titles(), comments))
        elif node.children:
            self.depth += 1
            # Each reader limits its own nesting, but HTML and Markdown may nest in each other.
            limit_nesting(self.depth // _NODES_IN_A_LEVEL, node.start)
            self.walk(node.children, self.inside(siblings, index, context), previous_end)
            self.depth -= 1
        elif node.is_blank():
            self.lone_comments += comments_in(node)
            self.place_lone_comment(siblings, index)
        else:
            self.add_leaf(node, context)

    def is_needed(self, node: Node, context: _Context, previous_end: int) -> bool:
        # A candidate on the marks before a node, such as its bullet, counts as one inside it.
        if self.candidates.within(min(previous_end, node.start), node.end):
            return True
        if node.kind is NodeKind.ROW and context.columns:
            return context.columns.header_has_candidate
        return False

    def inside(self, siblings: Sequence[Node], index: int, context: _Context) -> _Context:
        """Return the context for the children of `siblings[index]`."""
        node = siblings[index]
        if node.kind is NodeKind.ITEM:
            return replace(context, item=node)
        if is_captioned_code(node):
            return replace(context, comments=comments_before(siblings, index))
        if node.kind not in (NodeKind.LIST, NodeKind.TABLE):
            # A copy, so that the headings inside end with the node.
            return replace(context)
        lead_in = _introduction(siblings, index)
        if not lead_in and context.item:
            lead_in = context.item.children[0]
        if lead_in and not lead_in.reader:
            lead_in = context.lead_in
        if node.kind is NodeKind.LIST:
            return _Context(context.headings, lead_in)
        caption = next((child for child in node.children if child.kind is NodeKind.CAPTION), None)
        columns, outer = Columns(node, self.candidates), OuterLabels(node, self.source)
        return _Context(context.headings, caption or lead_in, columns=columns, outer_labels=outer)

    def add_leaf(self, node: Node, context: _Context) -> None:
        text = node.inline().text
        if node.kind is NodeKind.HEADING:
            context = replace(context, headings=context.headings_above(node))
        titles = context.titles()
        if text.visible and context.item and node.kind is NodeKind.PARAGRAPH:
            self.blocks.append(_item_block(text, context.item, titles, _shown(context.lead_in)))
        elif text.visible:
            kind = _LEAF_KINDS.get(node.kind, BlockKind.PARAGRAPH)
            self.blocks.append(Block(kind, (text,), headings=titles))
        self.cover(node.inline().directives, node)
        self.add_pictures(node, titles)

    def add_row(self, row: Node, context: _Context) -> None:
        cells = tuple(cell.inline().text for cell in row.children)
        header: tuple[Text, ...] = ()
        if context.columns:
            header = context.columns.header_of(row)
        if header:
            # Past the header, empty cells at the end are dropped, and the others get no title.
            cells = cells[: max(len(header), _end_of_filled(cells))]
            header += (EMPTY,) * (len(cells) - len(header))
        titles = context.titles()
        if any(cell.visible for cell in cells):
            lead_in = _shown(context.lead_in)
            block = Block(_ROW_KINDS[row.kind], cells, header, titles, lead_in)
            if outer := context.outer_labels:
                second_header = outer.second_header_of(row)
                block = block._replace(group=outer.group_of(row), second_header=second_header)
            self.blocks.append(block)
        for cell in row.children:
            self.cover(cell.inline().directives, row)
            self.add_pictures(cell, titles)
        # Nothing looks at its cells again, and a long table has very many.
        row.children = []

    def add_pictures(self, node: Node, titles: tuple[str, ...]) -> None:
        for kind, text in node.inline().pictures:
            # A badge that is defined once may be shown many times.
            target = text.links[0].target if text.links else ""
            picture = text.starts[0], target
            if picture not in self.seen_pictures:
                self.seen_pictures.add(picture)
                self.blocks.append(Block(kind, (text,), headings=titles))

    def place_lone_comment(self, siblings: Sequence[Node], index: int) -> None:
        """A comment outside any text covers the next block, unless it ends the last one."""
        for directive in siblings[index].inline().directives:
            ended = self.block_ended_by(directive, siblings, index)
            if ended:
                self.cover([directive], ended)
            else:
                self.waiting.append(directive)

    def block_ended_by(
        self, comment: UnplacedDirective, siblings: Sequence[Node], index: int
    ) -> Node | None:
        """Return the block before a comment, if the comment is nearer to it than to the next."""
        if index == 0 or siblings[index - 1].is_blank():
            return None
        before = siblings[index - 1]
        while before.children and before.kind not in _ROW_KINDS:
            before = before.children[-1]
        gap_before = self.source[before.end : comment.start]
        gap_after = "\n\n"
        if index + 1 < len(siblings):
            gap_after = self.source[comment.end : siblings[index + 1].start]

        if "\n" not in gap_before:
            return before if "\n" in gap_after else None
        if before.kind in (NodeKind.HEADING, NodeKind.CODE, NodeKind.FIELD):
            return None
        if _BLANK_LINE.search(gap_after) and not _BLANK_LINE.search(gap_before):
            return before
        return None

    def cover(self, directives: Sequence[UnplacedDirective], node: Node) -> None:
        for directive in directives:
            self.directives.append(directive.covering((node.start, node.end)))


def _end_of_filled(cells: Sequence[Text]) -> int:
    """Return the index after the last cell that shows something."""
    end = len(cells)
    while end > 0 and not cells[end - 1].visible:
        end -= 1
    return end


def _introduction(siblings: Sequence[Node], index: int) -> Node | None:
    """Return the paragraph or caption right before a list or a table."""
    for before in reversed(range(index)):
        node = siblings[before]
        if node.is_blank():
            continue
        if node.kind in (NodeKind.PARAGRAPH, NodeKind.CAPTION):
            return node
        break
    return None


def _shown(node: Node | None) -> str:
    return node.inline().text.visible if node else ""


def _item_block(text: Text, item: Node, titles: tuple[str, ...], lead_in: str) -> Block:
    """Return a paragraph of a list item, without the `[x]` that makes the item a task."""
    first = item.children[0]
    checkbox = _CHECKBOX.match(_shown(first)) if first.reader else None
    if checkbox and text is first.inline().text:
        text = edited(text, [(0, checkbox.end(), "")])
    return Block(BlockKind.ITEM, (text,), (), titles, lead_in, is_task=checkbox is not None)
