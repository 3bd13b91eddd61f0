"""The table of markups: the files that each is for, its reader, and how it writes a citation."""

from typing import NamedTuple

_MARKDOWN_LINK = "[{text}]({target})"
_MARKDOWN_COMMENT = r"<!--|\{\s*/\*|\[(?://|comment)\]: *(?:#|<>) *[(\"']"


class Markup(NamedTuple):
    reader: str
    """The reader's module under `holdwater.markup`. It is imported when a file needs it."""
    endings: tuple[str, ...]
    """The endings of the files that it reads. They are scanned by default."""
    link: str = _MARKDOWN_LINK
    """The citation that a finding suggests."""
    comment: str = _MARKDOWN_COMMENT
    """A pattern for the start of a comment, by which a file may say that it is generated."""
    rare_endings: tuple[str, ...] = ()
    """Further endings that it reads, which are scanned only where the settings say so."""
    block_citation: str = "<!--metric:{metric}-->"
    """The comment that cites the code block below it."""


MARKDOWN = Markup("markdown.markdown_reader", ("md", "markdown"))
RST = Markup(
    "rst.rst_reader",
    ("rst",),
    "`{text} <{target}>`__",
    r"\.\. ",
    block_citation=".. metric:{metric}",
)
PLAIN_TEXT = Markup("plain_text", (), comment=f"#|//|{_MARKDOWN_COMMENT}", rare_endings=("txt",))

MARKUPS = (
    MARKDOWN,
    Markup("markdown.mdx_reader", ("mdx",), block_citation="{{/* metric:{metric} */}}"),
    RST,
    Markup(
        "asciidoc.asciidoc_reader",
        ("adoc",),
        "link:{target}[{text}]",
        "//",
        ("asciidoc",),
        "// metric:{metric}",
    ),
    Markup("html.html_reader", ("html",), '<a href="{target}">{text}</a>', rare_endings=("htm",)),
    PLAIN_TEXT,
)

MANIFEST = Markup("manifest_reader", ())
"""A package's description. It has names, and no ending."""
_MANIFEST_NAMES = ("package.json", "pyproject.toml", "Cargo.toml")

_MARKDOWN_NAMES = ("readme", "llms.txt", "llms-full.txt")


def markup_of(path: str) -> Markup:
    """Return the markup that a file's name stands for. Any unknown one is plain text."""
    if path.rpartition("/")[2].lower() in _MARKDOWN_NAMES:
        return MARKDOWN
    if is_manifest(path):
        return MANIFEST
    return _by_ending(path) or PLAIN_TEXT


def is_manifest(path: str) -> bool:
    return path.rpartition("/")[2] in _MANIFEST_NAMES


def comment_opener(path: str) -> str:
    """Return a pattern for the start of a comment in a file."""
    markup = _by_ending(path) or MARKDOWN
    return markup.comment


def default_endings() -> list[str]:
    """Return the endings of the files that are scanned wherever they lie: `md`, `rst`…"""
    return [ending for markup in MARKUPS for ending in markup.endings]


def _by_ending(path: str) -> Markup | None:
    _, dot, ending = path.lower().rpartition(".")
    for markup in MARKUPS:
        if dot and ending in markup.endings + markup.rare_endings:
            return markup
    return None
