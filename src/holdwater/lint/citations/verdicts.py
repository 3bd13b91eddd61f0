"""What judging a sentence against a metric gives."""

from typing import NamedTuple

from holdwater.model.findings import Edit
from holdwater.model.formatting import headline, interval_text
from holdwater.model.metrics import Metric


class Objection(NamedTuple):
    """Why a metric does not back something."""

    problem: str
    """It reads after the quoted words: `rests on stale evidence`."""
    remedy: str
    detail: str = ""
    """What may change while the cause stays the same: `src/match.c changed`."""
    only_stale: bool = False
    is_general: bool = False
    """Whether it holds for every citation of that metric or family, whatever the words."""
    is_mismatch: bool = False

    def __str__(self) -> str:
        return f"{self.problem}: {self.detail}" if self.detail else self.problem

    def besides(self, other: "Objection | None") -> "Objection":
        """Add what would still be wrong with fresh evidence, so that it is no mere staleness."""
        if not (other and self.only_stale):
            return self
        problem = f"{other.problem}, and {self.problem}"
        return Objection(problem, f"{self.remedy}, then check again", self.detail)


class Verdict(NamedTuple):
    metric: str
    objection: Objection | None = None
    shown: tuple[Metric, ...] = ()
    """The metrics whose values decided it."""
    edits: tuple[Edit, ...] = ()

    @property
    def evidence(self) -> str | None:
        return "; ".join(_said(it) for it in self.shown if it.value is not None) or None

    @property
    def cause(self) -> str:
        if not self.objection:
            return ""
        values = [it.value for it in self.shown] if self.objection.is_mismatch else []
        return f"{self.metric} {self.objection.problem} {values}"

    @property
    def distance(self) -> int:
        """How far it is from clean, to choose the best among a claim's bindings."""
        objection = self.objection
        return 0 if not objection else 1 if objection.only_stale else 3 - objection.is_mismatch


def _said(metric: Metric) -> str:
    interval = f", {interval_text(metric)}" if metric.interval else ""
    return f"{metric.id} is {headline(metric)}{interval}"
