"""Findings as GitHub Actions annotations, and as the job's summary."""

import re

from holdwater.model.findings import Outcome
from holdwater.model.printable import printable
from holdwater.views.findings import tally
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
        level = "error" if item.is_error else "warning"
        location = _code(f"{item.finding.path}:{item.line}")
        line = f"- **{level}** {item.finding.kind} at {location}: {_code(item.finding.detail)}"
        if (room := room - len(line.encode())) < 0:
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
    listed = ",".join(f"{key}={_escaped(str(v), _IN_PROPERTY)}" for key, v in properties.items())
    message = _escaped(finding.detail[:_MESSAGE_LIMIT], _IN_MESSAGE)
    return f"::{'error' if item.is_error else 'warning'} {listed}::{message}"


def _escaped(text: str, escapes: dict[str, str]) -> str:
    return printable(text.translate(str.maketrans(escapes)))


def _code(text: str) -> str:
    """Only in a code span does GitHub leave mentions, issue numbers and URLs as text."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {printable(text)} {fence}"
