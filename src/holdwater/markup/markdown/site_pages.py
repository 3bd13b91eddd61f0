"""Finds the citations of a `.md` page that only MyST or Docusaurus shows as such.

To GitHub, the inside of a fence `{only}` or of an indented `<TabItem>` is code. So such a page is
read a second time, as its site reads it. Only the blocks that cite are taken from that reading:
nothing tells for sure which of the two a reader will see.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from holdwater.markup.blocks import Block, Document, Listing
from holdwater.markup.candidates import Candidates
from holdwater.markup.front_matter import with_front_matter
from holdwater.markup.html.html_inline import read_html
from holdwater.markup.markdown import mdx_reader
from holdwater.markup.markdown.leaves import InlineReaders
from holdwater.markup.markdown.link_definitions import LinkDefinitions
from holdwater.markup.markdown.markdown_inline import MarkdownInline
from holdwater.markup.markdown.parser_setup import parser
from holdwater.markup.markdown.parser_state import ParserState
from holdwater.markup.markups import DOCUSAURUS_IMPORT, MYST_DIRECTIVE
from holdwater.markup.nodes import Node, NodeKind
from holdwater.markup.outline import assemble
from holdwater.markup.rst import rst_reader
from holdwater.markup.tables import assume_header
from holdwater.markup.texts import Span

_RST = re.compile(r"[`~]++ ?\{eval-rst\}")
_PARSED_LITERAL = re.compile(r"[`~]++ ?\{parsed-literal\}")
_PROSE_FENCE = re.compile(
    rf"[`~]++ ?(?!\{{(?:eval-rst|parsed-literal)\}})(?={MYST_DIRECTIVE})"
    # The argument of these is no title.
    r"\{(?:(?:figure|image|grid|only|ifconfig|container|div|raw)\}.*+|[^}]++\}(?P<title>.*))"
)
_COLON_FENCE = re.compile(r"^[ \t>]*+(?P<colons>:{3,}+) ?(?P<info>.*)", re.MULTILINE)
_LIST_TABLE = re.compile(r"[`~]++ ?\{list-table\}")
_HEADER_ROWS = re.compile(r":header-rows: *+([0-9])")


def with_cited_blocks(
    document: Document, source: str, candidates: Candidates, cites: Callable[[Block], bool]
) -> Document:
    """Put the blocks that cite on the site in place of what `document` has there."""
    read = mdx_reader.read if DOCUSAURUS_IMPORT.search(source) else _read_myst
    site = read(source, candidates)
    on_site = site.blocks
    replaced = _offsets(block for block in on_site if cites(block))
    # An old block may reach further than the one that cites, and none of its text may be lost.
    replaced |= _offsets(block for block in document.blocks if replaced & _offsets([block]))
    blocks = [block for block in document.blocks if not replaced & _offsets([block])]
    blocks += [block for block in on_site if replaced & _offsets([block])]
    blocks.sort(key=lambda block: min(_offsets([block]), default=0))
    listings = _with_linking_listings(document.listings, site.listings, _offsets(blocks))
    return document._replace(blocks=blocks, listings=listings)


def _with_linking_listings(
    listings: Sequence[Listing], on_site: Iterable[Listing], in_prose: set[int]
) -> list[Listing]:
    """Put the site's code blocks that hold a link in place of ours, unless we read it as prose."""
    linking = [
        listing
        for listing in on_site
        if any(line.links for line in listing.lines) and not in_prose & _offsets_in_code([listing])
    ]
    replaced = _offsets_in_code(linking)
    return [each for each in listings if not replaced & _offsets_in_code([each])] + linking


def _offsets_in_code(listings: Iterable[Listing]) -> set[int]:
    return {offset for listing in listings for line in listing.lines for offset in line.starts}


def _offsets(blocks: Iterable[Block]) -> set[int]:
    return {offset for block in blocks for cell in block.cells for offset in cell.starts}


@with_front_matter
def _read_myst(source: str, start: int, candidates: Candidates) -> Document:
    source = _with_tildes_for_colons(source)
    definitions = LinkDefinitions(source)
    readers = InlineReaders(lambda raw: MarkdownInline(raw, definitions.url).read(), read_html)
    state = _MystState(parser(), source, (start, len(source)), readers)
    nodes = state.parse()
    definitions.note_parsed((0, len(source)), state.definitions)
    document = assemble(source, nodes, candidates)
    if not state.rst_lines:
        return document
    in_rst = rst_reader.read(_blank_but_for(state.rst_lines, source), candidates)
    return document._replace(
        blocks=[*document.blocks, *in_rst.blocks], listings=[*document.listings, *in_rst.listings]
    )


def _with_tildes_for_colons(source: str) -> str:
    """To MyST, `:::{name}` is a fence like `~~~{name}`. A container `:::name` stays as it is."""
    are_directives: list[bool] = []

    def rewritten(line: re.Match[str]) -> str:
        if line["info"].strip():
            is_directive = line["info"].startswith("{")
            are_directives.append(is_directive)
        else:
            is_directive = bool(are_directives) and are_directives.pop()
        return line[0].replace(":", "~", len(line["colons"])) if is_directive else line[0]

    return _COLON_FENCE.sub(rewritten, source)


def _blank_but_for(spans: Iterable[Span], source: str) -> str:
    """Turn all other text into spaces, so that the spans keep their offsets and their indent."""
    pieces = []
    done = 0
    for start, end in spans:
        pieces += [re.sub(".", " ", source[done:start]), source[start:end]]
        done = end
    return "".join(pieces)


class _MystState(ParserState):
    fenced_note = _PROSE_FENCE
    rst_lines: tuple[Span, ...] = ()
    """The lines inside each `{eval-rst}` fence."""

    def add_code(self, first: int, stop: int) -> None:
        is_fence = not self.is_code_block(first)
        if is_fence and self.match(_PARSED_LITERAL, first):
            start, end = self.span(first)[0], self.span(stop - 1)[1]
            self.tree.add(Node(NodeKind.CODE, start, end, read_line=self.readers.markdown))
            return
        super().add_code(first, stop)
        if is_fence and self.match(_RST, first):
            self.rst_lines += tuple(self.spans(first + 1, stop - 1))

    def close(self) -> None:
        node, _ = self.containers[-1]
        super().close()
        if node.kind is not NodeKind.GROUP or not _LIST_TABLE.match(self.source, node.start):
            return
        option = _HEADER_ROWS.search(self.source, node.start, node.end)
        for child in node.children:
            if child.kind is NodeKind.LIST:
                _turn_into_table(child, int(option[1]) if option else 0)


def _turn_into_table(rows: Node, header_rows: int) -> None:
    """A `list-table` is a list of rows, each a list of cells."""
    if any([child.kind for child in row.children] != [NodeKind.LIST] for row in rows.children):
        return
    rows.kind = NodeKind.TABLE
    for number, row in enumerate(rows.children):
        row.kind = NodeKind.HEADER_ROW if number < header_rows else NodeKind.ROW
        row.children = row.children[0].children
    assume_header(rows.children)
