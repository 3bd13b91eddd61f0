"""Checks the figures and words of a sentence or row against the metric or family that it cites."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from holdwater.language.statements import Change, Figure, Meaning, Qualifier, Quantity, Statement
from holdwater.lint.citations import attribution, direction, families
from holdwater.lint.citations.autofix import find_edits
from holdwater.lint.citations.conversion import Conversion, convert, convert_for_control
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.metric_values import swap_arms
from holdwater.lint.citations.misfit import misfits_of
from holdwater.lint.citations.names import short_list
from holdwater.lint.citations.normalization import max_as_up_to, point_as_thousands
from holdwater.lint.citations.release import check_release
from holdwater.lint.citations.tolerance import agrees_with_any, rule_of_bound
from holdwater.lint.citations.verdicts import Objection, Verdict
from holdwater.model.metrics import Metric


@dataclass(frozen=True)
class CitationChecker:
    """One statement, and the terms on which a metric may back it."""

    index: MetricIndex
    statement: Statement
    requires: str = "measured"
    """The status that a claim's binding asks for: `measured` or `verified`."""
    is_guarantee: bool = False
    may_fix: bool = True
    """Whether to work out the edits for a mismatch."""
    row_labels: frozenset[str] = frozenset()
    """The labels of all table rows in the file."""

    def check_figure(self, metric_id: str, figure: Figure, by_row: bool = False) -> Verdict:
        """Check one figure. With `by_row`, a family stands for the member that the row names."""
        metrics = self.index.lookup(metric_id)
        if not metrics:
            return Verdict(metric_id, self.index.unknown_metric(metric_id))
        figure = point_as_thousands(figure)
        if metric_id not in self.index.families:
            return self._check_each(metric_id, metrics, figure)
        if by_row:
            return self._check_member_of_row(metric_id, figure)
        return self._check_family(metric_id, figure)

    def check_changes(
        self, metric_id: str, changes: Sequence[Meaning], denials: Sequence[Meaning] = ()
    ) -> Verdict:
        """Check words without a figure, such as `faster`. With none, the metric need only stand."""
        metrics = self.index.lookup(metric_id)
        if not metrics:
            return Verdict(metric_id, self.index.unknown_metric(metric_id))
        objections = [self._check_words(metric, changes, denials) for metric in metrics]
        return self._worst_verdict(metric_id, metrics, objections)

    def shows_change(self, metric_id: str, change: Meaning) -> bool:
        """Whether the values move as the words say, even if the evidence is stale."""
        metrics = self.index.lookup(metric_id)
        if not metrics:
            return False
        return not any(self._check_words(metric, [change]) for metric in metrics)

    def could_measure(self, metric_id: str, figure: Figure) -> bool:
        """Whether the figure has the metric's subject and a unit that fits, whatever its digits."""
        metrics = self.index.lookup(metric_id)
        if not metrics:
            return False
        subject_only = figure._replace(meaning=Meaning(figure.meaning.subjects))
        return bool(self._convert(metrics[0], subject_only).alternatives)

    def _check_words(
        self, metric: Metric, changes: Sequence[Meaning], denials: Sequence[Meaning] = ()
    ) -> Objection | None:
        if attribution.is_about_control(metric, self.statement.text):
            metric = swap_arms(metric)
        return direction.check_words(metric, changes, denials)

    def _check_family(self, family: str, figure: Figure) -> Verdict:
        """Check a range, an `up to` or a row against the members that it names; else all."""
        members = self.index.families[family]
        if members[0].compare:
            figure = max_as_up_to(figure, self.statement.text)

        if len(figure.quantity.numbers) > 1:
            verdict = self._check_range(family, members, figure)
        elif figure.quantity.qualifier is Qualifier.UP_TO:
            conversions = [self._convert(member, figure) for member in members]
            member = families.member_for_up_to(members, conversions)
            verdict = self._check_each(member.id, [member], figure)
        elif len(self.index.members_named(family, self.statement.cells)) == 1:
            verdict = self._check_member_of_row(family, figure)
        else:
            return self._check_each(family, self.index.lookup(family), figure)

        # With `across`, the family's id also names its mean or sum, which the figure may mean.
        if aggregate := self.index.metrics.get(family):
            of_aggregate = self._check_each(family, [aggregate], figure)
            if of_aggregate.severity < verdict.severity:
                return of_aggregate
        return verdict

    def _check_member_of_row(self, family: str, figure: Figure) -> Verdict:
        named = self.index.members_named(family, self.statement.cells)
        if len(named) == 1:
            return self._check_each(named[0].id, named, figure)
        if named:
            problem = f"is in a row that names several members of `{family}`"
            detail = _list_members(named)
        else:
            problem = f"is in a row that names no member of `{family}`"
            detail = f"it has {_list_members(self.index.families[family])}"
        remedy = "let one cell be a member's name or label (`labels`), or cite a metric in the cell"
        return Verdict(family, Objection(problem, remedy, detail))

    def _check_each(self, metric_id: str, metrics: Sequence[Metric], figure: Figure) -> Verdict:
        """Check a figure that must hold for each of these metrics. Usually there is one."""
        conversions = [self._convert(metric, figure) for metric in metrics]
        objections = []
        for metric, conversion in zip(metrics, conversions, strict=True):
            objection = conversion.objection
            if not objection and not agrees_with_any(figure.quantity, conversion.alternatives):
                objection = _mismatch(metric.id, figure.quantity)
            objections.append(objection)
        if len(metrics) == 1:
            misattributed = attribution.check_attribution(
                metrics[0], self.statement, self.index, self.row_labels
            )
            if misattributed:
                objections = [misattributed]

        def passes(quantity: Quantity) -> bool:
            return all(agrees_with_any(quantity, each.alternatives) for each in conversions)

        verdict = self._worst_verdict(metric_id, metrics, objections)
        return self._with_fix(verdict, figure, conversions, passes)

    def _check_range(self, family: str, members: Sequence[Metric], figure: Figure) -> Verdict:
        """Check a range that runs from the lowest member of a family to the highest."""
        conversions = [self._convert(member, figure) for member in members]
        objections = [conversion.objection for conversion in conversions]
        if any(objections):
            return self._worst_verdict(family, members, objections)

        def passes(quantity: Quantity) -> bool:
            return families.range_agrees(quantity, conversions)

        if not passes(figure.quantity):
            objections = [_mismatch(family, figure.quantity)] * len(members)
        verdict = self._worst_verdict(family, members, objections)
        if len(members) > 1:
            by_value = sorted(members, key=lambda member: member.value or 0)
            verdict = verdict._replace(shown=(by_value[0], by_value[-1]))
        return self._with_fix(verdict, figure, conversions, passes)

    def _convert(self, metric: Metric, figure: Figure) -> Conversion:
        if metric.value is None:
            return Conversion(objection=self.index.eligibility.check(metric))
        declared_unit = self.index.declared_unit(metric)
        if self._is_said_of_control(metric, figure.meaning.change):
            return convert_for_control(metric, figure, declared_unit)
        return convert(metric, figure, declared_unit, in_cell=bool(self.statement.cells))

    def _is_said_of_control(self, metric: Metric, change: Change | None) -> bool:
        if change is None:
            return False
        # Only a loss is the row's own. Under `Speedup`, the control's row may give our gain.
        is_loss_in_row = change is Change.WORSE and bool(self.statement.cells)
        if is_loss_in_row and attribution.is_row_of_control(
            metric, self.statement, self.row_labels
        ):
            return True
        return attribution.is_about_control(metric, self.statement.text)

    def _worst_verdict(
        self, metric_id: str, metrics: Sequence[Metric], objections: Sequence[Objection | None]
    ) -> Verdict:
        """Add the state of the evidence to each metric's objection, and return the worst result."""
        tag = self.index.suites[metrics[0].suite].as_of
        to_release = check_release(tag, self.statement, self.is_guarantee)
        verdicts = []
        for metric, to_words in zip(metrics, objections, strict=True):
            objection = to_release or to_words
            if to_evidence := self.index.eligibility.check(metric, self.requires):
                objection = to_evidence.combined_with(objection)
            verdicts.append(Verdict(metric_id, objection, shown=(metric,)))
        return max(verdicts, key=lambda verdict: verdict.severity)

    def _with_fix(
        self,
        verdict: Verdict,
        figure: Figure,
        conversions: Sequence[Conversion],
        passes: Callable[[Quantity], bool],
    ) -> Verdict:
        """Add to a mismatch how far it is off, and the edits that would mend it."""
        objection = verdict.objection
        if objection is None or not objection.is_mismatch:
            return verdict
        verdict = verdict._replace(misfits=misfits_of(figure.quantity, conversions))
        if not self.may_fix:
            return verdict
        edits = find_edits(figure.quantity, families.envelopes(conversions), passes)
        remedy = objection.remedy
        if edits:
            remedy = f"holdwater check --fix writes {' and '.join(edit.text for edit in edits)}"
        elif len(conversions) > 1:
            remedy = "a figure must hold for each member: give a range or `up to`, or cite one"
        return verdict._replace(objection=objection._replace(remedy=remedy), edits=edits)


def _mismatch(metric_id: str, quantity: Quantity) -> Objection:
    problem = f"does not agree with `{metric_id}`"
    remedy = "type the figure that the evidence gives"
    return Objection(problem, remedy, rule_of_bound(quantity), is_mismatch=True)


def _list_members(metrics: Sequence[Metric]) -> str:
    members = [metric.member for metric in metrics if metric.member]
    return short_list([member.label or member.match for member in members])
