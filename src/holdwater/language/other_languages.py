"""Tells text that is not English, where a word that ends in `s` need be no plural of ours."""

import re

from holdwater.language.statements import Statement

_CODES = "br|ca|cs|da|de|el|es|fi|fr|hu|id|it|ja|ko|lt|lv|nl|pl|pt|ro|ru|sv|tr|uk|vi|zh"
# `README.es.md`, `README_pt-BR.md` or `docs/fr/index.md`.
_TRANSLATED_PATH = (
    rf"(?i)(?:^|/)(?:{_CODES})(?:[-_][a-z]{{2}})?/"
    rf"|(?:\.|readme[-_])(?:{_CODES})(?:[-_][a-z]{{2}})?\.[a-z]+$"
)
# Common words of the languages whose plurals end in `s`, and a Latin letter with an accent.
_FOREIGN_WORD = (
    r"(?<![\w/.-])(?:[Aa]vec|con|com|de|del|des|el|en|et|het|la|las|les|los|mais|para|que|tem"
    r"|tiene|una|une|van|y)(?= )|[à-öø-ž]"
)


def without_foreign_plurals(statement: Statement, path: str) -> Statement:
    """Forget the `idiomas` of `42 idiomas`, which may well be the metric's `languages`."""
    if not any(figure.plural and figure.citation for figure in statement.figures):
        return statement
    if not re.search(_TRANSLATED_PATH, path) and not re.search(_FOREIGN_WORD, statement.text):
        return statement
    figures = [figure._replace(plural="") for figure in statement.figures]
    return statement._replace(figures=tuple(figures))
