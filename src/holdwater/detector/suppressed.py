"""Suppressions, applied to statements."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from holdwater.language.statements import BadSuppression, Scan, Statement
from holdwater.markup.blocks import Directive
from holdwater.markup.locations import Lines
from holdwater.markup.suppression_comments import Refusal, resolve
from holdwater.model.findings import Location

_NOTHING = (
    "this suppression suppresses nothing",
    "remove it, or move it to the claim that it is for",
)


def excused(statements: Sequence[Statement], directives: Sequence[Directive], lines: Lines) -> Scan:
    """Mark what the directives cover, and name those that are invalid or cover nothing."""
    if not directives:
        return Scan(tuple(statements))
    suppressions, refusals = resolve(directives, len(lines.source))
    offsets = sorted({lines.offset(location) for each in statements for location in _uncited(each)})
    depths = [0] * (len(offsets) + 1)
    idle = []
    for directive, start, end in suppressions:
        first, stop = bisect_left(offsets, start), bisect_left(offsets, end)
        depths[first] += 1
        depths[stop] -= 1
        if first >= stop:
            idle.append(Refusal(directive, *_NOTHING))
    covered = {offset for offset, depth in zip(offsets, accumulate(depths), strict=False) if depth}
    return Scan(
        tuple(_marked(statement, covered, lines) for statement in statements),
        tuple(
            BadSuppression(lines.location(directive.start, directive.end), problem, remedy)
            for directive, problem, remedy in sorted([*refusals, *idle])
        ),
    )


def _uncited(statement: Statement) -> list[Location]:
    places = [figure.quantity.location for figure in statement.figures if not figure.citation]
    return [*places, statement.promise] if statement.promise else places


def _marked(statement: Statement, covered: set[int], lines: Lines) -> Statement:
    """Where a region begins or ends inside a sentence, only the figures within it are excused."""
    places = _uncited(statement)
    inside = {location for location in places if lines.offset(location) in covered}
    if inside and len(inside) == len(set(places)):
        return statement._replace(suppressed=True)
    return statement._replace(
        figures=tuple(f for f in statement.figures if f.quantity.location not in inside),
        promise=None if statement.promise in inside else statement.promise,
    )
