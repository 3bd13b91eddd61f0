"""What every reader gives: blocks of visible text that still know their source offsets.

An offset counts code points of the source, which has no BOM and only LF for a line end.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple


class Link(NamedTuple):
    """A link, by the part of the visible text that it covers. A reference is resolved."""

    start: int
    end: int
    target: str
    target_start: int
    """The offset in the source at which the target begins, be it in a definition."""

    @classmethod
    def to(cls, url: "Text", start: int, end: int) -> "Link":
        """Return a link around the visible text from `start` to `end`."""
        spaces = len(url.visible) - len(url.visible.lstrip())
        if spaces == len(url.visible):
            return cls(start, end, "", 0)
        return cls(start, end, url.visible.strip(), url.starts[spaces])


class Comment(NamedTuple):
    """An inline comment, by the index of the visible character that follows it."""

    at: int
    body: str


class Text(NamedTuple):
    """What a person sees: markup gone, entities decoded, a line break as a space."""

    visible: str
    starts: Sequence[int]
    """For each visible character, the offset where its source begins."""
    ends: Sequence[int]
    """And where it ends: `&times;` is one character with seven of source."""
    code: tuple[tuple[int, int], ...] = ()
    """The spans of visible text that are no prose: inline code, bare URLs, math, template tags."""
    links: tuple[Link, ...] = ()
    comments: tuple[Comment, ...] = ()


class BlockKind(StrEnum):
    PARAGRAPH = "paragraph"
    ITEM = "item"
    HEADING = "heading"
    ROW = "row"
    HEADER_ROW = "header row"
    ALT = "alt text"
    BADGE = "badge"
    FIELD = "field"
    """A value of front matter or of a YAML file."""


class Block(NamedTuple):
    """A paragraph, heading, list item or table row, with what stands over it."""

    kind: BlockKind
    cells: tuple[Text, ...]
    """One text, except in a table row."""
    header: tuple[Text, ...] = ()
    """In a table row: the header over each cell, or nothing where the table has none."""
    headings: tuple[str, ...] = ()
    """The visible text of the enclosing headings, outermost first."""
    lead_in: str = ""
    """For a row or list item: the caption, parent item or paragraph that introduces it."""
    is_task: bool = False
    """Whether it is an item of a checklist."""
    group: tuple[str, ...] = ()
    """In a table row: the title of its group of rows, and the cells that span down into it."""
    second_header: tuple[str, ...] = ()
    """In a table row: the label over each cell, from a row of the body that serves as a header."""


class Directive(NamedTuple):
    """A `holdwater:` comment."""

    start: int
    end: int
    words: str
    """What follows `holdwater:`, such as `allow quoted from the paper`."""
    covers: tuple[int, int]
    """The source of the block or row that it ends; standing alone, of the next block."""


class LoneComment(NamedTuple):
    """A comment that stands alone, by its span in the source."""

    start: int
    end: int
    body: str


class Listing(NamedTuple):
    """A block of code, which may be a program's output."""

    lines: tuple[Text, ...]
    """With their white space as it is typed."""
    language: str
    """What its fence calls it, in lower case."""
    headings: tuple[str, ...]
    comments: tuple[LoneComment, ...]
    """Those that stand right before it."""


class Document(NamedTuple):
    """What a reader gives."""

    blocks: Sequence[Block]
    directives: Sequence[Directive] = ()
    listings: Sequence[Listing] = ()
    lone_comments: Sequence[LoneComment] = ()
    """All that stand outside any text, those before a listing too."""


def collapsed(text: str) -> str:
    """Return the text with each run of white space as one space."""
    return " ".join(text.split())
