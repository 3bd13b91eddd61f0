"""Judges a claim against the metrics that the methodology binds it to.

Of several bindings each must stand and support some part of the claim, and each part needs one.
"""

from collections.abc import Iterable, Iterator, Sequence

from holdwater.language.statements import Figure, Frame, Meaning, Statement
from holdwater.lint.citations.citation_checker import CitationChecker
from holdwater.lint.citations.direction import is_regression, unworded_regression
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.verdicts import Severity, Verdict
from holdwater.lint.cited_statements import changes_besides
from holdwater.lint.counted_things import is_counted_thing
from holdwater.lint.scanning.claims_file import Claim
from holdwater.lint.subjects import Context, Refusal, figure_refusal, standing_of_verdict
from holdwater.model.findings import Location, Standing
from holdwater.model.publication import Binding


class BoundClaim:
    """A claim with at least one binding. Its parts are its figures and its changes."""

    def __init__(self, claim: Claim, bindings: Sequence[Binding], metrics: MetricIndex) -> None:
        self._claim = claim
        self._bindings = bindings
        self._metrics = metrics
        self._promote_quantity()

        self._figures: list[Figure] = []
        self._changes: list[Meaning] = []
        self._denials: list[Meaning] = []
        for statement in self._claim.text_statements:
            figures = _uncited_figures(statement)
            self._figures += figures
            self._changes += changes_besides(figures, statement)
            self._denials += statement.denials
        self._binding_verdicts = [self._judge_binding(binding) for binding in bindings]

    def standings(self) -> Iterator[Standing]:
        """Yield how each binding stands."""
        claim = self._claim
        for verdict in self._binding_verdicts:
            standing = standing_of_verdict(claim.path, claim.line, claim.text, verdict)
            yield standing._replace(claim=claim.id)

    def failure(self) -> Verdict | None:
        """Return the gravest reason why a guarantee fails. Wrong digits alone are none."""
        if not self._claim.is_guaranteed:
            return None
        of_changes = [self._judge_change(change) for change in self._changes]
        of_figures = [self._judge_figure(figure) for figure in self._figures]
        failures = [
            verdict
            for verdict in (*self._binding_verdicts, *of_changes, *of_figures)
            if verdict.objection and not verdict.objection.is_mismatch
        ]
        if not failures:
            return None
        gravest = max(failures, key=lambda verdict: verdict.severity)
        if not (gravest.objection and gravest.objection.only_stale):
            return gravest

        # Staleness may only warn, so it must not hide a figure that is wrong as well.
        for statement in self._claim.note_statements:
            of_figures += [self._judge_figure(figure) for figure in _uncited_figures(statement)]
        for verdict in of_figures:
            if verdict.severity > gravest.severity:
                return gravest._replace(
                    objection=gravest.objection.combined_with(verdict.objection)
                )
        return gravest

    def refusals(self) -> Iterator[Refusal]:
        """Yield each figure with wrong digits, and of each statement one that is unbacked."""
        if self._claim.is_asserted:
            for statement in self._claim.statements:
                yield from self._refusals_in(statement)

    def _refusals_in(self, statement: Statement) -> Iterator[Refusal]:
        uncited = [figure for figure in statement.figures if not figure.citation]
        judged = [(figure, self._judge_figure(figure)) for figure in uncited]
        checked = [figure for figure, verdict in judged if verdict.severity <= Severity.MISMATCH]
        unbacked = None if statement.suppressed else _gravest_unbacked(judged)
        for figure, verdict in judged:
            objection = verdict.objection
            if objection and (objection.is_mismatch or figure is unbacked):
                refusal = figure_refusal(self._claim.path, statement, figure, verdict, objection)
                yield refusal._replace(is_cited=False, checked_by_binding=checked)
            elif objection is None and not statement.suppressed:
                yield from self._doubts(statement, figure, verdict)

    def _doubts(self, statement: Statement, figure: Figure, verdict: Verdict) -> Iterator[Refusal]:
        for reported, doubt in verdict.to_report():
            refusal = figure_refusal(self._claim.path, statement, figure, reported, doubt)
            yield refusal._replace(is_cited=False)

    def _promote_quantity(self) -> None:
        """Where the claim has no figure or change, take for one the quantity that fits best.

        The detector takes `must stay below 2 kB` for a limit. A binding says that it is a result.
        """
        statements = list(self._claim.text_statements)
        candidates = []
        for index, statement in enumerate(statements):
            if statement.figures or statement.changes or statement.suppressed:
                return
            candidates += [(index, figure) for figure in statement.all_figures]
            if self._counts_things():
                candidates += [(index, figure) for figure in statement.bare_counts]
        candidates = [(index, figure) for index, figure in candidates if self._may_measure(figure)]
        if not candidates:
            return
        index, figure = min(candidates, key=lambda pair: self._judge_figure(pair[1]).severity)
        statements[index] = statements[index]._replace(figures=(_unfixable(figure),))
        self._claim = self._claim._replace(text_statements=tuple(statements))

    def _counts_things(self) -> bool:
        """Whether a bound metric is a count, as one with `unit: languages` is."""
        bound = (self._metrics.lookup(binding.metric) for binding in self._bindings)
        return any(is_counted_thing(metric.unit) for metrics in bound for metric in metrics)

    def _may_measure(self, figure: Figure) -> bool:
        return any(
            self._checker_for(binding).could_measure(binding.metric, figure)
            for binding in self._bindings
        )

    def _judge_binding(self, binding: Binding) -> Verdict:
        """Return how well a metric backs the part of the claim that it backs best."""
        checker = self._checker_for(binding)
        verdicts = [checker.check_figure(binding.metric, figure) for figure in self._figures]
        if self._changes or self._denials or not self._figures:
            verdicts.append(checker.check_changes(binding.metric, self._changes, self._denials))
        verdict = _best(verdicts)

        # A claim in which we can read no figure and no change must not rest on a regression.
        is_unread = not self._changes and not self._figures
        is_otherwise_backed = verdict.objection is None or verdict.objection.only_stale
        shows_regression = any(map(is_regression, self._metrics.lookup(binding.metric)))
        if is_unread and is_otherwise_backed and shows_regression:
            return verdict._replace(objection=unworded_regression(binding.metric))
        return verdict

    def _judge_figure(self, figure: Figure) -> Verdict:
        """Return the best verdict. Of equal ones, that of a metric which could measure it wins."""
        fitting, others = [], []
        for binding in self._bindings:
            checker = self._checker_for(binding)
            verdict = checker.check_figure(binding.metric, figure)
            if verdict.objection is None or checker.could_measure(binding.metric, figure):
                fitting.append(verdict)
            else:
                others.append(verdict)
        return _best([*fitting, *others])

    def _judge_change(self, change: Meaning) -> Verdict:
        return _best(
            self._checker_for(binding).check_changes(binding.metric, [change])
            for binding in self._bindings
        )

    def _checker_for(self, binding: Binding) -> CitationChecker:
        """Return a checker that reads the claim and its note as one statement."""
        claim = self._claim
        text = "\n".join(statement.text for statement in claim.statements)
        figures = [figure for statement in claim.text_statements for figure in statement.figures]
        every = [figure for statement in claim.text_statements for figure in statement.all_figures]
        location = Location(claim.line, 1, 1, "")
        frames = [statement.frame for statement in claim.text_statements if statement.changes]
        frame = frames[0] if frames else Frame()
        whole = Statement(text, location, tuple(figures), frame=frame, all_figures=tuple(every))
        return CitationChecker(self._metrics, whole, binding.requires, claim.is_guaranteed)


