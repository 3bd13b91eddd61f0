"""Finds counts of the things that some metric counts: `38 languages`, `1,200+ unit tests`."""

import re
from collections.abc import Iterator, Sequence

_NO_MODIFIER = (
    "a|an|and|are|as|at|by|for|from|in|is|more|new|of|on|or|other|per|than|the|to|with|without"
    "|fewer|less|additional|extra|failed|failing|skipped"
)
_MODIFIERS = rf"(?:(?!(?:{_NO_MODIFIER}) )[^\W\d][\w+#-]*+(?<![^su]s) ){{0,2}}?"
"""Up to two words between a number and its noun. A plural would be the noun itself."""
_NUMBER = r"[0-9][0-9,.]*+[kK]?\+?"
_PLURAL_AFTER_NUMBER = (
    rf"\+? {_MODIFIERS}(?P<noun>(?!(?:was|has|does|its|this|across|plus|less|always|times)\b)"
    r"[a-z]{2,}[^\Wsu]s)\b"
)
_LAST_DIGIT = re.compile(r"[0-9](?=[^0-9]*+\Z)")
_REACH = 100
"""How many characters of source, markup included, may part a number from its noun."""


def plural_after(text: str, number_end: int) -> str:
    """Return what a number counts: `themes`, for `42 dark themes`."""
    match = _compiled(_PLURAL_AFTER_NUMBER).match(text, number_end)
    return match["noun"] if match else ""


class Counts:
    """The counts of some nouns, which are given in lower case."""

    def __init__(self, nouns: Sequence[str]) -> None:
        self._has_nouns = bool(nouns)
        self._noun = "(?P<noun>" + "|".join(map(re.escape, nouns)) + r")(?![\w/-])"
        self._in_sentence = rf"{_NUMBER} {_MODIFIERS}{self._noun}"
        # As on a badge: `tests 1200 passed`.
        self._after_label = rf"{self._noun}:? {_NUMBER}(?: pass\w*)?"

    def candidates_in(self, source: str) -> Iterator[int]:
        """Yield offsets in a document's source at which a count may stand."""
        if not self._has_nouns:
            return
        for noun in _compiled(self._noun).finditer(source):
            if digit := _LAST_DIGIT.search(source, max(noun.start() - _REACH, 0), noun.start()):
                yield digit.start()
            if source.startswith((":", "*"), noun.end()):
                yield noun.start()

    def is_in(self, text: str) -> bool:
        if not self._has_nouns:
            return False
        return bool(_compiled(self._in_sentence).search(text) or self._label_in(text))

    def noun_at(self, text: str, number_start: int) -> str | None:
        """Return the noun of the number that starts at this index, if it is one of ours."""
        if not self._has_nouns:
            return None
        match = _compiled(self._in_sentence).match(text, number_start) or self._label_in(text)
        return match["noun"].lower() if match else None

    def _label_in(self, text: str) -> re.Match[str] | None:
        return _compiled(self._after_label).fullmatch(text)


def _compiled(pattern: str) -> re.Pattern[str]:
    """Compile on first use, since most repositories count nothing. `re` keeps the result."""
    return re.compile(pattern, re.IGNORECASE)
