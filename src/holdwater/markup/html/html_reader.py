"""HTML pages."""

from holdwater.markup.blocks import Document
from holdwater.markup.candidates import Candidates
from holdwater.markup.front_matter import with_front_matter
from holdwater.markup.html.html_tree import html_nodes
from holdwater.markup.outline import assemble
from holdwater.markup.texts import excerpt


@with_front_matter
def read(source: str, start: int, candidates: Candidates) -> Document:
    return assemble(source, html_nodes(excerpt(source, start, len(source))), candidates)
