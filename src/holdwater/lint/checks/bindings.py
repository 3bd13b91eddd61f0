"""`claim_unsupported` and `quantity_mismatch`: a bound claim that its metrics do not back.

Of several bindings each must stand and support some part of the claim, and each part needs one.
"""

from collections.abc import Iterable, Iterator, Sequence

from holdwater.language.statements import Figure, Statement
from holdwater.lint.checks.citations import changes_besides, of_figure, refusal, standing
from holdwater.lint.citations.judge import Judge
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.relevance import against_silence, is_regression
from holdwater.lint.citations.verdicts import Verdict
from holdwater.lint.claims_file import Claim
from holdwater.model.findings import Diagnostic, Kind, Location, Standing
from holdwater.model.publication import Binding

LEFT_ALONE = ("planned", "rejected")


class BoundClaim:
    def __init__(self, claim: Claim, bindings: Sequence[Binding], ledger: MetricIndex) -> None:
        self.claim = claim
        self.bindings = bindings
        self.ledger = ledger
        self.is_guarantee = claim.status == "guaranteed"
        self.whole_text = "\n".join(it.text for it in (*claim.said, *claim.noted))
        self.claim = claim = self._with_its_aside(claim)
        self.figures = [figure for said in claim.said for figure in _own_figures(said)]
        self.changes = [
            it for said in claim.said for it in changes_besides(_own_figures(said), said)
        ]
        self.denials = [it for said in claim.said for it in said.denials]

    def checked(self) -> Iterator[Diagnostic | Standing]:
        claim = self.claim
        verdicts = [self._of_binding(binding) for binding in self.bindings]
        for verdict in verdicts:
            yield standing(claim.path, claim.line, claim.text, verdict)._replace(claim=claim.id)
        if claim.status in LEFT_ALONE:
            return
        if self.is_guarantee and (refused := self._gravest(verdicts)):
            yield self._unsupported(refused)
            return
        for statement in (*claim.said, *claim.noted):
            yield from self._of_figures(statement)

    def _with_its_aside(self, claim: Claim) -> Claim:
        """A binding makes a result of `must stay below 2 kB`, if the claim says nothing else."""
        if any(said.figures or said.changes or said.suppressed for said in claim.said):
            return claim
        asides = [
            (said, figure)
            for said in claim.said
            for figure in said.asides
            if any(self._judge(it).may_measure(it.metric, figure) for it in self.bindings)
        ]
        if not asides:
            return claim
        said, figure = min(asides, key=lambda pair: self._of_figure(pair[1]).distance)
        found = said._replace(figures=(_unfixable(figure),))
        return claim._replace(said=tuple(found if it is said else it for it in claim.said))

    def _gravest(self, of_bindings: list[Verdict]) -> Verdict | None:
        """Return why a guarantee fails. Wrong digits alone are a mismatch, which a fix mends."""
        of_changes = [
            _best(self._judge(it).changes(it.metric, [change]) for it in self.bindings)
            for change in self.changes
        ]
        of_figures = [self._of_figure(figure) for figure in self.figures]
        refused = [
            verdict
            for verdict in (*of_bindings, *of_changes, *of_figures)
            if verdict.objection and not verdict.objection.is_mismatch
        ]
        gravest = max(refused, key=lambda verdict: verdict.distance, default=None)
        if gravest and gravest.objection and gravest.objection.only_stale:
            notes = (self._of_figure(f) for it in self.claim.noted for f in _own_figures(it))
            rest = (*of_figures, *notes)
            other = next((it.objection for it in rest if it.distance > gravest.distance), None)
            return gravest._replace(objection=gravest.objection.besides(other))
        return gravest

    def _of_binding(self, binding: Binding) -> Verdict:
        """Return how well a metric backs the part of the claim that it backs best."""
        judge = self._judge(binding)
        verdicts = [judge.figure(binding.metric, figure) for figure in self.figures]
        if self.changes or self.denials or not verdicts:
            verdicts.append(judge.changes(binding.metric, self.changes, self.denials))
        verdict = _best(verdicts)
        is_unread = not self.changes and not self.figures and verdict.distance < 2
        if is_unread and any(map(is_regression, self.ledger.named(binding.metric))):
            return verdict._replace(objection=against_silence(binding.metric))
        return verdict

    def _of_figure(self, figure: Figure) -> Verdict:
        return _best(self._judge(it).figure(it.metric, figure) for it in self.bindings)

    def _of_figures(self, statement: Statement) -> Iterator[Diagnostic]:
        is_reported = statement.suppressed
        for figure in statement.figures:
            verdict = Verdict("") if figure.citation else self._of_figure(figure)
            if not verdict.objection or (is_reported and not verdict.objection.is_mismatch):
                continue
            is_reported = is_reported or not verdict.objection.is_mismatch
            kind = Kind.UNSUPPORTED_QUANTITY
            yield of_figure(kind, self.claim.path, statement, figure, verdict)

    def _unsupported(self, verdict: Verdict) -> Diagnostic:
        claim = self.claim
        found = refusal(Kind.CLAIM_UNSUPPORTED, claim.path, f"the claim `{claim.id}`", verdict)
        return found._replace(
            remedy=f"{found.remedy}; or set the claim to planned",
            line=claim.line,
            identity=f"{claim.id}: {claim.text}",
        )

    def _judge(self, binding: Binding) -> Judge:
        figures = tuple(figure for said in self.claim.said for figure in said.figures)
        statement = Statement(self.whole_text, Location(self.claim.line, 1, 1, ""), figures)
        return Judge(self.ledger, statement, binding.requires, self.is_guarantee)


def _own_figures(statement: Statement) -> list[Figure]:
    """A figure with a citation of its own is checked as in prose."""
    return [] if statement.suppressed else [it for it in statement.figures if not it.citation]


def _unfixable(figure: Figure) -> Figure:
    """What may be a setting after all is for a person to rewrite."""
    numbers = tuple(number._replace(digits=None) for number in figure.quantity.numbers)
    return figure._replace(quantity=figure.quantity._replace(numbers=numbers))


def _best(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=lambda verdict: verdict.distance)
