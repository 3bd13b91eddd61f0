"""The regular expressions of users' packs, run with a timeout.

Import boundary: `regex` is slow to load and no bundled pack has a pattern, so it loads on use.
"""

from collections.abc import Sequence
from typing import NamedTuple

_TIMEOUT_SECONDS = 1.0


class Pattern(NamedTuple):
    pack: str
    text: str


class PatternTimeout(Exception):
    """A pattern backtracked for longer than the timeout."""

    def __init__(self, pattern: Pattern) -> None:
        super().__init__(pattern)
        self.pattern = pattern


def syntax_error_in(pattern: str) -> str | None:
    """Return why `pattern` does not compile, if it does not."""
    import regex

    try:
        regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError) as error:
        return str(error)
    return None


def matched_offsets(patterns: Sequence[Pattern], text: str) -> set[int]:
    """Return the offset of every character of `text` that lies in a match."""
    offsets: set[int] = set()
    if not patterns:
        return offsets

    import regex

    for pattern in patterns:
        try:
            matches = regex.finditer(pattern.text, text, regex.IGNORECASE, timeout=_TIMEOUT_SECONDS)
            for match in matches:
                offsets.update(range(match.start(), match.end()))
        except TimeoutError:
            raise PatternTimeout(pattern) from None
    return offsets
