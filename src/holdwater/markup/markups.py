"""The table of markups, and the way into their readers.

A reader is a module with `read(source: str, candidates: Candidates) -> Document`.
"""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from holdwater.markup.blocks import Document
from holdwater.markup.candidates import Candidates
from holdwater.markup.limits import PastLimit
from holdwater.model.errors import Unreadable

_MARKDOWN_LINK = "[{text}]({target})"
_MARKDOWN_COMMENT = r"<!--|\{\s*/\*|\[(?://|comment)\]: *(?:#|<>) *[(\"']"


class Markup(NamedTuple):
    reader: str
    """The reader's module in this package. It is imported only when a file needs it."""
    endings: tuple[str, ...]
    """The endings of the files that it reads. They are scanned by default."""
    link: str = _MARKDOWN_LINK
    """The citation that a finding suggests."""
    comment: str = _MARKDOWN_COMMENT
    """A pattern for the start of a comment, by which a file may say that it is generated."""
    rare_endings: tuple[str, ...] = ()
    """Further endings that it reads, which are scanned only where the settings say so."""


_MARKDOWN = Markup("markdown.markdown_reader", ("md", "markdown"))
_PLAIN_TEXT = Markup("plain_text", (), comment=f"#|//|{_MARKDOWN_COMMENT}", rare_endings=("txt",))

MARKUPS = (
    _MARKDOWN,
    Markup("markdown.mdx_reader", ("mdx",)),
    Markup("rst.rst_reader", ("rst",), "`{text} <{target}>`__", r"\.\. "),
    Markup("asciidoc.asciidoc_reader", ("adoc",), "link:{target}[{text}]", "//", ("asciidoc",)),
    Markup("html.html_reader", ("html",), '<a href="{target}">{text}</a>', rare_endings=("htm",)),
    _PLAIN_TEXT,
)

_MARKDOWN_NAMES = ("readme", "llms.txt", "llms-full.txt")


def read_document(path: str, source: str, candidates: Sequence[int]) -> Document:
    """Return at least the blocks whose source holds one of the sorted offsets `candidates`.

    Raises `Unreadable` for markup that passes a limit.
    """
    reader = import_module(f"{__package__}.{_markup_of(path).reader}")
    try:
        document: Document = reader.read(source, Candidates(candidates))
    except PastLimit as error:
        line = source.count("\n", 0, error.offset) + 1
        raise Unreadable(path, error.problem, error.remedy, line) from None
    return document


def citation_syntax(path: str, text: str, target: str) -> str:
    """Return the link to paste into a file. A YAML value takes Markdown's."""
    return _markup_of(path).link.format(text=text, target=target)


def comment_opener(path: str) -> str:
    """Return a pattern for the start of a comment in a file."""
    markup = _by_ending(path) or _MARKDOWN
    return markup.comment


def default_endings() -> list[str]:
    """Return the endings of the files that are scanned wherever they lie: `md`, `rst`…"""
    return [ending for markup in MARKUPS for ending in markup.endings]


def _markup_of(path: str) -> Markup:
    if path.rpartition("/")[2].lower() in _MARKDOWN_NAMES:
        return _MARKDOWN
    return _by_ending(path) or _PLAIN_TEXT


def _by_ending(path: str) -> Markup | None:
    _, dot, ending = path.lower().rpartition(".")
    for markup in MARKUPS:
        if dot and ending in markup.endings + markup.rare_endings:
            return markup
    return None
