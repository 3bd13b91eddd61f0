"""Findings as GitHub Actions annotations, and as the job's summary."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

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
    for line in finding_items(outcome):
        room -= len(line.encode())
        if room < 0:
            lines.append("- The rest are in the step's log.")
            break
        lines.append(line)
    return "\n".join(lines) + "\n"


def add_to_job_summary(markdown: str) -> None:
    """Append to the job's summary, where there is one."""
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(path).open("a", encoding="utf-8") as file:
            file.write(markdown)


def finding_items(outcome: Outcome) -> Iterator[str]:
    """Yield each finding as an item of a Markdown list."""
    for item in located(outcome):
        location = code_span(f"{item.finding.path}:{item.line}")
        detail = code_span(item.finding.detail)
        yield f"- **{item.severity}** {item.finding.kind} at {location}: {detail}"


def annotation(level: str, properties: Mapping[str, object], message: str) -> str:
    """Return a workflow command such as `::notice file=README.md,line=3::It has moved`."""
    pairs = [f"{key}={_escaped(str(value), _IN_PROPERTY)}" for key, value in properties.items()]
    return f"::{level} {','.join(pairs)}::{_escaped(message[:_MESSAGE_LIMIT], _IN_MESSAGE)}"


def _annotation(item: Located) -> str:
    finding = item.finding
    properties: dict[str, object] = {"file": finding.path, "line": item.line}
    if finding.column and item.end_column:
        properties |= {"col": finding.column, "endColumn": item.end_column}
    properties["title"] = finding.kind
    return annotation(item.severity, properties, finding.detail)


def _escaped(text: str, escapes: dict[str, str]) -> str:
    return printable(text.translate(str.maketrans(escapes)))


def code_span(text: str) -> str:
    """Return a code span. Only there does GitHub leave mentions, issue numbers and URLs as text."""
    longest_backticks = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * (longest_backticks + 1)
    return f"{fence} {printable(text)} {fence}"
