"""Findings for a person: the location, the source line with a caret, and the remedy."""

from collections.abc import Iterator

from holdwater.model.findings import Diagnostic, Location, Outcome, Severity
from holdwater.model.printable import counted, printable
from holdwater.model.text_width import screen_width
from holdwater.views.stale_messages import one_for_each_suite
from holdwater.views.terminal import Palette

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow"}
_CHARACTERS_BEFORE = 60
_CHARACTERS_AFTER = 50


def render(outcome: Outcome, paint: Palette, *, verbose: bool = False) -> str:
    """Return what was fixed, the warnings, the errors, and a last line that counts them."""
    return "\n".join(lines(outcome, paint, verbose=verbose))


def lines(outcome: Outcome, paint: Palette, *, verbose: bool = False) -> Iterator[str]:
    """Yield the lines of `render`. With very many findings, they are too large to hold at once."""
    for line in outcome.fixed:
        yield paint("green", printable(line))
    for line in outcome.not_fixed:
        yield f"{paint('yellow', 'not fixed:')} {printable(line)}"
    warnings, errors = list(outcome.warnings), list(outcome.errors)
    if not verbose:
        warnings = one_for_each_suite(warnings, outcome.standings)
        errors = one_for_each_suite(errors, outcome.standings)
    for warning in warnings:
        yield from _finding_lines(warning, Severity.WARNING, paint, verbose)
        yield ""
    for error in errors:
        yield from _finding_lines(error, Severity.ERROR, paint, verbose)
        yield ""
    if outcome.untouched_warnings:
        untouched = counted(outcome.untouched_warnings, "warning")
        yield f"{untouched} on lines that this commit does not touch: see holdwater check."
    if verbose or not outcome.has_read_a_document:
        for skipped in outcome.skipped:
            yield paint("dim", printable(f"skipped {skipped.path}: {skipped.reason}"))
    colour = "red" if outcome.errors else "green"
    yield paint(colour, tally(outcome))


def tally(outcome: Outcome) -> str:
    """Return a line such as `2 findings, 1 warning (14 files scanned).`"""
    found = "No findings"
    if outcome.errors:
        found = counted(len(outcome.errors), "finding")
    if warnings := len(outcome.warnings) + outcome.untouched_warnings:
        found += f", {counted(warnings, 'warning')}"
    read = [f"{counted(outcome.scanned, 'file')} scanned"]
    if outcome.claims_checked:
        read.append(f"{counted(outcome.claims_checked, 'binding')} checked")
    if outcome.accepted:
        read.append(f"{counted(outcome.accepted, 'known finding')} left out")
    line = f"{found} ({', '.join(read)})."
    if outcome.unsure_errors:
        line += f" With --block sure, {outcome.unsure_errors} of the findings would only warn."
    return line


def _finding_lines(
    finding: Diagnostic, severity: Severity, paint: Palette, verbose: bool
) -> Iterator[str]:
    colour = _COLOURS[severity]
    label = str(finding.kind)
    if severity is Severity.WARNING:
        label = f"warning: {label}"
    position = paint("bold", _position(finding))
    yield f"{position}: {paint(colour, label)} {printable(finding.problem)}"
    if finding.location:
        yield from _excerpt_lines(finding.location, colour, paint)
    if finding.evidence:
        yield f"  {paint('cyan', 'evidence:')} {printable(finding.evidence)}"
    if verbose and finding.cues:
        yield f"  {paint('cyan', 'cues:')} {printable(', '.join(finding.cues))}"
    yield f"  {paint('cyan', 'help:')} {printable(finding.remedy)}"


def _position(finding: Diagnostic) -> str:
    """Return `README.md:3:14`, or as much of that as the finding has."""
    path = printable(finding.path)
    if finding.location:
        return f"{path}:{finding.location.line}:{finding.location.column}"
    if finding.line:
        return f"{path}:{finding.line}"
    return path


def _excerpt_lines(location: Location, colour: str, paint: Palette) -> Iterator[str]:
    """Yield the source line, cut down to the span's surroundings, and a line of carets."""
    start = location.column - location.excerpt_column
    end = location.end_column - location.excerpt_column
    line = location.excerpt.replace("\t", " ").rstrip()
    before, marked, after = line[:start], line[start:end], line[end:]
    if len(before) > _CHARACTERS_BEFORE or location.excerpt_column > 1:
        before = f"...{before[-_CHARACTERS_BEFORE:]}"
    if len(after) > _CHARACTERS_AFTER:
        after = f"{after[:_CHARACTERS_AFTER]}..."

    number = str(location.line)
    yield f"  {paint('dim', f'{number} |')} {printable(before + marked + after)}"
    indent = " " * screen_width(printable(before))
    carets = "^" * max(screen_width(printable(marked)), 1)
    yield f"  {' ' * len(number)} {paint('dim', '|')} {indent}{paint(colour, carets)}"
