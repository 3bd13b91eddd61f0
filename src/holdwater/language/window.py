"""The words on each side of a quantity or of another word."""

from typing import NamedTuple

from holdwater.language.tags import LexiconEntry, Tag, until

REACH = 14
"""How many words a window holds on each side."""

QUANTITY = LexiconEntry(tags=frozenset([Tag.BREAK]))
"""Stands in a window for each token of another quantity."""


class Window(NamedTuple):
    """The entries of the words on each side, nearest first.

    In `it cuts memory by 40% overall`, `before` is by, memory, cuts, it, and `after` is overall.
    Where a method takes a count of words, None means all of them.
    """

    before: tuple[LexiconEntry, ...]
    after: tuple[LexiconEntry, ...]

    def nearest(
        self, before: int | None = None, after: int | None = None
    ) -> tuple[LexiconEntry, ...]:
        """Return so many words of each side."""
        return self.before[:before] + self.after[:after]

    # These three run for nearly every feature, and a loop is twice as fast as `any`.

    def has(self, tag: Tag, before: int | None = None, after: int | None = None) -> bool:
        for entry in self.before[:before] + self.after[:after]:  # noqa: SIM110
            if tag in entry.tags:
                return True
        return False

    def has_before(self, tag: Tag, within: int | None = None) -> bool:
        for entry in self.before[:within]:  # noqa: SIM110
            if tag in entry.tags:
                return True
        return False

    def has_after(self, tag: Tag, within: int | None = None) -> bool:
        for entry in self.after[:within]:  # noqa: SIM110
            if tag in entry.tags:
                return True
        return False

    def count_tagged(self, tag: Tag) -> int:
        return len([entry for entry in self.nearest() if tag in entry.tags])

    def clause(self) -> "Window":
        """Return each side up to the first comma, bracket, `but` or other quantity."""
        return Window(tuple(until(self.before, Tag.BREAK)), tuple(until(self.after, Tag.BREAK)))

    def is_negated(self) -> bool:
        """`not 3x faster` and `no faster` are negated. `With no setup it is 3x faster` is not."""
        words = self.before[:4]
        if self.has_before(Tag.BY, 1):
            words = self.before[1:6]  # does not cut memory by 40%
        for distance, entry in enumerate(until(words, Tag.BREAK, Tag.AND, Tag.PREPOSITION)):
            # `no` and `zero` negate only the next word.
            if Tag.NEGATION in entry.tags and (distance == 0 or Tag.AMBIGUOUS not in entry.tags):
                return True
        return False
