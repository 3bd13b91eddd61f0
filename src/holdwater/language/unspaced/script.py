"""Finds Chinese and Japanese text without knowing its words, so that no pack need be loaded."""

import re
from collections.abc import Iterator

LETTERS = "\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff"
"""Kana and Chinese characters, as the inside of a character class."""

# These are compiled on first use: a class of so many characters is slow to compile.
_RUN = f"[{LETTERS}]+"
_NUMERAL = r"[\d一二两兩三四五六七八九十百千万萬几幾半倍]|数量级|數量級"
"""Every number of the two packs has one of these. A test checks that."""

_WIDE = re.compile(r"[^\x00-\xff]+")
_ASCII = bytes(range(128))
_REACH = 500


def beyond_ascii(text: str) -> str:
    """Return the characters that ASCII lacks. Most texts have few, so they are quick to search."""
    if text.isascii():
        return ""
    encoded = text.encode(errors="surrogatepass")
    return encoded.translate(None, _ASCII).decode(errors="surrogatepass")


def is_unspaced(text: str) -> bool:
    """Whether a text has any Chinese or Japanese in it."""
    return next(_runs(text), None) is not None


def has_numeral(text: str) -> bool:
    return re.search(_NUMERAL, text) is not None


def runs_near_numerals(source: str) -> Iterator[int]:
    """Yield the start of each run of such letters that may be part of a claim."""
    if not is_unspaced(beyond_ascii(source)):
        return
    for start, end in _runs(source):
        if has_numeral(source[max(start - _REACH, 0) : end + _REACH]):
            yield start


def _runs(text: str) -> Iterator[tuple[int, int]]:
    if text.isascii():
        return
    for wide in _WIDE.finditer(text):
        if any("\u3005" <= character <= "\u9fff" for character in wide[0]):
            for run in re.compile(_RUN).finditer(text, *wide.span()):
                yield run.span()
