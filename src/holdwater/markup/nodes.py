"""The structure of a document in any markup, before its inline markup is read."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from holdwater.markup.blocks import Comment, Text
from holdwater.markup.inline_reader import Inline, directives_in
from holdwater.markup.texts import EMPTY, join

TITLE_LEVEL = 99
"""The heading level of the title of a note or a tab: below any section's."""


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
    """A block of the source. A leaf has a `reader`, and a container has `children`."""

    kind: NodeKind
    start: int
    end: int
    reader: Callable[[], Inline] | None = None
    """Reads the leaf's text. It is called only if that text is needed."""
    children: list["Node"] = field(default_factory=list)
    level: int = 0
    """For a heading: 1 is the outermost."""
    columns: int = 1
    """For a cell: how many columns it spans."""
    rows: int = 1
    """For a cell: how many rows it spans."""
    read_line: Callable[[Text], Inline] | None = None
    """For code in which a link is still a link: reads the markup of one line."""
    _inline: Inline | None = None

    def inline(self) -> Inline:
        """Return a leaf's text, or all the texts in a container as one."""
        if self._inline is None:
            if self.reader:
                self._inline = self.reader()
            else:
                self._inline = self._joined_leaves()
        return self._inline

    def _joined_leaves(self) -> Inline:
        inlines = [node.inline() for node in self.descendants() if node.reader]
        if len(inlines) == 1:
            return inlines[0]
        return Inline(
            join(inline.text for inline in inlines),
            [picture for inline in inlines for picture in inline.pictures],
            [directive for inline in inlines for directive in inline.directives],
        )

    def descendants(self) -> Iterator["Node"]:
        """Yield the nodes inside it, in the source's order."""
        waiting = self.children[::-1]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += node.children[::-1]

    def is_blank(self) -> bool:
        """Whether it is a paragraph that shows nothing, as a comment that stands alone is."""
        if self.kind is not NodeKind.PARAGRAPH:
            return False
        return not self.inline().text.visible and not self.inline().pictures


def comment_node(body: str, start: int, end: int) -> Node:
    """Return the node for a comment that stands alone. It may cite, or hold a suppression."""
    text = EMPTY._replace(comments=(Comment(0, body.strip()),))
    inline = Inline(text, (), directives_in(body, start, end))
    return Node(NodeKind.PARAGRAPH, start, end, lambda: inline)


def container(kind: NodeKind, children: list[Node], start: int | None = None) -> Node:
    """Return a node around others. Give `start` where it begins earlier, as at a bullet."""
    if start is None:
        start = children[0].start
    if not children:
        return Node(kind, start, start)
    return Node(kind, start, children[-1].end, children=children)
