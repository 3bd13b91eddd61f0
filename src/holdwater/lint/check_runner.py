"""Judges citations and bindings, and shows each subject to the checks. It knows of no kind."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from holdwater.evidence.methodology import load_methodology
from holdwater.evidence.summary import Assessment, assess
from holdwater.language.statements import CitedOutput, Scan, Statement
from holdwater.lint.bound_claims import BoundClaim, dangling_bindings
from holdwater.lint.checks import load_checks, run_checks
from holdwater.lint.citations.identities import Identities
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.cited_statements import CitedStatements
from holdwater.lint.pasted_output import PastedBlock
from holdwater.lint.report_links import ReportLinks
from holdwater.lint.rewriting.pasted_columns import PastedColumns
from holdwater.lint.scanning.claims_file import Claim, claims_paths
from holdwater.lint.scanning.copied_figures import ScannedCopies
from holdwater.lint.scanning.documents import Documents
from holdwater.lint.stale_suites import StaleSuites
from holdwater.lint.step_result import StepResult
from holdwater.lint.subjects import (
    Context,
    Declarations,
    JudgedClaim,
    MethodologyText,
    MissingCopy,
    ProseFile,
    Refusal,
    Report,
    Sentence,
    citations_in,
)
from holdwater.model.declarations import Aliases
from holdwater.model.errors import Unreadable
from holdwater.model.findings import Diagnostic, Standing
from holdwater.model.publication import Binding
from holdwater.repo.project import Project


def load_context(documents: Documents, assessment: Assessment | None = None) -> Context:
    """Summarize the evidence unless its `assessment` is given, and read the methodology's text."""
    project = documents.project
    assessment = assessment or assess(project)
    broken = assessment.broken_declarations
    methodology = MethodologyText()
    if project.settings.methodology in project.snapshot:
        try:
            methodology = documents.scan_methodology(project.settings.methodology)
        except Unreadable as error:
            broken = broken or error
    identities = Identities(
        assessment.summary.metrics, _aliases(project, broken), documents.lexicon.dictionary
    )
    metrics = MetricIndex(project, assessment, methodology.units, identities)
    return Context(project, assessment, metrics, methodology, broken, ReportLinks.of(project))


def _aliases(project: Project, broken: Unreadable | None) -> dict[str, Aliases]:
    methodology = None if broken else load_methodology(project)
    if methodology is None:
        return {}
    return {metric.id: metric.aliases for metric in methodology.metrics}


class CheckRunner:
    """One method for each step of the linter."""

    def __init__(self, context: Context, documents: Documents) -> None:
        self.context = context
        self._documents = documents
        self._stale_suites = StaleSuites(context)
        load_checks()  # now, since a worker may still be scanning

    def document(self, path: str, scan: Scan) -> StepResult:
        step = _Step(self.context, self._stale_suites)
        citations = [each for statement in scan.statements for each in citations_in(statement)]
        step.check(ProseFile(path, scan.bad_suppressions, citations, scan.idle_citations))
        cited = CitedStatements(path, self.context.metrics, scan.statements)
        copies = self._documents.scan_copies(self.context.project.snapshot.resolve(path))
        cited_lines = {line for output in scan.outputs for line in step.check_output(path, output)}
        for statement in scan.statements:
            if not statement.matters:
                continue  # A row that is there only for its label.
            if statement.location.line in cited_lines and not statement.cites:
                continue
            refusals = step.check_citations(cited, statement)
            step.check(Sentence(path, copies.cited_in(statement), refusals))
        step.standings += cited.standings
        return step.result(scanned=1, cites_report=_cites_report(scan.statements))

    def copies(self, path: str, copies: ScannedCopies) -> StepResult:
        step = _Step(self.context, self._stale_suites)
        step.check(*(MissingCopy(path, copy) for copy in copies.not_found))
        step.check_all_citations(path, copies.statements)
        return step.result()

    def declarations(self, misnamed: Sequence[Unreadable]) -> StepResult:
        """Check the methodology, its records and the claims files."""
        project, prose = self.context.project, self.context.methodology.prose
        step = _Step(self.context, self._stale_suites)
        step.check(ProseFile(project.settings.methodology, prose.bad_suppressions))
        step.check_all_citations(project.settings.methodology, prose.statements)

        claims: list[Claim] = []
        unreadable = list(misnamed)
        scanned = 0
        for path in claims_paths(project):
            try:
                file = self._documents.scan_claims(path)
            except Unreadable as error:
                unreadable.append(error)
                continue
            scanned += 1
            claims += file.claims
            step.check(ProseFile(path, file.bad_suppressions))

        # A claim that seems to be missing may stand in the file that could not be read.
        dangling = [] if unreadable else list(dangling_bindings(claims, self.context))
        step.check(Declarations(claims, unreadable, dangling))
        # Without declarations, nobody can tell which claims are bound.
        if not self.context.broken_declarations:
            step.check_claims(claims)
        step.standings += dangling

        statements = [statement for claim in claims for statement in claim.statements]
        return step.result(
            scanned=scanned,
            cites_report=_cites_report([*statements, *prose.statements]),
            claims_checked=len(self.context.bindings),
        )

    def report(self, report: Report) -> StepResult:
        step = _Step(self.context, self._stale_suites)
        step.check(report)
        return step.result()


