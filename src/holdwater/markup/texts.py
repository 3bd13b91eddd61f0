"""Cutting, joining and editing text while each character keeps its offsets in the source."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence

from holdwater.markup.blocks import Comment, Link, Text

Span = tuple[int, int]
"""A start and an end, as in a slice."""
Edit = tuple[int, int, str]
"""A start, an end, and what to show instead of the characters between them."""

EMPTY = Text("", (), ())

_SPACES = re.compile(r"  +")
# Soft hyphens, zero-width spaces and marks of direction must not split a word.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]+")
# 0, 1, 2 and so on, as far as has been needed. See `_as_array`.
_counting = array("i")


def excerpt(source: str, start: int, end: int) -> Text:
    """Return a slice of the source, as it is."""
    return Text(source[start:end], range(start, end), range(start + 1, end + 1))


def lines_of(source: str, spans: Sequence[Span]) -> Text:
    """Join slices of the source with line ends. What lies between them, such as `> `, is lost."""
    if not spans:
        return EMPTY
    first, last = spans[0][0], spans[-1][1]
    visible = "\n".join([source[start:end] for start, end in spans])
    if len(visible) == last - first and source.startswith(visible, first):
        return excerpt(source, first, last)
    starts, ends = array("i"), array("i")
    for start, end in spans:
        # One offset more for the line end, and one for where that ends.
        offsets = _as_array(range(start, end + 2))
        starts.extend(offsets[:-1])
        ends.extend(offsets[1:])
    return Text(visible, starts[:-1], ends[:-1])


def cut(text: Text, start: int, end: int) -> Text:
    """Return a slice of a text that has no code, links or comments marked."""
    return Text(text.visible[start:end], text.starts[start:end], text.ends[start:end])


def join(texts: Iterable[Text]) -> Text:
    """Put a space between texts. Each space has an empty source, at the end of the text before."""
    filled = [text for text in texts if text.visible]
    if not filled:
        return EMPTY
    if len(filled) == 1:
        return filled[0]
    builder = _Builder()
    for text in filled:
        if builder.ends:
            builder.add_chars(" ", builder.ends[-1], builder.ends[-1])
        builder.add_text(text)
    return builder.text()


def edited(text: Text, edits: Iterable[Edit], inserts: Mapping[int, Text] = {}) -> Text:
    """Apply sorted edits. One that begins inside an earlier one is passed over.

    Where an edit starts at a key of `inserts`, that text is shown, with its own offsets.
    """
    builder = _Builder()
    # The start and the end of each edit in turn: as indexes of the old text, and of the new.
    old_edges, new_edges = array("i", [0]), array("i", [0])
    done = 0
    for start, end, shown in edits:
        if done <= start < end:
            builder.add_slice(text, done, start)
            new_edges.append(len(builder.starts))
            if start in inserts:
                builder.add_text(inserts[start])
            elif shown:
                builder.add_chars(shown, text.starts[start], text.ends[end - 1])
            new_edges.append(len(builder.starts))
            old_edges.extend((start, end))
            done = end
    if done == 0:
        return text

    def new_index(index: int) -> int:
        edge = bisect_right(old_edges, index) - 1
        is_inside_edit = edge % 2 == 1
        if is_inside_edit:
            return new_edges[edge]
        return new_edges[edge] + index - old_edges[edge]

    builder.add_slice(text, done, len(text.visible))
    builder.add_marks(text, new_index)
    return builder.text()


def substituted(text: Text, pattern: re.Pattern[str], shown: Callable[[str], str]) -> Text:
    """Replace each match of `pattern` by what `shown` makes of it."""
    matches = pattern.finditer(text.visible)
    return edited(text, ((match.start(), match.end(), shown(match[0])) for match in matches))


def tidied(text: Text) -> Text:
    """Show white space as a browser does: one space for a run, and none at either end."""
    if not text.visible.isascii():
        text = substituted(text, _INVISIBLE, lambda _: "")
    visible = text.visible.replace("\n", " ").replace("\t", " ")
    if visible != text.visible:
        text = Text(visible, text.starts, text.ends, text.code, text.links, text.comments)
    first = len(visible) - len(visible.lstrip(" "))
    last = len(visible.rstrip(" "))
    surplus: list[Edit] = []
    if "  " in visible:
        surplus = [
            (run.start() + 1, run.end(), "") for run in _SPACES.finditer(visible, first, last)
        ]
    # The two usual cases need no editing, which is slow.
    if not surplus and last - first == len(visible):
        return text
    if not (surplus or text.code or text.links or text.comments):
        return cut(text, first, last)
    return edited(text, [(0, first, ""), *surplus, (last, len(visible), "")])


def _as_array(offsets: Sequence[int]) -> Sequence[int]:
    """Turn a range into an array. Slicing a ready one is far quicker than counting anew."""
    global _counting
    if not isinstance(offsets, range):
        return offsets
    # A local name, since another thread may replace the array meanwhile.
    counting = _counting
    if len(counting) < offsets.stop:
        counting = counting + array("i", range(len(counting), offsets.stop * 5 // 4 + 1))
        _counting = counting
    return counting[offsets.start : offsets.stop]


class _Builder:
    """Collects the pieces of a new text."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.starts = array("i")
        self.ends = array("i")
        self.code: list[Span] = []
        self.links: list[Link] = []
        self.comments: list[Comment] = []

    def add_slice(self, text: Text, start: int, end: int) -> None:
        if start < end:
            self.pieces.append(text.visible[start:end])
            self.starts.extend(_as_array(text.starts[start:end]))
            self.ends.extend(_as_array(text.ends[start:end]))

    def add_chars(self, chars: str, start: int, end: int) -> None:
        """Add characters that all have the same source."""
        self.pieces.append(chars)
        self.starts.extend([start] * len(chars))
        self.ends.extend([end] * len(chars))

    def add_text(self, text: Text) -> None:
        length = len(self.starts)
        self.add_marks(text, lambda index: length + index)
        self.add_slice(text, 0, len(text.visible))

    def add_marks(self, text: Text, new_index: Callable[[int], int]) -> None:
        """Take over a text's code, links and comments."""
        for start, end in text.code:
            self.code.append((new_index(start), new_index(end)))
        for link in text.links:
            self.links.append(link._replace(start=new_index(link.start), end=new_index(link.end)))
        for at, body in text.comments:
            self.comments.append(Comment(new_index(at), body))

    def text(self) -> Text:
        code = tuple(sorted((start, end) for start, end in self.code if start < end))
        links = tuple(sorted(link for link in self.links if link.start < link.end))
        return Text("".join(self.pieces), self.starts, self.ends, code, links, tuple(self.comments))
