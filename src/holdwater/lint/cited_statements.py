"""Judges each citation of a file against its metric."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from holdwater.language.statements import Citation, Figure, Form, Meaning, Statement
from holdwater.lint.citations.citation_checker import CitationChecker
from holdwater.lint.citations.direction import reversed_levels
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.names import row_label
from holdwater.lint.citations.verdicts import Objection, Verdict
from holdwater.lint.subjects import Refusal, figure_refusal, shortened, standing_of_verdict
from holdwater.model.findings import Location, Standing

_STRAY_COMMENT = Objection(
    "has a metric comment that touches no figure",
    "put the comment right after the figure, with no space between",
)


class CitedStatements:
    """The statements of one file. Judge them in order, since a header speaks for its column."""

    def __init__(self, path: str, metrics: MetricIndex, statements: Sequence[Statement]) -> None:
        self.standings: list[Standing] = []
        """Each citation that was judged so far, whether it stands or not."""
        self._path = path
        self._metrics = metrics
        self._statements = statements
        self._citing_headers = _citing_headers(statements)
        self._refused_headers: set[Location] = set()
        self._doubted_columns: set[tuple[Location, str]] = set()

    @cached_property
    def _row_labels(self) -> frozenset[str]:
        return frozenset(row_label(row) for row in self._statements if row.cells)

    def judge(self, statement: Statement) -> Iterator[Refusal]:
        """Yield what the cited metrics do not back, of the figures and then of the words."""
        if not statement.cites:
            return
        if verdict := reversed_levels(statement, self._metrics):
            yield from self._note_sentence(statement, statement.location, verdict)
            return
        checker = CitationChecker(self._metrics, statement, row_labels=self._row_labels)
        of_words = list(statement.citations)
        for figure in statement.figures:
            citation = figure.citation
            if citation is None:
                continue
            verdict = checker.check_figure(citation.metric, figure, by_row=citation.from_header)
            if self._is_column_name(figure, citation, verdict):
                of_words.append(citation._replace(from_header=True))
            else:
                yield from self._note_figure(statement, figure, citation, verdict)
        for citation in dict.fromkeys(of_words):
            # The report's own sections have anchors that no metric can have.
            if not citation.metric.startswith("_"):
                yield from self._judge_words(checker, citation)

    def _is_column_name(self, figure: Figure, citation: Citation, verdict: Verdict) -> bool:
        """Whether a figure only names its column, as `8 threads` in the header of a family."""
        is_in_header = citation.location in self._citing_headers and not citation.from_header
        if not is_in_header or figure.meaning.change:
            return False
        if figure.quantity.form is Form.BARE:
            return True
        if citation.metric not in self._metrics.families:
            return False
        return verdict.objection is not None and not verdict.objection.is_mismatch

    def _judge_words(self, checker: CitationChecker, citation: Citation) -> Iterator[Refusal]:
        """Judge a citation that covers no figure, as in `[faster](EVIDENCE.md#speedup)`."""
        statement, location = checker.statement, citation.location
        # A link answers for its own words, and for the sentence's where it has none.
        if citation.changes:
            verdict = checker.check_changes(citation.metric, citation.changes, (), citation.frame)
        else:
            cited = [figure for figure in statement.figures if figure.citation]
            changes = changes_besides(cited, statement)
            verdict = checker.check_changes(citation.metric, changes, statement.denials)

        if not citation.from_header:
            if _is_stray_comment(citation, statement):
                verdict = _with_objection(verdict, _STRAY_COMMENT)
            yield from self._note_sentence(statement, location, verdict)
        elif verdict.objection and verdict.objection.is_general:
            self._refused_headers.add(location)
            quoted = shortened(location.source or statement.text)
            yield Refusal(self._path, statement, verdict, verdict.objection, location, quoted)

    def _note_figure(
        self, statement: Statement, figure: Figure, citation: Citation, verdict: Verdict
    ) -> Iterator[Refusal]:
        """Note how a figure stands, and yield its refusal if it has one."""
        line = figure.quantity.location.line
        standing = standing_of_verdict(self._path, line, figure.phrase, verdict)
        self.standings.append(standing._replace(sentence=statement.text))
        for reported, objection in verdict.to_report():
            # A stale column is one finding, at its header.
            if objection.is_general and citation.location in self._refused_headers:
                continue
            # So is a doubt that every cell of a column would repeat.
            if objection.is_doubt and citation.from_header:
                if (citation.location, objection.remedy) in self._doubted_columns:
                    continue
                self._doubted_columns.add((citation.location, objection.remedy))
            yield figure_refusal(self._path, statement, figure, reported, objection)

    def _note_sentence(
        self, statement: Statement, location: Location, verdict: Verdict
    ) -> Iterator[Refusal]:
        """Note how a whole statement stands, and yield its refusal if it has one."""
        standing = standing_of_verdict(self._path, location.line, statement.text, verdict)
        self.standings.append(standing)
        quoted = shortened(statement.text)
        for reported, objection in verdict.to_report():
            yield Refusal(self._path, statement, reported, objection, location, quoted)


def changes_besides(figures: Iterable[Figure], statement: Statement) -> list[Meaning]:
    """Return the changes that a statement asserts, less those whose size these figures give.

    Such a change is judged with its figure: `up to 5x faster` is said of one member only.
    """
    sized = {figure.meaning for figure in figures}
    changes = []
    for change in statement.changes:
        if not any(_is_same_change(change, other) for other in sized):
            changes.append(change)
    return changes


def _is_same_change(one: Meaning, other: Meaning) -> bool:
    if one.change is not other.change:
        return False
    return one.subjects == other.subjects or not one.subjects.isdisjoint(other.subjects)


def _citing_headers(statements: Iterable[Statement]) -> set[Location]:
    """Return where the citations stand that the cells below them inherit."""
    headers = set()
    for statement in statements:
        for figure in statement.figures:
            if figure.citation and figure.citation.from_header:
                headers.add(figure.citation.location)
    return headers


def _is_stray_comment(citation: Citation, statement: Statement) -> bool:
    """Whether a metric comment misses the figure of its sentence, as in `3x <!--metric:a-->`.

    In a language that no pack knows, nothing else would notice that figure.
    """
    if citation.is_link or statement.changes or statement.figures:
        return False
    return any(character.isdigit() for character in statement.text)


def _with_objection(verdict: Verdict, objection: Objection) -> Verdict:
    if verdict.objection:
        objection = verdict.objection.combined_with(objection)
    return verdict._replace(objection=objection)
