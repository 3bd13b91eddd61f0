"""Users' text, made safe to show on one line of a terminal or a log."""

import re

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
