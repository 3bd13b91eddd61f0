"""Inline Markdown.

markdown-it's inline parser keeps no positions, and takes far more than linear time on some
input, so this reads inline markup itself. The tests hold it to markdown-it's visible text.
"""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from holdwater.markup.blocks import Link, Text
from holdwater.markup.html.html_inline import ENTITY, TAG, HtmlInline, decoded
from holdwater.markup.inline_reader import TEMPLATE, URL, Picture
from holdwater.markup.markdown.emphasis import Run, emphasis_marks, run_at
from holdwater.markup.texts import Span, cut, substituted

Definitions = Callable[[str], Text | None]
"""Gives the URL that a reference's label stands for."""

_ESCAPE = r"\\[!-/:-@\[-`{-~]"
_ESCAPED = re.compile(_ESCAPE)
_URL_PART = r"[^\s()\\]++|\\.?"
_NESTED_URL = rf"\((?:{_URL_PART}|\((?:{_URL_PART}|\((?:{_URL_PART})*+\))*+\))*+\)"
DESTINATION = rf"<(?P<bracketed>[^<>\n]*+)>|(?P<bare>(?!<)(?:{_URL_PART}|{_NESTED_URL})*+)"
TITLE = r"""\"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|\((?:[^()\\]++|\\.)*+\)"""
LABEL = r"\[(?P<label>(?:[^\[\]\\]|\\.){0,999}+)\]"
_INLINE_TARGET = re.compile(rf"\(\s*+(?:{DESTINATION})(?:\s++(?:{TITLE}))?+\s*+\)", re.DOTALL)
_LABEL = re.compile(LABEL, re.DOTALL)
_AUTOLINK = re.compile(r"<([A-Za-z][A-Za-z0-9+.-]{1,31}:[^\s<>]*+|[\w.+-]++@[\w.-]++)>")
_BACKTICKS = re.compile(r"`+")
_DOLLAR = re.compile(r"(?<!\\)\$")
_FORMULA_SIGN = re.compile(r"[\\^{]|^\D.*[_=]")
SYNTAX = (
    rf"(?P<escape>{_ESCAPE}|\\\n)|(?P<backticks>`+)|(?P<run>\*+|_+|~~+)|(?P<dollar>\$+)"
    r"|(?P<footnote>\[\^[^\s\[\]]{1,99}\])|(?P<opener>!?\[)|(?P<closer>\])|(?P<angle><)"
    r"|(?P<attributes>\{(?::? ?[.#][A-Za-z]|(?<=[)\]]\{):? ?[a-z-]++=)[^{}\n]{0,200}\})"
    rf"|{ENTITY}|{URL}"
)
FIRST_SIGNS = r"(?=[\\`*_~$!\[\]<&{hfw])"
"""The characters that `SYNTAX` can start with. Looking for them first is only for speed."""


class _Image(NamedTuple):
    start: int
    alt: Span
    url: Text


class _Opener(NamedTuple):
    """A `[` or `![` that waits for its `]`."""

    start: int
    end: int
    runs: int
    """How many runs of emphasis came before it."""


def destination(raw: Text, target: re.Match[str]) -> Text:
    """Return the URL in a match of `DESTINATION`."""
    url = cut(raw, *target.span("bare" if target["bracketed"] is None else "bracketed"))
    return decoded(substituted(url, _ESCAPED, lambda escape: escape[1]))


