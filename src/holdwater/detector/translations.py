"""Joins the two readings of a Chinese or Japanese statement: with the packs for it, and without.

What the selected packs find by themselves stops a commit as it does in any document. What only the
words of the two languages reveal is a warning, so that they fail no repository that was clean.
"""

from holdwater.language.statements import Figure, Statement


def joined(plain: Statement, translated: Statement) -> Statement:
    """Return the translated statement, with the uncited figures of both readings."""
    figures = [figure for figure in translated.figures if figure.citation]
    for figure in plain.figures:
        if not figure.citation and not _overlaps(figure, figures):
            figures.append(figure)
    for figure in translated.figures:
        if not figure.citation and not _overlaps(figure, figures):
            figures.append(figure._replace(only_warns=True, is_sure=False))
    figures.sort(key=_start)
    return translated._replace(figures=tuple(figures), promise=plain.promise)


def _start(figure: Figure) -> tuple[int, int]:
    location = figure.quantity.location
    return location.line, location.column


def _end(figure: Figure) -> tuple[int, int]:
    location = figure.quantity.location
    return location.line, location.end_column


def _overlaps(figure: Figure, others: list[Figure]) -> bool:
    return any(_start(figure) < _end(other) and _start(other) < _end(figure) for other in others)
