"""Document attributes, which are put in place of their `{names}` before any other markup."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from holdwater.markup.blocks import Text
from holdwater.markup.candidates import Spots
from holdwater.markup.texts import Edit, edited, excerpt, substituted
from holdwater.markup.variables import LONGEST_CHAIN, Allowance

ENTRY = re.compile(
    r"^:(?P<name>!?\w[\w-]*+!?):(?:[ \t]++|$)(?P<value>(?:.* \\\n)*+.*)", re.MULTILINE
)
_USE = re.compile(r"(?<!\\)\{(\w[\w-]*+)\}")
_WRAP = re.compile(r"\\\n")
_BUILT_IN = {
    **dict.fromkeys(("empty", "blank", "zwsp", "wj"), ""),
    "sp": " ",
    "nbsp": "\xa0",
    "plus": "+",
    "lt": "<",
    "gt": ">",
    "amp": "&",
    "deg": "°",
    "vbar": "|",
    "tilde": "~",
    "apos": "'",
    "quot": '"',
    "cpp": "C++",
    "pp": "++",
}


class Attributes:
    def __init__(self, source: str) -> None:
        self.source = source
        self.allowance = Allowance()
        self.entries: dict[str, list[re.Match[str]]] = {}
        for entry in ENTRY.finditer(source):
            self.entries.setdefault(entry["name"].lower(), []).append(entry)

    def expanded(self, raw: Text, depth: int = 0) -> Text:
        edits: list[Edit] = []
        inserts: dict[int, Text] = {}
        for use in _USE.finditer(raw.visible) if depth < LONGEST_CHAIN else ():
            if value := self.value(use[1].lower(), raw.starts[use.start()]):
                inserts[use.start()] = self.expanded(value, depth + 1)
            if value or use[1] in _BUILT_IN:
                edits.append((*use.span(), _BUILT_IN.get(use[1], "")))
        return edited(raw, edits, inserts)

    def value(self, name: str, at: int) -> Text | None:
        """Return the value that was last set before `at`."""
        entries = self.entries.get(name, [])
        index = bisect_left(entries, at, key=re.Match.end) - 1
        if index < 0 or not self.allowance.permits(*entries[index].span()):
            return None
        value = excerpt(self.source, *entries[index].span("value"))
        return substituted(value, _WRAP, lambda _: "")

    def uses_of_spotted(self, spots: Spots) -> Iterator[int]:
        """Yield where a name is used whose value holds a spot, or may through another name."""
        entries = [(name, entry) for name, found in self.entries.items() for entry in found]
        if names := {name for name, entry in entries if spots.within(*entry.span())}:
            names |= {name for name, entry in entries if "{" in entry["value"]}
            yield from (
                use.start() for use in _USE.finditer(self.source) if use[1].lower() in names
            )
