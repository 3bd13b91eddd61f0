"""The shape of CLAIMS.yaml. Keys that it does not name are the user's own."""

import re
from itertools import pairwise
from typing import Any, ClassVar

from holdwater.model.errors import Unreadable
from holdwater.model.shapes import Shape, Words
from holdwater.repo.validation import did_you_mean, from_yaml
from holdwater.repo.yamltree import Node

STATUSES = ("guaranteed", "advisory", "planned", "rejected")


class _Open(Shape):
    """A shape that allows keys besides its own."""

    __pydantic_config__: ClassVar[dict[str, Any]] = Shape.__pydantic_config__ | {"extra": "ignore"}


class ClaimEntry(_Open):
    """One claim. Its status is guaranteed, advisory, planned, rejected, or one under `statuses`."""

    id: Words
    claim: Words
    status: Words
    note: str | None = None


class StatusEntry(_Open):
    """A status of the user's own. A claim in it is checked as an advisory one."""

    id: Words


class ClaimsFile(_Open):
    """What a project says of itself, and how firmly."""

    claims: tuple[ClaimEntry, ...]
    statuses: tuple[StatusEntry, ...] = ()


def validate_claims(path: str, source: str, root: Node) -> ClaimsFile:
    """Return the claims file that `root` holds.

    Raises Unreadable, also for a slip that is valid YAML and would leave a claim unchecked.
    """
    is_one_bare_claim = isinstance(root.value, dict) and {"claim", "status"} <= root.value.keys()
    if is_one_bare_claim or isinstance(root.value, list):
        remedy = "put each claim in a list under `claims:`, as `- {id: ID, claim: TEXT, status: S}`"
        raise Unreadable(path, "has claims outside `claims`", remedy, root.line)
    claim_list = root.nearest(["claims"])
    # An empty file, and `claims:` with nothing under it, both claim nothing.
    if claim_list.value is None:
        return ClaimsFile(claims=())
    file: ClaimsFile = from_yaml(path, root, ClaimsFile)
    own_statuses = [status.id.lower() for status in file.statuses]
    statuses = dict.fromkeys([*STATUSES, *own_statuses])
    for index, entry in enumerate(file.claims):
        node = claim_list.nearest([index])
        if entry.status.lower() not in statuses:
            problem = f"the claim `{entry.id}` has the unknown status `{entry.status}`"
            remedy = did_you_mean(entry.status.lower(), statuses)
            raise Unreadable(path, problem, remedy, node.nearest(["status"]).line)
        if rest := _words_cut_off(node, source):
            problem = f"a comma cuts the text of the claim `{entry.id}` off before `{rest}`"
            raise Unreadable(path, problem, "put the text in quotes", node.line)
    return file


def _words_cut_off(entry: Node, source: str) -> str | None:
    """Return `and fast` for `{claim: Small, and fast}`, where YAML takes those words for a key."""
    if not isinstance(entry.value, dict):
        return None
    for (key, text), (next_key, next_value) in pairwise(entry.value.items()):
        is_prose = key in ("claim", "note") and isinstance(text.value, str)
        if is_prose and next_value.value is None:
            words = r"\s+".join(map(re.escape, next_key.split()))
            after_unquoted_text = re.compile(rf"(?<![\"'])\s*,\s*{words}\s*[,}}]")
            if after_unquoted_text.match(source, text.end):
                return next_key
    return None
