"""Parsing only the parts of a Markdown document that can matter.

A boundary is a blank line and then an unindented line. It ends every list, quotation and table,
so the text between two boundaries can be parsed on its own. Only the blocks that `landmarks` finds
can reach across one, or matter to later blocks.

Each candidate and each landmark is parsed, from the boundary before it to a boundary that the
parser confirms. The commonest blocks need no parser: `#` headings, plain fences, plain paragraphs.
"""

import re

from holdwater.markup.candidates import Candidates
from holdwater.markup.markdown.landmarks import HEADING, LANDMARK, end_of_fence, may_be_note
from holdwater.markup.markdown.leaves import InlineReaders, heading_node, leaf_node
from holdwater.markup.markdown.link_definitions import DEFINITION, LinkDefinitions
from holdwater.markup.nodes import Node, NodeKind

# No list or table starts at a boundary, so none is parted from its lead-in.
_BOUNDARY = re.compile(r"\n\n(?=#{1,6} |```|[^\W\d_][^|\n]*+\n)")
_NO_LANDMARK = re.compile(r"[^ #<`~]")
_HEADING = re.compile(HEADING)
# No line of it starts in a way that could start another block, or make a table or a heading of it.
_PLAIN_PARAGRAPH = re.compile(
    r"""\n*+(?P<text>[^\W\d_].*+(?:\n(?:[^\W\d_]|[("]|`(?!`)|\[(?!\^)).*+)*+)(?P<last>\n*+\Z)?"""
)


class PartialParser:
    def __init__(self, source: str, definitions: LinkDefinitions, readers: InlineReaders) -> None:
        self.source = source
        self.definitions = definitions
        self.readers = readers
        self.nodes: list[Node] = []
        self.settled = 0
        """The last offset at which no block is open, as far as is known."""

    def parse_around(self, start: int, candidates: Candidates) -> None:
        """Add the nodes that hold a candidate, and the headings over them."""
        self.settled = at = start
        # A landmark is found by the line end before it, which the first line lacks.
        if start == 0 and (title := _HEADING.match(self.source)):
            at = self.add_heading(*title.span())
        elif start == 0 and not _NO_LANDMARK.match(self.source):
            at = self.parse(0, 0)
        landmark = LANDMARK.search(self.source, at - 1)
        while at < len(self.source):
            target = candidates.first_from(at)
            if target is None:
                break
            if landmark and landmark.start() < at - 1:
                landmark = LANDMARK.search(self.source, at - 1)
            if landmark and landmark.start() < target:
                if after := self.pass_over(landmark, candidates):
                    at = after
                    continue
                target = landmark.start() + 1
            at = self.add_block_at(target)

    def add_block_at(self, target: int) -> int:
        """Add the nodes from the boundary before `target` to the one after it, and return that."""
        boundary = self.boundary_before(target)
        return self.add_plain_paragraph(boundary, target) or self.parse(boundary, target)

    def add_heading(self, start: int, end: int) -> int:
        self.nodes.append(heading_node(self.source, (start, end), self.readers))
        self.settled = end + 1
        return self.settled

    def add_plain_paragraph(self, start: int, target: int) -> int | None:
        """Return the next boundary, if `target` is in one plain paragraph that reaches to there."""
        paragraph = _PLAIN_PARAGRAPH.match(self.source, start)
        if not paragraph or paragraph.end() <= target:
            return None
        if paragraph["last"] is not None:
            end = paragraph.end()
        elif boundary := _BOUNDARY.match(self.source, paragraph.end()):
            end = boundary.end()
        else:
            return None
        lines = [paragraph.span("text")]
        self.nodes.append(leaf_node(NodeKind.PARAGRAPH, self.source, lines, self.readers))
        self.definitions.note_parsed((start, end), [])
        self.settled = end
        return end

    def pass_over(self, landmark: re.Match[str], candidates: Candidates) -> int | None:
        """Return the offset after a landmark, if it is so plain that it needs no parser."""
        start = landmark.start() + 1
        if landmark["heading"]:
            return self.add_heading(start, landmark.end())
        if not landmark["fence"] or may_be_note(landmark):
            return None
        end = end_of_fence(landmark)
        if end is None:
            return None
        if landmark["indent"]:
            # It may stand in a list that is still open, so nothing is settled.
            return None if candidates.within(start, end) else end + 1
        self.nodes.append(Node(NodeKind.CODE, start, end))
        self.definitions.note_parsed((start, end), [])
        self.settled = end + 1
        return self.settled

    def boundary_before(self, target: int) -> int:
        at = target
        while (at := self.source.rfind("\n\n", self.settled, at)) >= 0:
            if _BOUNDARY.match(self.source, at):
                return at + 2
        return self.settled

    def parse(self, start: int, target: int) -> int:
        """Parse from `start` to the first sure boundary after `target`, and return that."""
        # Import boundary: markdown-it takes longer to load than a README does to check.
        from holdwater.markup.markdown.parser_setup import parser
        from holdwater.markup.markdown.parser_state import ParserState

        while True:
            boundary = _BOUNDARY.search(self.source, target)
            end = boundary.end() if boundary else len(self.source)
            # With one character of the next line, the parser tells whether a block starts there.
            state = ParserState(parser(), self.source, (start, end + 1), self.readers)
            if boundary:
                state.stop_line = state.lineMax - 1
            nodes = state.parse()
            if state.has_stopped or not boundary:
                break
            # The boundary lay inside a fence or HTML. Doubling the span keeps the time linear.
            target = end + (end - start)
        self.nodes += nodes
        self.definitions.note_parsed((start, end), state.definitions)
        self.settled = end
        return end


class DefinitionParser(PartialParser):
    """Looks only for link definitions. Those after a heading or a blank line need no parser."""

    def add_block_at(self, target: int) -> int:
        at = target
        if target == self.settled or self.source.endswith("\n\n", 0, target):
            # With a `|`, it could be the header of a table.
            while (definition := DEFINITION.match(self.source, at)) and "|" not in definition[0]:
                self.definitions.confirmed.add(at)
                at = definition.end() + 1
        return at if at > target else super().add_block_at(target)
