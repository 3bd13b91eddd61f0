"""Sets one figure, or one change in words, against the metrics for which it must hold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from holdwater.language.statements import Figure, Frame, Meaning, Quantity, Statement
from holdwater.lint.citations import direction, families
from holdwater.lint.citations.attribution import check_attribution
from holdwater.lint.citations.autofix import find_edits
from holdwater.lint.citations.columns import extreme_of_column
from holdwater.lint.citations.conversion import Conversion, convert, convert_for_control
from holdwater.lint.citations.counted_nouns import check_counted_thing, doubt_of_counted_thing
from holdwater.lint.citations.drift import doubt_of_drift
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.metric_values import swap_arms
from holdwater.lint.citations.misfit import misfits_of
from holdwater.lint.citations.quantifiers import check_scope
from holdwater.lint.citations.release import check_release
from holdwater.lint.citations.sides import is_said_of_control
from holdwater.lint.citations.spread import with_spread_checked
from holdwater.lint.citations.tallies import as_count, check_total
from holdwater.lint.citations.tolerance import agrees_with_any, rule_of_bound
from holdwater.lint.citations.unknown_measures import (
    doubt_of_subject,
    doubt_of_unit,
    is_unit_symbol,
)
from holdwater.lint.citations.verdicts import Objection, Severity, Verdict
from holdwater.model.metrics import Metric
from holdwater.model.terms import Comparison


@dataclass(frozen=True)
class MetricChecker:
    """Its fields are those of `CitationChecker`."""

    index: MetricIndex
    statement: Statement
    requires: str
    is_guarantee: bool
    may_fix: bool
    row_labels: frozenset[str]

    def check_each(self, metric_id: str, metrics: Sequence[Metric], figure: Figure) -> Verdict:
        """Check a figure that must hold for each of these metrics. Usually there is one."""
        conversions = [self.convert(metric, figure) for metric in metrics]
        objections = [
            _check_digits(metric, figure, conversion)
            for metric, conversion in zip(metrics, conversions, strict=True)
        ]

        def passes(quantity: Quantity) -> bool:
            return all(agrees_with_any(quantity, each.alternatives) for each in conversions)

        verdict = self._framed_verdict(metric_id, metrics, figure.frame, objections)
        if len(metrics) == 1:
            verdict = self._with_details_checked(verdict, metrics[0], figure)
        verdict = self._with_edits(verdict, figure, conversions, passes)
        if verdict.edits:
            doubt = doubt_of_drift(metrics, figure, self.statement, self.index, self.convert)
            verdict = verdict.with_objection(doubt)
        if len(metrics) == 1 and verdict.severity in (Severity.PASSED, Severity.MISMATCH):
            verdict = with_spread_checked(verdict, metrics[0], figure.quantity, conversions[0])
        return _with_fix_offered(verdict)

    def check_range(self, family: str, members: Sequence[Metric], figure: Figure) -> Verdict:
        """Check a range that runs from the lowest member of a family to the highest."""
        conversions = [self.convert(member, figure) for member in members]
        objections = [conversion.objection for conversion in conversions]
        if any(objections):
            return self.worst_verdict(family, members, objections)

        def passes(quantity: Quantity) -> bool:
            return families.range_agrees(quantity, conversions)

        if not passes(figure.quantity):
            objections = [_mismatch(family, figure.quantity)] * len(members)
        verdict = self._framed_verdict(family, members, figure.frame, objections)
        if len(members) > 1:
            by_value = sorted(members, key=lambda member: member.value or 0)
            verdict = verdict._replace(shown=(by_value[0], by_value[-1]))
        return _with_fix_offered(self._with_edits(verdict, figure, conversions, passes))

    def check_changes(
        self,
        metric_id: str,
        metrics: Sequence[Metric],
        frame: Frame,
        changes: Sequence[Meaning],
        denials: Sequence[Meaning],
    ) -> Verdict:
        objections = [self.check_words(metric, frame, changes, denials) for metric in metrics]
        if not changes:
            return self.worst_verdict(metric_id, metrics, objections)
        return self._framed_verdict(metric_id, metrics, frame, objections)

    def check_words(
        self,
        metric: Metric,
        frame: Frame,
        changes: Sequence[Meaning],
        denials: Sequence[Meaning] = (),
    ) -> Objection | None:
        asserted = [*changes, *denials]
        if asserted and self._is_said_of_control(metric, frame, asserted[0]):
            metric = swap_arms(metric)
        return direction.check_words(metric, changes, denials)

    def digits_agree(self, metric: Metric, figure: Figure) -> bool:
        return _check_digits(metric, figure, self.convert(metric, figure)) is None

    def convert(self, metric: Metric, figure: Figure) -> Conversion:
        if metric.value is None:
            return Conversion(objection=self.index.eligibility.check(metric))
        declared_unit = self.index.declared_unit(metric)
        if self._is_said_of_control(metric, figure.frame, figure.meaning):
            return convert_for_control(metric, figure, declared_unit)
        in_cell = bool(self.statement.cells)
        if in_cell:
            metric = extreme_of_column(metric, figure)
        return convert(metric, as_count(metric, figure), declared_unit, in_cell)

    def worst_verdict(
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

    def _is_said_of_control(self, metric: Metric, frame: Frame, meaning: Meaning) -> bool:
        identity = self.index.identities.of(metric)
        return is_said_of_control(identity, frame, meaning, self.row_labels)

    def _framed_verdict(
        self,
        metric_id: str,
        metrics: Sequence[Metric],
        frame: Frame,
        objections: Sequence[Objection | None],
    ) -> Verdict:
        """Return the worst verdict, given whose the frame says that the figure is."""
        to_frame = self._check_frame(metrics, frame)
        if to_frame and not to_frame.is_doubt:
            return self.worst_verdict(metric_id, metrics, [to_frame] * len(metrics))
        return self.worst_verdict(metric_id, metrics, objections).with_objection(to_frame)

    def _check_frame(self, metrics: Sequence[Metric], frame: Frame) -> Objection | None:
        """A frame fits a family if it fits any member."""
        objections = []
        for metric in metrics:
            identity = self.index.identities.of(metric)
            objection = check_attribution(identity, frame, self.statement, self.index)
            if objection is None:
                return None
            objections.append(objection)
        return max(objections, key=lambda objection: objection.is_doubt)

    def _with_details_checked(self, verdict: Verdict, metric: Metric, figure: Figure) -> Verdict:
        """Check what else a figure says: its unit, subject and total, and when it holds."""
        identity = self.index.identities.of(metric)
        if objection := check_counted_thing(identity, figure):
            return self.worst_verdict(verdict.metric, [metric], [objection])
        # After a ratio, the word most likely means `times`, so digits that have drifted are fixed.
        has_drifted = metric.compare is Comparison.RATIO and verdict.severity is Severity.MISMATCH
        if not has_drifted and (doubt := doubt_of_unit(identity, figure)):
            # Digits in a unit that we cannot read may well be right.
            if verdict.severity is Severity.MISMATCH and is_unit_symbol(figure.frame.noun):
                verdict = verdict._replace(objection=None)
            return verdict._replace(doubt=doubt)
        sentence = self.statement.text
        verdict = verdict.with_objection(doubt_of_counted_thing(identity, figure, sentence))
        verdict = verdict.with_objection(doubt_of_subject(identity, figure, self.index.identities))
        verdict = verdict.with_objection(check_total(metric, figure.quantity, self.index))
        return verdict.with_objection(
            check_scope(identity, figure, partial(self.convert, figure=figure))
        )

    def _with_edits(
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
        if not edits and len(conversions) > 1:
            remedy = "a figure must hold for each member: give a range or `up to`, or cite one"
            return verdict._replace(objection=objection._replace(remedy=remedy))
        return verdict._replace(edits=edits)


def _check_digits(metric: Metric, figure: Figure, conversion: Conversion) -> Objection | None:
    quantity = as_count(metric, figure).quantity
    if conversion.objection or agrees_with_any(quantity, conversion.alternatives):
        return conversion.objection
    return _mismatch(metric.id, quantity)


def _mismatch(metric_id: str, quantity: Quantity) -> Objection:
    problem = f"does not agree with `{metric_id}`"
    remedy = "type the figure that the evidence gives"
    return Objection(problem, remedy, rule_of_bound(quantity), is_mismatch=True)


def _with_fix_offered(verdict: Verdict) -> Verdict:
    """Name the edits in the remedy. Where there is a doubt, they are shown and not kept."""
    objection, doubt = verdict.objection, verdict.doubt
    if objection is None or not verdict.edits:
        return verdict
    digits = " and ".join(edit.text for edit in verdict.edits)
    if doubt is None:
        remedy = f"holdwater check --fix writes {digits}"
        return verdict._replace(objection=objection._replace(remedy=remedy))
    remedy = (
        f"the evidence gives {digits}; --fix leaves it, since it {doubt.problem}: {doubt.remedy}"
    )
    return verdict._replace(objection=objection._replace(remedy=remedy), edits=())
