"""A live suite's pairs of runs, as answers show them."""

from enum import StrEnum

from holdwater.model.metrics import Distribution
from holdwater.model.shapes import Shape


class PairStatus(StrEnum):
    """Why a pair does or does not count. The first that applies is its status."""

    MISSING = "missing"
    EXCLUDED = "excluded"
    INCOMPARABLE = "incomparable"
    BOTH_FAILED = "both_failed"
    CONTROL_FAILED = "control_failed"
    TREATMENT_FAILED = "treatment_failed"
    USAGE_UNAVAILABLE = "usage_unavailable"
    VALID = "valid"


class Pair(Shape):
    """A control run and its treatment run, by id, and what follows from them."""

    suite: str
    task: str
    category: str
    sessions: int
    repetition: int
    control: str | None = None
    treatment: str | None = None
    status: PairStatus
    reasons: tuple[str, ...] = ()
    control_tokens: int | None = None
    treatment_tokens: int | None = None
    token_reduction: float | None = None
    cost_reduction: float | None = None


class PairCounts(Shape):
    """Every attempted pair is in exactly one of the five buckets."""

    declared: int = 0
    attempted: int = 0
    valid: int = 0
    control_failed: int = 0
    treatment_failed: int = 0
    both_failed: int = 0
    other: int = 0


class Segment(Shape):
    """The token reduction within one category, task or number of sessions."""

    suite: str | None = None
    dimension: str
    value: str
    n: int
    token_reduction: Distribution | None = None
