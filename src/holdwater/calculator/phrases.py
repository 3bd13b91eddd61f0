"""Lists and counts in messages."""

from collections.abc import Sequence


def listed(items: Sequence[str], most: int = 5, separator: str = ", ") -> str:
    """Join the first few items: `a, b, c, d, e and 2 more`."""
    text = separator.join(items[:most])
    if len(items) > most:
        text += f" and {len(items) - most} more"
    return text


def counted(number: int, noun: str) -> str:
    """Return `1 seed`, or `2 seeds`."""
    if number == 1:
        return f"1 {noun}"
    return f"{number} {noun}s"
