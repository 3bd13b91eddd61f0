"""Findings as GitHub Actions annotations, and as the job's summary."""

import re

from holdwater.model.findings import Outcome
from holdwater.model.printable import printable
from holdwater.views.findings_text import tally
from holdwater.views.located import Located, located

_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_IN_PROPERTY = {**_IN_MESSAGE, ":": "%3A", ",": "%2C"}
_MESSAGE_LIMIT = 4096
# GitHub drops a summary of more than 1 MiB whole.
_SUMMARY_LIMIT = 900_000


def render(outcome: Outcome) -> str:
    return "\n".join([*map(_annotation, located(outcome)), tally(outcome)])


def job_summary(outcome: Outcome) -> str:
    """Return Markdown that lists every finding: annotations show only ten of a level."""
    lines = ["## holdwater", "", tally(outcome), ""]
    room = _SUMMARY_LIMIT
    for item in located(outcome):
        location = _code(f"{item.finding.path}:{item.line}")
        detail = _code(item.finding.detail)
        line = f"- **{item.severity}** {item.finding.kind} at {location}: {detail}"
        room -= len(line.encode())
        if room < 0:
            lines.append("- The rest are in the step's log.")
            break
        lines.append(line)
    return "\n".join(lines) + "\n"


def _annotation(item: Located) -> str:
    finding = item.finding
    properties: dict[str, object] = {"file": finding.path, "line": item.line}
    if finding.column and item.end_column:
        properties |= {"col": finding.column, "endColumn": item.end_column}
    properties["title"] = finding.kind
    pairs = [f"{key}={_escaped(str(value), _IN_PROPERTY)}" for key, value in properties.items()]
    message = _escaped(finding.detail[:_MESSAGE_LIMIT], _IN_MESSAGE)
    return f"::{item.severity} {','.join(pairs)}::{message}"


def _escaped(text: str, escapes: dict[str, str]) -> str:
    return printable(text.translate(str.maketrans(escapes)))


def _code(text: str) -> str:
    """Return a code span. Only there does GitHub leave mentions, issue numbers and URLs as text."""
    longest_backticks = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * (longest_backticks + 1)
    return f"{fence} {printable(text)} {fence}"
