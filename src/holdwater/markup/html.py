"""HTML pages."""

from holdwater.markup.blocks import Document
from holdwater.markup.candidates import Spots
from holdwater.markup.front_matter import with_front_matter
from holdwater.markup.html_tree import html_parts
from holdwater.markup.outline import assemble
from holdwater.markup.texts import excerpt


@with_front_matter
def read(source: str, start: int, spots: Spots) -> Document:
    return assemble(source, html_parts(excerpt(source, start, len(source)), spots), spots)
