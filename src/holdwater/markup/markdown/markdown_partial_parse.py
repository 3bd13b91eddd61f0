"""Parsing only the parts of a Markdown document that can matter.

A boundary is a blank line and then an unindented line. It ends every list, quotation and table,
so the text between two boundaries can be parsed on its own. Only fences and HTML can reach across
one, and only headings matter to later blocks. A line that may start one of these is a landmark.

Each candidate and each landmark is parsed, from the boundary before it to a boundary that the
parser confirms. The commonest landmarks, `#` headings and plain fences, need no parser.
"""

import re
from functools import lru_cache

from holdwater.markup.candidates import Candidates
from holdwater.markup.markdown.link_definitions import LinkDefinitions
from holdwater.markup.markdown.parser_setup import parser
from holdwater.markup.markdown.parser_state import InlineReaders, ParserState, heading_node
from holdwater.markup.nodes import Node, NodeKind

# No list or table starts at a boundary, so none is parted from its lead-in.
_BOUNDARY = re.compile(r"\n\n(?=#{1,6} |```|[^\W\d_][^|\n]*+\n)")
_NO_LANDMARK = re.compile(r"[^ #<`~]")
_LANDMARK = re.compile(
    r"\n(?:(?P<heading>#{1,6}(?![^ \t\n]).*)"
    r"|(?P<indent> {0,3}+)(?:(?P<fence>`{3,}+(?![^`\n]*+`)|~{3,}+)|[<#]|[=-]++[ \t]*+$))",
    re.MULTILINE,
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
        if start == 0 and not _NO_LANDMARK.match(self.source):
            at = self.parse(0, 0)
        landmark = _LANDMARK.search(self.source, at - 1)
        while at < len(self.source):
            target = candidates.first_from(at)
            if target is None:
                break
            if landmark and landmark.start() < at - 1:
                landmark = _LANDMARK.search(self.source, at - 1)
            if landmark and landmark.start() < target:
                if after := self.pass_over(landmark, candidates):
                    at = after
                    continue
                target = landmark.start() + 1
            at = self.parse(self.boundary_before(target), target)

    def pass_over(self, landmark: re.Match[str], candidates: Candidates) -> int | None:
        """Return the offset after a landmark, if it is so plain that it needs no parser."""
        start = landmark.start() + 1
        if landmark["heading"]:
            self.nodes.append(heading_node(self.source, (start, landmark.end()), self.readers))
            self.settled = landmark.end() + 1
            return self.settled
        may_be_note = "{" in self.source[landmark.end() : landmark.end() + 2]
        if not landmark["fence"] or may_be_note:
            return None
        pattern = _fence_end(landmark["indent"], landmark["fence"])
        last_line = pattern.search(self.source, landmark.end())
        if not last_line or not last_line["closer"]:
            return None
        end = last_line.end()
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


@lru_cache
def _fence_end(indent: str, fence: str) -> re.Pattern[str]:
    """Match the line that closes a fence, or the first that leaves its end in doubt.

    An indented fence may stand in a list, where the indent that closes it is not known here.
    """
    run = f"{fence[0]}{{{len(fence)},}}+[ \\t]*+$"
    if not indent:
        return re.compile(rf"\n(?P<closer> {{0,3}}{run})", re.MULTILINE)
    doubt = rf"[ \t]*+{run}|(?!{indent}|[ \t]*+$)"
    return re.compile(rf"\n(?:(?P<closer>{indent}{run})|{doubt})", re.MULTILINE)
