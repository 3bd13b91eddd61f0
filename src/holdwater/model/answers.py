"""The answers of `summary` and `explain`."""

from dataclasses import field
from typing import Annotated

from holdwater.model.metrics import Metric, Tokenizer
from holdwater.model.pairs import Pair, PairCounts, Segment
from holdwater.model.publication import Binding, Exclusion, Hypothesis, LiveRule, Variant
from holdwater.model.shapes import Internal, Shape
from holdwater.model.shortfalls import Shortfall
from holdwater.model.terms import Freshness


class Verdict(Shape):
    """The one sentence that the evidence allows, and why it allows no stronger one."""

    publishable: bool
    statement: str
    unmet: tuple[str, ...] = ()
    shortfalls: Annotated[tuple[Shortfall, ...], Internal()] = ()
    """The typed values that `unmet` puts into words."""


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


class Summary(Shape):
    """Every metric, where each comes from, and the one statement that the evidence allows."""

    present: bool
    methodology: int | None = None
    primary_metric: str | None = None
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
