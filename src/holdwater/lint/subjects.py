"""What the checks are given: one subject at a time, and the context that all subjects share."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from holdwater.evidence.summary import Assessment
from holdwater.language.statements import BadSuppression, Citation, Figure, Scan, Statement
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.verdicts import Objection, Verdict
from holdwater.lint.identity_patterns import cited_figures, pattern_without
from holdwater.lint.report_links import ReportLinks
from holdwater.lint.scanning.claims_file import Claim
from holdwater.model.declarations import Copy
from holdwater.model.errors import Unreadable
from holdwater.model.findings import Diagnostic, Kind, Location, Standing
from holdwater.model.publication import Binding
from holdwater.repo.project import Project

_LONGEST_QUOTATION = 80


class MethodologyText(NamedTuple):
    """The methodology as it is typed, which its validated form no longer tells."""

    prose: Scan = Scan()
    """The scan of every `title` and `description`."""
    binding_lines: Mapping[str, int] = {}
    """The line of each binding, by claim id."""
    units: Mapping[str, str] = {}
    """The unit of each metric or family, before it is turned into a base unit."""


class Context(NamedTuple):
    """The repository and its evidence."""

    project: Project
    assessment: Assessment
    metrics: MetricIndex
    methodology: MethodologyText
    broken_declarations: Unreadable | None
    """While this is set no citation is judged, since every metric would be unknown."""
    links: ReportLinks

    @property
    def bindings(self) -> Sequence[Binding]:
        return self.assessment.summary.bindings or ()


class ProseFile(NamedTuple):
    """A document, a claims file or the methodology."""

    path: str
    bad_suppressions: Sequence[BadSuppression]
    citations: Sequence[Citation] = ()
    """Those of a document. Nobody follows a link in a YAML file."""
    idle_citations: Sequence[Citation] = ()


class Refusal(NamedTuple):
    """A figure, or the words of a statement, that a metric does not back."""

    path: str
    statement: Statement
    verdict: Verdict
    objection: Objection
    location: Location
    quoted: str
    """The words to quote in the finding."""
    figure: Figure | None = None
    is_cited: bool = True
    """False where the metric is that of a claim's binding, and not of a citation."""
    checked_by_binding: Sequence[Figure] = ()
    """The uncited figures of the statement that a binding backs, or would with other digits."""

    @property
    def is_mismatch(self) -> bool:
        """Whether nothing is wrong but the digits of a figure."""
        return self.figure is not None and self.objection.is_mismatch

    def diagnostic(self, kind: Kind) -> Diagnostic:
        finding = diagnostic_of_verdict(kind, self.path, f'"{self.quoted}"', self.verdict)
        checked = [*cited_figures(self.statement), *self.checked_by_binding]
        # An error with other digits is another error. A warning is about the words around them.
        if not finding.is_warning:
            checked = [figure for figure in checked if figure != self.figure]
        finding = finding._replace(
            location=self.location,
            identity=self.statement.text,
            identity_pattern=pattern_without(checked, self.statement),
        )
        if self.figure:
            return finding._replace(quantity=self.figure.quantity.text)
        return finding


class Sentence(NamedTuple):
    """A sentence, heading or table row of a document that has a figure, promise or citation."""

    path: str
    statement: Statement
    refusals: Sequence[Refusal]


class JudgedClaim(NamedTuple):
    """An entry of a claims file."""

    claim: Claim
    is_bound: bool
    failure: Verdict | None = None
    """For a bound guarantee that its metrics do not back: the gravest reason."""


class MissingCopy(NamedTuple):
    """An entry of `copies` whose file is missing, or does not have its text."""

    path: str
    copy: Copy


class Declarations(NamedTuple):
    """All claims files together. The methodology is in the context."""

    claims: Sequence[Claim]
    unreadable_claims_files: Sequence[Unreadable]
    dangling_bindings: Sequence[Standing]
    """The bindings whose claim is in no claims file."""


class Report(NamedTuple):
    """The report that citations link to."""

    path: str
    text: str | None
    """Absent where the file is missing, or holdwater did not write it."""
    is_cited: bool
    is_up_to_date: bool = False
    suits_its_site: bool = True
    """False where the docs site that holds it needs another dialect of Markdown."""
    only_needs_adding: bool = False
    """Whether the working tree has an up-to-date report that the snapshot lacks."""


def figure_refusal(
    path: str, statement: Statement, figure: Figure, verdict: Verdict, objection: Objection
) -> Refusal:
    """Return the refusal of a figure, quoted with its words unless those are beside the point."""
    quoted = figure.phrase
    if objection.is_general:
        quoted = figure.quantity.text
    return Refusal(path, statement, verdict, objection, figure.quantity.location, quoted, figure)


def diagnostic_of_verdict(kind: Kind, path: str, subject: str, verdict: Verdict) -> Diagnostic:
    """Word a verdict's objection as a finding about `subject`, such as a quoted figure."""
    objection = verdict.objection
    assert objection is not None
    return Diagnostic(
        kind,
        path,
        f"{subject} {objection}",
        objection.remedy,
        metric=verdict.metric,
        evidence=None if objection.is_general else verdict.evidence,
        only_stale=objection.only_stale,
        cause=verdict.cause,
        edits=verdict.edits,
        misfits=verdict.misfits,
        is_warning=objection.is_doubt,
        shown_metrics=tuple(metric.id for metric in verdict.shown),
    )


def standing_of_verdict(path: str, line: int, text: str, verdict: Verdict) -> Standing:
    objection = verdict.objection
    if objection is None:
        return Standing(path, line, text, verdict.metric, True, str(verdict.evidence))
    why = str(objection)
    if objection.is_mismatch and verdict.evidence:
        why += f" ({verdict.evidence})"
    return Standing(path, line, text, verdict.metric, False, why, remedy=objection.remedy)


def how_to_bind(claim: Claim, context: Context) -> str:
    """Return the remedy for a claim that needs a binding."""
    methodology = context.project.settings.methodology
    return f"bind it under `claims` in {methodology}: {{claim: {claim.id}, metric: METRIC}}"


def citations_in(statement: Statement) -> list[Citation]:
    """Return the citations of a statement's words, and then those of its figures."""
    of_figures = [figure.citation for figure in statement.figures if figure.citation]
    return [*statement.citations, *of_figures]


def shortened(text: str) -> str:
    """Cut a long text down to what a finding can quote."""
    if len(text) <= _LONGEST_QUOTATION:
        return text
    return f"{text[: _LONGEST_QUOTATION - 3]}..."
