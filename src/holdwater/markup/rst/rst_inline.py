"""Inline reStructuredText: emphasis, literals, roles, references and substitutions."""

import re

from holdwater.markup.blocks import Link, Text
from holdwater.markup.inline_reader import TEMPLATE, URL, InlineReader
from holdwater.markup.limits import LONGEST_CHAIN
from holdwater.markup.rst.definitions import WORD_NAME, Definitions
from holdwater.markup.texts import EMPTY, Span, cut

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
_ESCAPE = re.compile(r"\\.")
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
    # The opening lookahead is only for speed: it rules out most characters at once.
    syntax = re.compile(
        r"(?=[\\:{`*_\[|]|(?<![^\W_])(?:[\w.:+-]{0,200}+(?<=_)|[hfw]))"
        rf"(?:(?P<escape>\\[\s\S])|(?P<colons>::\Z)|{URL}|{TEMPLATE}|{_BEFORE}(?:"
        rf"(?P<literal>``(?=\S))|(?P<emphasis>\*\*?+(?=\S))|(?P<quoted>(?:{_ROLE}|_)?`(?=[^\s`]))"
        rf"|(?P<footnote>\[[\w#*.-]{{1,99}}+\]_{_AFTER})"
        rf"|(?P<substitution>\|(?P<name>[^|\s][^|]{{0,200}}+)(?<=\S)\|_{{0,2}}{_AFTER})"
        rf"|(?P<reference>{WORD_NAME}__?{_AFTER})))"
    )

    def __init__(self, raw: Text, definitions: Definitions, depth: int = 0) -> None:
        """`depth` counts the substitutions that lead to this text."""
        super().__init__(raw)
        self.definitions = definitions
        self.depth = depth

    def on_escape(self, match: re.Match[str]) -> int:
        return self.replace(*match.span(), match[0][1].strip())

    def on_colons(self, match: re.Match[str]) -> int:
        """`text::` before a literal block shows one colon, and `text ::` none."""
        start, end = match.span()
        if self.chars[start - 1 : start].strip():
            start += 1
        return self.hide(start, end)

    def on_footnote(self, match: re.Match[str]) -> int:
        return self.hide(*match.span())

    def closer(self, opener: re.Match[str], sign: str) -> Span | None:
        start, end = opener.span()
        # A sign in brackets or quotes, as in `(*)`, opens nothing.
        if self.chars[start - 1 : start] + self.chars[end : end + 1] in _PAIRS:
            return None
        return self.find(_CLOSERS[sign], end + 1)

    def on_literal(self, match: re.Match[str]) -> int:
        if closer := self.closer(match, "``"):
            return self.literal(match.start(), (match.end(), closer[0]), closer[1])
        return match.end()

    def on_emphasis(self, match: re.Match[str]) -> int:
        if closer := self.closer(match, match[0]):
            self.unwrap(match.start(), (match.end(), closer[0]), closer[1])
        return match.end()

    def on_quoted(self, match: re.Match[str]) -> int:
        """Text in single backticks: a reference, a role or code."""
        closer = self.closer(match, "`")
        if not closer:
            return match.end()
        start, end = match.start(), closer[1]
        inner = match.end(), closer[0]
        suffix = self.chars[closer[0] + 1 : end]
        role = match["role"] or suffix.strip(":")
        if suffix.startswith("_") or self.is_prose(role) or match[0] == "_`":
            return self.reference(start, inner, end)
        if role == "math":
            return self.math(start, inner, end)
        if role in _RAISED_ROLES:
            # A raised footnote mark is no digit of the figure before it.
            start = self.replace(start, start + 1, " ")
        if role:
            inner, _ = self.text_and_target(inner)
        return self.literal(start, inner, end)

    def is_prose(self, role: str) -> bool:
        if role in _PROSE_ROLES or role.startswith("bdg"):
            return True
        return role in self.definitions.style_roles

    def text_and_target(self, inner: Span) -> tuple[Span, Text]:
        """Split `text <target>`. Without a text, the target is shown, as code."""
        start, end = inner
        angle = self.chars.rfind("<", start, end)
        if angle < 0 or self.chars[end - 1] != ">":
            return inner, EMPTY
        target = cut(self.raw, angle + 1, end - 1)
        if angle == start:
            self.code.append((start + 1, end - 1))
            return (start + 1, end - 1), target
        if self.chars[angle - 1].isspace():
            return (start, angle - 1), target
        return inner, EMPTY

    def reference(self, start: int, inner: Span, end: int) -> int:
        text, target = self.text_and_target(inner)
        self.add_link(text, end, self.chars[inner[0] : inner[1]], target)
        for escape in _ESCAPE.finditer(self.chars, *text):
            self.on_escape(escape)
        return self.unwrap(start, text, end)

    def add_link(self, text: Span, end: int, name: str, target: Text = EMPTY) -> None:
        """Note the link, if the markup that ends at `end` is one and leads out of the page."""
        url = EMPTY
        if target.visible:
            url = self.definitions.resolved(target)
        elif self.chars.endswith("__", 0, end):
            url = self.definitions.anonymous_url(self.raw.ends[end - 1])
        elif self.chars.endswith("_", 0, end):
            url = self.definitions.url(name)
        if url.visible:
            self.links.append(Link.to(url, *text))

    def on_reference(self, match: re.Match[str]) -> int:
        """A reference of one word: `docs_`."""
        start, end = match.span()
        return self.reference(start, (start, start + len(match[0].rstrip("_"))), end)

    def on_substitution(self, match: re.Match[str]) -> int:
        start, end = match.span()
        self.add_link((start, end), end, match["name"])
        value = None
        if self.depth < LONGEST_CHAIN:
            value = self.definitions.replacement(match["name"])
        if value is None:
            return self.unwrap(start, match.span("name"), end)
        if isinstance(value, str):
            return self.replace(start, end, value)
        self.inserts[start] = RstInline(value, self.definitions, self.depth + 1).read().text
        return self.hide(start, end)
