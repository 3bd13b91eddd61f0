"""Applies `holdwater: allow` and `holdwater: off` comments to the statements that they cover."""

from bisect import bisect_left
from collections.abc import Sequence

from holdwater.language.statements import BadSuppression, Scan, Statement
from holdwater.markup.blocks import Directive
from holdwater.markup.locations import Lines
from holdwater.markup.suppression_comments import InvalidDirective, resolve
from holdwater.model.findings import Location

_IDLE_PROBLEM = "this suppression suppresses nothing"
_IDLE_REMEDY = "remove it, or move it to the claim that it is for"


def apply_suppressions(
    statements: Sequence[Statement], directives: Sequence[Directive], lines: Lines
) -> Scan:
    """Mark what the directives cover, and report those that are invalid or cover nothing."""
    if not directives:
        return Scan(tuple(statements))
    suppressions, invalid = resolve(directives, len(lines.source))
    bad = [_located(each, lines) for each in invalid]
    offsets = sorted(
        {lines.offset(location) for each in statements for location in _suppressible(each)}
    )
    covered: set[int] = set()
    for directive, start, end in suppressions:
        inside = offsets[bisect_left(offsets, start) : bisect_left(offsets, end)]
        covered.update(inside)
        if not inside:
            idle = InvalidDirective(directive, _IDLE_PROBLEM, _IDLE_REMEDY)
            bad.append(_located(idle, lines)._replace(is_idle=True))

    marked = tuple(_marked(statement, covered, lines) for statement in statements)
    return Scan(marked, tuple(sorted(bad)))


def _located(invalid: InvalidDirective, lines: Lines) -> BadSuppression:
    location = lines.location(invalid.directive.start, invalid.directive.end)
    return BadSuppression(location, invalid.problem, invalid.remedy)


def _suppressible(statement: Statement) -> set[Location]:
    """Return where its uncited figures and its promise stand. A citation cannot be suppressed."""
    locations = {figure.quantity.location for figure in statement.figures if not figure.citation}
    if statement.promise:
        locations.add(statement.promise)
    return locations


def _marked(statement: Statement, covered: set[int], lines: Lines) -> Statement:
    """Where a region begins or ends inside a sentence, only the figures within it are excused."""
    locations = _suppressible(statement)
    inside = {location for location in locations if lines.offset(location) in covered}
    if not inside:
        return statement
    if inside == locations:
        return statement._replace(suppressed=True)
    if statement.promise in inside:
        statement = statement._replace(promise=None)
    kept = (figure for figure in statement.figures if figure.quantity.location not in inside)
    return statement._replace(figures=tuple(kept))
