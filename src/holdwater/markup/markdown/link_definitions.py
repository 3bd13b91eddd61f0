"""Link definitions, such as `[label]: url`, found without parsing the text around them."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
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
    """The lines that look like definitions, and which of them are.

    Such a line may be code, or only continue a paragraph. If one is needed that was not parsed,
    `confirm` gets the offsets of all those, and returns the true ones. By default all are.
    """

    def __init__(self, source: str, confirm: Callable[[list[int]], Iterable[int]] = list) -> None:
        self.source = source
        self.confirmed: set[int] = set()
        """The offsets of the definitions that the parser has found."""
        self._confirm = confirm
        self._parsed: list[Span] = []

    def note_parsed(self, span: Span, definition_starts: Iterable[int]) -> None:
        """Note which definitions the parser found in a span. Spans must come in order."""
        self._parsed.append(span)
        self.confirmed.update(definition_starts)

    def url(self, label: str) -> Text | None:
        """Return the URL of a label. Ask only once the parsing is done."""
        for definition in self._apparent.get(_normalized(label), ()):
            if self._is_true(definition.start()):
                return destination(excerpt(self.source, 0, len(self.source)), definition)
        return None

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

    def _is_true(self, start: int) -> bool:
        return start in (self.confirmed if self._is_parsed(start) else self._true_unparsed)

    @cached_property
    def _true_unparsed(self) -> set[int]:
        starts = [each.start() for definitions in self._apparent.values() for each in definitions]
        return set(self._confirm(sorted(start for start in starts if not self._is_parsed(start))))

    def _is_parsed(self, offset: int) -> bool:
        index = bisect_right(self._parsed, (offset, len(self.source))) - 1
        return index >= 0 and offset < self._parsed[index][1]


def _normalized(label: str) -> str:
    return collapsed(label).casefold()
