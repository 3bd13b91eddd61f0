"""Aligns text in columns for a terminal, and spells out any control characters in it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from holdwater.model.printable import printable
from holdwater.model.text_width import screen_width
from holdwater.views.terminal import Palette


class Styled(NamedTuple):
    style: str
    """A style of the palette, such as `red`; empty for plain text."""
    text: str


Cell = str | Styled

_COUNT = re.compile("[0-9,]*")


def columns(
    paint: Palette, rows: Iterable[Sequence[Cell]], head: Sequence[str] = (), indent: str = ""
) -> list[str]:
    """Return the rows as aligned lines. A column in which no row has anything is left out."""
    table = [[_printable(cell) for cell in row] for row in rows]
    aligned = []
    for index, cells in enumerate(zip(*table, strict=True)):
        if any(cell.text for cell in cells):
            header = head[index] if head else None
            aligned.append(_aligned(paint, cells, header))
    return [(indent + "  ".join(row)).rstrip() for row in zip(*aligned, strict=True)]


def paragraphs(*parts: Sequence[str]) -> str:
    """Join lists of lines, with a blank line between them. An empty list is left out."""
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _printable(cell: Cell) -> Styled:
    if isinstance(cell, str):
        cell = Styled("", cell)
    return Styled(cell.style, printable(cell.text.strip()))


def _aligned(paint: Palette, cells: Sequence[Styled], header: str | None) -> list[str]:
    """Pad one column to its width. Counts under a header go to the right, all else to the left."""
    to_the_right = False
    if header is not None:
        to_the_right = all(_COUNT.fullmatch(cell.text) for cell in cells)
        cells = [Styled("dim", header), *cells]
    width = max(screen_width(cell.text) for cell in cells)
    padded = []
    for style, text in cells:
        padding = " " * (width - screen_width(text))
        shown = paint(style, text) if style else text
        if to_the_right:
            padded.append(padding + shown)
        else:
            padded.append(shown + padding)
    return padded
