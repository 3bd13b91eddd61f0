"""What a check finds, in full for the views.

Import boundary: the shapes of `check_report` need `dataclasses`, which a hook can do without.
"""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from holdwater.model.errors import Unreadable

if TYPE_CHECKING:
    from holdwater.model.check_report import CheckReport, Finding


# Each kind has a module of its name in `lint/checks/`. A docstring here would enter the schemas.
class Kind(StrEnum):
    UNSUPPORTED_QUANTITY = "unsupported_quantity"
    CLAIM_UNBOUND = "claim_unbound"
    CLAIM_UNSUPPORTED = "claim_unsupported"
    CLAIM_DUPLICATE = "claim_duplicate"
    CITATION_UNSUPPORTED = "citation_unsupported"
    QUANTITY_MISMATCH = "quantity_mismatch"
    REPORT_STALE = "report_stale"
    SUPPRESSION_INVALID = "suppression_invalid"
    DECLARATIONS_UNREADABLE = "declarations_unreadable"
    EVIDENCE_UNREADABLE = "evidence_unreadable"
    CLAIMS_UNREADABLE = "claims_unreadable"
    SCAN_FAILED = "scan_failed"
    MEASUREMENT_FAILED = "measurement_failed"
    COPY_NOT_FOUND = "copy_not_found"
    CITATION_DEAD_LINK = "citation_dead_link"

    @property
    def is_unreadable(self) -> bool:
        """Whether something could not be read, which nothing may suppress or hide."""
        return self.endswith("_unreadable") or self is Kind.SCAN_FAILED


NEVER_CLEAN = "What could not be read cannot be called clean, so nothing suppresses or hides this."
"""Why each kind that says something could not be read matters."""


class KindPage(NamedTuple):
    """What a kind of finding means. `holdwater rules`, SARIF and the reference all show this."""

    finds: str
    why: str
    remedy: str
    refused: str = ""
    """An example that has this finding: a line of Markdown, or an entry of CLAIMS.yaml."""
    accepted: str = ""
    """The same example, mended."""


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


class Location(NamedTuple):
    """A span of one source line. Lines and columns start at 1, and count code points."""

    line: int
    column: int
    end_column: int
    """Exclusive. A span that wraps ends with its first line."""
    excerpt: str
    """The source line, or of a very long one the part around the span."""
    excerpt_column: int = 1

    @property
    def source(self) -> str:
        """The source text of the span."""
        start, end = self.column - self.excerpt_column, self.end_column - self.excerpt_column
        return self.excerpt[start:end]


class Edit(NamedTuple):
    """What `--fix` writes in place of a span of source."""

    location: Location
    text: str


class Misfit(NamedTuple):
    """How a typed figure lies beside a measured value that contradicts it."""

    flatters: bool
    share: float
    """The gap, as a share of the value."""
    margins: float
    """The gap, in margins of error: 1 is the end of the interval. Infinite for an exact value."""

    @property
    def is_exact(self) -> bool:
        return self.margins == float("inf")


class StaleSuite(NamedTuple):
    """A suite whose evidence is stale, or whose inputs are not staged."""

    id: str
    stale: str | None
    """Its own key of that name: `warn` or `error`."""
    problem: str
    """Follows its name: `has stale evidence: src/match.c changed`."""
    remedy: str
    changed_files: tuple[str, ...]
    metrics: tuple[str, ...]
    """The ids of its metrics and families."""


class Diagnostic(NamedTuple):
    """A finding with all that a view can show of it."""

    kind: Kind
    path: str
    problem: str
    remedy: str
    location: Location | None = None
    line: int | None = None
    """For a finding that has a line and no location."""
    quantity: str | None = None
    metric: str | None = None
    evidence: str | None = None
    """What the metric says, to set beside the claim."""
    identity: str = ""
    """The sentence, row or claim id by which it is known again after its lines have moved."""
    only_stale: bool = False
    """Whether its only cause is staleness or an unstaged input."""
    cues: tuple[str, ...] = ()
    """Why the detector took it for a claim."""
    cause: str = ""
    """What tells two findings of one kind and identity apart, without details that come and go."""
    edits: tuple[Edit, ...] = ()
    misfits: tuple[Misfit, ...] = ()
    is_warning: bool = False
    """Whether it stops a commit only under `strict`. With `only_stale`, it has both causes."""
    is_sure: bool = True
    """False for an uncited figure that may not be the project's own claim about today."""
    stale_suites: tuple[StaleSuite, ...] = ()
    """With `only_stale`: the suites that cause it."""
    identity_pattern: str = ""
    """Its identity as a glob, with a wildcard for each figure that may change without waking it."""
    shown_metrics: tuple[str, ...] = ()
    """The ids of the metrics whose values decided it."""

    @classmethod
    def of_unreadable(cls, kind: Kind, error: Unreadable) -> "Diagnostic":
        return cls(kind, error.path, error.problem, error.remedy, line=error.line)

    @property
    def start_line(self) -> int | None:
        """Absent for a finding about a whole file."""
        if self.location:
            return self.location.line
        return self.line

    def finding(self) -> "Finding":
        """Return the finding as JSON and the Python API have it."""
        from holdwater.model.check_report import Finding

        evidence = f" ({self.evidence})" if self.evidence else ""
        return Finding(
            kind=self.kind,
            path=self.path,
            line=self.start_line,
            column=self.location.column if self.location else None,
            detail=f"{self.problem}{evidence}; {self.remedy}",
            quantity=self.quantity,
            metric=self.metric,
        )


class Standing(NamedTuple):
    """A citation or a bound claim, whether it stands or not."""

    path: str
    line: int | None
    text: str
    metric: str
    stands: bool
    why: str
    claim: str | None = None
    """The id in CLAIMS.yaml; absent for a citation."""
    sentence: str = ""
    """Where `text` is a figure: the sentence or row in which it stands."""
    remedy: str | None = None


class Skipped(NamedTuple):
    """A file that was not scanned, on purpose."""

    path: str
    reason: str


class Outcome(NamedTuple):
    """All that one check learned."""

    errors: tuple[Diagnostic, ...] = ()
    """The linter puts every finding here, and `run_check` then moves the warnings."""
    warnings: tuple[Diagnostic, ...] = ()
    scanned: int = 0
    """How many documents and claims files were read."""
    has_read_a_document: bool = False
    claims_checked: int = 0
    standings: tuple[Standing, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    """The generated files, and the named ones that the settings leave out."""
    fixed: tuple[str, ...] = ()
    """One line for each thing that `--fix` wrote."""
    not_fixed: tuple[str, ...] = ()
    """One line for each file that `--fix` had to leave as it was."""
    accepted: int = 0
    """How many findings the baseline or `--since` knew already."""
    unsure_errors: int = 0
    """How many of the errors `block = "sure"` would make warnings."""
    untouched_warnings: int = 0
    """In a hook: how many more warnings there are, which the commit does not touch."""
    contents: Mapping[str, bytes] = {}
    """Where it was asked for: each file that has a finding, as the check read it."""

    def with_severities(self) -> Iterator[tuple[Severity, Diagnostic]]:
        """Yield the errors, and then the warnings."""
        for error in self.errors:
            yield Severity.ERROR, error
        for warning in self.warnings:
            yield Severity.WARNING, warning

    def report(self) -> "CheckReport":
        from holdwater.model.check_report import CheckReport

        return CheckReport(
            ok=not self.errors,
            scanned=self.scanned,
            claims_checked=self.claims_checked,
            findings=tuple(error.finding() for error in self.errors),
            warnings=tuple(warning.finding() for warning in self.warnings) or None,
        )
