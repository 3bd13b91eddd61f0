"""The two digests of a suite, and the set that they name.

Stored evidence depends on every byte that is hashed here: an upgrade must never make it stale.
A new key is safe, since defaults are left out; any other change needs a new scheme.
"""

import hashlib
import json
from collections.abc import Collection, Mapping
from typing import Any

from holdwater.model.declarations import BenchmarkSuite, LiveSuite, Methodology, Suite
from holdwater.model.inputs import Digests
from holdwater.model.shapes import Shape, default_of, fields_of, key_of, plain

SCHEME = 1

# The keys that do not change what is measured.
_NAMING_KEYS = {"title", "description", "metric_prefix"}
_EFFORT_KEYS = {"repetitions", "max_budget_usd", "max_budget_usd_per_session"}
# Each record says where it was made, so the keys that ask for that need no digest.
_PLACE_KEYS = {"machine", "environment"}
# How `check` treats the evidence is no part of the evidence.
_CHECKING_KEYS = {"stale"}
# The keys that go into the digest of the rule instead.
_RULE_KEYS = {"version", "publication"}


def digests_of(methodology: Methodology, suite: Suite, files: Mapping[str, str]) -> Digests:
    """Hash what a suite measures, and the rule that judges it. `files` are blob ids by path."""
    ignored = _NAMING_KEYS | _EFFORT_KEYS | _PLACE_KEYS | _CHECKING_KEYS | _RULE_KEYS
    declared_suite = _declared(suite, ignored)
    inputs = {
        "files": dict(files),
        "suite": {"kind": suite.kind, **declared_suite},
        "variants": [
            _declared(variant, _NAMING_KEYS) for variant in methodology.variants_of(suite)
        ],
    }
    rule = {
        "version": methodology.version,
        "suite_version": suite.version,
        "statistics": _declared(methodology.statistics),
        "publication": _declared(_publication(methodology, suite)),
    }
    return Digests(scheme=SCHEME, inputs=_hash(inputs), rule=_hash(rule))


def set_of(digests: Digests) -> str:
    """Return the id of the set of records with these digests, which names their folder."""
    return _hash([digests.inputs, digests.rule])[:12]


def _publication(methodology: Methodology, suite: Suite) -> Shape | None:
    if isinstance(suite, BenchmarkSuite):
        return suite.publication
    if isinstance(suite, LiveSuite):
        return methodology.publication
    return None


def _declared(shape: Shape | None, ignored: Collection[str] = ()) -> dict[str, Any]:
    """Return the keys that differ from their defaults, however the file spelt or ordered them."""
    if shape is None:
        return {}
    declared = {}
    for field in fields_of(shape):
        value = getattr(shape, field.name)
        if field.name not in ignored and value != default_of(field):
            declared[key_of(field.name)] = plain(value)
    return declared


def _hash(data: object) -> str:
    text = json.dumps([SCHEME, data], sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()
