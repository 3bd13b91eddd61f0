"""Link definitions, found without parsing the text around them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from holdwater.markup.blocks import Text
from holdwater.markup.candidates import Spots
from holdwater.markup.markdown.inline import DESTINATION, LABEL, destination
from holdwater.markup.texts import Span, excerpt

DEFINITION = re.compile(
    r"\[(?!\^)(?P<label>(?:[^\[\]\\\n]|\\.){1,999}+)\]:[ \t]*+(?:\n[ \t]*+(?=[\w./]))?+(?=\S)"
    rf"(?:{DESTINATION})"
    r"""(?:(?:[ \t]++|[ \t]*+\n[ \t]*+)(?:"[^\n]*"|'[^\n]*'|\([^\n]*\)))?[ \t]*+$""",
    re.MULTILINE,
)
_LABEL = re.compile(LABEL)
_CANDIDATE = re.compile(r"\n[ \t>*+.)0-9-]*+(?=\[)")


class References:
    """A line that looks like a definition is one, unless the parser read it as something else.

    One that holds a spot is always parsed, so a citation never rests on looks alone.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self.parsed: list[Span] = []
        self.confirmed: set[int] = set()

    @cached_property
    def candidates(self) -> dict[str, list[re.Match[str]]]:
        found: dict[str, list[re.Match[str]]] = {}
        for margin in _CANDIDATE.finditer("\n" + self.source):
            if definition := DEFINITION.match(self.source, margin.end() - 1):
                found.setdefault(_normal(definition["label"]), []).append(definition)
        return found

    @cached_property
    def chosen(self) -> dict[str, re.Match[str] | None]:
        return {label: self.choose(found) for label, found in self.candidates.items()}

    def choose(self, candidates: list[re.Match[str]]) -> re.Match[str] | None:
        for candidate in candidates:
            at = candidate.start()
            index = bisect_right(self.parsed, (at, len(self.source))) - 1
            if at in self.confirmed or index < 0 or self.parsed[index][1] <= at:
                return candidate
        return None

    def url(self, label: str) -> Text | None:
        definition = self.chosen.get(_normal(label))
        return definition and destination(excerpt(self.source, 0, len(self.source)), definition)

    def uses_of_spotted(self, spots: Spots) -> Iterator[int]:
        """Yield where a label stands whose definition holds a spot."""
        labels = {
            label
            for label, definitions in self.candidates.items()
            if any(spots.within(*definition.span()) for definition in definitions)
        }
        for use in _LABEL.finditer(self.source) if labels else ():
            if _normal(use["label"]) in labels:
                yield use.start()


def _normal(label: str) -> str:
    return " ".join(label.split()).casefold()
