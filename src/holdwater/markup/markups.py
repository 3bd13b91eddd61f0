"""The way into the readers, which `model/markup_table.py` lists.

A reader is a module with `read(source: str, candidates: Candidates) -> Document`.
"""

import re
from collections.abc import Callable, Sequence
from importlib import import_module

from holdwater.markup.blocks import Block, Document
from holdwater.markup.candidates import Candidates
from holdwater.markup.code_directives import CODE_DIRECTIVES
from holdwater.markup.limits import PastLimit
from holdwater.model.errors import Unreadable
from holdwater.model.markup_table import markup_of

# The signs of a `.md` page that its docs site reads in another way than GitHub does.
DOCUSAURUS_IMPORT = re.compile(r"""from ["']@(?:theme|site|docusaurus)/""")
_NO_MYST_PROSE = rf"(?:{CODE_DIRECTIVES}|csv-table|r|python|julia|bash|sql)\}}"
MYST_DIRECTIVE = rf"\{{(?:raw(?=\}} html)|(?!{_NO_MYST_PROSE})[a-z][\w:-]*+)\}}"
"""A pattern for the `{name}` of a fence whose inside may be prose. R Markdown has `{r}`."""
# A pattern that starts with a fixed character is searched for many times faster.
_NAME_AFTER_FENCE = re.compile(r"\{(?:(?<=[`~:]{3}\{)|(?<=[`~:]{3} \{))")


def read_document(
    path: str, source: str, candidates: Sequence[int], cites: Callable[[Block], bool] | None = None
) -> Document:
    """Return at least the blocks whose source holds one of the sorted offsets `candidates`.

    Given `cites`, it also looks for citations that only a docs site shows.
    Raises `Unreadable` for markup that passes a limit.
    """
    reader = import_module(f"{__package__}.{markup_of(path).reader}")
    try:
        document: Document = reader.read(source, Candidates(candidates))
        if cites and _is_site_page(path, source):
            site_pages = import_module(f"{__package__}.markdown.site_pages")
            document = site_pages.with_cited_blocks(document, source, Candidates(candidates), cites)
    except PastLimit as error:
        line = source.count("\n", 0, error.offset) + 1
        raise Unreadable(path, error.problem, error.remedy, line) from None
    return document


def _is_site_page(path: str, source: str) -> bool:
    if not path.endswith(".md"):
        return False
    if DOCUSAURUS_IMPORT.search(source):
        return True
    braces = _NAME_AFTER_FENCE.finditer(source)
    return any(re.compile(MYST_DIRECTIVE).match(source, brace.start()) for brace in braces)


def citation_syntax(path: str, text: str, target: str) -> str:
    """Return the link to paste into a file. A YAML value takes Markdown's."""
    return markup_of(path).link.format(text=text, target=target)
