"""Inline AsciiDoc: formatting marks, macros, cross references and passthroughs."""

import re

from holdwater.markup.blocks import Link, Text
from holdwater.markup.html_inline import ENTITY, HtmlInline, decoded
from holdwater.markup.inline import URL, InlineReader, Picture
from holdwater.markup.texts import EMPTY, Span, cut

_CLOSING_BRACKET = re.compile(r"(?<!\\)\]")
_LONE_CLOSERS = {sign: re.compile(rf"(?<=\S){re.escape(sign)}(?!\w)") for sign in "*_#+"} | {
    "`": re.compile(r"(?<=\S)`(?![\w\"'`])")
}
_ATTRIBUTE = re.compile(
    r"""\s*+(?:(?P<name>[\w-]++)\s*+=\s*+)?(?:"(?P<quoted>[^"]*+)"\s*+|(?P<bare>[^,]*+))(?:,|\Z)"""
)
_CODE_MACROS = ("kbd", "btn", "menu")
_MATH_MACROS = ("stem", "latexmath", "asciimath")
_HIDDEN_MACROS = ("anchor", "icon", "indexterm")
_MACROS = "|".join(
    (
        "link",
        "xref",
        "mailto",
        "image",
        "footnote",
        "pass",
        *_CODE_MACROS,
        *_MATH_MACROS,
        *_HIDDEN_MACROS,
    )
)


def attribute_spans(chars: str, span: Span) -> dict[str, Span]:
    """Read `first,name=value`. The first attribute without a name has the empty one."""
    found: dict[str, Span] = {}
    for attribute in _ATTRIBUTE.finditer(chars, *span):
        value = attribute.span("bare" if attribute["quoted"] is None else "quoted")
        if attribute["name"] or attribute.start() == span[0]:
            found.setdefault(attribute["name"] or "", value)
    return found


