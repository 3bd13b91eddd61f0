"""Parsing only the stretches of a Markdown document that can matter.

A blank line and then an unindented line end every list, quotation and table. Only fences and
HTML can reach across such a boundary. So the skimmer passes over plain fences and notes `#`
headings by itself, and hands the parser whatever else may be a fence, HTML or a heading, and
each spot, from the boundary before to a boundary that the parser confirms.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from holdwater.markup.candidates import Spots
from holdwater.markup.markdown.references import References
from holdwater.markup.markdown.structure import Readers, Structure, heading
from holdwater.markup.nodes import Node, NodeKind
from holdwater.markup.texts import Span

# No list or table starts at a boundary, so none is parted from its lead-in.
_BOUNDARY = re.compile(r"\n\n(?=#{1,6} |```|[^\W\d_][^|\n]*+\n)")
_HARMLESS_START = re.compile(r"[^ #<`~]")
_HAZARD = re.compile(
    r"\n(?:(?P<heading>#{1,6}(?![^ \t\n]).*)"
    r"|(?P<indent> {0,3}+)(?:(?P<fence>`{3,}+(?![^`\n]*+`)|~{3,}+)|[<#]|[=-]++[ \t]*+$))",
    re.MULTILINE,
)


class Skimmer:
    def __init__(
        self,
        references: References,
        readers: Readers,
        structure: Callable[[Span], Structure],
    ) -> None:
        self.source = references.source
        self.references = references
        self.readers = readers
        self.structure = structure
        self.parts: list[Node] = []
        self.ground = 0
        """The last offset at which the parser is known to have nothing open."""

    def whole(self, start: int) -> list[Node]:
        self.parse(start, len(self.source))
        return self.parts

    def around(self, start: int, spots: Spots) -> list[Node]:
        # A hazard is found by the line end before it, which the first line lacks.
        self.ground = start
        at = start if start or _HARMLESS_START.match(self.source) else self.parse(0, 0)
        hazard = _HAZARD.search(self.source, at - 1)
        while (spot := spots.first_from(at)) is not None and at < len(self.source):
            if hazard and hazard.start() < at - 1:
                hazard = _HAZARD.search(self.source, at - 1)
            target = min(spot, hazard.start() + 1) if hazard else spot
            passed = hazard and hazard.start() < spot and self.pass_over(hazard, spots)
            at = passed or self.parse(self.boundary_before(target), target)
        return self.parts

    def pass_over(self, hazard: re.Match[str], spots: Spots) -> int | None:
        """Return the offset after a hazard, if it is so plain that it needs no parser."""
        start = hazard.start() + 1
        if hazard["heading"]:
            self.parts.append(heading(self.source, (start, hazard.end()), self.readers))
            self.ground = hazard.end() + 1
            return self.ground
        if not hazard["fence"] or "{" in self.source[hazard.end() : hazard.end() + 2]:
            return None
        indent = hazard["indent"]
        last = _fence_end(indent, hazard["fence"]).search(self.source, hazard.end())
        if not last or not last["closer"]:
            return None
        if indent:
            return None if spots.within(start, last.end()) else last.end() + 1
        self.parts.append(Node(NodeKind.CODE, start, last.end()))
        self.references.parsed.append((start, last.end()))
        self.ground = last.end() + 1
        return self.ground

    def boundary_before(self, target: int) -> int:
        at = target
        while (at := self.source.rfind("\n\n", self.ground, at)) >= 0:
            if _BOUNDARY.match(self.source, at):
                return at + 2
        return self.ground

    def parse(self, start: int, target: int) -> int:
        """Parse from `start` to the first sure boundary after `target`, and return that."""
        while True:
            boundary = _BOUNDARY.search(self.source, target)
            end = boundary.end() if boundary else len(self.source)
            state = self.structure((start, end + 1))
            state.stop_line = state.lineMax - 1 if boundary else -1
            parts = state.parts()
            if state.has_stopped or not boundary:
                break
            target = end + (end - start)
        self.parts += parts
        self.references.parsed.append((start, end))
        self.references.confirmed.update(state.definitions)
        self.ground = end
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
