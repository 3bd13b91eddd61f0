"""The metrics that every live suite brings, and what each takes from a pair or from a run."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from holdwater.calculator.live.pairing import RunCount, RunsByRole, reduction
from holdwater.calculator.live.usage import total_cost, total_tokens, total_tool_calls, usage_of
from holdwater.calculator.metric_lookup import prefixed_id
from holdwater.model.declarations import LiveSuite
from holdwater.model.metrics import Metric
from holdwater.model.records import LiveRecord
from holdwater.model.terms import Better, Comparison, Measures, MetricClass, Status

TOTAL_TOKENS = "effective_token_reduction"
"""The name of a live suite's main metric."""


class PairMeasure(NamedTuple):
    """A metric that compares the two runs of each valid pair."""

    metric: Metric
    """The metric before it has a value."""
    needs: str
    """Completes the message for a metric with no value: no `valid pair with tool calls`."""
    value_of: Callable[[RunsByRole], float | None]


class ArmMeasure(NamedTuple):
    """A metric over the runs of one arm, whether or not their pairs are valid."""

    metric: Metric
    needs: str
    role: str
    value_of: RunCount


Measure = PairMeasure | ArmMeasure


class _Reduction(NamedTuple):
    name: str
    title: str
    description: str
    measures: Measures
    counter: RunCount


def live_measures(suite: LiveSuite) -> list[Measure]:
    """Return the suite's measures, in the order in which answers list them."""
    measures: list[Measure] = [_reduction_measure(suite, row) for row in _REDUCTIONS]
    measures.append(_first_request_overhead(suite))
    for arm_measure in (_tokens_per_completed_task, _completion_rate, _transcript_resume_avoided):
        measures.append(arm_measure(suite, "control", suite.control))
        measures.append(arm_measure(suite, "treatment", suite.treatment))
    return measures


def first_request_input(run: LiveRecord) -> int | None:
    """Return the input tokens of a run's very first request."""
    if not run.sessions or not run.sessions[0].usage:
        return None
    return run.sessions[0].usage.first_request_input


def _token_metric(suite: LiveSuite, name: str, title: str, formula: str) -> Metric:
    """Return a median in tokens, where lower is better. Other measures replace what differs."""
    return Metric(
        id=prefixed_id(suite, name),
        title=title,
        class_=MetricClass.DERIVED,
        inputs=MetricClass.OBSERVED,
        unit="tokens",
        formula=formula,
        status=Status.NOT_MEASURED,
        n=0,
        suite=suite.id,
        measures=Measures.TOKENS,
        better=Better.LOWER,
        statistic="median",
    )


def _last_session_tokens(run: LiveRecord) -> int | None:
    usage = usage_of(run.sessions[-1:])
    if not usage or len(run.sessions) < 2:
        return None
    return usage.total


_REDUCTIONS = (
    _Reduction(
        TOTAL_TOKENS, "Effective token reduction", "total tokens", Measures.TOKENS, total_tokens
    ),
    _Reduction("cost_reduction", "Cost reduction", "reported cost", Measures.COST, total_cost),
    _Reduction(
        "tool_call_reduction",
        "Tool call reduction",
        "tool calls",
        Measures.TOOL_CALLS,
        total_tool_calls,
    ),
    _Reduction(
        "continuation_reduction",
        "Continuation reduction",
        "the last session's tokens of a multi-session task",
        Measures.TOKENS,
        _last_session_tokens,
    ),
)


def _reduction_measure(suite: LiveSuite, row: _Reduction) -> PairMeasure:
    formula = f"median over valid pairs of 1 - treatment / control, in {row.description}"
    metric = _token_metric(suite, row.name, row.title, formula)
    metric = replace(metric, unit="ratio", measures=row.measures, compare=Comparison.RATIO)
    needs = f"valid pair with {row.description}"
    return PairMeasure(metric, needs, partial(reduction, count=row.counter))


def _first_request_overhead(suite: LiveSuite) -> PairMeasure:
    def overhead(runs: RunsByRole) -> int | None:
        control = first_request_input(runs["control"])
        treatment = first_request_input(runs["treatment"])
        if control is None or treatment is None:
            return None
        return treatment - control

    formula = "median over valid pairs of treatment - control, in the first request's input"
    metric = _token_metric(suite, "first_request_overhead", "First request overhead", formula)
    metric = replace(metric, compare=Comparison.DIFFERENCE)
    return PairMeasure(metric, "valid pair with the input of its first requests", overhead)


def _tokens_per_completed_task(suite: LiveSuite, role: str, variant: str) -> ArmMeasure:
    def tokens_if_completed(run: LiveRecord) -> int | None:
        tokens = total_tokens(run)
        # A total of zero means that the harness reported nothing.
        if not run.completed or not tokens:
            return None
        return tokens

    metric = _token_metric(
        suite,
        name=f"tokens_per_completed_task.{variant}",
        title=f"Tokens per completed task: {variant}",
        formula="median over completed runs of total tokens",
    )
    return ArmMeasure(metric, "completed run with usage", role, tokens_if_completed)


def _completion_rate(suite: LiveSuite, role: str, variant: str) -> ArmMeasure:
    metric = _token_metric(
        suite,
        name=f"completion_rate.{variant}",
        title=f"Completion rate: {variant}",
        formula="completed runs / recorded runs",
    )
    metric = replace(
        metric, unit="ratio", measures=Measures.QUALITY, better=Better.HIGHER, statistic="mean"
    )
    return ArmMeasure(metric, "run", role, lambda run: int(run.completed))


def _transcript_resume_avoided(suite: LiveSuite, role: str, variant: str) -> ArmMeasure:
    """The tokens that resuming the previous session's transcript would have sent in addition."""

    def tokens_avoided(run: LiveRecord) -> int | None:
        if len(run.sessions) < 2 or not run.completed:
            return None
        previous, last = run.sessions[-2].usage, run.sessions[-1].usage
        if not previous or not last:
            return None
        if previous.last_request_input is None or last.first_request_input is None:
            return None
        return previous.last_request_input - last.first_request_input

    metric = _token_metric(
        suite,
        name=f"transcript_resume_avoided.{variant}",
        title=f"Transcript resume avoided: {variant}",
        formula=(
            "median over completed multi-session runs of the input of the next-to-last session's"
            " last request, less that of the last session's first"
        ),
    )
    metric = replace(metric, class_=MetricClass.COUNTERFACTUAL, better=Better.HIGHER)
    needs = "completed multi-session run with the input of its requests"
    return ArmMeasure(metric, needs, role, tokens_avoided)
