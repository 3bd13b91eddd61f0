"""A copy of Markdown's source without the markup whose meaning is sure, made without a parser.

Every offset stays. What shows nothing becomes `*`, inline code `?`, and what no sentence runs
through `STOP`. So ``[3x][bench] faster than `grep` `` becomes `*3x******** faster than ??????`.
"""

import re
from typing import NamedTuple

from holdwater.markup.markdown.landmarks import sure_code

STOP = b"\0"
"""No document holds it."""
BLANK_LINE = b"\n" + STOP

# HTML whose text goes on over a blank line.
_LONG_HTML = re.compile(r"<(?i:(?:t[dhr]|table|pre|script|style|textarea)\b|\?|!(?!--))")
# Each backtick has its partner on its line and in its cell, and no other markup may take it.
_SURE_BACKTICKS = re.compile(
    rb"(?:[^`\\<${\]\[-]++|`[^`|\n]++`(?!`)|-(?!->)|\[(?!\^)"
    rb"|\](?![(\[])|\]\([^()`\s]*+\)|\]\[[^\[\]`]*+\])*+"
)
# Definitions that start a paragraph. After a line of text, they would only continue it.
_DEFINITIONS = re.compile(
    rb"\n\x00(?:\[(?!\^)[^\[\]\\|\n]{1,999}+\]: *+[^\s\0<()\\|]++(?:\n|\Z))++"
)
_DEFINED_LABEL = re.compile(rb"(?m)^\x00?\[([^\]]++)")
# No picture and no footnote. The URL of a badge has words in it, and so stays.
_LINK = re.compile(
    rb"\[(?<![!\]\\]\[)(?!\^)(?P<text>[^\[\]\0]*+)\]"
    rb"(?:\[(?P<label>[^\[\]\n]*+)\]|\(https?://(?![\w.]*shields\.io)[\w./?=%#@+~:-]*+\)|(?![(\[]))"
)


class PlainSource(NamedTuple):
    text: bytes
    """Front matter stays as it is."""
    body_start: int
    """An offset that no front matter reaches past."""


def plain_source(source: str, folded: bytes) -> PlainSource | None:
    """`folded` has one lower-case byte for each character. Return None where too little is sure."""
    start = _end_of_front_matter(source)
    has_odd_comment = source.rfind("<!--") > source.rfind("-->") or "--!>" in source
    if start is None or has_odd_comment or _LONG_HTML.search(source):
        return None
    text = bytearray(folded)
    for first, end in sure_code(source, start):
        text[first:end] = STOP * (end - first)
    paragraphs = bytes(text[start:]).split(b"\n\n")
    body = BLANK_LINE.join(map(_without_inline_code, paragraphs))
    return PlainSource(folded[:start] + _without_brackets(body), start)


def _end_of_front_matter(source: str) -> int | None:
    if not source.startswith(("---", "+++")):
        return 0
    closing = re.search(rf"\n{re.escape(source[:3])}[ \t]*+\n", source)
    return closing.end() if closing else None


def _without_inline_code(paragraph: bytes) -> bytes:
    if b"`" not in paragraph or not _SURE_BACKTICKS.fullmatch(paragraph):
        return paragraph
    pieces = paragraph.split(b"`")
    pieces[1::2] = [b"?" * len(code) for code in pieces[1::2]]
    return b"?".join(pieces)


def _without_brackets(text: bytes) -> bytes:
    """A label that may have no definition stays, since it would be shown."""
    hidden_labels = {None, b"", *_surely_defined(text)}

    def only_text(link: re.Match[bytes]) -> bytes:
        if link["label"] not in hidden_labels:
            return link[0]
        return (b"*" + link["text"]).ljust(len(link[0]), b"*")

    return _LINK.sub(only_text, text)


def _surely_defined(text: bytes) -> list[bytes]:
    """Return the labels whose definitions stand in no comment, and in no fence that is left."""
    if b"]:" not in text:
        return []
    before_fences = re.split(rb"\n\x00?(?:```|~~~)", b"\n" + text, maxsplit=1)[0]
    outside = re.sub(rb"(?s)<!--.*?-->", b"?", before_fences)
    return _DEFINED_LABEL.findall(b"".join(_DEFINITIONS.findall(outside)))
