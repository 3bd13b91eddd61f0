"""Findings for a person: the place, the source line with a caret, and the remedy."""

import unicodedata
from collections.abc import Iterator

from holdwater.model.findings import Diagnostic, Location, Outcome
from holdwater.model.printable import printable
from holdwater.views.terminal import Palette

_BEFORE, _AFTER = 60, 50


def render(outcome: Outcome, paint: Palette, *, verbose: bool = False) -> str:
    parts = [paint("green", printable(line)) for line in outcome.fixed]
    for style, diagnostics in (("yellow", outcome.warnings), ("red", outcome.errors)):
        parts += ["\n".join(_lines(found, style, paint, verbose)) + "\n" for found in diagnostics]
    parts += [
        paint("dim", printable(f"skipped {skipped.path}: {skipped.reason}"))
        for skipped in outcome.skipped
        if verbose or not outcome.scanned
    ]
    return "\n".join([*parts, paint("red" if outcome.errors else "green", tally(outcome))])


def tally(outcome: Outcome) -> str:
    counts = [_counted(len(outcome.errors), "finding") if outcome.errors else "No findings"]
    if outcome.warnings:
        counts.append(_counted(len(outcome.warnings), "warning"))
    read = [f"{_counted(outcome.scanned, 'file')} scanned"]
    if outcome.claims_checked:
        read.append(f"{_counted(outcome.claims_checked, 'binding')} checked")
    if outcome.accepted:
        read.append(f"{_counted(outcome.accepted, 'known finding')} left out")
    return f"{', '.join(counts)} ({', '.join(read)})."


def _lines(found: Diagnostic, style: str, paint: Palette, verbose: bool) -> Iterator[str]:
    position = (found.location.line, found.location.column) if found.location else (found.line,)
    where = ":".join([printable(found.path), *(str(number) for number in position if number)])
    kind = f"warning: {found.kind}" if style == "yellow" else found.kind
    yield f"{paint('bold', where)}: {paint(style, kind)} {printable(found.problem)}"
    if found.location:
        line, indent, width = _excerpt(found.location)
        number = str(found.location.line)
        yield f"  {paint('dim', f'{number} |')} {line}"
        yield f"  {' ' * len(number)} {paint('dim', '|')} {' ' * indent}{paint(style, '^' * width)}"
    if found.evidence:
        yield f"  {paint('cyan', 'evidence:')} {printable(found.evidence)}"
    if verbose and found.cues:
        yield f"  {paint('cyan', 'cues:')} {printable(', '.join(found.cues))}"
    yield f"  {paint('cyan', 'help:')} {printable(found.remedy)}"


def _excerpt(location: Location) -> tuple[str, int, int]:
    """Return the part of the line to show, and where and how wide the caret goes under it."""
    start, end = (
        column - location.excerpt_column for column in (location.column, location.end_column)
    )
    line = location.excerpt.replace("\t", " ").rstrip()
    before, marked, after = line[:start], line[start:end], line[end:]
    if len(before) > _BEFORE or location.excerpt_column > 1:
        before = f"...{before[-_BEFORE:]}"
    if len(after) > _AFTER:
        after = f"{after[:_AFTER]}..."
    indent = _width(printable(before))
    return printable(before + marked + after), indent, max(_width(printable(marked)), 1)


def _width(text: str) -> int:
    """Count a terminal's cells: none for a combining mark, two for a wide character."""
    shown = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in shown)


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
