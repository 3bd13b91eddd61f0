"""Markdown documents."""

from holdwater.markup.blocks import Document
from holdwater.markup.candidates import Candidates
from holdwater.markup.front_matter import with_front_matter
from holdwater.markup.html.html_inline import read_html
from holdwater.markup.markdown.leaves import InlineReaders
from holdwater.markup.markdown.link_definitions import LinkDefinitions
from holdwater.markup.markdown.markdown_inline import MarkdownInline
from holdwater.markup.markdown.markdown_partial_parse import DefinitionParser, PartialParser
from holdwater.markup.outline import assemble, needs_every_node


@with_front_matter
def read(source: str, start: int, candidates: Candidates) -> Document:
    def true_definitions(offsets: list[int]) -> set[int]:
        found = LinkDefinitions(source)
        DefinitionParser(source, found, readers).parse_around(start, Candidates(offsets))
        return found.confirmed

    definitions = LinkDefinitions(source, confirm=true_definitions)
    candidates = candidates.adding(definitions.uses_of(candidates))
    readers = InlineReaders(
        markdown=lambda raw: MarkdownInline(raw, definitions.url).read(), html=read_html
    )
    parser = PartialParser(source, definitions, readers)
    if needs_every_node(source):
        parser.parse(start, len(source))
    else:
        parser.parse_around(start, candidates)
    return assemble(source, parser.nodes, candidates)
