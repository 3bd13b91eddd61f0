"""Finds and reads the claims files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from typing import NamedTuple

from holdwater.language.statements import BadSuppression, Statement
from holdwater.lint.documents import Reader
from holdwater.model.errors import Unreadable
from holdwater.repo.project import Project
from holdwater.repo.settings import DEFAULT_CLAIMS

_SPELLINGS = product(("", "docs/"), ("CLAIMS", "Claims", "claims"), (".yaml", ".yml", ".YAML"))
_LOOK_ALIKES = [path for path in map("".join, _SPELLINGS) if path not in DEFAULT_CLAIMS]


class Claim(NamedTuple):
    path: str
    line: int
    id: str
    text: str
    status: str
    """In lower case."""
    said: tuple[Statement, ...]
    noted: tuple[Statement, ...]


class ScannedClaims(NamedTuple):
    claims: tuple[Claim, ...]
    bad_suppressions: tuple[BadSuppression, ...]


def claims_paths(project: Project) -> list[str]:
    """Return the files to read: the one that the settings name even where it is missing."""
    if project.settings.claims:
        return [project.settings.claims]
    return [path for path in DEFAULT_CLAIMS if path in project.snapshot]


def misnamed_claims(project: Project) -> Iterator[Unreadable]:
    """Yield each file that holds claims under a name which would leave them unchecked."""
    snapshot = project.snapshot
    for path in () if project.settings.claims else _LOOK_ALIKES:
        with suppress(Unreadable):
            if path in snapshot.entries and _holds_claims(snapshot.text(path)):
                proper = DEFAULT_CLAIMS[path.startswith("docs/")]
                remedy = f"rename it to {proper}, or name it in the setting `claims`"
                yield Unreadable(path, "holds claims, and is not read under this name", remedy)


def read_claims(reader: Reader, path: str) -> ScannedClaims:
    """Raises Unreadable."""
    return reader.remember(path, partial(_scanned, reader, path))


def _holds_claims(source: str) -> bool:
    return all(re.search(rf"\b{key}[\"']?\s*:", source) for key in ("claims", "claim", "status"))


def _scanned(reader: Reader, path: str, source: str) -> ScannedClaims:
    from holdwater.lint.claims_shape import validated
    from holdwater.repo.yamltree import Node, parse_yaml

    root = parse_yaml(path, source)
    entries = validated(path, source, root).claims
    nodes = [root.nearest(["claims", index]) for index in range(len(entries))]
    fields = [
        node.nearest([key]) if getattr(entry, key) else Node(None, node.line)
        for entry, node in zip(entries, nodes, strict=True)
        for key in ("claim", "note")
    ]
    scan = reader.fields(path, source, fields)
    found: dict[int | None, list[Statement]] = defaultdict(list)
    for statement in scan.statements:
        found[statement.field].append(statement)
    claims = []
    for index, (entry, node) in enumerate(zip(entries, nodes, strict=True)):
        text, status = " ".join(entry.claim.split()), entry.status.lower()
        said, noted = tuple(found[2 * index]), tuple(found[2 * index + 1])
        claims.append(Claim(path, node.line, entry.id, text, status, said, noted))
    return ScannedClaims(tuple(claims), scan.bad_suppressions)
