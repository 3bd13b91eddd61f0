"""The JSON form of every answer: what clients may send back, and what they can rely on."""

import json

import pytest

from holdwater.calculator.explain import explain
from holdwater.calculator.run_views import list_runs
from holdwater.calculator.summarize import summarize
from holdwater.model.answers import (
    ContextView,
    Explanation,
    HistoryPoint,
    SuiteView,
    Summary,
    Verdict,
)
from holdwater.model.check_report import CheckReport, Finding
from holdwater.model.errors import Unreadable
from holdwater.model.findings import Outcome
from holdwater.model.metrics import Distribution, Interval, Metric, Tokenizer
from holdwater.model.pairs import Pair, PairCounts, PairStatus, Segment
from holdwater.model.publication import Exclusion, Hypothesis, LiveRule, Outliers, Variant
from holdwater.model.records import Gate
from holdwater.model.runs import RunList, RunView, Usage
from holdwater.model.terms import Freshness, MetricClass, Status
from holdwater.repo.validation import validated
from tests.calculator.builders import RULE, declare_live, evidence, paired_runs, tasks

TOKENIZER = {"encoding": "cl100k_base", "implementation": "tiktoken 0.9.0"}
UNMEASURED = {"id": "cost_reduction", "title": "Cost", "class": "derived", "inputs": "observed"}
UNMEASURED |= {"unit": "ratio", "formula": "1 - t / c", "status": "not_measured", "n": 0}
UNMEASURED |= {"suite": "trial"}
NOTHING_BEHIND = {"suites": [], "pairs": [], "excluded": [], "variants": []}


def parsed(shape, **data):
    """Parse, and see that every key and value comes back, with no null beside them."""
    value = validated("answer.json", data, shape)
    text = json.dumps(value.to_dict())
    assert_kept(data, json.loads(text))
    assert "null" not in text
    assert validated("answer.json", json.loads(text), shape) == value
    return value


def assert_kept(sent, back):
    if isinstance(sent, dict):
        for key, value in sent.items():
            assert_kept(value, back[key])
    elif isinstance(sent, list):
        for one, other in zip(sent, back, strict=True):
            assert_kept(one, other)
    else:
        assert back == sent


def test_a_gate():
    assert parsed(Gate, id="visible_tests", passed=False, detail="exit 1").passed is False


def test_a_check_of_nothing_is_ok():
    report = parsed(CheckReport, **Outcome().report().to_dict())
    assert report.to_dict() == {"ok": True, "scanned": 0, "claims_checked": 0, "findings": []}


@pytest.mark.parametrize(
    "kind",
    [
        *("unsupported_quantity", "claim_unsupported", "claim_unbound", "claim_duplicate"),
        *("declarations_unreadable", "claims_unreadable", "scan_failed"),
    ],
)
def test_a_finding_without_a_line_has_no_such_key(kind):
    assert "line" not in parsed(Finding, kind=kind, path="CLAIMS.yaml", detail="mend it").to_dict()


def test_classes_sort_from_the_strongest():
    names = ["observed", "counted", "derived", "estimated", "counterfactual"]
    classes = [validated("answer.json", name, MetricClass) for name in sorted(names)]
    assert json.dumps(sorted(classes)) == json.dumps(names)


@pytest.mark.parametrize(
    ("terms", "names"),
    [
        (Freshness, "no_evidence incompatible stale current"),
        (Status, "not_measured preliminary measured verified"),
        (
            PairStatus,
            "missing excluded incomparable both_failed control_failed treatment_failed"
            " usage_unavailable valid",
        ),
    ],
)
def test_terms_are_spelt_in_snake_case(terms, names):
    assert [validated("answer.json", name, terms) for name in names.split()] == list(terms)
    assert json.dumps(list(terms)) == json.dumps(names.split())


def test_a_context_view():
    view = parsed(
        ContextView,
        revision="1f2e3d4c5b",
        measured_at="2026-03-01T08:30:00Z",
        tokenizer=TOKENIZER,
        seeds=3,
        candidate_tokens=900,
        considered_tokens=4000,
        selected_tokens=700,
        estimated_selected_tokens=650,
        excluded_tokens={"budget": 200},
        seeds_over_budget_counted=1,
        budget_tokens=300,
    )
    assert view.selected_tokens + view.excluded_tokens["budget"] == view.candidate_tokens


def test_another_implementation_is_another_tokenizer():
    other = TOKENIZER | {"implementation": "tiktoken 0.10.0"}
    assert parsed(Tokenizer, **TOKENIZER) != parsed(Tokenizer, **other)


def test_a_distribution_of_one_value():
    same = dict.fromkeys(["mean", "median", "p25", "p75", "p95", "min", "max"], 0.7)
    assert parsed(Distribution, n=1, **same).sd is None


def test_an_exclusion_needs_its_reason():
    entry = {"run": "paging--plain--r3", "reason": "the network was down"}
    assert parsed(Outliers, rule="By name only", excluded=[entry]).excluded[0].run == entry["run"]
    with pytest.raises(Unreadable, match="`reason` is missing"):
        parsed(Exclusion, run="paging--plain--r3")


def test_an_explanation_of_a_counted_metric():
    answer = parsed(
        Explanation,
        present=True,
        metric=UNMEASURED | {"inputs": "counted"},
        class_meaning="Worked out from other values.",
        methodology=2,
        reproduce=["holdwater record trial"],
        **NOTHING_BEHIND,
    )
    assert (answer.metric.inputs, answer.pairs) == (MetricClass.COUNTED, ())


