"""Writes Markdown as GitHub reads it, and escapes users' text so that it stays text."""

import re
from collections.abc import Iterable, Sequence

from holdwater.model.printable import printable

# A span that would need an escape inside a table or a comment is shown with its backticks instead.
_CODE_SPAN = re.compile(r"(?<!`)(`[^`|<\\]+`)(?!`)")
_MARKUP = re.compile(
    r"[\\`*\[\]|~$#]"
    r"|&(?=#?\w+;)"
    r"|:(?=//)|(?<=www)\."  # GitHub makes a link of a bare address.
    r"|(?<![^\W_])_|_(?![^\W_])"  # Inside a word, an underscore starts no emphasis.
)


def text(words: str) -> str:
    """Return `words` on one line, with no markup left in them but their code spans."""
    parts = _CODE_SPAN.split(printable(" ".join(words.split())))
    # Text and code spans alternate.
    parts[::2] = [_escaped(part) for part in parts[::2]]
    return "".join(parts)


def _escaped(words: str) -> str:
    with_backslashes = _MARKUP.sub(r"\\\g<0>", words)
    return re.sub("<(?! )", "&lt;", with_backslashes)


def bullets(items: Iterable[str]) -> str:
    """Return a list. Each item starts with words of ours, so that it opens no other block."""
    return "\n".join(f"- {item}" for item in items)


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Return a table of cells that are Markdown already, without its empty columns."""
    columns = []
    for name, *cells in zip(head, *rows, strict=True):
        if any(cells):
            columns.append((name, "---", *cells))
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))


def shell(command: str) -> str:
    """Return a code block, with a fence that is longer than any run of backticks in it."""
    code = "\n".join(printable(line.expandtabs().rstrip()) for line in command.splitlines())
    fence = "```"
    while fence in code:
        fence += "`"
    return f"{fence}sh\n{code}\n{fence}"


def anchor(name: str) -> str:
    return f'<a id="{name}"></a>'
