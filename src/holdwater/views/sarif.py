"""Findings as SARIF 2.1.0, with all that GitHub's code scanning requires."""

import os
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from holdwater import __version__
from holdwater.lint.checks import page_of
from holdwater.model.findings import Kind, Outcome
from holdwater.views.as_json import as_json
from holdwater.views.line_hashes import line_hashes
from holdwater.views.located import Located, located

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)

# In a message, braces are placeholders and brackets are links.
_LITERAL = str.maketrans({"{": "{{", "}": "}}", "[": r"\[", "]": r"\]", "\\": r"\\"})


def render(outcome: Outcome) -> str:
    """Return the SARIF log. Its line hashes need the outcome's `contents`."""
    hashes = {path: line_hashes(data) for path, data in outcome.contents.items()}
    results = [_result(item, hashes.get(item.finding.path, {})) for item in located(outcome)]
    driver = {"name": "holdwater", "version": __version__, "rules": [_rule(kind) for kind in Kind]}
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return as_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(kind: Kind) -> dict[str, Any]:
    page = page_of(kind)
    return {
        "id": kind,
        "shortDescription": {"text": page.finds},
        "fullDescription": {"text": f"{page.finds} {page.why}"},
        "help": {"text": page.remedy},
        "defaultConfiguration": {"level": "error"},
    }


def _result(item: Located, hash_by_line: Mapping[int, str]) -> dict[str, Any]:
    finding = item.finding
    region = {"startLine": item.line, "endLine": item.line}
    if finding.column and item.end_column:
        region |= {"startColumn": finding.column, "endColumn": item.end_column}
    artifact = {"uri": quote(os.fsencode(finding.path))}
    fingerprints = {"holdwaterFinding/v1": item.fingerprint}
    if item.line in hash_by_line:
        fingerprints["primaryLocationLineHash"] = hash_by_line[item.line]
    return {
        "ruleId": finding.kind,
        "ruleIndex": list(Kind).index(finding.kind),
        "level": item.severity,
        "message": {"text": finding.detail.translate(_LITERAL)},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "partialFingerprints": fingerprints,
    }
