"""The structure of a document in any markup, before its inline markup is read."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from holdwater.markup.blocks import TooDeep
from holdwater.markup.inline import Inline, remarks_in
from holdwater.markup.texts import EMPTY, join
from holdwater.repo.text import NESTING_LIMIT

TITLE_LEVEL = 99
"""The heading level of the title of a note or a tab: below any section's."""

_NOTHING = Inline(EMPTY)


class NodeKind(Enum):
    PARAGRAPH = auto()
    HEADING = auto()
    CAPTION = auto()
    FIELD = auto()
    CODE = auto()
    """Any block that holds no prose."""
    GROUP = auto()
    """A quotation, a note or a cell. Headings inside it end with it."""
    LIST = auto()
    ITEM = auto()
    TABLE = auto()
    HEADER_ROW = auto()
    ROW = auto()


@dataclass(slots=True, eq=False)
class Node:
    role: NodeKind
    start: int
    end: int
    reader: Callable[[], Inline] | None = None
    """What reads its own text. It is called only if that text is needed."""
    children: list["Node"] = field(default_factory=list)
    level: int = 0
    """Of a heading."""
    columns: int = 1
    rows: int = 1
    """How far a cell spans."""
    _inline: Inline | None = None

    def inline(self) -> Inline:
        """Return its text; for a part that holds others, all their texts as one."""
        if self._inline is None:
            self._inline = self.reader() if self.reader else self._gathered()
        return self._inline

    def _gathered(self) -> Inline:
        inlines = [part.inline() for part in self.descendants() if part.reader]
        if len(inlines) < 2:
            return inlines[0] if inlines else _NOTHING
        return Inline(
            join(inline.text for inline in inlines),
            [picture for inline in inlines for picture in inline.pictures],
            [remark for inline in inlines for remark in inline.remarks],
        )

    def descendants(self) -> Iterator["Node"]:
        waiting = self.children[::-1]
        while waiting:
            yield (part := waiting.pop())
            waiting += part.children[::-1]

    def is_blank(self) -> bool:
        """Whether it is a paragraph that shows nothing, as a comment that stands alone is."""
        if self.role is not NodeKind.PARAGRAPH:
            return False
        return not self.inline().text.visible and not self.inline().pictures


def comment_part(body: str, start: int, end: int) -> Node:
    inline = Inline(EMPTY, (), remarks_in(body, start, end))
    return Node(NodeKind.PARAGRAPH, start, end, lambda: inline)


def limit_nesting(depth: int, offset: int) -> None:
    if depth > NESTING_LIMIT:
        raise TooDeep(offset)
