"""The regular expressions of users' packs, run with a timeout."""

from collections.abc import Iterable
from typing import NamedTuple

_SECONDS = 1.0


class Pattern(NamedTuple):
    pack: str
    text: str


class RanAway(Exception):
    def __init__(self, pattern: Pattern) -> None:
        super().__init__(pattern)
        self.pattern = pattern


def matched(patterns: Iterable[Pattern], text: str) -> bytearray:
    """Return, for each character of `text`, whether it lies in a match."""
    marks = bytearray(len(text))
    for pattern in patterns:
        import regex

        try:
            for match in regex.finditer(pattern.text, text, regex.IGNORECASE, timeout=_SECONDS):
                marks[match.start() : match.end()] = b"\1" * len(match[0])
        except TimeoutError:
            raise RanAway(pattern) from None
    return marks
