"""HTML inside a line of text: tags, entities and comments."""

import re
from html import unescape

from holdwater.markup.blocks import Link, Text
from holdwater.markup.inline_reader import TEMPLATE, URL, Inline, InlineReader, Picture
from holdwater.markup.texts import EMPTY, Span, cut, substituted

BLOCK_TAGS = frozenset(
    re.findall(
        r"\w+",
        """address article aside blockquote body button caption center dd details dialog div dl dt
        fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html legend li main
        menu nav ol option p section select summary table tbody td tfoot th thead title tr ul""",
    )
)
UNREAD_TAGS = frozenset({"script", "style", "pre", "textarea"})
"""The elements whose content is a block of code."""
_CODE_TAGS = UNREAD_TAGS | {"code", "kbd", "samp", "tt", "var", "math"}
_WORD_BREAKING_TAGS = BLOCK_TAGS | {"br", "label", "text"}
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


def has_content(tag: re.Match[str]) -> bool:
    """Whether a tag opens an element. In SVG and JSX, `<style/>` holds nothing."""
    return not tag["slash"] and not tag[0].endswith("/>")


def closing_tag(name: str) -> re.Pattern[str]:
    return re.compile(rf"</{name}(?:\s[^<>]*+)?>", re.IGNORECASE)


def attributes(raw: Text, tag: re.Match[str]) -> dict[str, Text]:
    """Return the values of a tag's attributes, decoded, by their names in lower case."""
    found: dict[str, Text] = {}
    for attribute in _ATTRIBUTE.finditer(raw.visible, *tag.span("attributes")):
        name, written = attribute.groups()
        if not written:
            continue
        start, end = attribute.span(2)
        if written.startswith(('{"', "{'")):
            start, end = start + 2, end - 2
        elif written.startswith(('"', "'")):
            start, end = start + 1, end - 1
        found.setdefault(name.lower(), decoded(cut(raw, start, end)))
    return found


def decoded(text: Text) -> Text:
    """Show `&amp;` as `&`, and so for every entity."""
    if "&" not in text.visible:
        return text
    return substituted(text, _ENTITY, unescape)


def read_html(raw: Text) -> Inline:
    return HtmlInline(raw).read()


class HtmlInline(InlineReader):
    # The opening lookahead is only for speed: it rules out most characters at once.
    syntax = re.compile(rf"(?=[<&{{hfw])(?:(?P<angle><)|{ENTITY}|{URL}|{TEMPLATE})")

    def __init__(self, raw: Text) -> None:
        super().__init__(raw)
        self.anchor: tuple[int, Text] | None = None
        """Where the text of the open `<a>` starts, and its target."""

    def match_tag(self, at: int) -> re.Match[str] | None:
        return tag_at(self.chars, at)

    def finish(self) -> None:
        self.close_anchor(len(self.chars))

    def on_entity(self, match: re.Match[str]) -> int:
        shown = unescape(match[0])
        if shown == match[0]:
            return match.end()
        return self.replace(*match.span(), shown)

    def on_angle(self, match: re.Match[str]) -> int:
        start = match.start()
        if self.chars.startswith("<!--", start) and (closer := self.find(COMMENT_END, start + 2)):
            return self.comment(start, self.chars[start + 4 : closer[0]], closer[1])
        if tag := self.match_tag(start):
            return self.read_tag(tag)
        if declaration := _DECLARATION.match(self.chars, start):
            return self.hide(*declaration.span())
        return match.end()

    def read_tag(self, tag: re.Match[str]) -> int:
        name = tag["name"].lower()
        start, end = tag.span()
        is_link = tag["name"] in _LINK_TAGS
        if is_link:
            self.close_anchor(start)
        if not tag["slash"]:
            if closer := self.end_of_code(name, tag):
                if name in ("script", "style"):
                    return self.hide(start, closer[1])
                self.code.append((end, closer[0]))
            elif is_link:
                self.open_anchor(tag)
            elif name == "img" or "alt" in tag["attributes"].lower():
                self.add_image(tag)
        if self.breaks_word(name, tag):
            return self.replace(start, end, " ")
        return self.hide(start, end)

    def end_of_code(self, name: str, tag: re.Match[str]) -> Span | None:
        """Return the end tag of an element that holds code, such as `<kbd>`."""
        if name in _CODE_TAGS and has_content(tag):
            return self.find(closing_tag(name), tag.end())
        return None

    def breaks_word(self, name: str, tag: re.Match[str]) -> bool:
        if name == "span":
            # Styles set a figure and its label apart: `<span>3x</span><span>faster</span>`.
            follows_span = self.chars.endswith("</span>", 0, tag.start())
            return follows_span and bool(_WORD.match(self.chars, tag.end()))
        # A raised footnote mark is no digit of the figure before it.
        return name in _WORD_BREAKING_TAGS or (name == "sup" and not tag["slash"])

    def add_image(self, tag: re.Match[str]) -> None:
        values = attributes(self.raw, tag)
        alt = InlineReader(values.get("alt", EMPTY)).read().text
        self.pictures.append(Picture(tag.start(), alt, values.get("src", EMPTY)))

    def open_anchor(self, tag: re.Match[str]) -> None:
        values = attributes(self.raw, tag)
        if target := values.get("href") or values.get("to"):
            self.anchor = tag.end(), target

    def close_anchor(self, at: int) -> None:
        if self.anchor:
            start, target = self.anchor
            self.links.append(Link.to(target, start, at))
            self.anchor = None
