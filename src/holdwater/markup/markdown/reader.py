"""Markdown documents."""

from holdwater.markup.blocks import Document
from holdwater.markup.candidates import Spots
from holdwater.markup.front_matter import with_front_matter
from holdwater.markup.html_inline import HtmlInline
from holdwater.markup.markdown.inline import MarkdownInline
from holdwater.markup.markdown.parsers import parser
from holdwater.markup.markdown.partial_parse import Skimmer
from holdwater.markup.markdown.references import References
from holdwater.markup.markdown.structure import Readers, Structure
from holdwater.markup.outline import assemble, needs_every_part


@with_front_matter
def read(source: str, start: int, spots: Spots) -> Document:
    references = References(source)
    spots = spots.adding(references.uses_of_spotted(spots))
    readers = Readers(
        markdown=lambda raw: MarkdownInline(raw, references.url).read(spots),
        html=lambda raw: HtmlInline(raw).read(spots),
    )
    skimmer = Skimmer(references, readers, lambda span: Structure(parser(), source, span, readers))
    parts = skimmer.whole(start) if needs_every_part(source) else skimmer.around(start, spots)
    return assemble(source, parts, spots)
