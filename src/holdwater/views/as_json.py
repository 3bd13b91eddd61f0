"""An answer as JSON."""

import json

from holdwater.model.findings import Outcome


def as_json(data: object) -> str:
    # ASCII only, so that neither a terminal's encoding nor its escapes can touch users' text.
    # `##[` would start a command in a GitHub Actions log, wherever in a line it stands.
    return json.dumps(data, indent=2, allow_nan=False).replace("##[", "##\\u005b")


def render(outcome: Outcome) -> str:
    """Return a check's outcome as `--format json` prints it."""
    return as_json(outcome.report().to_dict())
