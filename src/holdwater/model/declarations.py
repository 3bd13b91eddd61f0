"""What evidence/methodology.yaml and a live suite's task.yaml declare.

Digests leave defaults out, so changing a default here changes what old evidence means.
"""

from dataclasses import field
from typing import Annotated, ClassVar, Literal

from holdwater.model.publication import (
    Binding,
    Exclusion,
    Hypothesis,
    LiveRule,
    Outliers,
    SampleRule,
    Statistics,
    Variant,
)
from holdwater.model.result_formats import ResultFormat
from holdwater.model.shapes import ByKind, Expected, Id, Limits, Positive, Shape, Words
from holdwater.model.terms import Better, Comparison, Measures, MetricClass

MOST_DECLARED_REPETITIONS = 1000

Repetitions = Annotated[int, Limits(ge=1, le=MOST_DECLARED_REPETITIONS)]
Patterns = Annotated[tuple[Words, ...], Limits(min_length=1)]
RegularExpressions = Annotated[
    str | tuple[str, ...], Expected("a regular expression in quotes, or a list of them")
]
Aliases = Annotated[
    tuple[Words, ...] | dict[str, tuple[Words, ...]],
    Expected("a list of names, or a list for each series, as in `{new: [quickgrep]}`"),
]
Amount = Annotated[float, Limits(gt=0)]
Statistic = Annotated[
    str,
    Limits(pattern=r"^(median|mean|p[1-9][0-9]?(\.[0-9]+)?)$"),
    Expected("`median`, `mean`, or a percentile such as `p95` or `p99.9`"),
]


class BaseSuite(Shape):
    id: Id
    freshness_inputs: Patterns
    title: str | None = None
    version: Positive = 1
    build: Words | None = None
    as_of: Words | None = None
    machine: Words | None = None
    stale: Literal["error", "warn"] | None = None


class CommandSuite(BaseSuite):
    """A suite that runs one command and reads its result."""

    command: Words
    format: ResultFormat
    output: Words | None = None
    environment: tuple[Words, ...] = ()
    pattern: RegularExpressions | None = None

    @property
    def patterns(self) -> tuple[str, ...]:
        """`pattern` as a list, which may be empty."""
        if isinstance(self.pattern, str):
            return (self.pattern,)
        return self.pattern or ()


class BenchmarkSuite(CommandSuite):
    """Sampled: runs a benchmark tool and reads its result file."""

    kind: Literal["benchmark"] = "benchmark"
    repetitions: Repetitions | None = None
    publication: SampleRule = field(default_factory=SampleRule)


class ExactSuite(CommandSuite):
    """Deterministic: one value a series, and no interval."""

    kind: Literal["exact"] = "exact"


class ContextSuite(BaseSuite):
    """Counts the tokens of what could have been sent, and of what was selected."""

    kind: Literal["context"] = "context"
    seeds: Patterns
    tokenizer: Words = "o200k_base"
    candidate: Words | None = None
    selected: Words | None = None
    selector: Words | None = None
    environment: tuple[Words, ...] = ()
    metric_prefix: Id | None = None


class LiveSuite(BaseSuite):
    """Paired agent runs, judged by hidden tests."""

    kind: Literal["live"] = "live"
    harness: Literal["claude-code", "codex", "command"]
    control: Id
    treatment: Id
    repetitions: Repetitions
    tasks: Words
    model: Words | None = None
    command: Words | None = None
    args: tuple[str, ...] = ()
    timeout_s: Amount | None = None
    max_budget_usd: Amount | None = None
    max_budget_usd_per_session: Amount | None = None
    metric_prefix: Id | None = None


Suite = Annotated[BenchmarkSuite | ExactSuite | ContextSuite | LiveSuite, ByKind()]


class MetricDeclaration(Shape):
    """One series, or a control and a treatment. A `*` in their names declares a family."""

    id: Id
    suite: Id
    series: str | None = None
    control: str | None = None
    treatment: str | None = None
    title: str | None = None
    unit: Words | None = None
    better: Better | None = None
    class_: MetricClass | None = None
    measures: Measures | None = None
    statistic: Statistic = "median"
    across: Literal["mean", "sum"] | None = None
    compare: Comparison = Comparison.RATIO
    labels: dict[str, str] = field(default_factory=dict)
    aliases: Aliases = ()

    @property
    def series_names(self) -> tuple[str, ...]:
        """The one series, or the control and then the treatment."""
        names = (self.series, self.control, self.treatment)
        return tuple(name for name in names if name is not None)


class Copy(Shape):
    """A figure in a file that can hold no link. In the literal `text`, `{}` is the number."""

    NUMBER: ClassVar[str] = "{}"

    metric: Words
    file: Words
    text: Words


class Methodology(Shape):
    """How a repository measures itself, declared before any evidence."""

    version: Positive
    statistics: Statistics = field(default_factory=Statistics)
    primary_metric: Id | None = None
    suites: tuple[Suite, ...] = ()
    metrics: tuple[MetricDeclaration, ...] = ()
    variants: tuple[Variant, ...] = ()
    publication: LiveRule | None = None
    outliers: Outliers | None = None
    hypotheses: tuple[Hypothesis, ...] = ()
    claims: tuple[Binding, ...] = ()
    copies: tuple[Copy, ...] = ()

    @property
    def exclusions(self) -> tuple[Exclusion, ...]:
        if self.outliers is None:
            return ()
        return self.outliers.excluded

    def suite_with_id(self, suite_id: str) -> Suite | None:
        return next((suite for suite in self.suites if suite.id == suite_id), None)

    def metrics_of(self, suite: BaseSuite) -> list[MetricDeclaration]:
        return [metric for metric in self.metrics if metric.suite == suite.id]

    def variants_of(self, suite: Suite) -> tuple[Variant, ...]:
        """Return a live suite's control and then its treatment; nothing for another kind."""
        if not isinstance(suite, LiveSuite):
            return ()
        by_id = {variant.id: variant for variant in self.variants}
        return by_id[suite.control], by_id[suite.treatment]


class TaskFile(Shape):
    """A task.yaml. Its paths are relative to its folder, but `tests` is inside the workspace."""

    category: Words
    fixture: Words
    prompts: Patterns
    acceptance: Words
    reference: Words
    verify: Words
    tests: Words = "tests"


class Task(TaskFile):
    """A task as loaded: it has its folder's name, and paths relative to the repository root."""

    id: str
