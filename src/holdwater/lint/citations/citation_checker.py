"""Checks the figures and words of a sentence or row against the metric or family that it cites.

This decides which metrics a citation stands for. `metric_checker` sets the figure against them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from holdwater.language.statements import Figure, Frame, Meaning, Qualifier, Scope, Statement
from holdwater.lint.citations import columns, families
from holdwater.lint.citations.false_cues import as_remainder, may_be_remainder, without_false_cues
from holdwater.lint.citations.metric_checker import MetricChecker
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.name_words import said_in
from holdwater.lint.citations.normalization import (
    max_as_up_to,
    point_as_thousands,
)
from holdwater.lint.citations.other_cases import (
    is_best_member,
    is_said_of_each_member,
    one_for_all,
    others_spoken_for,
)
from holdwater.lint.citations.quantifiers import with_denied_bound_turned
from holdwater.lint.citations.verdicts import Objection, Severity, Verdict
from holdwater.model.metrics import Metric
from holdwater.model.printable import listed

_SAVED_OR_LEFT = Objection(
    "is true of what remains, and the words may mean what is saved",
    "say which, as in `uses 40% of the memory` or `uses 60% less memory`",
    is_doubt=True,
)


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
        identity = self.index.identities.of(metrics[0])
        figure = with_denied_bound_turned(point_as_thousands(figure))
        figure = without_false_cues(identity, figure)
        verdict = self._check_reading(metric_id, figure, by_row)
        if verdict.severity < Severity.UNSUPPORTED or figure.own_meaning is None:
            return verdict

        # A word that merely stands nearby refuses nothing. But where no other says what is
        # measured, a fix must not overrule it.
        checker = replace(self, may_fix=self.may_fix and bool(figure.own_meaning.subjects))
        own = figure._replace(meaning=figure.own_meaning)
        return _mildest([verdict, checker._check_reading(metric_id, own, by_row)])

    def check_changes(
        self,
        metric_id: str,
        changes: Sequence[Meaning],
        denials: Sequence[Meaning] = (),
        frame: Frame | None = None,
    ) -> Verdict:
        """Check words without a figure, such as `faster`. With none, the metric need only stand.

        Give their `frame` where they are not the statement's first change.
        """
        metrics = self.index.lookup(metric_id)
        if not metrics:
            return Verdict(metric_id, self.index.unknown_metric(metric_id))
        frame = frame or self.statement.frame
        return self._checker.check_changes(metric_id, metrics, frame, changes, denials)

    def shows_change(self, metric_id: str, change: Meaning) -> bool:
        """Whether the values move as the words say, even if the evidence is stale."""
        metrics = self.index.lookup(metric_id)
        if not metrics:
            return False
        frame = self.statement.frame
        return not any(self._checker.check_words(metric, frame, [change]) for metric in metrics)

    def could_measure(self, metric_id: str, figure: Figure) -> bool:
        """Whether the figure has the metric's subject and a unit that fits, whatever its digits."""
        metrics = self.index.lookup(metric_id)
        if not metrics:
            return False
        subject_only = figure._replace(meaning=Meaning(figure.meaning.subjects))
        return bool(self._checker.convert(metrics[0], subject_only).alternatives)

    @cached_property
    def _checker(self) -> MetricChecker:
        return MetricChecker(
            self.index,
            self.statement,
            self.requires,
            self.is_guarantee,
            self.may_fix,
            self.row_labels,
        )

    def _check_reading(self, metric_id: str, figure: Figure, by_row: bool) -> Verdict:
        if metric_id not in self.index.families:
            return self._check_metric(metric_id, figure)
        if by_row:
            return self._check_member_of_row(metric_id, figure)
        return self._check_family(metric_id, figure)

    def _check_metric(self, metric_id: str, figure: Figure) -> Verdict:
        """Check one metric. Said of other cases too, its figure must also hold for those."""
        (metric,) = self.index.lookup(metric_id)
        # `12x at best` names the best member of a family, and not the best sample.
        is_worst_case = "worst" in said_in(figure.frame.slots)
        is_extreme = figure.meaning.statistic in ("min", "max")
        if is_extreme and is_best_member(metric, self.index) and not is_worst_case:
            figure = figure._replace(meaning=figure.meaning._replace(statistic=None))
        verdict = self._checker.check_each(metric_id, [metric], figure)
        if verdict.severity > Severity.STALE and may_be_remainder(metric, figure):
            remainder = self._checker.check_each(metric_id, [metric], as_remainder(figure))
            if remainder.severity <= Severity.STALE:
                return remainder.with_objection(_SAVED_OR_LEFT)
        if verdict.severity > Severity.STALE or not self.index.is_named_by_user(metric):
            return verdict
        for other in others_spoken_for(metric, figure, self.statement, self.index):
            if other.value is not None and not self._checker.digits_agree(other, figure):
                return verdict._replace(shown=(other,)).with_objection(one_for_all(metric, other))
        return verdict

    def _check_family(self, family: str, figure: Figure) -> Verdict:
        """Check the members that a range, an `up to`, a row or a frame names; else all."""
        members = self.index.families[family]
        if members[0].compare:
            figure = max_as_up_to(figure)

        if len(figure.quantity.numbers) > 1:
            verdict = self._checker.check_range(family, members, figure)
        elif figure.quantity.qualifier is Qualifier.UP_TO:
            conversions = [self._checker.convert(member, figure) for member in members]
            verdict = self._check_member(families.member_for_up_to(members, conversions), figure)
        elif len(self.index.members_named(family, self.statement.cells)) == 1:
            verdict = self._check_member_of_row(family, figure)
        elif named := self.index.identities.members_in(members, figure.frame):
            metric_id = named[0].id if len(named) == 1 else family
            verdict = self._checker.check_each(metric_id, named, figure)
        elif is_said_of_each_member(figure, self.index.metrics.get(family)):
            return self._checker.check_each(family, members, figure)
        elif figure.frame.scope is Scope.SOME:
            verdict = self._check_some_member(family, figure)
        else:
            return self._checker.check_each(family, self.index.lookup(family), figure)

        # With `across`, the family's id also names its mean or sum, which the figure may mean.
        if aggregate := self.index.metrics.get(family):
            return _mildest([verdict, self._checker.check_each(family, [aggregate], figure)])
        return verdict

    def _check_some_member(self, family: str, figure: Figure) -> Verdict:
        """`In many cases, over 10x` need hold for one member only."""
        members = self.index.families[family]
        best = _mildest(self._check_member(member, figure) for member in members)
        if best.severity <= Severity.STALE:
            return best
        return self._checker.check_each(family, members, figure)

    def _check_member_of_row(self, family: str, figure: Figure) -> Verdict:
        members = self.index.families[family]
        if columns.is_reference_row(self.index.identities.of(members[0]), self.statement):
            objection = columns.check_reference(family, figure)
            return self._checker.worst_verdict(family, members[:1], [objection])
        named = self.index.members_named(family, self.statement.cells)
        if len(named) == 1 and columns.marks_reference(named[0], figure, self.statement):
            return self._checker.worst_verdict(named[0].id, named, [None])
        if len(named) == 1:
            return self._check_cell(named[0], figure)
        if named:
            problem = f"is in a row that names several members of `{family}`"
            detail = _list_members(named)
        else:
            problem = f"is in a row that names no member of `{family}`"
            detail = f"it has {_list_members(members)}"
        remedy = "let one cell be a member's name or label (`labels`), or cite a metric in the cell"
        return Verdict(family, Objection(problem, remedy, detail))

    def _check_cell(self, member: Metric, figure: Figure) -> Verdict:
        verdict = self._check_member(member, figure)
        relative = columns.as_relative(self.index.identities.of(member), figure)
        if relative and verdict.severity > Severity.STALE:
            return _mildest([self._check_member(member, relative), verdict])
        return verdict

    def _check_member(self, member: Metric, figure: Figure) -> Verdict:
        return self._checker.check_each(member.id, [member], figure)


def _mildest(verdicts: Iterable[Verdict]) -> Verdict:
    """Return the first of those that come closest to passing."""
    return min(verdicts, key=lambda verdict: verdict.severity)


def _list_members(metrics: Sequence[Metric]) -> str:
    members = [metric.member for metric in metrics if metric.member]
    return listed([member.label or member.match for member in members])
