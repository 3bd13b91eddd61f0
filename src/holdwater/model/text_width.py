"""How many columns a text fills in a terminal or an editor."""

import re
import unicodedata

_ZERO_WIDTH_CATEGORIES = ("Mn", "Me", "Cf")
# One picture of several code points: a sign with a variation selector or a skin tone, and any
# others that zero-width joiners tie to it.
_MODIFIER = "[\ufe0f\U0001f3fb-\U0001f3ff]"
_JOINED = f"\u200d[\u2190-\U0001faff]{_MODIFIER}?"
_EMOJI_SEQUENCE = f".(?:{_MODIFIER}|{_JOINED})+"


def screen_width(text: str) -> int:
    """Count none for a combining mark, and two for a wide character or an emoji."""
    if text.isascii():
        return len(text)
    shown = text
    # The pattern is slow to compile, and few texts need it.
    if "\u200d" in text or re.search(_MODIFIER, text):
        shown = re.sub(_EMOJI_SEQUENCE, "  ", text)
    return sum(
        _columns_of(character)
        for character in shown
        if unicodedata.category(character) not in _ZERO_WIDTH_CATEGORIES
    )


def docutils_width(text: str) -> int:
    """Count as docutils does, which knows no emoji. Its tables and titles must fit this count."""
    if text.isascii():
        return len(text)
    return sum(_columns_of(character) for character in text if not unicodedata.combining(character))


def _columns_of(character: str) -> int:
    if unicodedata.east_asian_width(character) in ("W", "F"):
        return 2
    return 1
