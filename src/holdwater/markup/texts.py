"""Cutting, joining and editing text while each character keeps its place in the source."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence

from holdwater.markup.blocks import Comment, Link, Text

Span = tuple[int, int]
Edit = tuple[int, int, str]
"""Show this string instead of that stretch."""

EMPTY = Text("", (), ())

_SPACES = re.compile(r"  +")
# Soft hyphens, zero-width spaces and marks of direction must not split a word.
_UNSEEN = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]+")
_COUNTING = array("i")


def excerpt(source: str, start: int, end: int) -> Text:
    return Text(source[start:end], range(start, end), range(start + 1, end + 1))


def lines_of(source: str, spans: Sequence[Span]) -> Text:
    """Join stretches of the source with line ends, leaving out the margins between them."""
    if not spans:
        return EMPTY
    first, last = spans[0][0], spans[-1][1]
    visible = "\n".join([source[start:end] for start, end in spans])
    if len(visible) == last - first and source.startswith(visible, first):
        return excerpt(source, first, last)
    starts, ends = array("i"), array("i")
    for start, end in spans:
        offsets = _packed(range(start, end + 2))
        starts.extend(offsets[:-1])
        ends.extend(offsets[1:])
    return Text(visible, starts[:-1], ends[:-1])


def cut(text: Text, start: int, end: int) -> Text:
    """Return some characters of a text that has no code, links or comments marked."""
    return Text(text.visible[start:end], text.starts[start:end], text.ends[start:end])


def join(texts: Iterable[Text]) -> Text:
    """Put a space between texts. Its source is the empty stretch after the first."""
    filled = [text for text in texts if text.visible]
    if len(filled) < 2:
        return filled[0] if filled else EMPTY
    made = _Builder()
    for text in filled:
        if made.ends:
            made.spell(" ", made.ends[-1], made.ends[-1])
        made.add(text)
    return made.text()


def edited(text: Text, edits: Iterable[Edit], inserts: Mapping[int, Text] = {}) -> Text:
    """Apply sorted edits. One that begins inside an earlier one is passed over.

    Where an edit starts at a key of `inserts`, that text is shown, with its own places.
    """
    made = _Builder()
    # Each edit's start and end, and the two indexes where they land.
    marks, landings = array("i", [0]), array("i", [0])
    done = 0
    for start, end, shown in edits:
        if done <= start < end:
            made.copy(text, done, start)
            landings.append(len(made.starts))
            if start in inserts:
                made.add(inserts[start])
            elif shown:
                made.spell(shown, text.starts[start], text.ends[end - 1])
            landings.append(len(made.starts))
            marks.extend((start, end))
            done = end
    if not done:
        return text

    def moved(index: int) -> int:
        mark = bisect_right(marks, index) - 1
        return landings[mark] + (0 if mark % 2 else index - marks[mark])

    made.copy(text, done, len(text.visible))
    made.take_notes(text, moved)
    return made.text()


def substituted(text: Text, pattern: re.Pattern[str], shown: Callable[[str], str]) -> Text:
    """Replace each match of `pattern` by what `shown` makes of it."""
    return edited(text, ((*m.span(), shown(m[0])) for m in pattern.finditer(text.visible)))


def tidied(text: Text) -> Text:
    """Show white space as a browser does: one space for a run, and none at either end."""
    if not text.visible.isascii():
        text = substituted(text, _UNSEEN, lambda _: "")
    visible = text.visible.replace("\n", " ").replace("\t", " ")
    if visible != text.visible:
        text = Text(visible, text.starts, text.ends, text.code, text.links, text.comments)
    first, last = len(visible) - len(visible.lstrip(" ")), len(visible.rstrip(" "))
    runs = _SPACES.finditer(visible, first, last) if "  " in visible else ()
    spare = [(run.start() + 1, run.end(), "") for run in runs]
    if not spare and last - first == len(visible):
        return text
    if not (spare or text.code or text.links or text.comments):
        return cut(text, first, last)
    return edited(text, [(0, first, ""), *spare, (last, len(visible), "")])


def _packed(offsets: Sequence[int]) -> Sequence[int]:
    """Return a range as a copy from one array that counts up, not one number at a time."""
    global _COUNTING
    if not isinstance(offsets, range):
        return offsets
    counting = _COUNTING
    if len(counting) < offsets.stop:
        more = array("i", range(len(counting), offsets.stop * 5 // 4 + 1))
        counting = _COUNTING = counting + more
    return counting[offsets.start : offsets.stop]


class _Builder:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.starts, self.ends = array("i"), array("i")
        self.code: list[Span] = []
        self.links: list[Link] = []
        self.comments: list[Comment] = []

    def copy(self, text: Text, start: int, end: int) -> None:
        if start < end:
            self.pieces.append(text.visible[start:end])
            self.starts.extend(_packed(text.starts[start:end]))
            self.ends.extend(_packed(text.ends[start:end]))

    def spell(self, chars: str, start: int, end: int) -> None:
        """Add characters that all have the same source."""
        self.pieces.append(chars)
        self.starts.extend([start] * len(chars))
        self.ends.extend([end] * len(chars))

    def add(self, text: Text) -> None:
        self.take_notes(text, len(self.starts).__add__)
        self.copy(text, 0, len(text.visible))

    def take_notes(self, text: Text, moved: Callable[[int], int]) -> None:
        self.code += [(moved(start), moved(end)) for start, end in text.code]
        self.links += [Link(moved(start), moved(end), target) for start, end, target in text.links]
        self.comments += [Comment(moved(at), body) for at, body in text.comments]

    def text(self) -> Text:
        code = tuple(sorted(span for span in self.code if span[0] < span[1]))
        links = tuple(sorted(link for link in self.links if link.start < link.end))
        return Text("".join(self.pieces), self.starts, self.ends, code, links, tuple(self.comments))
