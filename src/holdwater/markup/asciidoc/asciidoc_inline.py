"""Inline AsciiDoc: formatting marks, macros, cross references and passthroughs."""

import re

from holdwater.markup.blocks import Link, Text
from holdwater.markup.html.html_inline import ENTITY, HtmlInline, decoded
from holdwater.markup.inline_reader import URL, InlineReader, Picture
from holdwater.markup.texts import EMPTY, Span, cut, substituted

_CLOSING_BRACKET = re.compile(r"(?<!\\)\]")
_LONE_CLOSERS = {sign: re.compile(rf"(?<=\S){re.escape(sign)}(?!\w)") for sign in "*_#+"} | {
    "`": re.compile(r"(?<=\S)`(?![\w\"'`])")
}
_ATTRIBUTE = re.compile(
    r"""\s*+(?:(?P<name>[\w-]++)\s*+=\s*+)?(?:"(?P<quoted>[^"]*+)"\s*+|(?P<bare>[^,]*+))(?:,|\Z)"""
)
_PASSTHROUGH = re.compile(r"^\++|\++$")
_CURLY_QUOTES = {'"`': "“", '`"': "”", "'`": "‘", "`'": "’"}
_CODE_MACROS = ("kbd", "btn", "menu")
_MATH_MACROS = ("stem", "latexmath", "asciimath")
_HIDDEN_MACROS = ("anchor", "icon", "indexterm")
_OTHER_MACROS = ("link", "xref", "mailto", "image", "footnote", "pass")
_MACROS = "|".join(_OTHER_MACROS + _CODE_MACROS + _MATH_MACROS + _HIDDEN_MACROS)


def attribute_spans(chars: str, span: Span) -> dict[str, Span]:
    """Read `first,name=value`. The first attribute without a name has the empty one."""
    found: dict[str, Span] = {}
    for attribute in _ATTRIBUTE.finditer(chars, *span):
        value = attribute.span("bare" if attribute["quoted"] is None else "quoted")
        if attribute["name"] or attribute.start() == span[0]:
            found.setdefault(attribute["name"] or "", value)
    return found


