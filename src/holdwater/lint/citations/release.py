"""Evidence with `as_of` describes one release, and backs only text that names that release."""

import re
from functools import lru_cache

from holdwater.language.statements import Statement
from holdwater.lint.citations.verdicts import Objection

# What makes another version of `1.9`: `1.90`, `1.9.1`, `1.9-rc1`.
_MORE_OF_A_VERSION = r"\w|\.\w|[-+](?:\d|rc|alpha|beta|pre|dev)"


def check_release(tag: str | None, statement: Statement, is_guarantee: bool) -> Objection | None:
    """Check a statement against its suite's `as_of` tag, which is None for today's evidence."""
    if tag is None:
        return None
    if is_guarantee:
        problem = f"is guaranteed, and its evidence is only as of {tag}"
        return Objection(problem, "bind it to a suite without `as_of`, or make it advisory")
    in_text = _count_mentions(tag, statement.surroundings or statement.text)
    # The figure `1.9 ms` is no mention of v1.9.
    in_figures = sum(_count_mentions(tag, figure.quantity.text) for figure in statement.all_figures)
    if in_text > in_figures:
        return None
    problem = f"rests on evidence as of {tag}, and does not say so"
    return Objection(problem, f"name {tag} in its paragraph, its table or a heading above it")


@lru_cache(maxsize=256)
def _count_mentions(tag: str, text: str) -> int:
    """Count the tag with or without its `v`."""
    version = re.escape(re.sub("^[vV](?=[0-9])", "", tag))
    pattern = rf"(?<![\w.])v?{version}(?!{_MORE_OF_A_VERSION})"
    return len(re.findall(pattern, text, re.ASCII | re.IGNORECASE))
