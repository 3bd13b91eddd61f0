"""From `holdwater:` comments to the stretches of source that they excuse."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from holdwater.markup.blocks import Directive

_FORMS = "write `holdwater: allow REASON`, or `holdwater: off REASON` and later `holdwater: on`"


class Suppression(NamedTuple):
    directive: Directive
    start: int
    end: int


class Refusal(NamedTuple):
    """A directive that does nothing, and why."""

    directive: Directive
    problem: str
    remedy: str


def resolve(
    directives: Iterable[Directive], source_length: int
) -> tuple[Sequence[Suppression], Sequence[Refusal]]:
    """Return the suppressions in the source's order, and the directives that are invalid."""
    suppressions: list[Suppression] = []
    refusals: list[Refusal] = []
    off: Directive | None = None
    for directive in sorted(directives):
        verb = _verb(directive)
        if fault := _fault(directive, off):
            refusals.append(Refusal(directive, *fault))
        elif verb == "allow":
            suppressions.append(Suppression(directive, *directive.covers))
        elif verb == "on" and off and _has_reason(off):
            suppressions.append(Suppression(off, off.end, directive.start))
        # An `off` without a reason still pairs with its `on`: one slip is one finding.
        if verb == "on":
            off = None
        elif verb == "off" and not (off and _has_reason(off)):
            off = directive
    if off and _has_reason(off):
        suppressions.append(Suppression(off, off.end, source_length))
    return sorted(suppressions), refusals


def _fault(directive: Directive, off: Directive | None) -> tuple[str, str] | None:
    verb = _verb(directive)
    if verb == "on":
        return None if off else ("`holdwater: on` follows no `holdwater: off`", "remove it")
    if verb not in ("allow", "off"):
        written = " ".join(["holdwater:", *directive.words.split()[:1]])
        return f"`{written}` is no suppression", _FORMS
    if not _has_reason(directive):
        example = f"`holdwater: {verb} quoted from the vendor's paper`"
        return f"`holdwater: {verb}` gives no reason", f"say why, as in {example}"
    if verb == "off" and off and _has_reason(off):
        return "`holdwater: off` suppresses nothing: the check is off already", "remove it"
    return None


def _verb(directive: Directive) -> str:
    return re.split(r"[^\w-]", directive.words, maxsplit=1)[0].lower()


def _has_reason(directive: Directive) -> bool:
    return any(char.isalnum() for char in directive.words[len(_verb(directive)) :])
