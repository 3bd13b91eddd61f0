"""The places in a source that are worth reading."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence


class Candidates:
    """The sorted offsets at which the prefilter saw something, such as the `3` of `3x`.

    A reader must give every block that holds one, and may leave out the others.
    """

    def __init__(self, offsets: Sequence[int]) -> None:
        self.offsets = offsets

    def within(self, start: int, end: int) -> bool:
        first = self.first_from(start)
        return first is not None and first < end

    def first_from(self, start: int) -> int | None:
        index = bisect_left(self.offsets, start)
        if index == len(self.offsets):
            return None
        return self.offsets[index]

    def adding(self, more: Iterable[int]) -> "Candidates":
        new = [offset for offset in more if not self.within(offset, offset + 1)]
        if not new:
            return self
        return Candidates(sorted([*self.offsets, *new]))
