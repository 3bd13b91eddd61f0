"""The metrics that a live suite brings: their definitions, and when a run gives them no value."""

from dataclasses import replace

import pytest

from holdwater.calculator.live.measures import first_request_input, live_measures
from holdwater.calculator.summarize import summarize
from tests.calculator.builders import by_id, declare_live, evidence, run, session, tasks

REDUCTION = "median over valid pairs of 1 - treatment / control, in"
LAST_SESSION = "the last session's tokens of a multi-session task"
BY_RATIO = {"unit": "ratio", "compare": "ratio"}


@pytest.mark.parametrize(
    ("name", "title", "formula", "needs", "traits"),
    [
        (
            "effective_token_reduction",
            "Effective token reduction",
            f"{REDUCTION} total tokens",
            "valid pair with total tokens",
            BY_RATIO,
        ),
        (
            "cost_reduction",
            "Cost reduction",
            f"{REDUCTION} reported cost",
            "valid pair with reported cost",
            BY_RATIO | {"measures": "cost"},
        ),
        (
            "tool_call_reduction",
            "Tool call reduction",
            f"{REDUCTION} tool calls",
            "valid pair with tool calls",
            BY_RATIO | {"measures": "tool_calls"},
        ),
        (
            "continuation_reduction",
            "Continuation reduction",
            f"{REDUCTION} {LAST_SESSION}",
            f"valid pair with {LAST_SESSION}",
            BY_RATIO,
        ),
        (
            "first_request_overhead",
            "First request overhead",
            "median over valid pairs of treatment - control, in the first request's input",
            "valid pair with the input of its first requests",
            {"compare": "difference"},
        ),
        (
            "tokens_per_completed_task.plain",
            "Tokens per completed task: plain",
            "median over completed runs of total tokens",
            "completed run with usage",
            {},
        ),
        (
            "completion_rate.tool",
            "Completion rate: tool",
            "completed runs / recorded runs",
            "run",
            {"unit": "ratio", "measures": "quality", "better": "higher", "statistic": "mean"},
        ),
        (
            "transcript_resume_avoided.tool",
            "Transcript resume avoided: tool",
            "median over completed multi-session runs of the input of the next-to-last session's"
            " last request, less that of the last session's first",
            "completed multi-session run with the input of its requests",
            {"class": "counterfactual", "better": "higher"},
        ),
    ],
)
def test_a_definition(name, title, formula, needs, traits):
    [suite] = declare_live(suite={"metric_prefix": "v2"}).suites
    measure = {measure.metric.id: measure for measure in live_measures(suite)}[f"v2.{name}"]
    expected = {
        "id": f"v2.{name}",
        "title": title,
        "class": "derived",
        "inputs": "observed",
        "unit": "tokens",
        "formula": formula,
        "status": "not_measured",
        "n": 0,
        "suite": "s",
        "measures": "tokens",
        "unmet": [],
        "warnings": [],
        "better": "lower",
        "statistic": "median",
    }
    assert (measure.metric.to_dict(), measure.needs) == (expected | traits, needs)


def value_of(name, control_sessions, treatment_sessions, passed=True):
    control = run(0, "plain", 1, *control_sessions)
    treatment = run(0, "tool", 1, *treatment_sessions, passed=passed)
    summary = summarize(declare_live(), evidence(control, treatment, tasks=tasks(1)))
    return by_id(summary)[name].value


def requests(first, last):
    return session(1000, first_request_input=first, last_request_input=last)


FULL = requests(100, 900)
UNKNOWN = session(None)
RESUME = "transcript_resume_avoided.tool"


@pytest.mark.parametrize(
    ("name", "control", "treatment", "value"),
    [
        ("continuation_reduction", [100], [50], None),
        ("continuation_reduction", [20, 20, 100], [30, 30, 50], 0.5),
        ("first_request_overhead", [FULL], [1000], None),
        ("first_request_overhead", [1000], [FULL], None),
        ("first_request_overhead", [FULL, FULL], [requests(130, 0), requests(500, 0)], 30),
        ("tool_call_reduction", [session(20, tool_calls=0)], [session(20, tool_calls=1)], None),
        ("tool_call_reduction", [session(20, tool_calls=4)], [session(20, tool_calls=0)], 1),
        ("tool_call_reduction", [session(20, tool_calls=4)], [20], None),
        ("tokens_per_completed_task.tool", [20], [UNKNOWN], None),
        (RESUME, [20], [FULL], None),
        (RESUME, [20], [UNKNOWN, FULL], None),
        (RESUME, [20], [FULL, UNKNOWN], None),
        (RESUME, [20], [1000, FULL], None),
        (RESUME, [20], [FULL, 1000], None),
        (RESUME, [20], [FULL, requests(1, 700), requests(50, 2)], 650),
    ],
)
def test_a_value_needs_every_count_that_it_uses(name, control, treatment, value):
    assert value_of(name, control, treatment) == value


@pytest.mark.parametrize("name", [RESUME, "tokens_per_completed_task.tool"])
def test_a_failed_run_gives_no_count_of_tokens(name):
    assert value_of(name, [20], [FULL, FULL], passed=False) is None


def test_a_total_of_zero_tokens_is_no_report():
    nothing = replace(FULL, usage=replace(FULL.usage, input_uncached=0, output=0))
    assert value_of("tokens_per_completed_task.tool", [20], [nothing]) is None
    assert value_of("effective_token_reduction", [20], [nothing]) is None


@pytest.mark.parametrize("sessions", [(), (None, 500)])
def test_a_first_request_without_usage_has_no_known_input(sessions):
    assert first_request_input(run(0, "tool", 1, *sessions)) is None
