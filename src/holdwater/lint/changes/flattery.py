"""Decides which sentences a new measurement contradicts beyond noise, and whether they flatter."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from holdwater.calculator.changes import SMALLEST_CHANGE
from holdwater.calculator.trials import TrialResults
from holdwater.model.answers import Summary
from holdwater.model.changes import ChangeVerdict, MetricChange
from holdwater.model.findings import Diagnostic, Kind, Misfit, Standing
from holdwater.model.terms import Freshness

_KINDS = (
    Kind.QUANTITY_MISMATCH,
    Kind.CITATION_UNSUPPORTED,
    Kind.CLAIM_UNSUPPORTED,
    # With a metric, this is a figure of a bound claim that is no guarantee.
    Kind.UNSUPPORTED_QUANTITY,
)


class NoiseFilter:
    """Of the findings of a check against new metrics, keeps those that noise does not explain."""

    def __init__(
        self, results: TrialResults, recorded: Summary, before: Iterable[Diagnostic]
    ) -> None:
        """`before` are the findings of the same check against the `recorded` metrics."""
        self._freshness = {suite.id: suite.freshness for suite in recorded.suites}
        self._allowance = results.allowance
        self._refused_before = {_position(finding) for finding in before if finding.kind in _KINDS}
        self._changes: dict[str, list[MetricChange]] = defaultdict(list)
        for change, today in results.metrics:
            if today or change.verdict is ChangeVerdict.GONE:
                for cited_id in change.citable_ids:
                    self._changes[cited_id].append(change)

    def beyond_noise(self, findings: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
        """Yield the findings that noise does not explain. One that is too modest is a warning."""
        for finding in findings:
            if finding.kind in _KINDS and (judged := self._judge(finding)):
                change, flatters = judged
                reworded = _reworded(finding, change, flatters)
                yield reworded._replace(remedy=self._remedy(finding, change))

    def _judge(self, finding: Diagnostic) -> tuple[MetricChange, bool] | None:
        """Return the change behind a finding and whether it flatters, unless it may be noise."""
        changes = self._changes.get(finding.metric or "", [])
        moved = [change for change in changes if change.has_moved]
        if not moved and finding.kind is Kind.CITATION_UNSUPPORTED:
            # `cut from 30 ms to 10 ms` is also turned round when only the first level moves.
            for metric_id in finding.shown_metrics:
                for change in self._changes.get(metric_id, []):
                    if change.has_moved:
                        return change, True
        if not changes:
            return None
        flatters = self._flatters(finding, moved)
        if flatters is None:
            return None
        return (moved or changes)[0], flatters

    def _flatters(self, finding: Diagnostic, moved: Sequence[MetricChange]) -> bool | None:
        """Return True if it flatters, False if it is too modest, and None if it may be noise."""
        held_before = _position(finding) not in self._refused_before
        verdicts = {change.verdict for change in moved}
        # Words without digits, such as `faster`, are lost only by a real change.
        if finding.kind is not Kind.QUANTITY_MISMATCH:
            # A doubt of the words that `check` already has owes nothing to the new value.
            if not moved or (finding.is_warning and not held_before):
                return None
            return verdicts != {ChangeVerdict.BETTER}

        # The typed figure is itself one noisy measurement, so the two are compared first.
        if held_before and not moved:
            return None
        misfits = [misfit for misfit in finding.misfits if self._is_clear(misfit, bool(moved))]
        if not misfits:
            return None
        # The change says more than the digits: `50% faster` may be read in two ways.
        if held_before and verdicts in ({ChangeVerdict.BETTER}, {ChangeVerdict.WORSE}):
            return ChangeVerdict.WORSE in verdicts
        return any(misfit.flatters for misfit in misfits)

    def _is_clear(self, misfit: Misfit, has_moved: bool) -> bool:
        if misfit.margins <= self._allowance:
            return False
        return has_moved or misfit.is_exact or misfit.share > SMALLEST_CHANGE

    def _remedy(self, finding: Diagnostic, change: MetricChange) -> str:
        suite = change.subject.suite
        # `refresh` would record nothing.
        if change.has_moved and self._freshness[suite] is Freshness.CURRENT:
            return (
                f"no input of `{suite}` has changed: verify again on a quiet machine, or add what "
                f"has changed to `freshness_inputs` and run holdwater refresh {suite}"
            )
        remedy = f"holdwater refresh {suite}"
        if not finding.edits:
            remedy += ", and reword it"
        if change.verdict is ChangeVerdict.WORSE:
            return f"undo what made it worse, or accept that: {remedy}"
        return remedy


def lines_left_behind(
    results: TrialResults, before: Iterable[Standing], today: Iterable[Standing]
) -> Iterator[Diagnostic]:
    """Refuse each pasted line whose member is gone. No check does, since it then cites nothing."""
    gone = {change.metric for change, _ in results.metrics if change.verdict is ChangeVerdict.GONE}
    still_cited = {(standing.path, standing.line) for standing in today}
    for standing in before:
        if standing.metric in gone and (standing.path, standing.line) not in still_cited:
            yield Diagnostic(
                Kind.CITATION_UNSUPPORTED,
                standing.path,
                f'"{standing.text}" rests on `{standing.metric}`, which is measured no more',
                "measure it again, or remove the line and run holdwater refresh",
                line=standing.line,
                metric=standing.metric,
            )


def _position(finding: Diagnostic) -> tuple[object, ...]:
    return finding.path, finding.location, finding.line


def _reworded(finding: Diagnostic, change: MetricChange, flatters: bool) -> Diagnostic:
    """Say that the finding is about a new measurement, which `--fix` does not have."""
    if flatters:
        problem = f"now flatters: {finding.problem}"
    else:
        problem = f"is now too modest: {finding.problem}"
    evidence = finding.evidence
    if evidence and change.is_against_merge_base:
        evidence = f"scaled by the branch's change, {evidence}"
    elif evidence:
        evidence = f"measured now, {evidence}"
    # A value is shown with three digits, which may hide the difference.
    if evidence and finding.edits:
        evidence += (
            f"; the figure would be {' and '.join(edit.text.strip() for edit in finding.edits)}"
        )
    is_warning = finding.is_warning or not flatters
    return finding._replace(problem=problem, evidence=evidence, is_warning=is_warning, edits=())
