"""Source offsets to lines and columns."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property

from holdwater.markup.blocks import Text
from holdwater.model.findings import Location

_LONGEST_EXCERPT = 1000
_MARGIN = 100
_LABEL = re.compile(
    r"(?:\n|<br ?/?>)(?:(?<=[·•]\n)[ >]*+|[ >]*+"
    r"(?=[*_]{0,2}[A-Z][\w ()/-]{0,30}[*_]{0,2}:[*_]{0,2} |[^\x00-\u2021\u2100-\u25ff].? ))"
)


class Lines:
    def __init__(self, source: str) -> None:
        self.source = source

    @cached_property
    def starts(self) -> list[int]:
        """Where each line starts, and where one more would."""
        breaks = (match.end() for match in re.finditer("\n", self.source))
        return [0, *breaks, len(self.source) + 1]

    def location(self, start: int, end: int) -> Location:
        line = min(bisect_right(self.starts, start), len(self.starts) - 1)
        begins, ends = self.starts[line - 1], self.starts[line] - 1
        end = max(min(end, ends), start)
        left, right = begins, ends
        if ends - begins > _LONGEST_EXCERPT:
            left, right = max(begins, start - _MARGIN), min(ends, start + 2 * _MARGIN)
        excerpt = self.source[left:right]
        return Location(line, start - begins + 1, end - begins + 1, excerpt, left - begins + 1)

    def offset(self, location: Location) -> int:
        return self.starts[location.line - 1] + location.column - 1

    def of(self, text: Text, start: int, end: int) -> Location:
        """Return the place of a stretch of visible text; of an empty one, where it would be."""
        if start < end:
            return self.location(text.starts[start], text.ends[end - 1])
        offset = text.ends[start - 1] if start else text.starts[0] if text.visible else 0
        return self.location(offset, offset)

    def labels_in(self, text: Text) -> list[int]:
        """Return where lines of one paragraph start like items of a list: `Cost: low`."""
        found = _LABEL.finditer(self.source, text.starts[0], text.ends[-1]) if text.visible else ()
        return [bisect_left(text.starts, match.end()) for match in found]

    def verbatim(self, text: Text, start: int, end: int) -> Location | None:
        """Return the place of a stretch only if its source is just what a person sees."""
        if start == end:
            return None
        typed = self.source[text.starts[start] : text.ends[end - 1]]
        return self.of(text, start, end) if typed == text.visible[start:end] else None
