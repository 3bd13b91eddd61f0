"""A methodology's publication rules, variants, exclusions, hypotheses and bindings.

Answers repeat these as they are declared, so they stand apart from `declarations`.
"""

from typing import Annotated, Literal

from holdwater.model.shapes import Count, Id, Limits, Positive, Shape, Words


class Statistics(Shape):
    confidence_bp: Annotated[int, Limits(ge=5000, le=9999)] = 9500
    resamples: Annotated[int, Limits(ge=100, le=1_000_000)] = 10_000
    seed: Count = 1


class SampleRule(Shape):
    """When a benchmark suite's metric may back a claim."""

    min_samples: Positive = 10
    min_repetitions: Positive = 1
    max_interval_width_bp: Count = 2000
    require_current: bool = True


class LiveRule(Shape):
    """When a live suite's metric may back a claim. No key has a default."""

    min_valid_pairs: Count
    min_categories: Count
    min_pairs_per_category: Count
    min_repetitions: Count
    min_valid_pair_rate_bp: Annotated[int, Limits(ge=0, le=10_000)]
    max_interval_width_bp: Count
    require_current: bool


class Variant(Shape):
    """One arm of a live suite: what the agent runs with, and what it runs without."""

    id: Id
    role: Literal["control", "treatment"]
    title: str
    description: str
    setup: Words | None = None
    excludes: tuple[str, ...] = ()


class Exclusion(Shape):
    """One run left out by name. `set` is needed once its id stands in several sets."""

    run: Words
    reason: Words
    set: Words | None = None

    def names(self, run_id: str, set_id: str) -> bool:
        return self.run == run_id and self.set in (None, set_id)


class Outliers(Shape):
    rule: Words
    excluded: tuple[Exclusion, ...] = ()


class Hypothesis(Shape):
    """What the benchmark exists to test. Never a result."""

    id: Id
    statement: Words
    status: Literal["untested", "supported", "refuted"]


class Binding(Shape):
    """Ties a claim of CLAIMS.yaml to the metric that must stand while it is guaranteed."""

    claim: Words
    metric: Id
    requires: Literal["verified", "measured"] = "measured"
