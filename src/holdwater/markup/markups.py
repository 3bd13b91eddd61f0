"""The way into the readers, which `model/markup_table.py` lists.

A reader is a module with `read(source: str, candidates: Candidates) -> Document`.
"""

from collections.abc import Sequence
from importlib import import_module

from holdwater.markup.blocks import Document
from holdwater.markup.candidates import Candidates
from holdwater.markup.limits import PastLimit
from holdwater.model.errors import Unreadable
from holdwater.model.markup_table import markup_of


def read_document(path: str, source: str, candidates: Sequence[int]) -> Document:
    """Return at least the blocks whose source holds one of the sorted offsets `candidates`.

    Raises `Unreadable` for markup that passes a limit.
    """
    reader = import_module(f"{__package__}.{markup_of(path).reader}")
    try:
        document: Document = reader.read(source, Candidates(candidates))
    except PastLimit as error:
        line = source.count("\n", 0, error.offset) + 1
        raise Unreadable(path, error.problem, error.remedy, line) from None
    return document


def citation_syntax(path: str, text: str, target: str) -> str:
    """Return the link to paste into a file. A YAML value takes Markdown's."""
    return markup_of(path).link.format(text=text, target=target)
