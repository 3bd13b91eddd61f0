"""Finds the mistakes in a methodology that no single key shows, such as an id that stands twice."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from holdwater.model.declarations import (
    CommandSuite,
    ContextSuite,
    Copy,
    ExactSuite,
    LiveSuite,
    Methodology,
    MetricDeclaration,
)
from holdwater.model.result_formats import RESULT_FORMATS
from holdwater.model.terms import Comparison
from holdwater.repo.settings import within_repository
from holdwater.repo.validation import did_you_mean

KeyPath = tuple[str | int, ...]
"""The way to a value in the YAML file, such as `("suites", 0, "output")`."""

_PATTERN_GROUPS = ("value", "name", "unit")


class Contradiction(NamedTuple):
    key_path: KeyPath
    problem: str
    remedy: str


def contradictions(methodology: Methodology) -> Iterator[Contradiction]:
    bindings = [f"{binding.claim}: {binding.metric}" for binding in methodology.claims]
    yield from _check_unique("suites", [suite.id for suite in methodology.suites])
    yield from _check_unique("metrics", [metric.id for metric in methodology.metrics])
    yield from _check_unique("variants", [variant.id for variant in methodology.variants])
    yield from _check_unique("hypotheses", [hypothesis.id for hypothesis in methodology.hypotheses])
    yield from _check_unique("claims", bindings)
    yield from _check_metric_prefixes(methodology)
    for index, suite in enumerate(methodology.suites):
        at = ("suites", index)
        if isinstance(suite, CommandSuite):
            yield from _check_inside_repository((*at, "output"), suite.output)
            yield from _check_patterns(at, suite)
        elif isinstance(suite, ContextSuite):
            yield from _check_context_suite(at, suite)
        else:
            yield from _check_live_suite(at, suite, methodology)
    for index, metric in enumerate(methodology.metrics):
        yield from _check_suite_of_metric(("metrics", index), metric, methodology)
        yield from _check_series_of_metric(("metrics", index), metric)
    for index, copy in enumerate(methodology.copies):
        yield from _check_copy(("copies", index), copy)


def _check_unique(key: str, ids: Sequence[str]) -> Iterator[Contradiction]:
    seen = set()
    for index, name in enumerate(ids):
        if name in seen:
            yield Contradiction((key, index), f"`{name}` stands twice in `{key}`", "rename one")
        seen.add(name)


def _check_metric_prefixes(methodology: Methodology) -> Iterator[Contradiction]:
    """Two context suites, or two live ones, bring metrics of the same names."""
    seen = set()
    for index, suite in enumerate(methodology.suites):
        if not isinstance(suite, ContextSuite | LiveSuite):
            continue
        if (suite.kind, suite.metric_prefix) in seen:
            problem = f"the metrics of `{suite.id}` have the ids of another {suite.kind} suite's"
            yield Contradiction(("suites", index), problem, "give it its own `metric_prefix`")
        seen.add((suite.kind, suite.metric_prefix))


def _check_inside_repository(at: KeyPath, path: str | None) -> Iterator[Contradiction]:
    if path is not None and within_repository(path) is None:
        yield Contradiction(at, f"`{path}` leaves the repository", "give a path inside it")


def _check_copy(at: KeyPath, copy: Copy) -> Iterator[Contradiction]:
    yield from _check_inside_repository((*at, "file"), copy.file)
    remedy = 'give the words around the number, as in `text: "only {} kB gzipped"`'
    if copy.text.count(Copy.NUMBER) != 1:
        problem = f"`{copy.text}` must have exactly one `{{}}`, which stands for the number"
        yield Contradiction((*at, "text"), problem, remedy)
    elif copy.text == Copy.NUMBER:
        yield Contradiction((*at, "text"), "`{}` alone would match every number", remedy)


def _check_patterns(at: KeyPath, suite: CommandSuite) -> Iterator[Contradiction]:
    takes_pattern = RESULT_FORMATS[suite.format].takes_pattern
    if takes_pattern and not suite.patterns:
        remedy = r"add one, such as `pattern: '^(?P<name>.+): (?P<value>\S+) (?P<unit>ms)$'`"
        yield Contradiction((*at, "format"), f"`format: {suite.format}` needs a `pattern`", remedy)
    if suite.patterns and not takes_pattern:
        problem = f"`format: {suite.format}` takes no `pattern`"
        yield Contradiction((*at, "pattern"), problem, "remove it, or use `format: text`")
    for index, pattern in enumerate(suite.patterns):
        yield from _check_pattern((*at, "pattern", index), pattern)


def _check_pattern(at: KeyPath, pattern: str) -> Iterator[Contradiction]:
    try:
        groups = regex.compile(pattern).groupindex
    except (regex.error, RecursionError) as error:
        yield Contradiction(at, f"`{pattern}` is no regular expression: {error}", "correct it")
        return
    for group in groups:
        if group not in _PATTERN_GROUPS:
            problem = f"`pattern` has the unknown group `{group}`"
            yield Contradiction(at, problem, did_you_mean(group, _PATTERN_GROUPS))
    if "value" not in groups:
        remedy = r"mark the number with `(?P<value>\S+)`"
        yield Contradiction(at, f"`{pattern}` has no group `value`", remedy)


def _check_context_suite(at: KeyPath, suite: ContextSuite) -> Iterator[Contradiction]:
    if suite.selector and (suite.candidate or suite.selected):
        problem = "`selector` stands for both `candidate` and `selected`"
        yield Contradiction((*at, "selector"), problem, "keep one form")
    if not (suite.selector or suite.selected):
        yield Contradiction(at, f"`{suite.id}` selects nothing", "add `selected` or `selector`")


def _check_live_suite(
    at: KeyPath, suite: LiveSuite, methodology: Methodology
) -> Iterator[Contradiction]:
    yield from _check_inside_repository((*at, "tasks"), suite.tasks)
    roles = {variant.id: variant.role for variant in methodology.variants}
    for role, variant in (("control", suite.control), ("treatment", suite.treatment)):
        if variant not in roles:
            problem = f"`{variant}` is not among the `variants`"
            yield Contradiction((*at, role), problem, did_you_mean(variant, roles))
        elif roles[variant] != role:
            problem = f"the {role} `{variant}` has the role {roles[variant]}"
            yield Contradiction((*at, role), problem, f"name a variant with `role: {role}`")
    if suite.harness == "command" and not suite.command:
        yield Contradiction((*at, "harness"), "`harness: command` has no agent", "add `command`")
    if methodology.publication is None:
        problem = f"the live suite `{suite.id}` has no rule"
        yield Contradiction(at, problem, "declare `publication` at the top level, before measuring")


def _check_suite_of_metric(
    at: KeyPath, metric: MetricDeclaration, methodology: Methodology
) -> Iterator[Contradiction]:
    suites = {suite.id: suite for suite in methodology.suites}
    suite = suites.get(metric.suite)
    if suite is None:
        problem = f"`{metric.suite}` is not among the `suites`"
        yield Contradiction((*at, "suite"), problem, did_you_mean(metric.suite, suites))
    elif not isinstance(suite, CommandSuite):
        problem = f"the {suite.kind} suite `{suite.id}` brings its own metrics"
        yield Contradiction((*at, "suite"), problem, "remove this one")
    elif isinstance(suite, ExactSuite) and metric.statistic != "median":
        problem = f"the exact suite `{suite.id}` has one value a series, so no {metric.statistic}"
        yield Contradiction((*at, "statistic"), problem, "remove it, or use `kind: benchmark`")
    elif _has_several_stars(metric) and not RESULT_FORMATS[suite.format].names_hold_stars:
        yield Contradiction(at, f"`{metric.id}` has more than one `*` in a name", "keep one")


def _has_several_stars(metric: MetricDeclaration) -> bool:
    return any(name.count("*") > 1 for name in metric.series_names)


def _check_series_of_metric(at: KeyPath, metric: MetricDeclaration) -> Iterator[Contradiction]:
    given = {key for key in ("series", "control", "treatment") if getattr(metric, key) is not None}
    if given not in ({"series"}, {"control", "treatment"}):
        remedy = "give either `series`, or `control` and `treatment`"
        yield Contradiction(at, f"`{metric.id}` does not say what it measures", remedy)
    elif metric.series is None and metric.control == metric.treatment:
        yield Contradiction(at, f"`{metric.id}` compares a series with itself", "name two")
    elif metric.across and not any("*" in name for name in metric.series_names):
        yield Contradiction((*at, "across"), "`across` needs a family", "put a `*` in the series")
    elif metric.series is not None and metric.compare is Comparison.DIFFERENCE:
        remedy = "give `control` and `treatment` instead of `series`"
        yield Contradiction((*at, "compare"), "a difference needs two series", remedy)
