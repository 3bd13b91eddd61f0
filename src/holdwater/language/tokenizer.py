"""Cuts visible text into tokens, and looks each one up in the packs' dictionary.

`up to 3x faster` gives four tokens: the phrase `up to`, `3`, `x` and `faster`.
"""

import re
from collections.abc import Iterator

from holdwater.language.tags import DIGITS, UNKNOWN, LexiconEntry, Token

MASK = "\ufffc"
"""Stands for each character of code."""

_PIECE = re.compile(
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
_WORD_OR_CHARACTER = re.compile("[A-Za-z]+|.")
_FIRST_UNSPACED = "\u2e80"
"""From here on lie the scripts that put no space between words."""


class Dictionary:
    """The lexicon entry of each phrase, by its `lookup_key`.

    Small letters match any case. A word with a capital matches only as written, and then wins,
    so that `Mb` can differ from `mb`.
    """

    def __init__(self, entries: dict[str, LexiconEntry]) -> None:
        self.entries = entries
        phrases = [key.split(" ") for key in entries]
        self.cased = frozenset(word for words in phrases for word in words if word != word.lower())
        self.prefixes = frozenset(
            " ".join(words[:length]) for words in phrases for length in range(1, len(words))
        )
        """The beginnings of longer phrases: `up`, for `up to`."""

    def tokenize(self, text: str, start: int = 0, end: int | None = None) -> list[Token]:
        """Return the tokens of `text[start:end]`. The longest known phrase is one token."""
        if end is None:
            end = len(text)
        pieces = list(self.pieces(text, start, end))
        lower_keys = [piece.lower().replace("’", "'") for _, piece in pieces]
        cased_keys = list(lower_keys)
        for index, (_, piece) in enumerate(pieces):
            if piece in self.cased:
                cased_keys[index] = piece
        has_cased = cased_keys != lower_keys

        tokens = []
        index = 0
        while index < len(pieces):
            last, entry = self._longest_phrase(cased_keys, index)
            if has_cased:
                lower_last, lower_entry = self._longest_phrase(lower_keys, index)
                if lower_entry and (not entry or lower_last > last):
                    last, entry = lower_last, lower_entry
            token_start = pieces[index][0]
            token_end = pieces[last][0] + len(pieces[last][1])
            entry = entry or _entry_of_unlisted(lower_keys[index])
            tokens.append(Token(token_start, token_end, text[token_start:token_end], entry))
            index = last + 1
        return tokens

    def pieces(self, text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
        """Yield each word, number and sign with its offset."""
        return _pieces(text, start, end)

    def _longest_phrase(self, keys: list[str], index: int) -> tuple[int, LexiconEntry | None]:
        """Return the last index and the entry of the longest phrase that starts at `index`."""
        phrase = keys[index]
        longest = index, self.entries.get(phrase)
        while phrase in self.prefixes and index + 1 < len(keys):
            index += 1
            phrase = f"{phrase} {keys[index]}"
            if phrase in self.entries:
                longest = index, self.entries[phrase]
        return longest


def lookup_key(phrase: str) -> str:
    """Return a pack's phrase as the dictionary stores it: `speed-up` is `speed up`."""
    return " ".join(piece.replace("’", "'") for _, piece in _pieces(phrase, 0, len(phrase)))


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    """Yield each word, number and sign with its offset. A Chinese character is a word."""
    for match in _PIECE.finditer(text, start, end):
        piece = match[0]
        if piece.isascii() or max(piece) < _FIRST_UNSPACED or not piece.isalpha():
            yield match.start(), piece
        else:
            for part in _WORD_OR_CHARACTER.finditer(piece):
                yield match.start() + part.start(), part[0]


def _entry_of_unlisted(key: str) -> LexiconEntry:
    """Digits and percentiles such as `p97` are too many for a pack to list."""
    if key[0].isdecimal() or (key[0] == "." and len(key) > 1):
        return DIGITS
    if key[0] == "p" and _PERCENTILE.fullmatch(key):
        return LexiconEntry(statistic=key)
    return UNKNOWN
