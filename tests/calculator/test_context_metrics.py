import pytest

from holdwater.calculator.summarize import summarize
from holdwater.model.answers import ContextView
from tests.calculator.builders import EARLIER, by_id, counts, declare_context, evidence


def test_the_reduction_is_the_median_over_seeds_and_names_its_tokenizer():
    summary = summarize(
        declare_context(), evidence(counts((100, 40), (1000, 900), (10, 13), (0, 0)))
    )
    metric = by_id(summary)["context_reduction_ratio"]
    assert (metric.value, metric.n, metric.status) == (pytest.approx(0.1), 3, "measured")
    assert (metric.class_, metric.inputs, metric.measures) == ("derived", "counted", "context")
    assert (metric.compare, metric.better, metric.interval) == ("ratio", "lower", None)
    assert metric.distribution.min == pytest.approx(-0.3)
    assert metric.warnings == ("left out: 1 seed with no candidate tokens",)
    assert "o200k_base" in metric.tokenizer
    assert "o200k_base" in summary.verdict.statement
    assert by_id(summary)["context_cost_model_error"].status == "not_measured"


def test_a_selectors_estimates_and_budgets():
    over = {"estimated_tokens": 50, "budget_tokens": 50, "excluded_tokens": {"budget": 40}}
    under = {"estimated_tokens": 30, "budget_tokens": 50, "excluded_tokens": {"budget": 10}}
    summary = summarize(declare_context(), evidence(counts((100, 60, over), (50, 40, under))))
    error, view = by_id(summary)["context_cost_model_error"], summary.context
    assert (error.value, error.inputs, error.compare) == (0.25, "estimated", None)
    assert (view.candidate_tokens, view.selected_tokens, view.considered_tokens) == (150, 100, 300)
    assert (view.excluded_tokens, view.seeds_over_budget_counted) == ({"budget": 50}, 1)
    assert (view.estimated_selected_tokens, view.budget_tokens) == (80, 50)


def test_the_latest_record_counts_and_older_sets_are_history():
    records = counts((100, 90), digests=EARLIER), counts((100, 25)), counts((100, 50))
    summary = summarize(declare_context(), evidence(*records))
    assert [point.value for point in summary.history] == pytest.approx([0.1, 0.5])
    assert "other counts" in summary.metrics[0].warnings[0]


@pytest.mark.parametrize(("prefix", "start"), [("docs", "docs."), ("docs_", "docs_")])
def test_a_prefix_goes_before_each_id(prefix, start):
    methodology = declare_context(metric_prefix=prefix, selector=None, selected="shrink")
    assert list(by_id(summarize(methodology, evidence()))) == [f"{start}context_reduction_ratio"]


def test_selecting_nothing_is_a_full_reduction_with_a_warning():
    metric = summarize(declare_context(), evidence(counts((100, 0)))).metrics[0]
    assert metric.value == 1
    assert metric.warnings[0].startswith("nothing was selected for 1 seed")


def test_both_metrics_before_anything_is_recorded():
    reduction, error = summarize(declare_context(), evidence()).metrics
    shared = {
        "class": "derived",
        "unit": "ratio",
        "status": "not_measured",
        "n": 0,
        "suite": "s",
        "measures": "context",
        "unmet": ["no_evidence: no run recorded"],
        "unmet_in_words": ["no run recorded"],
        "warnings": [],
        "tokenizer": "o200k_base",
    }
    assert reduction.to_dict() == shared | {
        "id": "context_reduction_ratio",
        "title": "Context reduction",
        "inputs": "counted",
        "formula": "median over seeds of 1 - selected_tokens / candidate_tokens",
        "better": "lower",
        "compare": "ratio",
        "statistic": "median",
    }
    assert error.to_dict() == shared | {
        "id": "context_cost_model_error",
        "title": "Error of the selector's token estimate",
        "inputs": "estimated",
        "formula": "selected_tokens / estimated_tokens - 1, each summed over seeds",
    }


def test_seeds_that_give_no_value_say_why():
    summary = summarize(declare_context(), evidence(counts((0, 0, {"estimated_tokens": 0}))))
    assert [metric.unmet for metric in summary.metrics] == [
        ("no_evidence: no seed has any candidate tokens",),
        ("no_evidence: the selector gives no `estimated_tokens`",),
    ]
    assert (summary.history, summary.context.budget_tokens) == ((), None)


def test_the_latest_counts_where_only_some_seeds_have_an_estimate():
    at_budget = (100, 50, {"estimated_tokens": 40, "budget_tokens": 50})
    over_budget = (100, 21, {"budget_tokens": 20})
    earlier = counts((2, 1)), counts((2, 1))
    latest = counts(at_budget, over_budget, over_budget, (10, 0), (0, 0))
    summary = summarize(declare_context(), evidence(*earlier, latest))
    assert summary.context == ContextView(
        revision="abc123",
        measured_at=latest.recorded_at,
        tokenizer=latest.tokenizer,
        seeds=5,
        candidate_tokens=310,
        considered_tokens=620,
        selected_tokens=92,
        seeds_over_budget_counted=2,
        budget_tokens=50,
    )
    assert [(point.metric, point.value, point.n) for point in summary.history] == [
        ("context_reduction_ratio", 0.79, 4),
        ("context_cost_model_error", 0.25, 1),
    ]
    assert summary.metrics[0].cautions == (
        ("empty_seeds", "left out: 1 seed with no candidate tokens"),
        ("nothing_selected", "nothing was selected for 1 seed, which counts as a full reduction"),
        (
            "counts_changed",
            "earlier records of the same inputs gave other counts; the latest is used",
        ),
    )
