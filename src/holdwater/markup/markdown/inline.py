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
from holdwater.markup.html_inline import ENTITY, TAG, HtmlInline, decoded
from holdwater.markup.inline import TEMPLATE, URL, Picture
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


class _Opener(NamedTuple):
    start: int
    end: int
    runs: int
    """How many runs of emphasis came before it."""


def destination(raw: Text, target: re.Match[str]) -> Text:
    """Return the URL in a match of `DESTINATION`."""
    url = cut(raw, *target.span("bare" if target["bracketed"] is None else "bracketed"))
    return decoded(substituted(url, _ESCAPED, lambda escape: escape[1]))


class MarkdownInline(HtmlInline):
    syntax = re.compile(f"{FIRST_SIGNS}(?:{SYNTAX}|{TEMPLATE})")

    def __init__(self, raw: Text, definitions: Definitions = lambda _: None, in_alt: bool = False):
        super().__init__(raw)
        self.definitions = definitions
        self.in_alt = in_alt
        self.runs: list[Run] = []
        self.openers: list[_Opener] = []
        self.images: list[tuple[Span, Text]] = []
        self.last_link = -1

    def match_tag(self, at: int) -> re.Match[str] | None:
        return TAG.match(self.chars, at)

    def finish(self) -> None:
        super().finish()
        self.edits += emphasis_marks(self.runs)
        for span, url in self.images:
            alt = type(self)(cut(self.raw, *span), self.definitions, in_alt=True).read().text
            self.pictures.append(Picture(span[0], alt, url))

    def on_escape(self, match: re.Match[str]) -> int:
        return self.show(*match.span(), match[0][1])

    def on_footnote(self, match: re.Match[str]) -> int:
        return self.show(*match.span())

    on_attributes = on_footnote

    def on_angle(self, match: re.Match[str]) -> int:
        if link := _AUTOLINK.match(self.chars, match.start()):
            self.links.append(Link(*link.span(1), link[1]))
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
        pad = self.chars[start] in " \n" and self.chars[end - 1] in " \n" and end - start > 2
        return self.literal(match.start(), (start + pad, end - pad), end + len(match[0]))

    def on_dollar(self, match: re.Match[str]) -> int:
        start, end = match.span()
        closer = self.closer_in_sentence("$$", end) if match[0] == "$$" else None
        if match[0] == "$" and (dollar := self.find(_DOLLAR, end)):
            closer = dollar if self.is_formula(end, dollar[0]) else None
        return self.math(start, (end, closer[0]), closer[1]) if closer else end

    def is_formula(self, start: int, end: int) -> bool:
        """Tell `$n^2$` from `$5 to $9`, and from the words between two shell variables."""
        inner = self.chars[start:end]
        if not inner or inner != inner.strip() or self.chars[end + 1 : end + 2].isalnum():
            return inner == r"\times"
        is_wordy = re.search(r" [a-z]{3,} ", inner) or (inner[0].isdigit() and " " in inner)
        return inner.count("`") != 1 and (not is_wordy or bool(_FORMULA_SIGN.search(inner)))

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
        holds_link = opener.start < self.last_link
        target = None if holds_link and not is_image else self.target(opener, match.end())
        if not target:
            return match.end()
        (url, end), inner = target, (opener.end, match.start())
        self.edits += emphasis_marks(self.runs[opener.runs :])
        del self.runs[opener.runs :]
        if is_image and not self.in_alt:
            while self.images and self.images[-1][0][0] > opener.start:
                self.images.pop()
            self.images.append((inner, url))
            return self.show(opener.start, end)
        self.last_link = opener.start
        self.links.append(Link(*inner, url.visible))
        return self.unwrap(opener.start, inner, end)

    def target(self, opener: _Opener, at: int) -> tuple[Text, int] | None:
        """Return the URL of the link whose text ends before `at`, and where that link ends."""
        if inline := _INLINE_TARGET.match(self.chars, at):
            return destination(self.raw, inline), inline.end()
        second = _LABEL.match(self.chars, at)
        label = second if second and second["label"] else _LABEL.match(self.chars, opener.end - 1)
        url = self.definitions(label["label"]) if label and label.end() >= at else None
        return (url, second.end() if second else at) if url else None
