"""Cuts a code block into lines, and finds the `metric:` comments that stand over it."""

import re
from collections.abc import Callable, Iterator, Sequence

from holdwater.markup.blocks import Listing, LoneComment, Text
from holdwater.markup.html.html_inline import read_html
from holdwater.markup.inline_reader import Inline
from holdwater.markup.nodes import Node, NodeKind
from holdwater.markup.texts import excerpt

_FENCE = re.compile(r"[ \t>]*+(?:```|~~~)[`~ ]*+(?P<language>[\w+-]*+)")
_QUOTATION_MARKS = re.compile(r"(?: {0,3}>)*+")
_RUN_OF_SPACES = re.compile(r"^ +|  +")
_WIDE_SPACE = "\u2003"


def listing_of(
    source: str, code: Node, headings: tuple[str, ...], comments: tuple[LoneComment, ...]
) -> Listing:
    fence = _FENCE.match(source, code.start, code.end)
    language = fence["language"].lower() if fence else ""
    lines = [line for line in _lines(source, code) if not _FENCE.match(line.visible)]
    if source[code.start : code.start + 4].lower() == "<pre":
        lines = [_without_markup(line, read_html) for line in lines]
    elif code.read_line:
        shown = [_without_markup(line, code.read_line) for line in lines]
        lines = [new if new.links else old for old, new in zip(lines, shown, strict=True)]
    return Listing(tuple(lines), language, headings, comments)


def comments_before(siblings: Sequence[Node], index: int) -> tuple[LoneComment, ...]:
    """Return the comments that stand alone, right before a node."""
    comments: list[LoneComment] = []
    for before in reversed(range(index)):
        node = siblings[before]
        if not node.is_blank():
            break
        comments[:0] = comments_in(node)
    return tuple(comments)


def comments_in(blank: Node) -> list[LoneComment]:
    """Return the comments of a node that shows nothing."""
    comments = blank.inline().text.comments
    return [LoneComment(blank.start, blank.end, comment.body) for comment in comments]


def is_captioned_code(node: Node) -> bool:
    """Whether a group is one code block, with at most the line that introduces it."""
    if node.kind is not NodeKind.GROUP or not 1 <= len(node.children) <= 2:
        return False
    *captions, last = node.children
    return last.kind is NodeKind.CODE and all(caption.reader for caption in captions)


def _lines(source: str, code: Node) -> Iterator[Text]:
    """Yield each line with its indent, but without the marks of a quotation around the block."""
    start = source.rfind("\n", 0, code.start) + 1
    if source[start : code.start].strip(" \t>"):
        start = code.start
    for line in source[start : code.end].split("\n"):
        marks = _QUOTATION_MARKS.match(line)
        assert marks, "the pattern matches the empty text too"
        yield excerpt(source, start + marks.end(), start + len(line))
        start += len(line) + 1


def _without_markup(line: Text, read: Callable[[Text], Inline]) -> Text:
    """Read a line of code. Its runs of spaces are disguised, or the reader would join them."""
    disguised = _RUN_OF_SPACES.sub(lambda run: _WIDE_SPACE * len(run[0]), line.visible)
    text = read(line._replace(visible=disguised)).text
    return text._replace(visible=text.visible.replace(_WIDE_SPACE, " "), code=())
