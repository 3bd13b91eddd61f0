"""Visible text to words, each with what the packs say of it."""

import re
from collections.abc import Iterator

from holdwater.language.tags import DIGITS, UNKNOWN, LexiconEntry, Token

MASK = "\ufffc"
"""Stands for each character of code."""

_TOKEN = re.compile(
    r"""
      \d{1,3}(?:[ \xa0\u2009\u202f_']\d{3}){1,6}(?!\d)(?:[.,]\d+)?   # 12 000
    | (?:(?<![\w.])\.)?\d+(?:[.,]\d+)*+(?:e[-+]?\d\d?\b)?
    | (?<=\d)(?:h|m|min)(?=\d)                                       # 2m23s
    | (?<![\w.])x(?=\d+(?:[.,]\d+)?\ )(?!86|64|32|11|509)            # x3, but no x86
    | [A-Za-z_][A-Za-z]*+(?:[0-9_]|:+(?=[a-z])|/(?=v[0-9]))
      (?:[A-Za-z0-9_]|\.(?=[0-9]))*+   # identifiers
    | [^\W\d_¹²³⁰-⁹]+(?:['’]t\b)?
    | (?<=\w)['’]s\b | \ufffc+ | --+>? | [-=]> | [<>]= | \+/-
    | (?<![^\W\d_])[-‐‑] | [-‐‑](?![^\W\d_])                         # a hyphen in a word is a space
    | [^\s‐‑-]
    """,
    re.VERBOSE,
)
_PERCENTILE = re.compile(r"p[0-9]{2}(?:\.[0-9]+)?")
_FIRST_UNSPACED = "\u2e80"
"""From here on lie the scripts that put no space between words."""


def _tokens(text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    for match in _TOKEN.finditer(text, start, end):
        token = match[0]
        if token.isascii() or max(token) < _FIRST_UNSPACED or not token.isalpha():
            yield match.start(), token
        else:
            for part in re.finditer("[A-Za-z]+|.", token):
                yield match.start() + part.start(), part[0]


def keys_of(phrase: str) -> list[str]:
    """Return a pack's phrase in the pieces that a text is looked up by."""
    return [token.replace("’", "'") for _, token in _tokens(phrase, 0, len(phrase))]


class Dictionary:
    """Phrases by their tokens. A token with a capital matches only as written, and wins: `Mb`."""

    def __init__(self, entries: dict[str, LexiconEntry]) -> None:
        self.entries = entries
        split = [phrase.split(" ") for phrase in entries]
        self.cased = frozenset(key for keys in split for key in keys if key != key.lower())
        self.beginnings = frozenset(
            " ".join(keys[:length]) for keys in split for length in range(1, len(keys))
        )

    def words(self, text: str, start: int = 0, end: int | None = None) -> list[Token]:
        tokens = list(_tokens(text, start, len(text) if end is None else end))
        lower = [token.lower().replace("’", "'") for _, token in tokens]
        keys = [t if t in self.cased else key for (_, t), key in zip(tokens, lower, strict=True)]
        has_cased = keys != lower
        words, index = [], 0
        while index < len(tokens):
            last, entry = self._longest(keys, index)
            if has_cased and (other := self._longest(lower, index))[1]:
                last, entry = other if not entry or other[0] > last else (last, entry)
            first, stop = tokens[index][0], tokens[last][0] + len(tokens[last][1])
            words.append(Token(first, stop, text[first:stop], entry or _unlisted(lower[index])))
            index = last + 1
        return words

    def _longest(self, keys: list[str], index: int) -> tuple[int, LexiconEntry | None]:
        phrase = keys[index]
        longest = index, self.entries.get(phrase)
        while phrase in self.beginnings and (index := index + 1) < len(keys):
            phrase = f"{phrase} {keys[index]}"
            if phrase in self.entries:
                longest = index, self.entries[phrase]
        return longest


def _unlisted(key: str) -> LexiconEntry:
    if key[0].isdecimal() or (key[0] == "." and len(key) > 1):
        return DIGITS
    if key[0] == "p" and _PERCENTILE.fullmatch(key):
        return LexiconEntry(statistic=key)
    return UNKNOWN
