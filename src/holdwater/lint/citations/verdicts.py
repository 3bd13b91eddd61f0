"""The result of checking a figure or a sentence against a metric."""

from enum import IntEnum
from typing import NamedTuple

from holdwater.model.findings import Edit, Misfit
from holdwater.model.formatting import headline, interval_text
from holdwater.model.metrics import Metric


class Severity(IntEnum):
    """How far a citation is from passing."""

    PASSED = 0
    STALE = 1
    """Nothing is wrong but the age of the evidence."""
    MISMATCH = 2
    """Other digits would pass."""
    UNSUPPORTED = 3


class Objection(NamedTuple):
    """A reason why a metric does not back a figure or a sentence."""

    problem: str
    """Follows the quoted words in a finding: `rests on stale evidence`."""
    remedy: str
    detail: str = ""
    """What may change while the cause stays the same: `src/match.c changed`."""
    only_stale: bool = False
    """Whether fresh evidence would remove it."""
    is_general: bool = False
    """Whether it applies to every citation of the metric or family, whatever the words."""
    is_mismatch: bool = False
    """Whether only the digits are wrong."""
    is_doubt: bool = False
    """Whether it only warns."""

    def __str__(self) -> str:
        if self.detail:
            return f"{self.problem}: {self.detail}"
        return self.problem

    def combined_with(self, other: "Objection | None") -> "Objection":
        """Add `other` to an objection of staleness. Any other objection is returned as it is.

        Staleness can be set to warn only, so it must not hide a sentence that is also false.
        """
        if other is None or not self.only_stale:
            return self
        problem = f"{other.problem}, and {self.problem}"
        return Objection(problem, f"{self.remedy}, then check again", self.detail)


class Verdict(NamedTuple):
    """Whether a metric backs a figure or a sentence. It does if there is no objection."""

    metric: str
    """The id of the metric or family."""
    objection: Objection | None = None
    shown: tuple[Metric, ...] = ()
    """The metrics whose values decided it, which a finding shows."""
    edits: tuple[Edit, ...] = ()
    """What `--fix` would write."""
    doubt: Objection | None = None
    """What the words say, and the metric does not. It is a warning, and it bars a fix."""
    misfits: tuple[Misfit, ...] = ()
    """Of a mismatch: how far the figure is off."""

    def with_objection(self, objection: Objection | None) -> "Verdict":
        """Add an objection, or a doubt, unless the verdict has a graver one."""
        if objection is None or self.severity is Severity.UNSUPPORTED:
            return self
        if objection.is_doubt:
            return self._replace(doubt=self.doubt or objection)
        if self.objection and self.objection.only_stale:
            objection = self.objection.combined_with(objection)
        return self._replace(objection=objection)

    def to_report(self) -> list[tuple["Verdict", Objection]]:
        """Return a verdict for each finding to give. A doubt adds nothing to an error."""
        found = []
        if self.objection:
            found.append((self, self.objection))
        if self.doubt and self.severity < Severity.MISMATCH:
            found.append((Verdict(self.metric, self.doubt, self.shown), self.doubt))
        return found

    @property
    def evidence(self) -> str | None:
        """The measured values in words: `speedup is 2.6x faster (61.5% less time), 95% …`."""
        values = [_describe(metric) for metric in self.shown if metric.value is not None]
        return "; ".join(values) or None

    @property
    def cause(self) -> str:
        """A key for the failure, by which a baseline or `--since` knows it again.

        Baselines store a digest of it, so its form must not change. A mismatch includes the
        measured values, so that it counts as new once they move.
        """
        if self.objection is None:
            return ""
        values = []
        if self.objection.is_mismatch:
            values = [metric.value for metric in self.shown]
        return f"{self.metric} {self.objection.problem} {values}"

    @property
    def severity(self) -> Severity:
        if self.objection is None:
            return Severity.PASSED
        if self.objection.only_stale:
            return Severity.STALE
        if self.objection.is_mismatch:
            return Severity.MISMATCH
        return Severity.UNSUPPORTED


def _describe(metric: Metric) -> str:
    text = f"{metric.id} is {headline(metric)}"
    if metric.interval:
        text += f", {interval_text(metric)}"
    if metric.interval_caveat:
        text += f" ({metric.interval_caveat})"
    return text
