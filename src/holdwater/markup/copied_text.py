"""Finds a copy's text in a file of any kind, and the words that a reader sees around its number.

For `only {} kB` in `"description": "Tours in only 4 kB gzipped",` these are all that is in quotes.
"""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from holdwater.markup.blocks import Text
from holdwater.markup.fields import unescaped
from holdwater.markup.html.html_inline import decoded
from holdwater.markup.texts import Edit, Span, edited, excerpt, substituted, tidied
from holdwater.model.declarations import Copy

_DIGITS = r"(?:[0-9]{1,3}(?:[ \xa0\u202f'’][0-9]{3}(?![0-9]))+|[0-9]+)(?:[.,][0-9]+)*"
_NUMBER_OR_RANGE = (
    rf"(?<![0-9])(?<![0-9][.,])(?P<number>{_DIGITS}(?:[-–]{_DIGITS})??)(?![.,]?[0-9])"
)
_TAG = re.compile(r"</?[A-Za-z][^<>]*+>")
_INLINE_TAG = re.compile(r"</?(?:a|b|i|em|strong|code|span|tspan)\b")
_END_OF_STRING = re.compile(r'\n|(?<!\\)"')
# In the address of a badge, `size-4%20kB` shows `size 4 kB`.
_URL_ESCAPE = re.compile(r"%2[05]")
_JOINT_BEFORE_NUMBER = re.compile(r"(?<=[a-z]{3})[-_](?=[0-9])")
_REACH = 300
"""How many characters to each side of a copy's text are read."""


def find_copies(source: str, copy: Copy) -> Iterator[tuple[Span, Text]]:
    """Yield, for each place that has the copy's text, its number's span and the words around."""
    before, after = (_literal(part) for part in copy.text.split(Copy.NUMBER))
    for match in re.finditer(before + _NUMBER_OR_RANGE + after, source):
        yield match.span("number"), _shown(_string_around(match))


def _literal(text: str) -> str:
    """Return a pattern for the text, whose lines may be wrapped anew."""
    return r"\s+".join(map(re.escape, re.split(r"\s+", text)))


def _string_around(match: re.Match[str]) -> Text:
    """Widen a match to the nearest quotes, tags or line ends, and take its tags out."""
    source = match.string
    start, end = max(match.start() - _REACH, 0), min(match.end() + _REACH, len(source))
    number = match.start("number")
    # The tag around a number, as in `<svg aria-label="4 kB">`, is not taken out.
    tags = [tag for tag in _TAG.finditer(source, start, end) if not _holds(tag, number)]
    borders = [tag for tag in tags if not _INLINE_TAG.match(tag[0])]
    for sign in _END_OF_STRING.finditer(source, start, end):
        if not any(_holds(tag, sign.start()) for tag in tags):
            borders.append(sign)
    for border in borders:
        if border.end() <= match.start():
            start = max(start, border.end())
        elif border.start() >= match.end():
            end = min(end, border.start())

    edits: list[Edit] = []
    for tag in tags:
        if start <= tag.start() and tag.end() <= end:
            shown = "" if _INLINE_TAG.match(tag[0]) else " "
            edits.append((tag.start() - start, tag.end() - start, shown))
    return edited(excerpt(source, start, end), edits)


def _holds(tag: re.Match[str], offset: int) -> bool:
    return tag.start() <= offset < tag.end()


def _shown(raw: Text) -> Text:
    """Decode the escapes of JSON, XML and URLs."""
    text = decoded(unescaped(raw))
    text = substituted(text, _URL_ESCAPE, unquote)
    text = substituted(text, _JOINT_BEFORE_NUMBER, lambda _: " ")
    return tidied(text)
