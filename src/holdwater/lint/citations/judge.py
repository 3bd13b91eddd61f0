"""Judges a figure, or a sentence without one, against the metric or family that it cites."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from holdwater.language.statements import Change, Figure, Meaning, Qualifier, Quantity, Statement
from holdwater.lint.citations import attribution, relevance
from holdwater.lint.citations.autofix import corrected
from holdwater.lint.citations.conversion import Scaled, hull
from holdwater.lint.citations.metric_index import MetricIndex, listed
from holdwater.lint.citations.readings import Readings, readings_of, readings_of_control
from holdwater.lint.citations.restated import max_as_up_to, regrouped
from holdwater.lint.citations.rivals import rival_of
from holdwater.lint.citations.tolerance import agrees_with_any, rule_for
from holdwater.lint.citations.verdicts import Objection, Verdict
from holdwater.model.metrics import Metric


class Judge(NamedTuple):
    """One sentence or row, and the terms on which it is to be backed."""

    ledger: MetricIndex
    statement: Statement
    requires: str = "measured"
    is_guarantee: bool = False
    may_fix: bool = True
    labels: frozenset[str] = frozenset()
    """The labels of the file's rows."""

    def figure(self, metric_id: str, figure: Figure, by_row: bool = False) -> Verdict:
        metrics, members = self.ledger.named(metric_id), self.ledger.families.get(metric_id)
        if not metrics:
            return Verdict(metric_id, self.ledger.unknown(metric_id))
        figure = regrouped(figure)
        if members and by_row:
            return self._of_row(metric_id, figure)
        if members and members[0].compare:
            figure = max_as_up_to(figure, self.statement.text)
        if members and len(figure.quantity.numbers) > 1:
            verdicts = [self._of_ends(metric_id, members, figure)]
        elif members and figure.quantity.qualifier is Qualifier.UP_TO:
            farthest = self._farthest(members, figure)
            verdicts = [self._of_each(farthest.id, [farthest], figure)]
        elif members and len(self.ledger.members_in_row(metric_id, self.statement.cells)) == 1:
            verdicts = [self._of_row(metric_id, figure)]
        else:
            return self._of_each(metric_id, metrics, figure)
        if metric_id in self.ledger.metrics:
            verdicts.append(self._of_each(metric_id, metrics, figure))
        return min(verdicts, key=lambda verdict: verdict.distance)

    def changes(
        self, metric_id: str, changes: Sequence[Meaning], denials: Sequence[Meaning] = ()
    ) -> Verdict:
        """The metric must stand and, if changes are asserted or denied, bear out one of them."""
        metrics = self.ledger.named(metric_id)
        if not metrics:
            return Verdict(metric_id, self.ledger.unknown(metric_id))
        return self._first_against(
            metric_id, metrics, lambda it: self._against(it, changes, denials)
        )

    def shows(self, metric_id: str, change: Meaning) -> bool:
        """Whether the values move as the words say, be the evidence fresh or not."""
        metrics = self.ledger.named(metric_id)
        return bool(metrics) and not any(self._against(it, [change]) for it in metrics)

    def may_measure(self, metric_id: str, figure: Figure) -> bool:
        """Whether the figure is of the metric's subject and in its terms."""
        plain = figure._replace(meaning=Meaning(figure.meaning.subjects))
        return any(self._readings(it, plain).scales for it in self.ledger.named(metric_id)[:1])

    def _against(
        self, metric: Metric, changes: Sequence[Meaning], denials: Sequence[Meaning] = ()
    ) -> Objection | None:
        """What is said of another subject may have other backing; what is said of this may not."""
        if attribution.is_about_control(metric, self.statement.text):
            metric = attribution.swapped(metric)
        own = [it for it in changes if not relevance.against_subject(metric, it)]
        denied = [it for it in denials if not relevance.against_subject(metric, it)]
        if own or (changes and not any(it.subjects for it in denied)):
            objections = [relevance.against_change(metric, it) for it in own or changes]
        else:
            objections = [relevance.against_denial(metric, it) for it in denied or denials]
        return objections[0] if objections and all(objections) else None

    def _of_row(self, family: str, figure: Figure) -> Verdict:
        found = self.ledger.members_in_row(family, self.statement.cells)
        if len(found) == 1:
            return self._of_each(found[0].id, found, figure)
        members = found or self.ledger.families[family]
        names = listed([it.member.label or it.member.match for it in members if it.member])
        problem = (
            f"is in a row that names {'several members' if found else 'no member'} of `{family}`"
        )
        remedy = "let one cell be a member's name or label (`labels`), or cite a metric in the cell"
        return Verdict(family, Objection(problem, remedy, names if found else f"it has {names}"))

    def _of_each(self, metric_id: str, metrics: Sequence[Metric], figure: Figure) -> Verdict:
        readings = {metric.id: self._readings(metric, figure) for metric in metrics}
        if len(metrics) == 1 and (
            rival := rival_of(metrics[0], self.statement, self.ledger, self.labels)
        ):
            readings[metrics[0].id] = Readings([], relevance.against_name(metrics[0], rival))

        def against(metric: Metric) -> Objection | None:
            scales, objection = readings[metric.id]
            is_fine = objection or agrees_with_any(figure.quantity, scales)
            return objection if is_fine else _mismatch(metric.id, figure.quantity)

        def holds(quantity: Quantity) -> bool:
            return all(agrees_with_any(quantity, it.scales) for it in readings.values())

        verdict = self._first_against(metric_id, metrics, against)
        return self._with_fix(verdict, figure, list(readings.values()), holds)

    def _of_ends(self, family: str, members: Sequence[Metric], figure: Figure) -> Verdict:
        """A range gives the lowest and the highest member, as single figures or as one interval."""
        readings = {member.id: self._readings(member, figure) for member in members}

        def holds(quantity: Quantity) -> bool:
            every = [it.scales for it in readings.values()]
            return agrees_with_any(quantity, _hulls(every)) or _ends_agree(quantity, every)

        is_supported = not any(it.objection for it in readings.values())
        is_wrong = is_supported and not holds(figure.quantity)
        mismatch = _mismatch(family, figure.quantity) if is_wrong else None
        verdict = self._first_against(
            family, members, lambda member: readings[member.id].objection or mismatch
        )
        if is_supported:
            by_value = sorted(members, key=lambda member: member.value or 0)
            verdict = verdict._replace(shown=(by_value[0], by_value[-1])[: len(members)])
        return self._with_fix(verdict, figure, list(readings.values()), holds)

    def _farthest(self, members: Sequence[Metric], figure: Figure) -> Metric:
        """`up to` names the largest change, or the highest level."""
        read = [(self._readings(member, figure).scales, member) for member in members]
        ranked = [(scales[0], member) for scales, member in read if scales]
        if not ranked:
            return members[0]
        sign = ranked[0][0].grows
        return max(ranked, key=lambda pair: pair[0].value * sign)[1]

    def _readings(self, metric: Metric, figure: Figure) -> Readings:
        if metric.value is None:
            return Readings([], self.ledger.against(metric))
        declared = self.ledger.declared_unit(metric)
        if self._is_of_control(metric, figure.meaning.change):
            return readings_of_control(metric, figure, declared)
        return readings_of(metric, figure, declared, in_cell=bool(self.statement.cells))

    def _is_of_control(self, metric: Metric, change: Change | None) -> bool:
        # Under `Speedup`, the control's row may give our gain over it.
        if change is Change.WORSE and self.statement.cells:
            label = attribution.label_of(self.statement)
            if attribution.is_row_of_control(metric, label, self.labels):
                return True
        return bool(change) and attribution.is_about_control(metric, self.statement.text)

    def _first_against(
        self,
        metric_id: str,
        metrics: Sequence[Metric],
        against_words: Callable[[Metric], Objection | None],
    ) -> Verdict:
        """Return the gravest objection to any of the metrics."""
        tag = self.ledger.suites[metrics[0].suite].as_of
        unpinned = relevance.against_release(tag, self.statement, self.is_guarantee)
        verdicts = []
        for metric in metrics:
            standing = self.ledger.against(metric, self.requires)
            words = unpinned or against_words(metric)
            objection = standing.besides(words) if standing else words
            verdicts.append(Verdict(metric_id, objection, (metric,)))
        return max(verdicts, key=lambda verdict: verdict.distance)

    def _with_fix(
        self,
        verdict: Verdict,
        figure: Figure,
        readings: Sequence[Readings],
        holds: Callable[[Quantity], bool],
    ) -> Verdict:
        objection = verdict.objection
        if not (objection and objection.is_mismatch and self.may_fix):
            return verdict
        edits = corrected(figure.quantity, _hulls([it.scales for it in readings]), holds)
        if edits:
            remedy = f"holdwater check --fix writes {' and '.join(edit.text for edit in edits)}"
            objection = objection._replace(remedy=remedy)
        elif len(readings) > 1:
            remedy = "a figure must hold for each member: give a range or `up to`, or cite one"
            objection = objection._replace(remedy=remedy)
        return verdict._replace(objection=objection, edits=edits)


def _mismatch(metric_id: str, quantity: Quantity) -> Objection:
    problem, remedy = (
        f"does not agree with `{metric_id}`",
        "type the figure that the evidence gives",
    )
    return Objection(problem, remedy, rule_for(quantity), is_mismatch=True)


def _hulls(scales_of_each: Sequence[Sequence[Scaled]]) -> list[Scaled]:
    return [hull(scales) for scales in zip(*scales_of_each, strict=False)]


def _ends_agree(quantity: Quantity, scales_of_each: Sequence[Sequence[Scaled]]) -> bool:
    low, high = sorted(quantity.numbers, key=lambda number: abs(number.value * number.scale))
    lowest, highest = (quantity._replace(numbers=(end,)) for end in (low, high))
    if quantity.qualifier is not Qualifier.ABOUT:
        lowest, highest = (end._replace(qualifier=Qualifier.EXACT) for end in (lowest, highest))
    return any(
        agrees_with_any(lowest, [min(scales)]) and agrees_with_any(highest, [max(scales)])
        for scales in zip(*scales_of_each, strict=False)
    )