class _Step:
    """Collects the findings and standings of one step."""

    def __init__(self, context: Context, stale_suites: StaleSuites) -> None:
        self.context = context
        self._stale_suites = stale_suites
        self.findings: list[Diagnostic] = []
        self.standings: list[Standing] = []

    def check(self, *subjects: object) -> None:
        for subject in subjects:
            for finding in run_checks(subject, self.context):
                self.findings.append(self._stale_suites.named_in(finding, subject))

    def check_citations(self, cited: CitedStatements, statement: Statement) -> list[Refusal]:
        if self.context.broken_declarations:
            return []
        refusals = list(cited.judge(statement))
        self.check(*refusals)
        return refusals

    def check_all_citations(self, path: str, statements: Sequence[Statement]) -> None:
        cited = CitedStatements(path, self.context.metrics, statements)
        for statement in statements:
            self.check_citations(cited, statement)
        self.standings += cited.standings

    def check_output(self, path: str, output: CitedOutput) -> set[int]:
        """Check a cited code block, and return the numbers of the lines that this accounts for."""
        first_finding = len(self.findings)
        block = PastedBlock(path, output, self.context.metrics)
        self.check_all_citations(path, block.rows)
        self.check(*block.refusals)
        columns = PastedColumns(block.rows)
        self.findings[first_finding:] = map(
            columns.with_aligned_edits, self.findings[first_finding:]
        )
        return block.lines_accounted_for

    def check_claims(self, claims: Iterable[Claim]) -> None:
        bindings: dict[str, list[Binding]] = defaultdict(list)
        for binding in self.context.bindings:
            bindings[binding.claim].append(binding)
        for claim in claims:
            if claim.id in bindings:
                self._check_bound_claim(claim, bindings[claim.id])
            else:
                self.check(JudgedClaim(claim, is_bound=False))
                self.check_all_citations(claim.path, claim.statements)

    def result(
        self, scanned: int = 0, cites_report: bool = False, claims_checked: int = 0
    ) -> StepResult:
        return StepResult(
            findings=tuple(self.findings),
            standings=tuple(self.standings),
            cites_report=cites_report,
            scanned=scanned,
            claims_checked=claims_checked,
        )

    def _check_bound_claim(self, claim: Claim, bindings: Sequence[Binding]) -> None:
        bound = BoundClaim(claim, bindings, self.context.metrics)
        self.standings += bound.standings()
        failure = bound.failure()
        self.check(JudgedClaim(claim, is_bound=True, failure=failure))
        # A guarantee that fails is one finding, however many figures it has.
        if failure is None:
            self.check(*bound.refusals())
        if claim.is_asserted:
            self.check_all_citations(claim.path, claim.statements)


def _cites_report(statements: Iterable[Statement]) -> bool:
    return any(citation.is_link for statement in statements for citation in citations_in(statement))