def test_an_explanation_without_a_methodology():
    data = {"present": False, "statement": "Nothing is declared", "class_meaning": ""}
    answer = parsed(Explanation, reproduce=[], **data, **NOTHING_BEHIND)
    assert (answer.metric, answer.methodology) == (None, None)


def test_a_history_point():
    when = {"revision": "1f2e3d4c5b", "at": "2026-03-01T08:30:00Z"}
    point = parsed(HistoryPoint, suite="docs", methodology=2, metric="m", value=0.3, n=7, **when)
    assert (point.methodology, point.n) == (2, 7)


def test_a_hypothesis():
    data = {"id": "big-files", "statement": "Large files gain most.", "status": "untested"}
    assert parsed(Hypothesis, **data).status == "untested"


def test_an_interval_carries_its_seed():
    how = {"method": "bootstrap", "resamples": 2000, "seed": 20260301}
    interval = parsed(Interval, level_bp=9000, low=0.1, high=0.2, **how)
    assert (interval.low <= interval.high, interval.to_dict()["seed"]) == (True, 20260301)


def test_an_unmeasured_metric_has_no_value_and_no_zero():
    metric = parsed(Metric, **UNMEASURED)
    assert (metric.inputs, metric.status) == (MetricClass.OBSERVED, Status.NOT_MEASURED)
    assert "value" not in metric.to_dict()


def test_a_pair_with_one_side_has_no_reduction():
    where = {"suite": "trial", "task": "paging", "category": "feature", "sessions": 2}
    state = {"control": "paging--plain--r1", "status": "missing", "reasons": ["one side only"]}
    pair = parsed(Pair, repetition=1, **where, **state)
    assert (pair.status, pair.treatment, pair.token_reduction) == (PairStatus.MISSING, None, None)


def test_pair_counts():
    buckets = {"valid": 5, "control_failed": 0, "treatment_failed": 2, "both_failed": 1, "other": 1}
    assert parsed(PairCounts, declared=10, attempted=9, **buckets).attempted == sum(
        buckets.values()
    )
    assert PairCounts().declared == 0


@pytest.mark.parametrize("key", RULE)
def test_no_key_of_the_live_rule_has_a_default(key):
    assert getattr(parsed(LiveRule, **RULE), key) == RULE[key]
    with pytest.raises(Unreadable, match=f"`{key}` is missing"):
        parsed(LiveRule, **{name: value for name, value in RULE.items() if name != key})


def test_an_empty_list_of_runs():
    assert parsed(RunList, count=0, runs=[]).diagnostics == ()


def test_a_run_without_usage_has_no_totals():
    name = "paging--tool--r2"
    where = {"suite": "trial", "task": "paging", "variant": "tool", "repetition": 2}
    how = {"model": "small", "revision": "1f2e3d4c5b", "checks": [], "sessions": 2}
    view = parsed(RunView, id=name, completed=False, path=f"runs/{name}.json", **where, **how)
    assert view.usage is None
    assert view.path.endswith(f"{view.id}.json")


def test_a_segment_without_a_valid_pair_has_no_distribution():
    assert parsed(Segment, dimension="task", value="paging", n=0).token_reduction is None


def test_a_suite_shows_its_declared_pairs_before_any_ran():
    suite = {"id": "trial", "kind": "live", "version": 2, "title": "Trial", "model": "small"}
    state = {"freshness": "no_evidence", "freshness_detail": "nothing yet", "runs": 0}
    empty = {"revisions": [], "harnesses": [], "models_reported": []}
    view = parsed(SuiteView, pairs=PairCounts(declared=8).to_dict(), **suite, **state, **empty)
    assert view.to_dict()["pairs"]["declared"] == 8


def test_an_absent_methodology_is_an_absent_key():
    lists = ["metrics", "suites", "pairs", "segments", "history", "variants", "hypotheses"]
    verdict = {"publishable": False, "statement": "Nothing is declared."}
    summary = parsed(Summary, present=False, verdict=verdict, **{key: [] for key in lists})
    assert (summary.publication, summary.diagnostics) == (None, ())
    assert "methodology" not in summary.to_dict()


def test_usage_leaves_out_what_is_unknown():
    inputs = {"input_uncached": 5, "cache_write": 20, "cache_read": 300}
    usage = parsed(Usage, output=40, total_input=325, total=365, requests=2, **inputs)
    assert usage.total_input == sum(inputs.values())
    assert not {"reasoning", "cost_microusd"} & usage.to_dict().keys()


def test_a_variant_that_names_no_exclusion_excludes_nothing():
    variant = parsed(Variant, id="plain", role="control", title="Without", description="As it is")
    assert (variant.role, variant.excludes) == ("control", ())


def test_a_verdict_names_each_miss():
    verdict = parsed(Verdict, publishable=False, statement="No.", unmet=["min_samples: 4 < 10"])
    assert (verdict.publishable, len(verdict.unmet)) == (False, 1)


def test_the_calculators_own_answers_parse_back():
    methodology = declare_live(statistics={"resamples": 100})
    found = evidence(*paired_runs().values(), tasks=tasks())
    summary = summarize(methodology, found)
    for answer in (
        summary,
        explain(summary, summary.primary_metric),
        list_runs(methodology, found),
    ):
        assert parsed(type(answer), **answer.to_dict()) == answer
