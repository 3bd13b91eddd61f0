"""From a document's parts to its blocks: headings, lead-ins, headers, and what comments cover."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from holdwater.markup.blocks import Block, BlockKind, Directive, Document, Text
from holdwater.markup.candidates import Spots
from holdwater.markup.inline import Remark
from holdwater.markup.nodes import Node, NodeKind
from holdwater.markup.tables import Columns
from holdwater.markup.texts import EMPTY, Span, edited

_KINDS = {NodeKind.HEADING: BlockKind.HEADING, NodeKind.FIELD: BlockKind.FIELD}
_ROWS = {NodeKind.ROW: BlockKind.ROW, NodeKind.HEADER_ROW: BlockKind.HEADER_ROW}
_CHECKBOX = re.compile(r"\[[ xX*]\] ")
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")


def assemble(source: str, parts: Sequence[Node], spots: Spots) -> Document:
    outline = _Outline(source, spots)
    outline.walk(parts, _Context(), 0)
    directives = outline.directives + [Directive(*r, (r.end, r.end)) for r in outline.waiting]
    return Document(outline.blocks, sorted(directives))


def needs_every_part(source: str) -> bool:
    """What a suppression covers depends on blocks that hold no spot."""
    return "holdwater:" in source


@dataclass(slots=True)
class _Context:
    headings: tuple[Node, ...] = ()
    lead_in: Node | None = None
    item: Node | None = None
    columns: Columns | None = None


class _Outline:
    def __init__(self, source: str, spots: Spots) -> None:
        self.source = source
        self.spots = spots
        self.blocks: list[Block] = []
        self.directives: list[Directive] = []
        self.waiting: list[Remark] = []
        self.pictured: set[tuple[int, str]] = set()

    def walk(self, parts: Sequence[Node], context: _Context, since: int) -> None:
        """A spot on the marks before a part, such as its bullet, counts as one inside it."""
        for index, part in enumerate(parts):
            if self.waiting and not part.is_blank():
                self.cover(self.waiting, (part.start, part.end))
                self.waiting = []
            if self.spots.within(min(since, part.start), part.end) or _is_under_spot(part, context):
                if part.role in _ROWS:
                    self.add_row(part, context)
                elif part.children:
                    self.walk(part.children, self.inside(parts, index, context), since)
                elif part.is_blank():
                    self.place_lone_remarks(parts, index)
                else:
                    self.add_text(part, context)
            if part.role is NodeKind.HEADING:
                outer = [heading for heading in context.headings if heading.level < part.level]
                context.headings = (*outer, part)
            since = part.end

    def inside(self, siblings: Sequence[Node], index: int, context: _Context) -> _Context:
        part = siblings[index]
        if part.role is NodeKind.ITEM:
            return replace(context, item=part)
        if part.role not in (NodeKind.LIST, NodeKind.TABLE):
            return replace(context)
        lead_in = _introduction(siblings, index) or (context.item and context.item.children[0])
        if lead_in and not lead_in.reader:
            lead_in = context.lead_in
        if part.role is NodeKind.LIST:
            return _Context(context.headings, lead_in)
        caption = next((child for child in part.children if child.role is NodeKind.CAPTION), None)
        return _Context(context.headings, caption or lead_in, columns=Columns(part, self.spots))

    def add_text(self, part: Node, context: _Context) -> None:
        text = part.inline().text
        headings = _titles(context, part.level if part.role is NodeKind.HEADING else None)
        if text.visible and context.item and part.role is NodeKind.PARAGRAPH:
            self.blocks.append(_item(text, context.item, headings, _shown(context.lead_in)))
        elif text.visible:
            kind = _KINDS.get(part.role, BlockKind.PARAGRAPH)
            self.blocks.append(Block(kind, (text,), headings=headings))
        self.add_asides(part, part, headings)

    def add_row(self, row: Node, context: _Context) -> None:
        cells = tuple(cell.inline().text for cell in row.children)
        header = context.columns.over(row) if context.columns else ()
        if header:
            cells = cells[: max(len(header), _filled(cells))]
            header += (EMPTY,) * (len(cells) - len(header))
        headings = _titles(context, None)
        if any(cell.visible for cell in cells):
            block = Block(_ROWS[row.role], cells, header, headings, _shown(context.lead_in))
            self.blocks.append(block)
        for cell in row.children:
            self.add_asides(cell, row, headings)

    def add_asides(self, part: Node, block: Node, headings: tuple[str, ...]) -> None:
        """Add the pictures and the directives that stand in a text."""
        _, pictures, remarks = part.inline()
        self.cover(remarks, (block.start, block.end))
        for kind, text in pictures:
            # A badge that is defined once may be shown many times.
            key = text.starts[0], text.links[0].target if text.links else ""
            if key not in self.pictured:
                self.pictured.add(key)
                self.blocks.append(Block(kind, (text,), headings=headings))

    def place_lone_remarks(self, siblings: Sequence[Node], index: int) -> None:
        """A comment outside any text covers the next block, unless it clings to the last one."""
        for remark in siblings[index].inline().remarks:
            if ended := self.ended_by(remark, siblings, index):
                self.cover([remark], (ended.start, ended.end))
            else:
                self.waiting.append(remark)

    def ended_by(self, remark: Remark, siblings: Sequence[Node], index: int) -> Node | None:
        if not index or siblings[index - 1].is_blank():
            return None
        before = siblings[index - 1]
        while before.children and before.role not in _ROWS:
            before = before.children[-1]
        gap = self.source[before.end : remark.start]
        following = siblings[index + 1].start if index + 1 < len(siblings) else None
        if "\n" not in gap:
            return before if not following or "\n" in self.source[remark.end : following] else None
        is_apart = not following or _BLANK_LINE.search(self.source, remark.end, following)
        is_prose = before.role not in (NodeKind.HEADING, NodeKind.CODE, NodeKind.FIELD)
        return before if is_prose and is_apart and not _BLANK_LINE.search(gap) else None

    def cover(self, remarks: Sequence[Remark], span: Span) -> None:
        self.directives += [Directive(*remark, span) for remark in remarks]


def _is_under_spot(part: Node, context: _Context) -> bool:
    return part.role is NodeKind.ROW and context.columns is not None and context.columns.holds_spot


def _filled(cells: Sequence[Text]) -> int:
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1].visible), 0)


def _introduction(siblings: Sequence[Node], index: int) -> Node | None:
    for before in range(index - 1, -1, -1):
        part = siblings[before]
        if not part.is_blank():
            return part if part.role in (NodeKind.PARAGRAPH, NodeKind.CAPTION) else None
    return None


def _titles(context: _Context, above: int | None) -> tuple[str, ...]:
    return tuple(_shown(h) for h in context.headings if above is None or h.level < above)


def _shown(part: Node | None) -> str:
    return part.inline().text.visible if part else ""


def _item(text: Text, item: Node, headings: tuple[str, ...], lead_in: str) -> Block:
    first = item.children[0]
    box = _CHECKBOX.match(_shown(first)) if first.reader else None
    if box and text is first.inline().text:
        text = edited(text, [(0, box.end(), "")])
    return Block(BlockKind.ITEM, (text,), (), headings, lead_in, is_task=bool(box))
