"""How metrics have moved: the answers of `diff`, `verify` and `refresh`."""

from enum import StrEnum
from typing import Annotated, Any, NamedTuple

from holdwater.model.answers import SuiteView, Summary
from holdwater.model.findings import Outcome
from holdwater.model.metrics import Metric
from holdwater.model.shapes import Internal, Shape


class ChangeVerdict(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    SAME = "same"
    NEW = "new"
    GONE = "gone"
    INCONCLUSIVE = "inconclusive"
    INCOMPARABLE = "incomparable"


class Movement(Shape):
    """How far the measured thing has moved: 0.3 is 30% more time, whichever way is better.

    Of a comparison by ratio, the measured thing is `treatment / control`.
    """

    value: float
    unit: str
    """`relative` for a share of the earlier value; else the metric's unit, for a difference."""
    low: float | None = None
    high: float | None = None
    """With `low`, its confidence interval, widened for the number of metrics compared."""
    warning: str | None = None
    """Says so where the interval of either value covers only the noise within its runs."""


RELATIVE = "relative"


class Mention(Shape):
    """A sentence, table row or claim that rests on a metric."""

    path: str
    line: int | None = None
    text: str


class MetricChange(Shape):
    """One metric, before and after. The values are as `summary` gives them, or null."""

    metric: str
    before: float | None
    after: float | None
    verdict: ChangeVerdict
    unit: str
    change: Movement | None = None
    reason: str | None = None
    """Why it is `inconclusive` or `incomparable`, or what stood in for the recorded value."""
    cited_by: tuple[Mention, ...] = ()
    old: Annotated[Metric | None, Internal()] = None
    new: Annotated[Metric | None, Internal()] = None
    has_moved: Annotated[bool, Internal()] = False
    """Whether it differs beyond noise, even where nothing says which way is better."""
    is_against_merge_base: Annotated[bool, Internal()] = False
    """Whether `before` is the merge base as measured here, in place of the recorded value."""

    @property
    def subject(self) -> Metric:
        """The metric as it is now or, if it is gone, as it was."""
        metric = self.new or self.old
        assert metric is not None
        return metric

    @property
    def citable_ids(self) -> tuple[str, ...]:
        """The ids by which prose can rest on the metric: its own, and its family's."""
        if self.subject.member:
            return *self.subject.ids, self.subject.member.family
        return self.subject.ids

    def to_dict(self) -> dict[str, Any]:
        # Unlike other absent values, these two keep their keys.
        values = {"metric": self.metric, "before": self.before, "after": self.after}
        return values | super().to_dict()


class Diff(Shape):
    """Each metric of the recorded evidence, set against that of an earlier commit."""

    changes: tuple[MetricChange, ...]


class Review(NamedTuple):
    """All that `diff`, `verify` or `refresh` has to show."""

    changes: tuple[MetricChange, ...]
    outcome: Outcome | None = None
    """The findings. `diff` has none."""
    notes: tuple[str, ...] = ()
    """What became of each suite that was not measured, and of each set that was deleted."""
    to_add: tuple[str, ...] = ()
    """After `refresh`, the paths to stage."""

    def to_dict(self) -> dict[str, Any]:
        data = Diff(changes=self.changes).to_dict()
        if self.outcome:
            data |= self.outcome.report().to_dict()
        if self.notes:
            data["notes"] = list(self.notes)
        if self.to_add:
            data["to_add"] = list(self.to_add)
        return data


class TrialPlan(NamedTuple):
    """A suite that `verify` is to measure."""

    recorded: SuiteView
    merge_base: str | None = None
    """The commit to measure in turn with it, should its levels be from another machine."""
    why_no_base: str = ""


class Trial(NamedTuple):
    """One suite, measured again without a record."""

    suite: str
    fresh: Summary
    """The summary of this suite alone."""
    is_elsewhere: bool = False
    """Whether the recorded levels are those of another machine or environment."""
    base: Summary | None = None
    """The merge base, where it was measured in turn with `fresh`."""
    why_no_base: str = ""
