"""What counts against a metric: the typed values behind its `unmet` and `warnings`.

Code decides by these values. Their text is for people, and nothing parses it.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Rule(StrEnum):
    """A requirement that a metric or the verdict can miss. Its value begins the `unmet` entry."""

    # The keys of a publication rule.
    MIN_SAMPLES = "min_samples"
    MIN_VALID_PAIRS = "min_valid_pairs"
    MIN_CATEGORIES = "min_categories"
    MIN_PAIRS_PER_CATEGORY = "min_pairs_per_category"
    MIN_REPETITIONS = "min_repetitions"
    MIN_VALID_PAIR_RATE = "min_valid_pair_rate_bp"
    MAX_INTERVAL_WIDTH = "max_interval_width_bp"
    REQUIRE_CURRENT = "require_current"

    # The state of the evidence.
    CLEAN = "clean"
    NO_EVIDENCE = "no_evidence"
    EVIDENCE_UNREADABLE = "evidence_unreadable"
    INCOMPATIBLE = "incompatible"

    # What the samples can support.
    EXACT = "exact"
    RESOLUTION = "resolution"
    STATISTIC = "statistic"
    COMPARE = "compare"
    ACROSS = "across"
    CLASS = "class"

    # Mistakes in the methodology.
    SERIES = "series"
    CLASH = "clash"
    PUBLICATION = "publication"
    PRIMARY_METRIC = "primary_metric"
    DECLARATIONS_UNREADABLE = "declarations_unreadable"

    @property
    def is_about_freshness(self) -> bool:
        """Whether it is about the repository's state, and says nothing against the measurement."""
        return self in (Rule.REQUIRE_CURRENT, Rule.CLEAN)

    @property
    def needs_more_data(self) -> bool:
        """Whether more samples, tasks or repetitions can meet it."""
        return self in (
            Rule.MIN_SAMPLES,
            Rule.MIN_VALID_PAIRS,
            Rule.MIN_CATEGORIES,
            Rule.MIN_PAIRS_PER_CATEGORY,
            Rule.MIN_REPETITIONS,
            Rule.MIN_VALID_PAIR_RATE,
            Rule.MAX_INTERVAL_WIDTH,
        )


_PROBLEMS = {
    Rule.MIN_SAMPLES: "too few samples",
    Rule.MIN_VALID_PAIRS: "too few valid pairs",
    Rule.MIN_CATEGORIES: "too few task categories with enough valid pairs",
    Rule.MIN_PAIRS_PER_CATEGORY: "too few valid pairs in a task category",
    Rule.MIN_REPETITIONS: "too few repetitions",
    Rule.MIN_VALID_PAIR_RATE: "too small a share of the pairs is valid",
    Rule.MAX_INTERVAL_WIDTH: "the interval is too wide",
}
"""What it means to miss each threshold that is a number."""


class Shortfall(NamedTuple):
    """A rule that is not met. It has either a `detail`, or `observed` and `required`.

    `Shortfall(Rule.MIN_SAMPLES, observed=4, required=10)` reads `min_samples: 4 < 10`.
    """

    rule: Rule
    detail: str = ""
    observed: int | None = None
    required: int | None = None
    member: str | None = None
    """Of a whole family: the id of the member that misses the rule."""

    @property
    def reason(self) -> str:
        """The text after the rule's name, such as `4 < 10`."""
        if self.observed is None or self.required is None:
            text = self.detail
        elif self.observed < self.required:
            text = f"{self.observed} < {self.required}"
        else:
            text = f"{self.observed} > {self.required}"
        if self.member:
            text += f" (of `{self.member}`)"
        return text

    @property
    def in_words(self) -> str:
        """The text for people, such as: too few samples: 4, where `min_samples` asks for 10."""
        if self.rule is Rule.CLEAN:
            return f"`git add` the inputs that are {self.reason}"
        if self.observed is None or self.required is None:
            return self.reason
        observed, required = f"{self.observed:,}", f"{self.required:,}"
        if self.rule in (Rule.MIN_VALID_PAIR_RATE, Rule.MAX_INTERVAL_WIDTH):
            observed, required = f"{self.observed / 100:g}%", f"{self.required / 100:g}%"
        demand = "asks for" if self.observed < self.required else "allows"
        text = f"{_PROBLEMS[self.rule]}: {observed}, where `{self.rule}` {demand} {required}"
        if self.member:
            text += f" (of `{self.member}`)"
        return text

    @property
    def with_meaning(self) -> str:
        """The short text of a finding, such as `min_samples: 4 < 10 (too few samples)`."""
        if self.observed is None:
            return str(self)
        return f"{self} ({_PROBLEMS[self.rule]})"

    def __str__(self) -> str:
        return f"{self.rule}: {self.reason}"


NO_METRIC = Shortfall(Rule.PRIMARY_METRIC, "no metric is declared")


class CautionKind(StrEnum):
    # Benchmark and exact suites.
    DIRECTION_ASSUMED = "direction_assumed"
    OTHER_MACHINE = "other_machine"
    OTHER_ENVIRONMENT = "other_environment"
    UNPAIRED_MEMBERS = "unpaired_members"
    MISSING_SAMPLES = "missing_samples"
    WITHIN_RUNS = "within_runs"

    # Context suites.
    EMPTY_SEEDS = "empty_seeds"
    NOTHING_SELECTED = "nothing_selected"
    COUNTS_CHANGED = "counts_changed"

    # Live suites.
    FEWER_COMPLETED = "fewer_completed"
    SEVERAL_MODELS = "several_models"
    SUM_AGAINST_MEDIAN = "sum_against_median"


class Caution(NamedTuple):
    """Something that a reader should know about a metric. It does not change the status."""

    kind: CautionKind
    message: str

    def __str__(self) -> str:
        return self.message


def without_freshness(shortfalls: Iterable[Shortfall]) -> tuple[Shortfall, ...]:
    """Return the shortfalls that would remain if the evidence were current and clean."""
    return tuple(shortfall for shortfall in shortfalls if not shortfall.rule.is_about_freshness)


def in_words(shortfalls: Iterable[Shortfall]) -> tuple[str, ...]:
    """Return the text that people read for each shortfall."""
    return tuple(shortfall.in_words for shortfall in shortfalls)


def worded(values: Iterable[Shortfall | Caution]) -> tuple[str, ...]:
    """Return the text that answers show for each value."""
    return tuple(str(value) for value in values)
