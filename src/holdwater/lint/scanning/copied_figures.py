"""The figures that the methodology's `copies` cite, in files that can hold no link."""

import json
import re
from collections import defaultdict
from typing import NamedTuple

from holdwater.language.statements import Figure, Quantity, Statement
from holdwater.model.declarations import Copy, Methodology
from holdwater.model.findings import Location
from holdwater.repo.settings import within_repository
from holdwater.repo.snapshot import Snapshot

_WORD_BEFORE = re.compile(r"""[^\s"'\\\d]*+ ?[^\s"'\\\d]*+\Z""")
_WORDS_AFTER = re.compile(r"""[^\s"'\\\d]*+(?:(?<![.,;)]) [^\s"'\\\d]++){0,2}""")


class ScannedCopies(NamedTuple):
    """The copies of one file."""

    statements: tuple[Statement, ...] = ()
    """The sentence of each copy. Its one figure is the copy."""
    not_found: tuple[Copy, ...] = ()

    def cited_in(self, statement: Statement) -> Statement:
        """Return a document's statement with a citation on each figure that is a copy."""
        if not self.statements:
            return statement
        return statement._replace(figures=tuple(map(self._cited, statement.figures)))

    def _cited(self, figure: Figure) -> Figure:
        for statement in self.statements:
            for copy in statement.figures:
                if _overlap(copy.quantity.location, figure.quantity.location):
                    return figure._replace(citation=figure.citation or copy.citation)
        return figure


def copies_by_path(methodology: Methodology | None, snapshot: Snapshot) -> dict[str, list[Copy]]:
    """Return the declared copies, by the real path of their file."""
    by_path = defaultdict(list)
    for copy in methodology.copies if methodology else ():
        path = within_repository(copy.file)
        assert path is not None, "the methodology refuses a path outside the repository"
        by_path[snapshot.resolve(path)].append(copy)
    return dict(by_path)


def entry_for(metric: str, path: str, quantity: Quantity) -> str | None:
    """Return the entry of `copies` that cites a figure. A number in words can have none."""
    first, last = quantity.numbers[0].digits, quantity.numbers[-1].digits
    if first is None or last is None:
        return None
    line, start = first.excerpt, first.excerpt_column
    before = _WORD_BEFORE.findall(line[: first.column - start])
    after = _WORDS_AFTER.findall(line[last.end_column - start :])
    text = f"{before[0]}{Copy.NUMBER}{after[0]}".strip()
    if not re.fullmatch(r"[\w./-]+", path):
        path = json.dumps(path, ensure_ascii=False)
    return f"{{metric: {metric}, file: {path}, text: {json.dumps(text, ensure_ascii=False)}}}"


def _overlap(one: Location, other: Location) -> bool:
    if one.line != other.line:
        return False
    return one.column < other.end_column and other.column < one.end_column