def dangling_bindings(claims: Iterable[Claim], context: Context) -> Iterator[Standing]:
    """Yield the standing of each binding whose claim is not among `claims`."""
    ids = {claim.id for claim in claims}
    settings = context.project.settings
    for binding in context.bindings:
        if binding.claim not in ids:
            yield Standing(
                path=settings.methodology,
                line=context.methodology.binding_lines.get(binding.claim),
                text=binding.claim,
                metric=binding.metric,
                stands=False,
                why=f"is missing from {' and '.join(settings.claims_files)}",
                claim=binding.claim,
            )


def _uncited_figures(statement: Statement) -> list[Figure]:
    """Return the figures that the bindings must back. A cited one is checked as in prose."""
    if statement.suppressed:
        return []
    return [figure for figure in statement.figures if not figure.citation]


def _gravest_unbacked(judged: Sequence[tuple[Figure, Verdict]]) -> Figure | None:
    """Return the first figure that is unsupported, or else the first that is stale.

    Staleness may only warn, so it must not stand in for a figure that is false.
    """
    for severity in (Severity.UNSUPPORTED, Severity.STALE):
        for figure, verdict in judged:
            if verdict.severity is severity:
                return figure
    return None


def _unfixable(figure: Figure) -> Figure:
    """Return a copy that `--fix` leaves alone, since it may be a limit after all."""
    numbers = tuple(number._replace(digits=None) for number in figure.quantity.numbers)
    return figure._replace(quantity=figure.quantity._replace(numbers=numbers))


def _best(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=lambda verdict: (verdict.severity, verdict.doubt is not None))