class AsciidocInline(HtmlInline):
    # The first line only spares most characters the trial of every choice.
    syntax = re.compile(
        r"(?=[/\\\[(<\"`'+*_#^~{&]| \+|[abfhiklmpswx][a-z]{1,8}+[:.])"
        r"(?:(?P<remark>^//(?!/).*)|(?P<escape>\\[*_`#+^~\[\]{|<])"
        r"|(?P<hidden> \+$|\[\[[\w:.-]{1,99}\]\]"
        r"|\(\(\([^()]{1,200}\)\)\)|\[[.#\w][\w .#-]{0,99}\](?=[#*_`]))"
        rf"|(?P<macro>(?:(?P<name>{_MACROS}):{{1,2}}+|(?=https?://))"
        r"(?P<target>[^\s\[\]]{0,999}+)\[)"
        r"|(?P<cross><<[\w#/.:][^\s,<>]{0,200}+(?:,\s*+(?P<label>[^<>]{1,999}+))?>>)"
        r"|(?P<quote>\"`|`\"|'`|`')|(?P<raw>\+\+\+)|(?P<pair>\*\*|__|##|``|\+\+)"
        r"|(?P<lone>(?<![^\W_])(?<![;:}])[*_#`+](?=\S))|(?P<raised>\^[^\s^]{1,99}+\^)"
        r"|(?P<lowered>~[^\s~]{1,99}+~)|(?P<unset>\{[\w:-]{1,99}+\})"
        rf"|(?P<angle><)|{ENTITY}|{URL})",
        re.MULTILINE,
    )

    def __init__(self, raw: Text) -> None:
        super().__init__(raw)
        self.html_until = 0
        self.closers: dict[int, int] = {}
        """The end, by the start, of markup that is hidden already and still lies ahead."""

    def around(self, start: int, inner: Span, end: int) -> int:
        """Hide the markup on both sides, and go on inside."""
        self.unwrap(start, inner, end)
        self.closers[inner[1]] = end
        return inner[0]

    def on_remark(self, match: re.Match[str]) -> int:
        return self.comment(match.start(), match[0][2:], match.end())

    def on_escape(self, match: re.Match[str]) -> int:
        return self.show(*match.span(), match[0][1])

    def on_hidden(self, match: re.Match[str]) -> int:
        return self.show(*match.span())

    def on_quote(self, match: re.Match[str]) -> int:
        return self.show(*match.span(), {'"`': "“", '`"': "”", "'`": "‘", "`'": "’"}[match[0]])

    on_unset = InlineReader.on_url

    def on_angle(self, match: re.Match[str]) -> int:
        return super().on_angle(match) if match.start() < self.html_until else match.end()

    def on_raised(self, match: re.Match[str]) -> int:
        start, end = match.span()
        self.show(start, start + 1, " ")
        return self.literal(start + 1, (start + 1, end - 1), end)

    def on_lowered(self, match: re.Match[str]) -> int:
        start, end = match.span()
        # `~3x/~5x` holds two estimates.
        is_estimate = self.chars[end : end + 1].isdigit()
        return start + 1 if is_estimate else self.unwrap(start, (start + 1, end - 1), end)

    def on_raw(self, match: re.Match[str]) -> int:
        if match.start() in self.closers or not (closer := self.find("+++", match.end())):
            return match.end()
        self.html_until = closer[0]
        return self.around(match.start(), (match.end(), closer[0]), closer[1])

    def on_pair(self, match: re.Match[str]) -> int:
        return self.formatted(match, match[0])

    def on_lone(self, match: re.Match[str]) -> int:
        return self.formatted(match, _LONE_CLOSERS[match[0]])

    def formatted(self, match: re.Match[str], closing: str | re.Pattern[str]) -> int:
        start, sign = match.start(), match[0][0]
        if start in self.closers:
            return self.closers[start]
        closer = self.find(closing, match.end() + 1)
        if not closer or closer[0] in self.closers:
            return match.end()
        first, last = match.end(), closer[0]
        if sign == "`":
            plus = last - first > 2 and self.chars[first] == self.chars[last - 1] == "+"
            return self.literal(start, (first + plus, last - plus), closer[1])
        return (self.unwrap if sign == "+" else self.around)(start, (first, last), closer[1])

    def on_cross(self, match: re.Match[str]) -> int:
        start, end = match.span()
        if not match["label"]:
            return self.literal(start, (start + 2, end - 2), end)
        self.links.append(Link(*match.span("label"), match[0][2:].partition(",")[0]))
        return self.around(start, match.span("label"), end)

    def on_macro(self, match: re.Match[str]) -> int:
        closer = self.find(_CLOSING_BRACKET, match.end())
        if not closer or closer[0] in self.closers:
            self.code.append(match.span())
            return match.end()
        name, start, inner, end = match["name"], match.start(), (match.end(), closer[0]), closer[1]
        if name in _CODE_MACROS or name in _MATH_MACROS:
            return (self.literal if name in _CODE_MACROS else self.math)(start, inner, end)
        if name == "image":
            self.add_picture(match.span("target"), inner)
        if name == "image" or name in _HIDDEN_MACROS:
            return self.show(start, end)
        if name == "footnote":
            self.show(start, start + 1, " ")
            return self.around(start + 1, inner, end)
        if name == "pass":
            self.html_until = closer[0]
            return self.around(start, inner, end)
        return self.add_link(match, inner, end)

    def add_picture(self, url: Span, inner: Span) -> None:
        values = {k: cut(self.raw, *span) for k, span in attribute_spans(self.chars, inner).items()}
        alt = InlineReader(decoded(values.get("alt") or values.get("", EMPTY))).read().text
        target = values.get("link", EMPTY).visible
        self.pictures.append(Picture(url[0], alt, cut(self.raw, *url), target))
        if title := values.get("title"):
            self.pictures.append(Picture(url[0], AsciidocInline(title).read().text, EMPTY))

    def add_link(self, match: re.Match[str], inner: Span, end: int) -> int:
        if self.chars.startswith("image:", inner[0]) and (
            outer := self.find(_CLOSING_BRACKET, end)
        ):
            inner, end = (inner[0], outer[0]), outer[1]
        elif "=" in self.chars[inner[0] : inner[1]]:
            named = attribute_spans(self.chars, inner)
            inner = named[""] if "" in named and len(named) > 1 else inner
        text = inner[0], inner[1] - self.chars.endswith("^", *inner)
        if text[0] == text[1]:
            return self.literal(match.start(), match.span("target"), end)
        self.links.append(Link(*text, match["target"].strip("+")))
        return self.around(match.start(), text, end)