class AsciidocInline(HtmlInline):
    """It is an HTML reader too, for entities and for the tags inside a passthrough."""

    # The opening lookahead is only for speed: it rules out most characters at once.
    syntax = re.compile(
        r"(?=[/\\\[(<\"`'+*_#^~{&]| \+|[abfhiklmpswx][a-z]{1,8}+[:.])"
        r"(?:(?P<comment>^//(?!/).*)|(?P<escape>\\[*_`#+^~\[\]{|<])"
        r"|(?P<hidden> \+$|\[\[[\w:.-]{1,99}\]\]"
        r"|\(\(\([^()]{1,200}\)\)\)|\[[.#\w][\w .#-]{0,99}\](?=[#*_`]))"
        rf"|(?P<macro>(?:(?P<name>{_MACROS}):{{1,2}}+|(?=https?://))"
        r"(?P<target>[^\s\[\]]{0,999}+)\[)"
        r"|(?P<cross_reference><<[\w#/.:][^\s,<>]{0,200}+(?:,\s*+(?P<label>[^<>]{1,999}+))?>>)"
        r"|(?P<quote>\"`|`\"|'`|`')|(?P<raw>\+\+\+)|(?P<pair>\*\*|__|##|``|\+\+)"
        r"|(?P<lone>(?<![^\W_])(?<![;:}])[*_#`+](?=\S))|(?P<raised>\^[^\s^]{1,99}+\^)"
        r"|(?P<lowered>~[^\s~]{1,99}+~)|(?P<unset>\{[\w:-]{1,99}+\})"
        rf"|(?P<angle><)|{ENTITY}|{URL})",
        re.MULTILINE,
    )

    def __init__(self, raw: Text) -> None:
        super().__init__(raw)
        self.html_until = 0
        """Up to this index a passthrough is open, in which tags are HTML."""
        self.closers: dict[int, int] = {}
        """The closing marks that lie ahead and are hidden already: each one's end, by its start."""

    def enter(self, start: int, inner: Span, end: int) -> int:
        """Hide the markup on both sides, and go on inside."""
        self.unwrap(start, inner, end)
        self.closers[inner[1]] = end
        return inner[0]

    def on_comment(self, match: re.Match[str]) -> int:
        return self.comment(match.start(), match[0][2:], match.end())

    def on_escape(self, match: re.Match[str]) -> int:
        return self.replace(*match.span(), match[0][1])

    def on_hidden(self, match: re.Match[str]) -> int:
        return self.hide(*match.span())

    def on_quote(self, match: re.Match[str]) -> int:
        return self.replace(*match.span(), _CURLY_QUOTES[match[0]])

    def on_unset(self, match: re.Match[str]) -> int:
        """An attribute that the document does not define is shown by its `{name}`, as code."""
        self.code.append(match.span())
        return match.end()

    def on_angle(self, match: re.Match[str]) -> int:
        if match.start() < self.html_until:
            return super().on_angle(match)
        return match.end()

    def on_raised(self, match: re.Match[str]) -> int:
        start, end = match.span()
        self.replace(start, start + 1, " ")
        return self.literal(start + 1, (start + 1, end - 1), end)

    def on_lowered(self, match: re.Match[str]) -> int:
        start, end = match.span()
        # `~3x/~5x` holds two estimates.
        if self.chars[end : end + 1].isdigit():
            return start + 1
        return self.unwrap(start, (start + 1, end - 1), end)

    def on_raw(self, match: re.Match[str]) -> int:
        if match.start() in self.closers or not (closer := self.find("+++", match.end())):
            return match.end()
        self.html_until = closer[0]
        return self.enter(match.start(), (match.end(), closer[0]), closer[1])

    def on_pair(self, match: re.Match[str]) -> int:
        return self.formatted(match, match[0])

    def on_lone(self, match: re.Match[str]) -> int:
        return self.formatted(match, _LONE_CLOSERS[match[0]])

    def formatted(self, match: re.Match[str], closing: str | re.Pattern[str]) -> int:
        """Read text between two marks, such as `*bold*` or `##marked##`."""
        start, sign = match.start(), match[0][0]
        if start in self.closers:
            return self.closers[start]
        closer = self.find(closing, match.end() + 1)
        if not closer or closer[0] in self.closers:
            return match.end()
        first, last = match.end(), closer[0]
        if sign == "`":
            # In `+text+` inside backticks, the plus signs are markup too.
            if last - first > 2 and self.chars[first] == self.chars[last - 1] == "+":
                first, last = first + 1, last - 1
            return self.literal(start, (first, last), closer[1])
        if sign == "+":
            return self.unwrap(start, (first, last), closer[1])
        return self.enter(start, (first, last), closer[1])

    def on_cross_reference(self, match: re.Match[str]) -> int:
        start, end = match.span()
        if not match["label"]:
            return self.literal(start, (start + 2, end - 2), end)
        target = cut(self.raw, start + len("<<"), self.chars.index(",", start))
        self.links.append(Link.to(target, *match.span("label")))
        return self.enter(start, match.span("label"), end)

    def on_macro(self, match: re.Match[str]) -> int:
        """`name:target[attributes]`, or a URL with its text in brackets."""
        closer = self.find(_CLOSING_BRACKET, match.end())
        if not closer or closer[0] in self.closers:
            self.code.append(match.span())
            return match.end()
        name = match["name"]
        start, end = match.start(), closer[1]
        inner = match.end(), closer[0]
        if name in _CODE_MACROS:
            return self.literal(start, inner, end)
        if name in _MATH_MACROS:
            return self.math(start, inner, end)
        if name == "image":
            self.add_picture(start, match.span("target"), inner)
        if name == "image" or name in _HIDDEN_MACROS:
            return self.hide(start, end)
        if name == "footnote":
            self.replace(start, start + 1, " ")
            return self.enter(start + 1, inner, end)
        if name == "pass":
            self.html_until = closer[0]
            return self.enter(start, inner, end)
        return self.add_link(match, inner, end)

    def add_picture(self, start: int, url: Span, inner: Span) -> None:
        spans = attribute_spans(self.chars, inner)
        values = {name: cut(self.raw, *span) for name, span in spans.items()}
        raw_alt = values.get("alt") or values.get("", EMPTY)
        alt = InlineReader(decoded(raw_alt)).read().text
        link = Link.to(values.get("link", EMPTY), 0, 0)
        self.pictures.append(Picture(start, alt, cut(self.raw, *url), link))
        if title := values.get("title"):
            self.pictures.append(Picture(start, AsciidocInline(title).read().text, EMPTY))

    def add_link(self, match: re.Match[str], inner: Span, end: int) -> int:
        first, last = inner
        is_image = self.chars.startswith("image:", first)
        if is_image and (outer_bracket := self.find(_CLOSING_BRACKET, end)):
            # In `link:a[image:b[]]`, the first `]` is the image's.
            last, end = outer_bracket
        elif "=" in self.chars[first:last]:
            # `link:a[text,window=_blank]`
            spans = attribute_spans(self.chars, inner)
            if "" in spans and len(spans) > 1:
                first, last = spans[""]
        # A closing `^` opens the link in a new window.
        if self.chars.endswith("^", first, last):
            last -= 1
        if first == last:
            return self.literal(match.start(), match.span("target"), end)
        target = substituted(cut(self.raw, *match.span("target")), _PASSTHROUGH, lambda _: "")
        self.links.append(Link.to(target, first, last))
        return self.enter(match.start(), (first, last), end)
