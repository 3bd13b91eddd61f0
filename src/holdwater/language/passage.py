"""The text of one paragraph, heading, list item or table cell, ready to be parsed."""

from holdwater.language.anchors import Anchor
from holdwater.language.labels import BlockLabels
from holdwater.language.lexicon import Lexicon
from holdwater.language.pack_patterns import matched_offsets
from holdwater.language.statements import Citation
from holdwater.markup.blocks import Text
from holdwater.markup.locations import Lines
from holdwater.model.findings import Location


class Passage:
    def __init__(
        self, text: Text, prose: str, block: BlockLabels, lexicon: Lexicon, lines: Lines
    ) -> None:
        self.text = text
        self.prose = prose
        """Its visible text, with code masked."""
        self.block = block
        self.lexicon = lexicon
        self.lines = lines
        self.pattern_offsets = matched_offsets(lexicon.patterns, prose)
        self.exception_offsets = matched_offsets(lexicon.exceptions, prose)

    def location(self, start: int, end: int) -> Location:
        """Return where a span of the visible text stands in the source."""
        return self.lines.of(self.text, start, end)


def citation_at(anchor: Anchor, text: Text, lines: Lines) -> Citation:
    location = lines.of(text, anchor.start, anchor.end)
    citation = Citation(anchor.metric, location, is_link=anchor.is_link, address=anchor.address)
    start = anchor.address_start
    if anchor.address and lines.source.startswith(anchor.address, start):
        return citation._replace(
            address_location=lines.location(start, start + len(anchor.address))
        )
    return citation
