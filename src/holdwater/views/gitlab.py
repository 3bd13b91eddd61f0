"""Findings as a GitLab Code Quality report."""

from holdwater.model.findings import Outcome, Severity
from holdwater.views.as_json import as_json
from holdwater.views.located import Located, located

_SEVERITIES = {Severity.ERROR: "major", Severity.WARNING: "minor"}


def render(outcome: Outcome) -> str:
    return as_json([_entry(item) for item in located(outcome)])


def _entry(item: Located) -> dict[str, object]:
    return {
        "description": item.finding.detail,
        "check_name": item.finding.kind,
        "fingerprint": item.fingerprint,
        "severity": _SEVERITIES[item.severity],
        "location": {"path": item.finding.path, "lines": {"begin": item.line}},
    }
