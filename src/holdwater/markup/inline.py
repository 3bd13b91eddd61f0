"""The ground that every markup's inline reader stands on.

A reader walks over the raw text once and notes what to hide, what to replace and what is code,
a link, a comment or a picture. `read` then turns those notes into the visible text.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, NamedTuple

from holdwater.markup.blocks import BlockKind, Comment, Link, Text
from holdwater.markup.candidates import Spots
from holdwater.markup.texts import Edit, Span, edited, tidied

_ENDS_URL = r"\s<>\[\]\"`|—，。；：（）、"
URL = rf"(?P<url>(?:https?://|ftp://|www\.)[^{_ENDS_URL}]*[^{_ENDS_URL}.,;:!?*_~')])"
TEMPLATE = r"(?P<template>\{[{%])"

_MOST_MARKS = 10_000
_LONGEST = 100_000
_ELLIPSIS = " … "
_DIRECTIVE = re.compile(r"[\s-]*+holdwater:(.*)", re.DOTALL)
_SENTENCE_BREAK = re.compile(r"[.!?](?<=[a-z]{2}.)\s[A-Z][a-z]")
_SIMPLE_MATH = re.compile(r"(?:[0-9.,~ ]|\\times|\\%|\\sim|\\approx|\\(?:text|math)bf|[{}])++")
_MATH_SIGN = re.compile(r"\\(?:[a-z]+|%)|[{}]")
_MATH_SIGNS = {r"\times": "×", r"\%": "%", r"\sim": "~", r"\approx": "≈"}


class Remark(NamedTuple):
    """A `holdwater:` comment, before it is known what it covers."""

    start: int
    end: int
    words: str


class Inline(NamedTuple):
    text: Text
    pictures: Sequence[tuple[BlockKind, Text]] = ()
    remarks: Sequence[Remark] = ()


class Picture(NamedTuple):
    at: int
    alt: Text
    url: Text
    target: str = ""
    """Where it links to, if the markup says so on the picture itself."""


def remarks_in(body: str, start: int, end: int) -> list[Remark]:
    """Return the directive that a comment holds, if it holds one."""
    found = _DIRECTIVE.match(body)
    return [Remark(start, end, " ".join(found[1].rstrip("-").split()))] if found else []


def picture_texts(picture: Picture) -> Iterator[tuple[BlockKind, Text]]:
    from holdwater.markup.badges import badge_text

    for kind, text in ((BlockKind.ALT, picture.alt), (BlockKind.BADGE, badge_text(picture.url))):
        if text.visible:
            link = Link(0, len(text.visible), picture.target)
            yield kind, text._replace(links=(link,)) if picture.target else text


class Finder:
    def __init__(self, chars: str) -> None:
        self.chars = chars
        self._found: dict[str | re.Pattern[str], tuple[int, Span]] = {}

    def find(self, closer: str | re.Pattern[str], at: int) -> Span | None:
        """Find what closes something. It remembers, so a million openers cost one search."""
        searched_from, span = self._found.get(closer, (0, (-1, -1)))
        if span[0] < at or at < searched_from:
            pattern = re.compile(re.escape(closer)) if isinstance(closer, str) else closer
            match = pattern.search(self.chars, at)
            span = match.span() if match else (len(self.chars) + 1, 0)
            self._found[closer] = at, span
        return span if span[1] else None


class InlineReader(Finder):
    """Reads text that has no markup but bare URLs and template tags.

    Each named group of `syntax` has a method `on_<name>`, which takes the match and returns the
    index to go on from.
    """

    syntax: ClassVar[re.Pattern[str]] = re.compile(f"{URL}|{TEMPLATE}")

    def __init__(self, raw: Text) -> None:
        super().__init__(raw.visible)
        self.raw = raw
        self.edits: list[Edit] = []
        self.inserts: dict[int, Text] = {}
        self.code: list[Span] = []
        self.links: list[Link] = []
        self.comments: list[Comment] = []
        self.remarks: list[Remark] = []
        self.pictures: list[Picture] = []
        self.first_gap = len(self.chars)

    def read(self, spots: Spots | None = None) -> Inline:
        """With `spots`, a text far larger than any that people write is kept only near them."""
        text = self.raw
        if match := self.syntax.search(self.chars):
            self._walk(match, spots)
            self.finish()
            text = self._text()
        if spots and len(text.visible) > _LONGEST and not self.inserts:
            text = edited(text, [(*gap, _ELLIPSIS) for gap in spots.gaps(text.starts)])
        pictures = [shown for p in self.pictures for shown in picture_texts(self._linked(p))]
        return Inline(tidied(text), pictures, self.remarks)

    def _walk(self, match: re.Match[str] | None, spots: Spots | None) -> None:
        marks = 0
        while match:
            handler: Callable[[re.Match[str]], int] = getattr(self, f"on_{match.lastgroup}")
            at, marks = handler(match), marks + 1
            if marks > _MOST_MARKS and spots and (end := spots.gap_end(self.raw.starts, at)) > at:
                self.first_gap = min(self.first_gap, at)
                at = self.show(at, end, _ELLIPSIS)
            match = self.syntax.search(self.chars, at)

    def _text(self) -> Text:
        # A gap may have opened or closed code. In doubt it is prose, so that no claim is lost.
        code = _merged([span for span in self.code if span[0] < self.first_gap])
        self.links.sort()
        notes = code, tuple(self.links), tuple(self.comments)
        marked = Text(self.chars, self.raw.starts, self.raw.ends, *notes)
        return edited(marked, sorted(self.edits), self.inserts)

    def finish(self) -> None:
        """Settle what had to wait for the end of the text."""

    def _linked(self, picture: Picture) -> Picture:
        index = bisect_right(self.links, picture.at, key=lambda link: link.start) - 1
        if index < 0 or self.links[index].end <= picture.at:
            return picture
        return picture._replace(target=self.links[index].target)

    def show(self, start: int, end: int, shown: str = "") -> int:
        """Show something else, or nothing, for a stretch."""
        self.edits.append((start, end, shown))
        return end

    def unwrap(self, start: int, inner: Span, end: int) -> int:
        """Hide the markup on both sides of `inner`."""
        self.show(start, inner[0])
        return self.show(inner[1], end)

    def literal(self, start: int, inner: Span, end: int) -> int:
        self.code.append(inner)
        return self.unwrap(start, inner, end)

    def math(self, start: int, inner: Span, end: int) -> int:
        """Math is no prose, unless it only typesets a figure, as `3\\times` does."""
        if not _SIMPLE_MATH.fullmatch(self.chars, *inner):
            return self.literal(start, inner, end)
        for sign in _MATH_SIGN.finditer(self.chars, *inner):
            self.show(*sign.span(), _MATH_SIGNS.get(sign[0], ""))
        return self.unwrap(start, inner, end)

    def comment(self, start: int, body: str, end: int) -> int:
        self.comments.append(Comment(start, body.strip()))
        self.remarks += remarks_in(body, self.raw.starts[start], self.raw.ends[end - 1])
        return self.show(start, end)

    def closer_in_sentence(self, closer: str, at: int) -> Span | None:
        """A stray `{{` or `$$` must not make code of the sentences up to the next one."""
        span = self.find(closer, at)
        stop = span and self.find(_SENTENCE_BREAK, at)
        return None if span and stop and stop[0] < span[0] else span

    def on_url(self, match: re.Match[str]) -> int:
        self.code.append(match.span())
        return match.end()

    def on_template(self, match: re.Match[str]) -> int:
        closer = self.closer_in_sentence("}}" if match[0] == "{{" else "%}", match.end())
        if not closer:
            return match.end()
        self.code.append((match.start(), closer[1]))
        return closer[1]


def _merged(spans: list[Span]) -> tuple[Span, ...]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return tuple(merged)
