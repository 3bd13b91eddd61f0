"""The lines of a file, with the replacements that are to be made in them."""

import re
from collections import defaultdict
from typing import NamedTuple

_BOM = "\ufeff"
# Not `splitlines`, which also breaks at form feeds and the like, where editors count no line.
_LINE_END = re.compile(r"(\r\n|\r|\n)")


class _Replacement(NamedTuple):
    start: int
    end: int
    text: str


class Draft:
    """Lines are counted from 0, and an index is always one of the line as it was read."""

    def __init__(self, source: str) -> None:
        self._bom = _BOM if source.startswith(_BOM) else ""
        pieces = _LINE_END.split(source.removeprefix(self._bom))
        self.lines = pieces[0::2]
        self._line_ends = [*pieces[1::2], ""]
        self._replacements: dict[int, list[_Replacement]] = defaultdict(list)

    @property
    def edited_lines(self) -> set[int]:
        return set(self._replacements)

    def replace(self, line: int, start: int, end: int, text: str) -> None:
        """Note a replacement. It takes the place of those that lie inside it."""
        others = [old for old in self._replacements[line] if old.start < start or old.end > end]
        self._replacements[line] = sorted([*others, _Replacement(start, end, text)])

    def new_text(self, line: int, start: int = 0, end: int | None = None) -> str:
        """Return a line, or a slice of it, with the replacements that lie inside it made."""
        old = self.lines[line]
        if end is None:
            end = len(old)
        pieces = []
        for replacement in self._replacements.get(line, ()):
            if start <= replacement.start and replacement.end <= end:
                pieces += [old[start : replacement.start], replacement.text]
                start = replacement.end
        return "".join(pieces) + old[start:end]

    def text(self) -> str:
        """Return the new file, with its byte order mark and each line end as they were."""
        lines = (self.new_text(line) + end for line, end in enumerate(self._line_ends))
        return self._bom + "".join(lines)
