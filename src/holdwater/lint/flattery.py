"""Decides which sentences a new measurement contradicts beyond noise, and whether they flatter."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from holdwater.calculator.changes import SMALLEST_CHANGE
from holdwater.calculator.trials import TrialResults
from holdwater.model.changes import ChangeVerdict, MetricChange
from holdwater.model.findings import Diagnostic, Kind, Misfit

_KINDS = (Kind.QUANTITY_MISMATCH, Kind.CITATION_UNSUPPORTED, Kind.CLAIM_UNSUPPORTED)


class Refusals:
    """Sorts the findings of a check against new metrics."""

    def __init__(self, results: TrialResults, before: Iterable[Diagnostic]) -> None:
        """`before` are the findings of the same check against the recorded metrics."""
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
            changes = self._changes.get(finding.metric or "")
            if finding.kind not in _KINDS or not changes:
                continue
            flatters = self._flatters(finding, [change for change in changes if change.has_moved])
            if flatters is not None:
                yield _reworded(finding, changes[0], flatters)

    def _flatters(self, finding: Diagnostic, moved: Sequence[MetricChange]) -> bool | None:
        """Return True if it flatters, False if it is too modest, and None if it may be noise."""
        held_before = _position(finding) not in self._refused_before
        verdicts = {change.verdict for change in moved}
        # Words without digits, such as `faster`, are lost only by a real change.
        if finding.kind is not Kind.QUANTITY_MISMATCH:
            if not moved:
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


def _position(finding: Diagnostic) -> tuple[object, ...]:
    return finding.path, finding.location, finding.line


def _reworded(finding: Diagnostic, change: MetricChange, flatters: bool) -> Diagnostic:
    """Say that the finding is about a new measurement, which `--fix` does not have."""
    suite = change.subject.suite
    accept = f"holdwater refresh {suite}"
    if finding.kind is not Kind.QUANTITY_MISMATCH or not finding.edits:
        accept += ", and reword it"
    if flatters:
        problem = f"now flatters: {finding.problem}"
        remedy = f"undo what made it worse, or accept that: {accept}"
    else:
        problem = f"is now too modest: {finding.problem}"
        remedy = accept
    evidence = finding.evidence
    if evidence and change.is_against_merge_base:
        evidence = f"scaled by the branch's change, {evidence}"
    elif evidence:
        evidence = f"measured now, {evidence}"
    is_warning = finding.is_warning or not flatters
    return finding._replace(
        problem=problem, remedy=remedy, evidence=evidence, is_warning=is_warning, edits=()
    )
