"""From `holdwater:` comments to the spans of source that they excuse."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from holdwater.markup.blocks import Directive

_FORMS = "write `holdwater: allow REASON`, or `holdwater: off REASON` and later `holdwater: on`"


class Suppression(NamedTuple):
    """A valid directive, and the span that it excuses."""

    directive: Directive
    start: int
    end: int


class InvalidDirective(NamedTuple):
    """A directive that does nothing, and why."""

    directive: Directive
    problem: str
    remedy: str


def resolve(
    directives: Iterable[Directive], source_length: int
) -> tuple[Sequence[Suppression], Sequence[InvalidDirective]]:
    """Return the suppressions in the source's order, and the directives that are invalid."""
    suppressions: list[Suppression] = []
    invalid: list[InvalidDirective] = []
    # The `off` that waits for its `on`. One without a reason waits too: one slip is one finding.
    off: Directive | None = None
    for directive in sorted(directives):
        verb = _verb(directive)
        if mistake := _mistake_in(directive, off):
            invalid.append(mistake)
        elif verb == "allow":
            suppressions.append(Suppression(directive, *directive.covers))
        elif verb == "on" and off and _has_reason(off):
            suppressions.append(Suppression(off, off.end, directive.start))

        if verb == "on":
            off = None
        elif verb == "off" and not _is_in_force(off):
            off = directive
    if off and _has_reason(off):
        suppressions.append(Suppression(off, off.end, source_length))
    return sorted(suppressions), invalid


def _mistake_in(directive: Directive, off: Directive | None) -> InvalidDirective | None:
    verb = _verb(directive)
    if verb == "on":
        if off:
            return None
        problem = "`holdwater: on` follows no `holdwater: off`"
        return InvalidDirective(directive, problem, "remove it")
    if verb not in ("allow", "off"):
        written = " ".join(["holdwater:", *directive.words.split()[:1]])
        return InvalidDirective(directive, f"`{written}` is no suppression", _FORMS)
    if not _has_reason(directive):
        remedy = f"say why, as in `holdwater: {verb} quoted from the vendor's paper`"
        return InvalidDirective(directive, f"`holdwater: {verb}` gives no reason", remedy)
    if verb == "off" and _is_in_force(off):
        problem = "`holdwater: off` suppresses nothing: the check is off already"
        return InvalidDirective(directive, problem, "remove it")
    return None


def _is_in_force(off: Directive | None) -> bool:
    return off is not None and _has_reason(off)


def _verb(directive: Directive) -> str:
    return re.split(r"[^\w-]", directive.words, maxsplit=1)[0].lower()


def _has_reason(directive: Directive) -> bool:
    return any(char.isalnum() for char in directive.words[len(_verb(directive)) :])
