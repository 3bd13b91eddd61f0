"""Makes text fit for one line of a message: safe to show, and with long lists cut short."""

import re
from collections.abc import Sequence

MOST_LISTED = 5

# Controls, line separators, the marks that reorder text, and the stand-ins for undecodable bytes.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    """Return `text` with each character that a terminal or a CI log acts on spelt out: `\\x1b`."""
    if not text.isprintable():
        text = re.sub(_UNSAFE, lambda match: match[0].encode("unicode_escape").decode(), text)
    # GitHub Actions takes `##[` anywhere in a line, and `::` at its start, for a command.
    if text.lstrip().startswith("::"):
        text = text.replace(":", "\\x3a", 1)
    return text.replace("##[", "##\\x5b")


def listed(items: Sequence[str], most: int = MOST_LISTED, separator: str = ", ") -> str:
    """Join the first few items: `a, b, c, d, e and 2 more`."""
    text = separator.join(items[:most])
    if len(items) > most:
        text += f" and {len(items) - most:,} more"
    return text


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """Return `1 run`, or `1,200 runs`."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {plural or noun + 's'}"
