"""Document attributes: after `:n: 3`, `{n}` shows `3`. This comes before any other markup."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from holdwater.markup.blocks import Text
from holdwater.markup.candidates import Candidates
from holdwater.markup.limits import LONGEST_CHAIN, ExpansionCounter
from holdwater.markup.texts import Edit, edited, excerpt, substituted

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
        self.expansions = ExpansionCounter()
        self.entries: dict[str, list[re.Match[str]]] = {}
        for entry in ENTRY.finditer(source):
            self.entries.setdefault(entry["name"].lower(), []).append(entry)

    def expanded(self, raw: Text, depth: int = 0) -> Text:
        """Put the values in place of the names. A value keeps the offsets of its definition."""
        if depth == LONGEST_CHAIN:
            return raw
        edits: list[Edit] = []
        inserts: dict[int, Text] = {}
        for use in _USE.finditer(raw.visible):
            name = use[1]
            if value := self.value(name.lower(), raw.starts[use.start()]):
                inserts[use.start()] = self.expanded(value, depth + 1)
                edits.append((*use.span(), ""))
            elif name in _BUILT_IN:
                edits.append((*use.span(), _BUILT_IN[name]))
        return edited(raw, edits, inserts)

    def value(self, name: str, at: int) -> Text | None:
        """Return the value that was last set before the offset `at`."""
        entries = self.entries.get(name, [])
        earlier = bisect_left(entries, at, key=re.Match.end)
        if earlier == 0:
            return None
        start, end = entries[earlier - 1].span("value")
        self.expansions.count(start, end)
        return substituted(excerpt(self.source, start, end), _WRAP, lambda _: "")

    def uses_of(self, candidates: Candidates) -> Iterator[int]:
        """Yield where a name is used whose definition holds a candidate."""
        entries = [(name, entry) for name, found in self.entries.items() for entry in found]
        names = {name for name, entry in entries if candidates.within(*entry.span())}
        if not names:
            return
        # Any name that uses another may lead to one of those.
        names |= {name for name, entry in entries if "{" in entry["value"]}
        for use in _USE.finditer(self.source):
            if use[1].lower() in names:
                yield use.start()