class MarkdownInline(HtmlInline):
    syntax = re.compile(rf"{FIRST_SIGNS}(?:{SYNTAX}|{TEMPLATE}|(?P<mdx_comment>\{{/\*))")

    def __init__(
        self, raw: Text, definitions: Definitions = lambda _: None, shows_alt_text: bool = False
    ) -> None:
        """With `shows_alt_text`, an image is read like a link, and is no picture of its own."""
        super().__init__(raw)
        self.definitions = definitions
        self.shows_alt_text = shows_alt_text
        self.runs: list[Run] = []
        self.openers: list[_Opener] = []
        self.images: list[_Image] = []
        self.last_link_start = -1

    def match_tag(self, at: int) -> re.Match[str] | None:
        return TAG.match(self.chars, at)

    def finish(self) -> None:
        super().finish()
        self.edits += emphasis_marks(self.runs)
        for image in self.images:
            reader = type(self)(cut(self.raw, *image.alt), self.definitions, shows_alt_text=True)
            self.pictures.append(Picture(image.start, reader.read().text, image.url))

    def on_escape(self, match: re.Match[str]) -> int:
        return self.replace(*match.span(), match[0][1])

    def on_footnote(self, match: re.Match[str]) -> int:
        return self.hide(*match.span())

    def on_attributes(self, match: re.Match[str]) -> int:
        """An attribute list of MkDocs: `{ .wide }`."""
        return self.hide(*match.span())

    def on_mdx_comment(self, match: re.Match[str]) -> int:
        """Docusaurus reads a `.md` page as MDX, so its comments are `{/* like this */}`."""
        closer = self.find("*/}", match.end())
        if not closer:
            return match.end()
        return self.comment(match.start(), self.chars[match.end() : closer[0]], closer[1])

    def on_angle(self, match: re.Match[str]) -> int:
        if link := _AUTOLINK.match(self.chars, match.start()):
            self.links.append(Link.to(cut(self.raw, *link.span(1)), *link.span(1)))
            return self.literal(link.start(), link.span(1), link.end())
        return super().on_angle(match)

    @cached_property
    def backticks(self) -> dict[int, list[int]]:
        """Where the runs of each length start."""
        runs: dict[int, list[int]] = {}
        for run in _BACKTICKS.finditer(self.chars):
            runs.setdefault(len(run[0]), []).append(run.start())
        return runs

    def on_backticks(self, match: re.Match[str]) -> int:
        closers = self.backticks.get(len(match[0]), [])
        index = bisect_left(closers, match.end())
        if index == len(closers):
            return match.end()
        start, end = match.end(), closers[index]
        closer_end = end + len(match[0])
        # One space on each side is padding, as in `` `a` ``.
        if end - start > 2 and self.chars[start] in " \n" and self.chars[end - 1] in " \n":
            start, end = start + 1, end - 1
        return self.literal(match.start(), (start, end), closer_end)

    def on_dollar(self, match: re.Match[str]) -> int:
        start, end = match.span()
        if match[0] == "$$":
            if closer := self.closer_in_sentence("$$", end):
                return self.math(start, (end, closer[0]), closer[1])
        elif match[0] == "$":
            closer = self.find(_DOLLAR, end)
            if closer and self.is_formula(end, closer[0]):
                return self.math(start, (end, closer[0]), closer[1])
        return end

    def is_formula(self, start: int, end: int) -> bool:
        """Tell `$n^2$` from `$5 to $9`, and from the words between two shell variables."""
        inner = self.chars[start:end]
        if inner == r"\times":
            return True
        if not inner or inner != inner.strip() or self.chars[end + 1 : end + 2].isalnum():
            return False
        if inner.count("`") == 1:
            return False
        if _FORMULA_SIGN.search(inner):
            return True
        starts_like_price = inner[0].isdigit() and " " in inner
        return not starts_like_price and not re.search(r" [a-z]{3,} ", inner)

    def on_run(self, match: re.Match[str]) -> int:
        if run := run_at(self.chars, *match.span()):
            self.runs.append(run)
        return match.end()

    def on_opener(self, match: re.Match[str]) -> int:
        self.openers.append(_Opener(*match.span(), len(self.runs)))
        return match.end()

    def on_closer(self, match: re.Match[str]) -> int:
        if not self.openers:
            return match.end()
        opener = self.openers.pop()
        is_image = self.chars[opener.start] == "!"
        # A link cannot hold another link.
        if not is_image and opener.start < self.last_link_start:
            return match.end()
        target = self.target(opener, match.end())
        if not target:
            return match.end()
        url, end = target
        inner = opener.end, match.start()
        # Emphasis does not reach out of the brackets.
        self.edits += emphasis_marks(self.runs[opener.runs :])
        del self.runs[opener.runs :]
        if is_image and not self.shows_alt_text:
            # An image inside alt text is part of that text.
            while self.images and self.images[-1].start > opener.start:
                self.images.pop()
            self.images.append(_Image(opener.start, inner, url))
            return self.hide(opener.start, end)
        self.last_link_start = opener.start
        self.links.append(Link.to(url, *inner))
        return self.unwrap(opener.start, inner, end)

    def target(self, opener: _Opener, at: int) -> tuple[Text, int] | None:
        """Return the URL of the link whose text ends before `at`, and where that link ends."""
        if inline := _INLINE_TARGET.match(self.chars, at):
            return destination(self.raw, inline), inline.end()
        label = _LABEL.match(self.chars, at)
        end = label.end() if label else at
        if not label or not label["label"]:
            # In `[text]` and `[text][]`, the text is the label.
            label = _LABEL.match(self.chars, opener.end - 1)
        if not label or label.end() < at:
            return None
        url = self.definitions(label["label"])
        if not url:
            return None
        return url, end
