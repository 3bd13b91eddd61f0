"""Inline reStructuredText: emphasis, literals, roles, references and substitutions."""

import re

from holdwater.markup.blocks import Link, Text
from holdwater.markup.inline import TEMPLATE, URL, InlineReader
from holdwater.markup.rst.names import WORD_NAME, Names
from holdwater.markup.texts import Span
from holdwater.markup.variables import LONGEST_CHAIN

# Markup starts after white space or opening punctuation, and ends before closing punctuation.
_BEFORE = r"(?<![\w\\*`|)\]}>.,;!?=&%#@^])"
_AFTER = r"(?![\w*`|(\[{<=&$#@^~])"
_ROLE = r":(?P<role>[A-Za-z][\w.+-]{0,40}+(?::[\w.+-]{1,40}+){0,2}):"
_CLOSERS = {
    "``": re.compile(rf"(?<=\S)``{_AFTER}"),
    "**": re.compile(rf"(?<=[^\s\\])\*\*{_AFTER}"),
    "*": re.compile(rf"(?<=[^\s\\])\*{_AFTER}"),
    "`": re.compile(rf"(?:(?<=[^\s\\])|(?<=\\\\))`(?:__?|{_ROLE})?{_AFTER}"),
}
_PAIRS = frozenset({"()", "[]", "{}", "<>", '""', "''"})
_PROSE_ROLES = frozenset(
    re.findall(
        r"\S+",
        """ab abbr abbreviation ac acronym any dfn doc download emphasis guilabel numref ref
        std:doc std:ref strong sub subscript t term title title-reference""",
    )
)
_RAISED_ROLES = ("sup", "superscript")


class RstInline(InlineReader):
    # The first line only spares most characters the trial of every choice.
    syntax = re.compile(
        r"(?=[\\:{`*_\[|]|(?<![^\W_])(?:[\w.:+-]{0,200}+(?<=_)|[hfw]))"
        rf"(?:(?P<escape>\\[\s\S])|(?P<colons>::\Z)|{URL}|{TEMPLATE}|{_BEFORE}(?:"
        rf"(?P<literal>``(?=\S))|(?P<emphasis>\*\*?+(?=\S))|(?P<quoted>(?:{_ROLE}|_)?`(?=[^\s`]))"
        rf"|(?P<footnote>\[[\w#*.-]{{1,99}}+\]_{_AFTER})"
        rf"|(?P<substitution>\|(?P<name>[^|\s][^|]{{0,200}}+)(?<=\S)\|_{{0,2}}{_AFTER})"
        rf"|(?P<reference>{WORD_NAME}__?{_AFTER})))"
    )

    def __init__(self, raw: Text, names: Names, depth: int = 0) -> None:
        """`depth` counts the substitutions that lead to this text."""
        super().__init__(raw)
        self.names = names
        self.depth = depth

    def on_escape(self, match: re.Match[str]) -> int:
        return self.show(*match.span(), match[0][1].strip())

    def on_colons(self, match: re.Match[str]) -> int:
        """`text::` before a literal block shows one colon, and `text ::` none."""
        start, end = match.span()
        return self.show(start + bool(self.chars[start - 1 : start].strip()), end)

    def on_footnote(self, match: re.Match[str]) -> int:
        return self.show(*match.span())

    def closer(self, opener: re.Match[str], sign: str) -> Span | None:
        start, end = opener.span()
        is_quoted = self.chars[start - 1 : start] + self.chars[end : end + 1] in _PAIRS
        return None if is_quoted else self.find(_CLOSERS[sign], end + 1)

    def on_literal(self, match: re.Match[str]) -> int:
        if closer := self.closer(match, "``"):
            return self.literal(match.start(), (match.end(), closer[0]), closer[1])
        return match.end()

    def on_emphasis(self, match: re.Match[str]) -> int:
        if closer := self.closer(match, match[0]):
            self.unwrap(match.start(), (match.end(), closer[0]), closer[1])
        return match.end()

    def on_quoted(self, match: re.Match[str]) -> int:
        closer = self.closer(match, "`")
        if not closer:
            return match.end()
        start, inner, end = match.start(), (match.end(), closer[0]), closer[1]
        suffix = self.chars[closer[0] + 1 : end]
        role = match["role"] or suffix.strip(":")
        if suffix.startswith("_") or self.is_prose(role) or match[0] == "_`":
            return self.reference(start, inner, end)
        if role == "math":
            return self.math(start, inner, end)
        if role in _RAISED_ROLES:
            self.show(start, start + 1, " ")
            start += 1
        return self.literal(start, self.label(inner)[0] if role else inner, end)

    def is_prose(self, role: str) -> bool:
        return role in _PROSE_ROLES or role.startswith("bdg") or role in self.names.style_roles

    def label(self, inner: Span) -> tuple[Span, str]:
        """Split `text <target>`."""
        start, end = inner
        angle = self.chars.rfind("<", start, end)
        if (
            angle < 0
            or self.chars[end - 1] != ">"
            or (angle > start and self.chars[angle - 1].strip())
        ):
            return inner, ""
        if angle == start:
            self.code.append((start + 1, end - 1))
        text = (start, angle - 1) if angle > start else (start + 1, end - 1)
        return text, self.chars[angle + 1 : end - 1]

    def reference(self, start: int, inner: Span, end: int) -> int:
        text, target = self.label(inner)
        self.link(text, end, self.chars[inner[0] : inner[1]], target)
        for escape in re.finditer(r"\\(.)", self.chars[text[0] : text[1]]):
            self.show(text[0] + escape.start(), text[0] + escape.end(), escape[1].strip())
        return self.unwrap(start, text, end)

    def link(self, text: Span, end: int, name: str, target: str = "") -> None:
        if target:
            url = self.names.resolved(target)
        elif self.chars.endswith("__", 0, end):
            url = self.names.anonymous_url(self.raw.ends[end - 1])
        else:
            url = self.names.url(name) if self.chars[end - 1] == "_" else ""
        if url:
            self.links.append(Link(*text, url))

    def on_reference(self, match: re.Match[str]) -> int:
        start, end = match.span()
        return self.reference(start, (start, start + len(match[0].rstrip("_"))), end)

    def on_substitution(self, match: re.Match[str]) -> int:
        value = self.names.replacement(match["name"]) if self.depth < LONGEST_CHAIN else None
        self.link(match.span(), match.end(), match["name"])
        if value is None:
            return self.unwrap(match.start(), match.span("name"), match.end())
        if isinstance(value, str):
            return self.show(*match.span(), value)
        self.inserts[match.start()] = RstInline(value, self.names, self.depth + 1).read().text
        return self.show(*match.span())
