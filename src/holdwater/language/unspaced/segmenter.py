"""Cuts text with no spaces into tokens: known phrases, and the runs of letters between them.

`比grep快３倍` gives five tokens: `比`, `grep`, `快`, `3` and `倍`.
"""

import re
from collections.abc import Iterator

from holdwater.language.tags import UNKNOWN, Token
from holdwater.language.tokenizer import Dictionary
from holdwater.language.unspaced.script import LETTERS, is_unspaced

_LETTER_OR_OTHER_TEXT = re.compile(f"[{LETTERS}]|[^{LETTERS}]+")
_THOUSANDS_MARK = re.compile("(?<=[０-９])，(?=[０-９]{3}(?![０-９]))")
# The fullwidth comma stays: it parts two figures even where no space follows it.
_HALFWIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) != "，"}
_HALFWIDTH[ord("。")] = ord(".")


class Segmenter(Dictionary):
    """A dictionary whose tokens have fullwidth digits, letters and signs in their usual form."""

    def tokenize(self, text: str, start: int = 0, end: int | None = None) -> list[Token]:
        narrow = _THOUSANDS_MARK.sub(",", text[start:end]).translate(_HALFWIDTH)
        tokens: list[Token] = []
        for found in super().tokenize(narrow):
            token = found._replace(start=found.start + start, end=found.end + start)
            if tokens and _are_one_word(tokens[-1], token):
                earlier = tokens.pop()
                token = Token(earlier.start, token.end, earlier.text + token.text, UNKNOWN)
            tokens.append(token)
        return tokens

    def pieces(self, text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
        """A change of script ends a word as a space does: `的P99延迟` holds `P99`."""
        for part in _LETTER_OR_OTHER_TEXT.finditer(text, start, end):
            for offset, piece in super().pieces(part[0], 0, len(part[0])):
                yield part.start() + offset, piece


def _are_one_word(earlier: Token, later: Token) -> bool:
    if earlier.end != later.start or not (earlier.entry is later.entry is UNKNOWN):
        return False
    return is_unspaced(earlier.text[-1]) and is_unspaced(later.text)
