"""A metric and its parts, as answers show them."""

from typing import Annotated

from holdwater.model.shapes import Internal, Shape
from holdwater.model.shortfalls import (
    Caution,
    CautionKind,
    Shortfall,
    without_freshness,
    worded,
)
from holdwater.model.terms import Better, Comparison, Measures, MetricClass, Status


class Tokenizer(Shape):
    encoding: str
    implementation: str


class Distribution(Shape):
    n: int
    mean: float
    median: float
    p25: float
    p75: float
    p95: float
    min: float
    max: float
    sd: float | None = None


class Interval(Shape):
    """A confidence interval, with all that is needed to reproduce it."""

    level_bp: int
    low: float
    high: float
    method: str
    resamples: int
    seed: int


class Arm(Shape):
    """One series behind a metric, in its base unit."""

    role: str
    """`series`, `control` or `treatment`."""
    name: str
    unit: str
    n: int
    value: float
    samples: tuple[float, ...]
    """Sorted; of more than 200, evenly spaced ones with both extremes."""
    summary: str | None = None
    """Where each sample is the tool's summary of one run, its statistic, such as `mean`."""


class Threshold(Shape):
    """One line of a publication rule, met or not."""

    rule: str
    required: str
    observed: str
    met: bool


class Member(Shape):
    """A metric's place in a family."""

    family: str
    match: str
    """What the `*` stood for, as the result file spells it."""
    label: str | None = None
    position: str | None = None
    """Where `match` names an entry of a JSON list, the entry's position in it."""
    is_rival: Annotated[bool, Internal()] = False
    """Whether `match` names only the control, so that the value is a gain over what it names."""


class Metric(Shape):
    """One figure: its value, where it comes from, and how much it can bear."""

    id: str
    title: str
    class_: MetricClass
    inputs: MetricClass | None = None
    """The class of the values that it is computed from."""
    unit: str
    """A base unit. A comparison by ratio, and a share, are `ratio`: 0.4 is 40%."""
    formula: str
    value: float | None = None
    status: Status
    n: int
    repetitions: int | None = None
    """For a benchmark: how many separate runs of its command the value rests on."""
    distribution: Distribution | None = None
    interval: Interval | None = None
    suite: str
    measures: Measures | None = None
    value_including_excluded: float | None = None
    unmet: tuple[str, ...] = ()
    advice: str | None = None
    """For a benchmark: what would meet the counts and width of its rule, where they are unmet."""
    warnings: tuple[str, ...] = ()
    better: Better | None = None
    """Whether less or more of the measured thing is better. It is not the sign of `value`."""
    compare: Comparison | None = None
    """Absent where the metric is a level and no comparison."""
    statistic: str | None = None
    """`median`, `mean` or `pNN`; absent for an exact value."""
    across: str | None = None
    member: Member | None = None
    tokenizer: str | None = None
    arms: tuple[Arm, ...] | None = None
    thresholds: tuple[Threshold, ...] | None = None
    shortfalls: Annotated[tuple[Shortfall, ...], Internal()] = ()
    """The typed values that `unmet` puts into words."""
    cautions: Annotated[tuple[Caution, ...], Internal()] = ()
    """The typed values that `warnings` puts into words."""
    unmet_in_words: tuple[str, ...] | None = None
    """Each entry of `unmet`, as people read it."""
    shown_unit: Annotated[str | None, Internal()] = None
    """The unit that a view shows a whole family in, such as `MB/s`."""

    @property
    def ids(self) -> tuple[str, ...]:
        """Its id, such as `size.core`, and then any id by position, such as `size.0`."""
        if self.member and self.member.position:
            return self.id, f"{self.member.family}.{self.member.position}"
        return (self.id,)

    @property
    def summaries(self) -> tuple[str, ...]:
        """The statistics that the tool gave in place of raw samples, such as `("mean",)`."""
        return tuple(dict.fromkeys(arm.summary for arm in self.arms or () if arm.summary))

    @property
    def is_unclear(self) -> bool:
        """Whether it is a comparison whose interval holds zero."""
        if not self.compare or not self.interval:
            return False
        return self.interval.low <= 0 <= self.interval.high

    @property
    def gain_sign(self) -> int:
        """1 where a greater `value` is better, -1 where a smaller one is, and 0 if unknown."""
        if self.compare is Comparison.RATIO or self.better is Better.HIGHER:
            return 1
        if self.better is Better.LOWER:
            return -1
        return 0

    @property
    def is_loss(self) -> bool:
        """Whether it is a comparison in which the treatment is clearly worse."""
        if not self.compare or not self.value or self.is_unclear:
            return False
        return self.value * self.gain_sign < 0

    @property
    def weakest_class(self) -> MetricClass:
        """The weaker of its own class and that of its inputs."""
        return max(self.class_, self.inputs or self.class_)

    @property
    def backs_nothing(self) -> bool:
        """Whether its class keeps it from backing a claim, whatever its status."""
        return self.weakest_class >= MetricClass.ESTIMATED

    @property
    def stands(self) -> bool:
        """Whether its status lets it back a claim."""
        return self.status in (Status.VERIFIED, Status.MEASURED)

    @property
    def shortfalls_if_fresh(self) -> tuple[Shortfall, ...]:
        """The shortfalls that would remain if the evidence were current and clean."""
        return without_freshness(self.shortfalls)

    @property
    def unmet_if_fresh(self) -> tuple[str, ...]:
        return worded(self.shortfalls_if_fresh)

    @property
    def interval_caveat(self) -> str | None:
        """The warning that its interval covers only the noise within its runs, if it does."""
        for caution in self.cautions:
            if caution.kind is CautionKind.WITHIN_RUNS:
                return caution.message
        return None

    def has_caution(self, kind: CautionKind) -> bool:
        return any(caution.kind is kind for caution in self.cautions)


def declared_id(metric: Metric) -> str:
    """Return the id in the methodology: `speed` for the member `speed.zstd`."""
    if metric.member:
        return metric.member.family
    return metric.id
