"""Findings as the code hosts want them: each with a line, a severity and a fingerprint."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from holdwater.model.check_report import Finding
from holdwater.model.findings import Outcome, Severity


class Located(NamedTuple):
    finding: Finding
    severity: Severity
    line: int
    """The first line stands for a finding about a whole file."""
    end_column: int | None
    fingerprint: str
    """The same after its lines have moved, and different for each occurrence of a sentence."""


def located(outcome: Outcome) -> Iterator[Located]:
    """Yield the errors, and then the warnings."""
    occurrences: Counter[tuple[str, ...]] = Counter()
    for severity, diagnostic in outcome.with_severities():
        finding = diagnostic.finding()
        key = (str(finding.kind), finding.path, diagnostic.identity or diagnostic.problem)
        occurrences[key] += 1
        fingerprint = hashlib.sha256(ascii((*key, occurrences[key])).encode()).hexdigest()[:32]
        end_column = diagnostic.location.end_column if diagnostic.location else None
        yield Located(finding, severity, finding.line or 1, end_column, fingerprint)
