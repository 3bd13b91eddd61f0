"""`citation_unsupported` and `quantity_mismatch`: prose cites a metric that does not back it."""

from collections.abc import Iterable, Iterator, Sequence

from holdwater.language.statements import Citation, Figure, Form, Meaning, Statement
from holdwater.lint.citations.attribution import label_of
from holdwater.lint.citations.judge import Judge
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.spans import reversed_span
from holdwater.lint.citations.verdicts import Objection, Verdict
from holdwater.model.findings import Diagnostic, Kind, Location, Standing

_ASTRAY = Objection(
    "has a metric comment that touches no figure",
    "put the comment right after the figure, with no space between",
)


class Citations:
    """The citations of one file, taken in the order in which they stand."""

    def __init__(self, path: str, ledger: MetricIndex, statements: Sequence[Statement]) -> None:
        self.path = path
        self.ledger = ledger
        cited = (figure.citation for statement in statements for figure in statement.figures)
        self._headers = {
            citation.location for citation in cited if citation and citation.from_header
        }
        self._labels = frozenset(label_of(it) for it in statements if it.cells)
        self._refused_headers: set[Location] = set()

    def checked(self, statement: Statement) -> Iterator[Diagnostic | Standing]:
        if verdict := reversed_span(statement, self.ledger):
            yield from self._of_sentence(statement, statement.location, verdict)
            return
        judge = Judge(self.ledger, statement, labels=self._labels)
        loose = list(statement.citations)
        for figure in statement.figures:
            if citation := figure.citation:
                verdict = judge.figure(citation.metric, figure, by_row=citation.from_header)
                if self._names_its_column(figure, citation, verdict):
                    loose.append(citation._replace(from_header=True))
                else:
                    yield from self._of_figure(statement, figure, citation, verdict)
        for citation in dict.fromkeys(loose):
            # The report's own sections have anchors that no metric can have.
            if not citation.metric.startswith("_"):
                yield from self._of_words(judge, citation)

    def _names_its_column(self, figure: Figure, citation: Citation, verdict: Verdict) -> bool:
        """In a header that cites a family, `8 threads` and `4 kB blocks` are no results."""
        is_header = citation.location in self._headers and not citation.from_header
        if not is_header or figure.meaning.change or citation.metric not in self.ledger.families:
            return False
        is_foreign = verdict.objection is not None and not verdict.objection.is_mismatch
        return is_foreign or figure.quantity.form is Form.BARE

    def _of_figure(
        self, statement: Statement, figure: Figure, citation: Citation, verdict: Verdict
    ) -> Iterator[Diagnostic | Standing]:
        yield standing(self.path, figure.quantity.location.line, figure.phrase, verdict)
        objection = verdict.objection
        # A stale column is one finding, at its header.
        if not objection or (objection.is_general and citation.location in self._refused_headers):
            return
        found = of_figure(Kind.CITATION_UNSUPPORTED, self.path, statement, figure, verdict)
        is_plain = objection.is_general or objection.is_mismatch or citation.from_header
        if not is_plain and _shares_its_link(figure, statement):
            found = found._replace(remedy=f"end the link before it; or {found.remedy}")
        yield found

    def _of_words(self, judge: Judge, citation: Citation) -> Iterator[Diagnostic | Standing]:
        statement = judge.statement
        cited = [figure for figure in statement.figures if figure.citation]
        # A link answers for its own words, and for the sentence's where it has none.
        changes = citation.changes or changes_besides(cited, statement)
        denials = () if citation.changes else statement.denials
        verdict = judge.changes(citation.metric, changes, denials)
        location, objection = citation.location, verdict.objection
        if not citation.from_header:
            if _is_astray(citation, statement):
                objection = objection.besides(_ASTRAY) if objection else _ASTRAY
            yield from self._of_sentence(statement, location, verdict._replace(objection=objection))
        elif objection and objection.is_general:
            self._refused_headers.add(location)
            yield self._refusal(statement, location, location.source or statement.text, verdict)

    def _of_sentence(
        self, statement: Statement, location: Location, verdict: Verdict
    ) -> Iterator[Diagnostic | Standing]:
        yield standing(self.path, location.line, shortened(statement.text), verdict)
        if verdict.objection:
            yield self._refusal(statement, location, statement.text, verdict)

    def _refusal(
        self, statement: Statement, location: Location, quoted: str, verdict: Verdict
    ) -> Diagnostic:
        found = refusal(Kind.CITATION_UNSUPPORTED, self.path, f'"{shortened(quoted)}"', verdict)
        return found._replace(location=location, identity=statement.text)


def citations_in(statement: Statement) -> list[Citation]:
    return [*statement.citations, *(it.citation for it in statement.figures if it.citation)]


def changes_besides(figures: Iterable[Figure], statement: Statement) -> list[Meaning]:
    """A change that has a figure is judged with it: `up to 5x faster` is said of one member."""
    sized = {figure.meaning for figure in figures}
    return [it for it in statement.changes if not any(_is_same(it, other) for other in sized)]


def _is_same(change: Meaning, other: Meaning) -> bool:
    is_related = change.subjects & other.subjects or change.subjects == other.subjects
    return change.change is other.change and bool(is_related)


def _shares_its_link(figure: Figure, statement: Statement) -> bool:
    return next(it for it in statement.figures if it.citation == figure.citation) is not figure


def _is_astray(citation: Citation, statement: Statement) -> bool:
    """In a language that no pack knows, nothing else would notice the figure that it misses."""
    is_idle = not (citation.is_link or statement.changes or statement.figures)
    return is_idle and any(map(str.isdigit, statement.text))


def shortened(text: str, most: int = 80) -> str:
    return text if len(text) <= most else f"{text[: most - 3]}..."


def standing(path: str, line: int, text: str, verdict: Verdict) -> Standing:
    why = str(verdict.objection or verdict.evidence)
    return Standing(path, line, text, verdict.metric, not verdict.objection, why)


def of_figure(
    kind: Kind, path: str, statement: Statement, figure: Figure, verdict: Verdict
) -> Diagnostic:
    """Return the finding for a refused figure: of `kind`, unless only its digits are wrong."""
    quantity, objection = figure.quantity, verdict.objection
    kind = Kind.QUANTITY_MISMATCH if objection and objection.is_mismatch else kind
    quoted = quantity.text if objection and objection.is_general else figure.phrase
    found = refusal(kind, path, f'"{quoted}"', verdict)
    return found._replace(
        location=quantity.location, quantity=quantity.text, identity=statement.text
    )


def refusal(kind: Kind, path: str, what: str, verdict: Verdict) -> Diagnostic:
    objection = verdict.objection
    assert objection is not None
    return Diagnostic(
        kind,
        path,
        f"{what} {objection}",
        objection.remedy,
        metric=verdict.metric,
        evidence=None if objection.is_general else verdict.evidence,
        only_stale=objection.only_stale,
        cause=verdict.cause,
        edits=verdict.edits,
    )
