"""The base class of every markup's inline reader.

A reader walks over the raw text once and notes what to hide, what to replace and what is code,
a link, a comment or a picture. `read` then turns those notes into the visible text.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, NamedTuple

from holdwater.markup.badges import badge_text
from holdwater.markup.blocks import BlockKind, Comment, Directive, Link, Text, collapsed
from holdwater.markup.texts import EMPTY, Edit, Span, edited, tidied

_ENDS_URL = r"\s<>\[\]\"`|—，。；：（）、"
URL = rf"(?P<url>(?:https?://|ftp://|www\.)[^{_ENDS_URL}]*[^{_ENDS_URL}.,;:!?*_~')])"
"""A bare URL, without the punctuation that may follow it in a sentence."""
TEMPLATE = r"(?P<template>\{[{%])"
"""The start of `{{ value }}` or `{% tag %}`."""

_TEMPLATE_CLOSERS = {"{{": "}}", "{%": "%}"}
_DIRECTIVE = re.compile(r"[\s-]*+holdwater:(.*)", re.DOTALL)
_SENTENCE_BREAK = re.compile(r"[.!?](?<=[a-z]{2}.)\s[A-Z][a-z]")
_SIMPLE_MATH = re.compile(r"(?:[0-9.,~ ]|\\times|\\%|\\sim|\\approx|\\(?:text|math)bf|[{}])++")
_MATH_SIGN = re.compile(r"\\(?:[a-z]+|%)|[{}]")
_MATH_SIGNS = {r"\times": "×", r"\%": "%", r"\sim": "~", r"\approx": "≈"}
_LONE_FIGURE = re.compile(r"[~≈<>$€£]?[0-9][0-9.,]*+ ?[A-Za-zµμ/%×]*+")


class UnplacedDirective(NamedTuple):
    """A `holdwater:` comment, before it is known what it covers."""

    start: int
    end: int
    words: str

    def covering(self, span: Span) -> Directive:
        return Directive(self.start, self.end, self.words, span)


class Inline(NamedTuple):
    """What an inline reader gives."""

    text: Text
    pictures: Sequence[tuple[BlockKind, Text]] = ()
    """Alt texts and the words on badges, which become blocks of their own."""
    directives: Sequence[UnplacedDirective] = ()


class Picture(NamedTuple):
    at: int
    """The index in the raw text at which its markup starts."""
    alt: Text
    url: Text
    link: Link | None = None
    """The link that it stands in. Only its target counts."""

    @property
    def may_cite(self) -> bool:
        return self.link is not None and "#" in self.link.target


def directives_in(body: str, start: int, end: int) -> list[UnplacedDirective]:
    """Return the directive that a comment holds, if it holds one: `holdwater: allow why`."""
    found = _DIRECTIVE.match(body)
    if not found:
        return []
    words = collapsed(found[1].rstrip("-"))
    return [UnplacedDirective(start, end, words)]


def is_lone_figure(alt: str) -> bool:
    """Whether alt text such as `3x` or `12 ms` needs the sentence around it to say anything."""
    return _LONE_FIGURE.fullmatch(alt) is not None


def picture_texts(picture: Picture) -> Iterator[tuple[BlockKind, Text]]:
    """Yield a picture's alt text and the words on it, each inside the picture's link."""
    for kind, text in ((BlockKind.ALT, picture.alt), (BlockKind.BADGE, badge_text(picture.url))):
        if not text.visible:
            continue
        if picture.link and picture.link.target:
            text = text._replace(links=(picture.link._replace(start=0, end=len(text.visible)),))
        yield kind, text


class Finder:
    """Finds what closes some markup. It caches each search, to stay linear in the openers."""

    def __init__(self, chars: str) -> None:
        self.chars = chars
        # For each closer: from where it was last searched for, and what that search found.
        self._searches: dict[str | re.Pattern[str], tuple[int, Span | None]] = {}

    def find(self, closer: str | re.Pattern[str], at: int) -> Span | None:
        if closer in self._searches:
            searched_from, span = self._searches[closer]
            if searched_from <= at and (span is None or at <= span[0]):
                return span
        if isinstance(closer, str):
            match = re.compile(re.escape(closer)).search(self.chars, at)
        else:
            match = closer.search(self.chars, at)
        span = match.span() if match else None
        self._searches[closer] = at, span
        return span


class InlineReader(Finder):
    """Reads text that has no markup but bare URLs and template tags.

    Each named group of `syntax` has a method `on_<name>`, which takes the match and returns the
    index to go on from. All indexes count in the raw text.
    """

    syntax: ClassVar[re.Pattern[str]] = re.compile(f"{URL}|{TEMPLATE}")

    def __init__(self, raw: Text) -> None:
        super().__init__(raw.visible)
        self.raw = raw
        self.edits: list[Edit] = []
        self.inserts: dict[int, Text] = {}
        """Text from elsewhere, by the start of the edit that it stands for."""
        self.code: list[Span] = []
        self.links: list[Link] = []
        self.comments: list[Comment] = []
        self.directives: list[UnplacedDirective] = []
        self.pictures: list[Picture] = []

    def read(self) -> Inline:
        match = self.syntax.search(self.chars)
        if not match:
            return Inline(tidied(self.raw))
        while match:
            handler: Callable[[re.Match[str]], int] = getattr(self, f"on_{match.lastgroup}")
            match = self.syntax.search(self.chars, handler(match))
        self.finish()
        self.links.sort()

        text = self._visible_text()
        inserted_before = len(self.inserts)
        pictures: list[tuple[BlockKind, Text]] = []
        for picture in map(self._with_enclosing_link, self.pictures):
            # `It is ![3x](a.png) faster`. A picture that may cite is checked by itself.
            if text.visible and is_lone_figure(picture.alt.visible) and not picture.may_cite:
                self.inserts[picture.at] = picture.alt
                picture = picture._replace(alt=EMPTY)
            pictures += picture_texts(picture)
        if len(self.inserts) > inserted_before:
            text = self._visible_text()
        return Inline(text, pictures, self.directives)

    def finish(self) -> None:
        """Settle what had to wait for the end of the text."""

    def _visible_text(self) -> Text:
        marked = Text(
            self.chars,
            self.raw.starts,
            self.raw.ends,
            _merged(self.code),
            tuple(self.links),
            tuple(self.comments),
        )
        return tidied(edited(marked, sorted(self.edits), self.inserts))

    def _with_enclosing_link(self, picture: Picture) -> Picture:
        index = bisect_right(self.links, picture.at, key=lambda link: link.start) - 1
        if index < 0 or self.links[index].end <= picture.at:
            return picture
        return picture._replace(link=self.links[index])

    # What a handler can do. Each returns `end`, so that a handler can end with it.

    def replace(self, start: int, end: int, shown: str) -> int:
        self.edits.append((start, end, shown))
        return end

    def hide(self, start: int, end: int) -> int:
        self.edits.append((start, end, ""))
        return end

    def unwrap(self, start: int, inner: Span, end: int) -> int:
        """Hide the markup on both sides of `inner`, as the stars of `**bold**`."""
        self.hide(start, inner[0])
        return self.hide(inner[1], end)

    def literal(self, start: int, inner: Span, end: int) -> int:
        """Unwrap `inner`, and mark it as code."""
        self.code.append(inner)
        return self.unwrap(start, inner, end)

    def math(self, start: int, inner: Span, end: int) -> int:
        """Math is no prose, unless it only typesets a figure, as `3\\times` does."""
        if not _SIMPLE_MATH.fullmatch(self.chars, *inner):
            return self.literal(start, inner, end)
        for sign in _MATH_SIGN.finditer(self.chars, *inner):
            self.replace(*sign.span(), _MATH_SIGNS.get(sign[0], ""))
        return self.unwrap(start, inner, end)

    def comment(self, start: int, body: str, end: int) -> int:
        """Hide a comment, and keep what it says: it may cite or suppress."""
        self.comments.append(Comment(start, body.strip()))
        self.directives += directives_in(body, self.raw.starts[start], self.raw.ends[end - 1])
        return self.hide(start, end)

    def closer_in_sentence(self, closer: str, at: int) -> Span | None:
        """Find a closer before the sentence ends, so that a stray `{{` hides no later one."""
        span = self.find(closer, at)
        if not span:
            return None
        sentence_end = self.find(_SENTENCE_BREAK, at)
        if sentence_end and sentence_end[0] < span[0]:
            return None
        return span

    def on_url(self, match: re.Match[str]) -> int:
        self.code.append(match.span())
        return match.end()

    def on_template(self, match: re.Match[str]) -> int:
        closer = self.closer_in_sentence(_TEMPLATE_CLOSERS[match[0]], match.end())
        if not closer:
            return match.end()
        self.code.append((match.start(), closer[1]))
        return closer[1]


def _merged(spans: list[Span]) -> tuple[Span, ...]:
    """Return the spans in order, with those that overlap as one."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            earlier_start, earlier_end = merged.pop()
            merged.append((earlier_start, max(end, earlier_end)))
        else:
            merged.append((start, end))
    return tuple(merged)
