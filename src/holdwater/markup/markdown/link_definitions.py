"""Link definitions, such as `[label]: url`, found without parsing the text around them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property

from holdwater.markup.blocks import Text, collapsed
from holdwater.markup.candidates import Candidates
from holdwater.markup.markdown.markdown_inline import DESTINATION, LABEL, destination
from holdwater.markup.texts import Span, excerpt

DEFINITION = re.compile(
    r"\[(?!\^)(?P<label>(?:[^\[\]\\\n]|\\.){1,999}+)\]:[ \t]*+(?:\n[ \t]*+(?=[\w./]))?+(?=\S)"
    rf"(?:{DESTINATION})"
    r"""(?:(?:[ \t]++|[ \t]*+\n[ \t]*+)(?:"[^\n]*"|'[^\n]*'|\([^\n]*\)))?[ \t]*+$""",
    re.MULTILINE,
)
_LABEL = re.compile(LABEL)
# What may stand before a definition on its line: the marks of quotations and lists.
_MARGIN = re.compile(r"\n[ \t>*+.)0-9-]*+(?=\[)")


class LinkDefinitions:
    """A line that looks like a definition is one, unless the parser read it as something else.

    One that holds a candidate is always parsed, so a citation never rests on looks alone.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self._parsed: list[Span] = []
        self._confirmed: set[int] = set()

    def note_parsed(self, span: Span, definition_starts: Iterable[int]) -> None:
        """Note which definitions the parser found in a span. Spans must come in order."""
        self._parsed.append(span)
        self._confirmed.update(definition_starts)

    def url(self, label: str) -> Text | None:
        """Return the URL of a label. Ask only once the parsing is done."""
        definition = self._in_force.get(_normalized(label))
        if not definition:
            return None
        return destination(excerpt(self.source, 0, len(self.source)), definition)

    def uses_of(self, candidates: Candidates) -> Iterator[int]:
        """Yield where a label is used whose definition holds a candidate."""
        labels = {
            label
            for label, definitions in self._apparent.items()
            if any(candidates.within(*definition.span()) for definition in definitions)
        }
        if not labels:
            return
        for use in _LABEL.finditer(self.source):
            if _normalized(use["label"]) in labels:
                yield use.start()

    @cached_property
    def _apparent(self) -> dict[str, list[re.Match[str]]]:
        """All that looks like a definition, by its label."""
        found: dict[str, list[re.Match[str]]] = {}
        for margin in _MARGIN.finditer("\n" + self.source):
            if definition := DEFINITION.match(self.source, margin.end() - 1):
                found.setdefault(_normalized(definition["label"]), []).append(definition)
        return found

    @cached_property
    def _in_force(self) -> dict[str, re.Match[str]]:
        """The first true definition of each label."""
        found: dict[str, re.Match[str]] = {}
        for label, definitions in self._apparent.items():
            for definition in definitions:
                if definition.start() in self._confirmed or not self._is_parsed(definition.start()):
                    found.setdefault(label, definition)
        return found

    def _is_parsed(self, offset: int) -> bool:
        index = bisect_right(self._parsed, (offset, len(self.source))) - 1
        return index >= 0 and offset < self._parsed[index][1]


def _normalized(label: str) -> str:
    return collapsed(label).casefold()
