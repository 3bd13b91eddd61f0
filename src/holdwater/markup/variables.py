"""Text that is defined once and shown elsewhere: substitutions and attributes."""

LONGEST_CHAIN = 5
"""How many names may lead one to the next."""

_REPEAT_BUDGET = 1_000_000
_COST_OF_A_USE = 20


class Allowance:
    """Keeps values that are used over and over from filling the memory.

    A definition, known by its offset, can always be shown once, so no text goes unread.
    """

    def __init__(self) -> None:
        self.shown: set[int] = set()
        self.left = _REPEAT_BUDGET

    def permits(self, start: int, end: int) -> bool:
        if start not in self.shown:
            self.shown.add(start)
            return True
        self.left -= end - start + _COST_OF_A_USE
        return self.left >= 0
