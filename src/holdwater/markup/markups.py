"""Which markup a file is in, and the way into its reader."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NamedTuple

from holdwater.markup.blocks import Document
from holdwater.markup.candidates import Spots


class _Markup(NamedTuple):
    reader: str
    """The module, which is imported only when a file needs it."""
    link: str


_MARKDOWN = _Markup("markdown.reader", "[{text}]({target})")
_MDX = _Markup("markdown.mdx", _MARKDOWN.link)
_RST = _Markup("rst.reader", "`{text} <{target}>`__")
_ASCIIDOC = _Markup("asciidoc.reader", "link:{target}[{text}]")
_HTML = _Markup("html", '<a href="{target}">{text}</a>')
_PLAIN = _Markup("plain", _MARKDOWN.link)
_BY_ENDING = {
    "md": _MARKDOWN,
    "markdown": _MARKDOWN,
    "mdx": _MDX,
    "rst": _RST,
    "adoc": _ASCIIDOC,
    "asciidoc": _ASCIIDOC,
    "html": _HTML,
    "htm": _HTML,
}
_BY_NAME = {"readme": _MARKDOWN, "llms.txt": _MARKDOWN, "llms-full.txt": _MARKDOWN}
_HUGE = 100_000


def read_document(path: str, source: str, spots: Sequence[int]) -> Document:
    """Return at least the blocks whose source holds one of the sorted offsets `spots`.

    Raises `TooDeep` for markup that is nested past the limit.
    """
    reader = import_module(f"{__package__}.{_markup(path).reader}")
    read: Callable[[str, Spots], Document] = reader.read
    if len(source) < _HUGE:
        return read(source, Spots(spots))

    from holdwater.markup.repeats import read_without_repeats

    return read_without_repeats(read, source, Spots(spots))


def citation_syntax(path: str, text: str, target: str) -> str:
    """Return the link to paste into a file. A YAML value takes Markdown's."""
    return _markup(path).link.format(text=text, target=target)


def _markup(path: str) -> _Markup:
    name = path.rpartition("/")[2].lower()
    _, dot, ending = name.rpartition(".")
    return _BY_NAME.get(name) or (_BY_ENDING.get(ending, _PLAIN) if dot else _PLAIN)
