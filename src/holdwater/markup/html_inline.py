"""HTML inside a line of text: tags, entities and comments."""

import re
from html import unescape

from holdwater.markup.blocks import Link, Text
from holdwater.markup.inline import TEMPLATE, URL, InlineReader, Picture
from holdwater.markup.texts import EMPTY, cut, substituted

BLOCK_TAGS = frozenset(
    re.findall(
        r"\w+",
        """address article aside blockquote body button caption center dd details dialog div dl dt
        fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html legend li main
        menu nav ol option p section select summary table tbody td tfoot th thead title tr ul""",
    )
)
UNREAD_TAGS = frozenset({"script", "style", "pre", "textarea"})
_CODE_TAGS = UNREAD_TAGS | {"code", "kbd", "samp", "tt", "var", "math"}
_PARTING_TAGS = BLOCK_TAGS | {"br", "label", "text"}
# MDX sites have a `<Link>` component.
_LINK_TAGS = ("a", "A", "Link")
COMMENT_END = re.compile(r"--!?>")
_WORD = re.compile(r"[A-Za-z]{3}")

_VALUE = r"""\"[^"]*+"|'[^']*+'|\{(?:"[^"]*+"|'[^']*+')\}|[^\s"'<>`]++"""
_ATTRIBUTE = re.compile(rf"([A-Za-z_:@][\w:.@-]*+)(?:\s*+=\s*+({_VALUE}))?+")
TAG = re.compile(
    r"<(?P<slash>/?)(?P<name>[A-Za-z][A-Za-z0-9-]*+)"
    rf"""(?P<attributes>(?:(?:\s++|(?<=["'])){_ATTRIBUTE.pattern}){{0,200}}+)\s*+/?>"""
)
"""A tag as CommonMark has it, so that `a<b, c>d` stays text."""
_LOOSE_TAG = re.compile(
    r"<(?P<slash>/?)(?P<name>[A-Za-z][\w:-]*+)"
    r"""(?P<attributes>(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^<>=]++|=){0,999}+)>"""
)
_DECLARATION = re.compile(r"<![A-Za-z][^<>]*+>|<\?[^<>]*+>")
ENTITY = r"(?P<entity>&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});)"
_ENTITY = re.compile(ENTITY)


def tag_at(chars: str, at: int) -> re.Match[str] | None:
    """Match a tag as forgivingly as a browser does."""
    return _LOOSE_TAG.match(chars, at)


def opens(tag: re.Match[str]) -> bool:
    """In SVG and JSX, `<style/>` holds nothing."""
    return not tag["slash"] and not tag[0].endswith("/>")


def closing_tag(name: str) -> re.Pattern[str]:
    return re.compile(rf"</{name}(?:\s[^<>]*+)?>", re.IGNORECASE)


def attributes(raw: Text, tag: re.Match[str]) -> dict[str, Text]:
    found: dict[str, Text] = {}
    for attribute in _ATTRIBUTE.finditer(raw.visible, *tag.span("attributes")):
        if attribute[2]:
            is_jsx_string = attribute[2].startswith(('{"', "{'"))
            quote = 2 if is_jsx_string else attribute[2][0] in "\"'"
            value = cut(raw, attribute.start(2) + quote, attribute.end(2) - quote)
            found.setdefault(attribute[1].lower(), decoded(value))
    return found


def decoded(text: Text) -> Text:
    return substituted(text, _ENTITY, unescape) if "&" in text.visible else text


class HtmlInline(InlineReader):
    syntax = re.compile(rf"(?=[<&{{hfw])(?:(?P<angle><)|{ENTITY}|{URL}|{TEMPLATE})")

    def __init__(self, raw: Text) -> None:
        super().__init__(raw)
        self.anchor: tuple[int, str] | None = None

    def match_tag(self, at: int) -> re.Match[str] | None:
        return tag_at(self.chars, at)

    def finish(self) -> None:
        self.close_anchor(len(self.chars))

    def on_entity(self, match: re.Match[str]) -> int:
        shown = unescape(match[0])
        return match.end() if shown == match[0] else self.show(*match.span(), shown)

    def on_angle(self, match: re.Match[str]) -> int:
        start = match.start()
        if self.chars.startswith("<!--", start) and (closer := self.find(COMMENT_END, start + 2)):
            return self.comment(start, self.chars[start + 4 : closer[0]], closer[1])
        if tag := self.match_tag(start):
            return self.tag(tag)
        declaration = _DECLARATION.match(self.chars, start)
        return self.show(*declaration.span()) if declaration else match.end()

    def tag(self, tag: re.Match[str]) -> int:
        name, (start, end) = tag["name"].lower(), tag.span()
        is_link = tag["name"] in _LINK_TAGS
        if is_link:
            self.close_anchor(start)
        if not tag["slash"]:
            if name in _CODE_TAGS and opens(tag) and (closer := self.find(closing_tag(name), end)):
                if name in ("script", "style"):
                    return self.show(start, closer[1])
                self.code.append((end, closer[0]))
            elif is_link:
                self.open_anchor(tag)
            elif name == "img" or "alt" in tag["attributes"].lower():
                self.add_image(tag)
        return self.show(start, end, " " if self.parts_words(name, tag) else "")

    def parts_words(self, name: str, tag: re.Match[str]) -> bool:
        if name == "span":
            # Styles set a figure and its label apart: `<span>3x</span><span>faster</span>`.
            follows_span = self.chars.endswith("</span>", 0, tag.start())
            return follows_span and bool(_WORD.match(self.chars, tag.end()))
        # A raised footnote mark is no digit of the figure before it.
        return name in _PARTING_TAGS or (name == "sup" and not tag["slash"])

    def add_image(self, tag: re.Match[str]) -> None:
        values = attributes(self.raw, tag)
        alt = InlineReader(values.get("alt", EMPTY)).read().text
        self.pictures.append(Picture(tag.start(), alt, values.get("src", EMPTY)))

    def open_anchor(self, tag: re.Match[str]) -> None:
        values = attributes(self.raw, tag)
        if target := values.get("href") or values.get("to"):
            self.anchor = tag.end(), target.visible.strip()

    def close_anchor(self, at: int) -> None:
        if self.anchor:
            self.links.append(Link(self.anchor[0], at, self.anchor[1]))
            self.anchor = None
