"""Colour, where there is a terminal to show it and nobody has asked for none."""

import os
from typing import NamedTuple, TextIO

_CODES = {"bold": "1", "dim": "2", "red": "1;31", "green": "32", "yellow": "1;33", "cyan": "36"}


class Palette(NamedTuple):
    """Call it to colour a text: `paint("red", "2 findings")`."""

    enabled: bool = False

    def __call__(self, style: str, text: str) -> str:
        if not self.enabled or not text:
            return text
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m"


def palette_for(stream: TextIO) -> Palette:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return Palette(enabled=False)
    return Palette(enabled=stream.isatty())
