"""The answers of `summary` and `explain`."""

from dataclasses import field
from typing import Annotated

from holdwater.model.metrics import Metric, Tokenizer
from holdwater.model.pairs import Pair, PairCounts, Segment
from holdwater.model.publication import Binding, Exclusion, Hypothesis, LiveRule, Variant
from holdwater.model.shapes import Internal, Shape
from holdwater.model.shortfalls import Caution, Shortfall
from holdwater.model.terms import Better, Freshness


class Verdict(Shape):
    """The one sentence that the evidence allows, and why it allows no stronger one."""

    publishable: bool
    statement: str
    unmet: tuple[str, ...] = ()
    shortfalls: Annotated[tuple[Shortfall, ...], Internal()] = ()
    """The typed values that `unmet` puts into words."""
    unmet_in_words: tuple[str, ...] | None = None
    """Each entry of `unmet`, as people read it."""
    warnings: tuple[str, ...] = ()
    """Those of the primary metric, or of its members."""
    cautions: Annotated[tuple[Caution, ...], Internal()] = ()
    """The typed values that `warnings` puts into words."""
    losses: tuple[str, ...] = ()
    """The ids of the primary metric, or of its members, that are clearly worse; the worst first."""


class Family(Shape):
    """The members of one declaration with a `*`, compared with each other."""

    id: str
    title: str
    better: Better | None = None
    """Absent where it is unknown, or differs between the members."""
    ranking: tuple[str, ...]
    """The members' ids, the best first; the highest first where no direction is known."""
    best: str | None = None
    """Absent where the members cannot be compared, or the first two are equal."""
    statement: str | None = None
    """Which member is best, and by how much."""


class CitedBy(Shape):
    """A sentence, table row or bound claim that rests on a metric."""

    metric: str
    """The id of a metric, or of a family where it speaks of all the members."""
    path: str
    line: int | None = None
    text: str
    """The whole sentence, row or claim."""
    figure: str | None = None
    """The part of `text` that is cited, unless that is all of it."""
    claim: str | None = None
    """The id in the claims file; absent for a citation."""
    stands: bool
    why: str
    remedy: str | None = None


class SuiteView(Shape):
    """A suite, and the state of the set of records that it uses."""

    id: str
    kind: str
    version: int
    title: str
    model: str | None = None
    freshness: Freshness
    freshness_detail: str | None = None
    runs: int
    pairs: PairCounts = field(default_factory=PairCounts)
    revisions: tuple[str, ...] = ()
    harnesses: tuple[str, ...] = ()
    models_reported: tuple[str, ...] = ()
    set: str | None = None
    changed: tuple[str, ...] = ()
    """The inputs that differ from the measured ones."""
    unclean: tuple[str, ...] = ()
    """The inputs that are untracked, or have unstaged edits."""
    as_of: str | None = None
    machine: str | None = None
    environment: dict[str, str] | None = None
    """What each of the suite's `environment` commands printed."""
    exact_revision: str | None = None
    """A commit that holds exactly what was measured, where a record was made from one."""
    edited: tuple[str, ...] | None = None
    """Otherwise, the files in which the measured code differed from the commit checked out."""
    measured_at: str | None = None
    command: str | None = None
    variants: tuple[str, ...] | None = None
    """The ids of a live suite's control and treatment."""
    excluded: tuple[Exclusion, ...] = ()
    reproduce: tuple[str, ...] = ()


class ContextView(Shape):
    """A context suite's latest measurement, summed over its seeds."""

    revision: str | None = None
    measured_at: str
    tokenizer: Tokenizer
    seeds: int
    candidate_tokens: int
    considered_tokens: int
    selected_tokens: int
    estimated_selected_tokens: int | None = None
    excluded_tokens: dict[str, int] = field(default_factory=dict)
    seeds_over_budget_counted: int = 0
    budget_tokens: int | None = None


class HistoryPoint(Shape):
    """A metric's value in one set of records."""

    suite: str
    methodology: int
    revision: str | None = None
    at: str
    metric: str
    value: float
    n: int
    set: str | None = None
    machine: str | None = None
    environment: dict[str, str] | None = None
    in_use: bool = False
    """Whether the metric's value comes from this set. After a revert that is not the latest."""


class Summary(Shape):
    """Every metric, where each comes from, and the one statement that the evidence allows."""

    present: bool
    methodology: int | None = None
    primary_metric: str | None = None
    """The declared one. By default it is one metric's id, even where that is a family's member."""
    primary_family: str | None = None
    """The family of a default `primary_metric`. The verdict is then about all of its members."""
    verdict: Verdict
    metrics: tuple[Metric, ...] = ()
    suites: tuple[SuiteView, ...] = ()
    pairs: tuple[Pair, ...] = ()
    segments: tuple[Segment, ...] = ()
    context: ContextView | None = None
    history: tuple[HistoryPoint, ...] = ()
    variants: tuple[Variant, ...] = ()
    hypotheses: tuple[Hypothesis, ...] = ()
    publication: LiveRule | None = None
    diagnostics: tuple[str, ...] = ()
    bindings: tuple[Binding, ...] | None = None
    families: tuple[Family, ...] = ()
    cited_by: tuple[CitedBy, ...] = ()
    next_steps: tuple[str, ...] = ()
    """What to do so that every metric can back a claim."""

    @property
    def verdict_subject(self) -> str | None:
        """The id of the metric or family that the verdict is about."""
        return self.primary_family or self.primary_metric

    @property
    def is_unreadable(self) -> bool:
        """Whether there is a methodology that cannot be read. The verdict then says why."""
        return self.present and self.methodology is None


class Explanation(Shape):
    """One metric and all that it rests on. Of a family, `members` instead of `metric`."""

    present: bool
    statement: str | None = None
    metric: Metric | None = None
    members: tuple[Metric, ...] | None = None
    class_meaning: str
    methodology: int | None = None
    suites: tuple[SuiteView, ...] = ()
    pairs: tuple[Pair, ...] = ()
    excluded: tuple[Exclusion, ...] = ()
    variants: tuple[Variant, ...] = ()
    reproduce: tuple[str, ...] = ()
    family: Family | None = None
    history: tuple[HistoryPoint, ...] = ()
    cited_by: tuple[CitedBy, ...] = ()
    """Of a member, also what cites its whole family."""
