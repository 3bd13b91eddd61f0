"""Sets scanned prose, the claims and the report against the evidence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from holdwater.evidence.summary import assess
from holdwater.language.statements import Scan, Statement
from holdwater.lint.checks import claims
from holdwater.lint.checks.bindings import LEFT_ALONE, BoundClaim
from holdwater.lint.checks.citations import Citations, citations_in
from holdwater.lint.checks.promises import unbound_promises
from holdwater.lint.checks.quantities import first_uncited, uncited_figures, unsupported
from holdwater.lint.checks.report import our_report, stale_report
from holdwater.lint.checks.suppressions import invalid_suppressions
from holdwater.lint.checks.unreadable import unreadable
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.claims_file import Claim, claims_paths, read_claims
from holdwater.lint.documents import Reader
from holdwater.lint.methodology_text import Written, read_methodology
from holdwater.lint.part import Part
from holdwater.model.errors import Unreadable
from holdwater.model.findings import Diagnostic, Kind, Standing
from holdwater.model.publication import Binding

Found = Iterator[Diagnostic | Standing]


class Audit:
    def __init__(self, reader: Reader) -> None:
        self.project = reader.project
        self.reader = reader
        self.assessment = assess(self.project)
        self.bindings = self.assessment.summary.bindings or ()
        self.broken_declarations = self.assessment.broken_declarations
        try:
            self.written = read_methodology(reader)
        except Unreadable as error:
            self.written = Written()
            self.broken_declarations = self.broken_declarations or error
        self.ledger = MetricIndex(self.project, self.assessment, self.written.units)

    def document(self, path: str, scan: Scan) -> Part:
        return Part(tuple(self._prose(path, scan)), _cites_report(scan.statements), scanned=1)

    def declarations(self, misnamed: Sequence[Unreadable]) -> Part:
        """Check the claims files, the methodology and its records."""
        found, errors, scanned = list(self._methodology()), list(misnamed), 0
        every: list[Claim] = []
        for path in claims_paths(self.project):
            try:
                file = read_claims(self.reader, path)
            except Unreadable as error:
                errors.append(error)
                continue
            scanned += 1
            every += file.claims
            found += invalid_suppressions(path, file.bad_suppressions)
        found += self._claims(every, errors)
        statements = [it for claim in every for it in (*claim.said, *claim.noted)]
        is_citing = _cites_report([*statements, *self.written.prose.statements])
        return Part(tuple(found), is_citing, scanned, len(self.bindings))

    def report(self, is_cited: bool) -> Part:
        if self.broken_declarations or self.assessment.broken_records:
            return Part()
        summary, ours = self.assessment.as_if_clean, our_report(self.project)
        return Part(tuple(stale_report(self.project, summary, ours, is_cited)))

    def _prose(self, path: str, scan: Scan) -> Found:
        yield from invalid_suppressions(path, scan.bad_suppressions)
        citations = Citations(path, self.ledger, scan.statements)
        for statement in scan.statements:
            cited = self._cited(citations, statement)
            yield from cited
            yield from uncited_figures(path, statement, self.ledger, self.project.settings.report)
            # A promise whose citation is refused has had its finding.
            is_unjudged = self.broken_declarations and citations_in(statement)
            if not (is_unjudged or any(map(_is_refusal, cited))):
                yield from unbound_promises(path, statement, self.ledger)

    def _citations(self, path: str, statements: Sequence[Statement]) -> Found:
        citations = Citations(path, self.ledger, statements)
        for statement in statements:
            yield from self._cited(citations, statement)

    def _cited(self, citations: Citations, statement: Statement) -> list[Diagnostic | Standing]:
        # Without declarations every metric would be unknown, and that one finding says it all.
        return [] if self.broken_declarations else list(citations.checked(statement))

    def _methodology(self) -> Found:
        if self.broken_declarations:
            yield unreadable(Kind.DECLARATIONS_UNREADABLE, self.broken_declarations)
        for error in self.assessment.broken_records:
            yield unreadable(Kind.EVIDENCE_UNREADABLE, error)
        path, prose = self.project.settings.methodology, self.written.prose
        yield from invalid_suppressions(path, prose.bad_suppressions)
        yield from self._citations(path, prose.statements)
        for statement in prose.statements:
            if figure := first_uncited(statement):
                remedy = "drop the number: the report gives the measured one"
                yield unsupported(path, statement, figure, remedy)

    def _claims(self, every: Sequence[Claim], errors: Sequence[Unreadable]) -> Found:
        yield from (unreadable(Kind.CLAIMS_UNREADABLE, error) for error in errors)
        yield from claims.duplicates(every)
        if not self.broken_declarations:
            yield from self._against_bindings(every)
        if not errors:
            ids, lines = {claim.id for claim in every}, self.written.binding_lines
            yield from claims.missing(self.bindings, ids, lines, self.project.settings)

    def _against_bindings(self, every: Iterable[Claim]) -> Found:
        bindings: dict[str, list[Binding]] = defaultdict(list)
        for binding in self.bindings:
            bindings[binding.claim].append(binding)
        for claim in every:
            if claim.id in bindings:
                yield from BoundClaim(claim, bindings[claim.id], self.ledger).checked()
            else:
                yield from claims.unbound(claim, self.project.settings.methodology)
            if claim.status not in LEFT_ALONE or claim.id not in bindings:
                yield from self._citations(claim.path, (*claim.said, *claim.noted))


def _cites_report(statements: Iterable[Statement]) -> bool:
    return any(citation.is_link for it in statements for citation in citations_in(it))


def _is_refusal(found: Diagnostic | Standing) -> bool:
    return (
        isinstance(found, Diagnostic)
        and found.kind is Kind.CITATION_UNSUPPORTED
        and not found.only_stale
    )
