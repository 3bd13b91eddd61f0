"""Finds the claims files, and describes a claim as the checks see it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from holdwater.language.statements import BadSuppression, Statement
from holdwater.model.errors import Unreadable
from holdwater.repo.project import Project
from holdwater.repo.settings import DEFAULT_CLAIMS


class Claim(NamedTuple):
    path: str
    line: int
    id: str
    text: str
    status: str
    """In lower case."""
    text_statements: tuple[Statement, ...]
    """What the scan found under the key `claim`."""
    note_statements: tuple[Statement, ...]
    """What the scan found under the key `note`."""

    @property
    def statements(self) -> tuple[Statement, ...]:
        return *self.text_statements, *self.note_statements

    @property
    def is_guaranteed(self) -> bool:
        return self.status == "guaranteed"

    @property
    def is_asserted(self) -> bool:
        """Whether the project says that it holds today."""
        return self.status not in ("planned", "rejected")


class ScannedClaims(NamedTuple):
    claims: tuple[Claim, ...]
    bad_suppressions: tuple[BadSuppression, ...]


def claims_paths(project: Project) -> list[str]:
    """Return the files to read: the one that the settings name even where it is missing."""
    if project.settings.claims:
        return [project.settings.claims]
    # One of them may be a link to the other.
    return project.snapshot.distinct(path for path in DEFAULT_CLAIMS if path in project.snapshot)


def misnamed_claims_files(project: Project) -> Iterator[Unreadable]:
    """Yield an error for each file, such as `claims.yml`, whose claims would go unchecked."""
    if project.settings.claims:
        return
    snapshot = project.snapshot
    # A file that a link gives a proper name is read.
    seen = {snapshot.resolve(path) for path in DEFAULT_CLAIMS}
    for proper_path in DEFAULT_CLAIMS:
        for path in _misspellings(proper_path):
            real = snapshot.resolve(path)
            if real not in snapshot.entries or real in seen:
                continue
            seen.add(real)
            with suppress(Unreadable):
                if _holds_claims(snapshot.text(path)):
                    remedy = f"rename it to {proper_path}, or name it in the setting `claims`"
                    yield Unreadable(path, "holds claims, and is not read under this name", remedy)


def _misspellings(proper_path: str) -> Iterator[str]:
    folder = proper_path.removesuffix("CLAIMS.yaml")
    for stem in ("CLAIMS", "Claims", "claims"):
        for suffix in (".yaml", ".yml", ".YAML"):
            path = folder + stem + suffix
            if path != proper_path:
                yield path


def _holds_claims(source: str) -> bool:
    return all(re.search(rf"\b{key}[\"']?\s*:", source) for key in ("claims", "claim", "status"))
