"""Where reading is worth its time."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

_MARGIN = 1000
"""How many characters of a huge text are kept on each side of a spot."""


class Spots:
    """The source offsets at which the caller saw something worth reading."""

    def __init__(self, offsets: Sequence[int]) -> None:
        self.offsets = offsets

    def within(self, start: int, end: int) -> bool:
        index = bisect_left(self.offsets, start)
        return index < len(self.offsets) and self.offsets[index] < end

    def first_from(self, start: int) -> int | None:
        index = bisect_left(self.offsets, start)
        return self.offsets[index] if index < len(self.offsets) else None

    def adding(self, more: Iterable[int]) -> "Spots":
        new = [offset for offset in more if not self.within(offset, offset + 1)]
        return Spots(sorted([*self.offsets, *new])) if new else self

    def gap_end(self, starts: Sequence[int], at: int) -> int:
        """Return how far from index `at` a text, given by its offsets, is far from any spot."""
        spot = self.first_from(starts[max(at - _MARGIN, 0)])
        return len(starts) if spot is None else bisect_left(starts, spot) - _MARGIN

    def gaps(self, starts: Sequence[int]) -> Iterator[tuple[int, int]]:
        at = 0
        while at < len(starts):
            if (end := self.gap_end(starts, at)) > at:
                yield at, end
            at = max(at, end) + _MARGIN
