"""Source offsets to lines and columns."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property, lru_cache

from holdwater.markup.badges import decoded_number
from holdwater.markup.blocks import Text
from holdwater.model.findings import Location

_LONGEST_EXCERPT = 1000
_EXCERPT_MARGIN = 100
# A line break before a label such as `**Cost:** `, before an emoji, or after a bullet.
_LABEL = re.compile(
    r"(?:\n|<br ?/?>)(?:(?<=[·•]\n)[ >]*+|[ >]*+"
    r"(?=[*_]{0,2}[A-Z][\w ()/-]{0,30}[*_]{0,2}:[*_]{0,2} |[^\x00-\u2021\u2100-\u25ff].? ))"
)


class Lines:
    """Turns offsets in one source into locations, and back."""

    def __init__(self, source: str) -> None:
        self.source = source
        # The many locations on one line then share one copy of it.
        self._excerpt = lru_cache(maxsize=8)(lambda left, right: source[left:right])

    @cached_property
    def starts(self) -> list[int]:
        """Where each line starts, and where one more would."""
        breaks = (match.end() for match in re.finditer("\n", self.source))
        return [0, *breaks, len(self.source) + 1]

    def location(self, start: int, end: int) -> Location:
        """Return the location of a span. One that runs over a line end is cut there."""
        line = min(bisect_right(self.starts, start), len(self.starts) - 1)
        line_start, line_end = self.starts[line - 1], self.starts[line] - 1
        end = max(min(end, line_end), start)
        left, right = line_start, line_end
        if line_end - line_start > _LONGEST_EXCERPT:
            left = max(line_start, start - _EXCERPT_MARGIN)
            right = min(line_end, start + 2 * _EXCERPT_MARGIN)
        before_line = line_start - 1
        excerpt = self._excerpt(left, right)
        return Location(line, start - before_line, end - before_line, excerpt, left - before_line)

    def offset(self, location: Location) -> int:
        return self.starts[location.line - 1] + location.column - 1

    def of(self, text: Text, start: int, end: int) -> Location:
        """Return the location of a span of visible text; of an empty one, where it would be."""
        if start < end:
            return self.location(text.starts[start], text.ends[end - 1])
        offset = 0
        if start > 0:
            offset = text.ends[start - 1]
        elif text.visible:
            offset = text.starts[0]
        return self.location(offset, offset)

    def labels_in(self, text: Text) -> list[int]:
        """Return where lines of one paragraph start like items of a list: `Cost: low`."""
        if not text.visible:
            return []
        labels = _LABEL.finditer(self.source, text.starts[0], text.ends[-1])
        return [bisect_left(text.starts, label.end()) for label in labels]

    def verbatim(self, text: Text, start: int, end: int) -> Location | None:
        """Return the location of a span that has no markup in it, so that `--fix` may write it."""
        if start == end:
            return None
        typed = self.source[text.starts[start] : text.ends[end - 1]]
        if text.visible[start:end] not in (typed, decoded_number(typed)):
            return None
        return self.of(text, start, end)
