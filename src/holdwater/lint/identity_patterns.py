"""The pattern by which a known finding is recognized after another figure was fixed beside it.

In `It is [2.6x](EVIDENCE.md#speedup) faster, in 5 ms`, the finding at `5 ms` has the pattern
`It is ?* faster, in 5 ms`. A baseline that has the sentence with `3x` in it still covers it.
"""

import glob
import re
from collections.abc import Sequence

from holdwater.language.statements import Figure, Statement

_ANY_FIGURE = "?*"


def cited_figures(statement: Statement) -> list[Figure]:
    return [figure for figure in statement.figures if figure.citation]


def pattern_without(checked: Sequence[Figure], statement: Statement) -> str:
    """Return the statement's text as a glob, with a wildcard for each of the `checked` figures."""
    if not checked:
        return ""
    wild = {figure.quantity.location for figure in checked}
    # Each quantity is looked for in turn, since two of them may be spelt alike.
    figures = (*statement.figures, *statement.all_figures)
    texts = {figure.quantity.location: figure.quantity.text for figure in figures}
    pattern = ""
    rest = statement.text
    for location in sorted(texts):
        found = re.search(rf"(?<![0-9A-Za-z.]){re.escape(texts[location])}(?![0-9])", rest)
        if found is None:
            continue
        if location in wild:
            pattern += glob.escape(rest[: found.start()]) + _ANY_FIGURE
        else:
            pattern += glob.escape(rest[: found.end()])
        rest = rest[found.end() :]
    return pattern + glob.escape(rest)
