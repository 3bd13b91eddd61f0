from dataclasses import replace

import pytest

from holdwater.calculator.explain import explain
from holdwater.calculator.live.feasibility import unreachable
from holdwater.calculator.run_views import list_runs
from holdwater.calculator.summarize import summarize
from holdwater.model.pairs import PairCounts, Segment
from holdwater.model.records import Session
from tests.calculator.builders import (
    by_id,
    declare_live,
    evidence,
    paired_runs,
    run,
    session,
    tasks,
)

PRIMARY = "effective_token_reduction"
QUICK = {"statistics": {"resamples": 200}}


def summary_of(runs, n=10, **options):
    return summarize(declare_live(**QUICK, **options), evidence(*runs, tasks=tasks(n)))


def replacing(*changed, without=()):
    runs = paired_runs() | {it.id: it for it in changed}
    return [it for name, it in runs.items() if name not in without]


def test_a_saving_that_meets_the_rule_is_published():
    summary = summary_of(replacing())
    metric = by_id(summary)[PRIMARY]
    assert (summary.primary_metric, metric.status, metric.n) == (PRIMARY, "verified", 30)
    assert (metric.value, metric.compare, metric.better) == (0.4, "ratio", "lower")
    assert "over whole tasks" in metric.interval.method
    assert summary.verdict.statement.startswith(f"Verified: `{PRIMARY}` shows 40% fewer tokens")
    assert summary.suites[0].pairs == PairCounts(declared=30, attempted=30, valid=30)
    answer = explain(summary, PRIMARY)
    assert (len(answer.pairs), [it.id for it in answer.variants]) == (30, ["plain", "tool"])


def test_a_verified_increase_is_published_as_one():
    verdict = summary_of(paired_runs(treatment=1180).values()).verdict
    assert verdict.publishable
    assert "an increase in total tokens: 18% more tokens" in verdict.statement


def test_one_pair_too_few_is_a_preliminary_observation():
    verdict = summary_of(replacing(run(0, "tool", 1, 600, passed=False))).verdict
    assert (verdict.publishable, verdict.unmet) == (False, ("min_valid_pairs: 29 < 30",))
    assert verdict.statement.startswith(
        "No verified total-token-savings claim is available. Preliminary observation: "
    )


def test_with_no_run_every_metric_is_there_without_a_value():
    summary = summary_of([])
    assert len(summary.metrics) == 11
    assert {(it.status, it.value) for it in summary.metrics} == {("not_measured", None)}
    assert (summary.suites[0].pairs, summary.pairs) == (PairCounts(declared=30), ())


@pytest.mark.parametrize(
    ("control", "treatment", "status", "reason"),
    [
        ({"passed": False}, None, "missing", "no treatment run recorded"),
        ({"passed": False}, {"model": "large"}, "incomparable", "the model differs"),
        ({}, {"harness_version": "2"}, "incomparable", "the harness version differs"),
        ({"passed": False}, {"passed": False}, "both_failed", "the control failed"),
        ({"passed": False}, {"total": None}, "control_failed", "acceptance_tests: 2 of 3 pass"),
        ({}, {"passed": False}, "treatment_failed", "the treatment failed acceptance_tests"),
        ({}, {"total": None}, "usage_unavailable", "the treatment run reported no usage"),
    ],
)
def test_a_pair_takes_the_first_status_that_applies(control, treatment, status, reason):
    sides = {"plain": control, "tool": treatment}
    runs = [
        run(0, variant, 1, options.pop("total", 500), **options)
        for variant, options in sides.items()
        if options is not None
    ]
    summary = summary_of(runs, n=1)
    pair, counts = summary.pairs[0], summary.suites[0].pairs
    assert (pair.status, pair.token_reduction) == (status, None)
    assert reason in pair.reasons[0]
    assert counts == PairCounts(
        declared=3, attempted=1, **{status if "failed" in status else "other": 1}
    )


@pytest.mark.parametrize(
    ("model", "status"), [("declared", "treatment_failed"), ("fallback", "incomparable")]
)
def test_a_run_that_broke_off_before_naming_its_model_has_failed(model, status):
    control = run(0, "plain", 1, 500, model="declared-2026", harness_version="2")
    treatment = run(0, "tool", 1, None, passed=False, model=model)
    declared = declare_live(suite={"model": "declared"})
    summary = summarize(declared, evidence(control, treatment, tasks=tasks(1)))
    assert summary.pairs[0].status == status


def test_an_excluded_run_takes_its_pair_out():
    outliers = {"rule": "By name", "excluded": [{"run": "t0--tool--r1", "reason": "an outage"}]}
    summary = summary_of(replacing(), outliers=outliers)
    metric = by_id(summary)[PRIMARY]
    assert summary.pairs[0].reasons == ("t0--tool--r1 is excluded: an outage",)
    assert (metric.n, metric.value_including_excluded) == (29, 0.4)
    assert metric.unmet == ("min_valid_pairs: 29 < 30",)


def test_deleting_bad_pairs_does_not_help():
    rule = {"min_valid_pairs": 10, "min_repetitions": 0}
    failed = [run(task, "tool", 1, 600, passed=False) for task in range(7)]
    gone = [f"t{task}--{variant}--r1" for task in range(7) for variant in ("plain", "tool")]
    for runs in (replacing(*failed), replacing(without=gone)):
        assert summary_of(runs, rule=rule).verdict.unmet == ("min_valid_pair_rate_bp: 7666 < 8000",)


def test_declaring_fewer_repetitions_than_were_run_does_not_help():
    failed = [run(task, "tool", 3, 600, passed=False) for task in range(10)]
    summary = summary_of(replacing(*failed), rule={"min_valid_pairs": 1}, suite={"repetitions": 2})
    assert summary.verdict.unmet == ("min_valid_pair_rate_bp: 6666 < 8000",)


@pytest.mark.parametrize(
    ("rule", "unmet"),
    [
        ({"min_categories": 3}, ["min_categories: 2 < 3"]),
        (
            {"min_pairs_per_category": 15},
            ["min_categories: 1 < 2", "min_pairs_per_category: 14 < 15"],
        ),
        ({"min_repetitions": 3}, ["min_repetitions: 2 < 3"]),
        ({"max_interval_width_bp": 100}, ["max_interval_width_bp: 280 > 100"]),
    ],
)
def test_each_line_of_the_rule(rule, unmet):
    lenient = {"min_valid_pairs": 1, "min_repetitions": 1}
    summary = summary_of(replacing(without=["t9--tool--r3"]), rule=lenient | rule)
    assert list(summary.verdict.unmet) == unmet


def test_repetitions_do_not_stand_in_for_tasks():
    summary = summary_of(paired_runs(n=5).values(), n=5, rule={"min_valid_pairs": 15})
    assert summary.verdict.unmet == (
        "max_interval_width_bp: no interval: the median needs 6 tasks, and has 5",
    )


def test_the_last_attempt_counts_and_all_stay_listed():
    fault = run(0, "tool", 1, Session(ending="fault"), passed=False)
    runs = replacing(fault, run(0, "tool", 1, 600, attempt=2))
    assert summary_of(runs).pairs[0].treatment == "t0--tool--r1--a2"
    assert summary_of(runs).verdict.publishable
    found = evidence(*runs, tasks=tasks())
    listed = {it.id: it for it in list_runs(declare_live(), found, task="t0", variant="tool").runs}
    assert len(listed) == 4
    assert listed["t0--tool--r1"].unused == "a later attempt counts instead"
    assert (listed["t0--tool--r1"].usage, listed["t0--tool--r1--a2"].usage.total) == (None, 600)


def test_a_filter_that_nothing_passes_names_what_there_is():
    answer = list_runs(declare_live(), evidence(*replacing()), variant="tol")
    assert (answer.count, answer.diagnostics) == (
        0,
        ("no run has the variant `tol`; there are runs of plain, tool",),
    )


def test_every_metric_of_a_task_with_two_sessions():
    def sessions(first, last, opening, calls, cost):
        shared = {"tool_calls": calls, "cost_microusd": cost, "first_request_input": opening}
        return session(first, last_request_input=900, **shared), session(last, **shared)

    runs = [
        run(0, "plain", 1, *sessions(1000, 1000, opening=100, calls=10, cost=40)),
        run(0, "tool", 1, *sessions(1100, 400, opening=250, calls=12, cost=20)),
        run(0, "tool", 2, 70_000, passed=False),
    ]
    metrics = by_id(summary_of(runs, n=1))
    assert {name: it.value for name, it in metrics.items()} == pytest.approx(
        {
            PRIMARY: 0.25,
            "cost_reduction": 0.5,
            "tool_call_reduction": -0.2,
            "continuation_reduction": 0.6,
            "first_request_overhead": 150,
            "tokens_per_completed_task.plain": 2000,
            "tokens_per_completed_task.tool": 1500,
            "completion_rate.plain": 1,
            "completion_rate.tool": 0.5,
            "transcript_resume_avoided.plain": 800,
            "transcript_resume_avoided.tool": 650,
        }
    )
    assert metrics["tool_call_reduction"].measures == "tool_calls"
    assert metrics["first_request_overhead"].compare == "difference"
    assert metrics["transcript_resume_avoided.tool"].class_ == "counterfactual"


def test_a_metric_is_judged_by_the_pairs_that_have_it():
    priced = [
        replace(it, sessions=(session(1000, cost_microusd=50),))
        for it in replacing()
        if it.repetition == 1
    ]
    cost = by_id(summary_of(replacing(*priced)))["cost_reduction"]
    assert (cost.n, cost.unmet) == (10, ("min_valid_pairs: 10 < 30",))


def test_one_session_of_unknown_usage_makes_the_total_unknown():
    summary = summary_of([run(0, "plain", 1, 500, 500), run(0, "tool", 1, 500, None)], n=1)
    assert (summary.pairs[0].status, summary.pairs[0].treatment_tokens) == (
        "usage_unavailable",
        None,
    )


def test_segments_and_warnings_show_what_the_median_hides():
    costly = [run(1, "tool", repetition, 20_000) for repetition in (1, 2, 3)]
    summary = summary_of(replacing(*costly, run(0, "tool", 1, 600, passed=False)))
    segments = {(it.dimension, it.value): it for it in summary.segments}
    assert segments["task", "t1"].token_reduction.median == -19
    assert [segments[key].n for key in [("category", "c0"), ("sessions", "1")]] == [14, 29]
    fewer, summed = by_id(summary)[PRIMARY].warnings
    assert "completed fewer tasks than the control: 29 against 30" in fewer
    assert summed.startswith("summed tokens point the other way")


def test_the_order_of_records_changes_nothing():
    runs = replacing(run(3, "tool", 2, 5000))
    assert summary_of(runs) == summary_of(reversed(runs))


def test_a_plan_is_told_what_it_cannot_meet():
    def rules_missed(n, repetitions):
        methodology = declare_live(suite={"repetitions": repetitions})
        misses = unreachable(methodology, methodology.suites[0], tasks(n))
        return [miss.partition(";")[0] for miss in misses]

    assert rules_missed(10, repetitions=3) == []
    assert rules_missed(5, repetitions=2) == [
        "min_valid_pairs: 10 < 30",
        "min_categories: 1 < 2",
        "min_repetitions: 2 < 3",
        "max_interval_width_bp: an interval needs 6 tasks, and the plan has 5",
    ]


def test_a_plan_is_told_the_remedy_for_each():
    methodology = declare_live(suite={"repetitions": 1})
    assert unreachable(methodology, methodology.suites[0], tasks(1)) == [
        "min_valid_pairs: 1 < 30; add tasks or repetitions",
        "min_categories: 0 < 2; add tasks: a category counts from 5 pairs (min_pairs_per_category)",
        "min_repetitions: 1 < 3; raise `repetitions`",
        "max_interval_width_bp: an interval needs 6 tasks, and the plan has 1;"
        " add tasks, since more repetitions hardly narrow it (expect to need 20)",
    ]


def test_a_plan_that_just_meets_the_rule_is_told_nothing():
    methodology = declare_live(rule={"min_valid_pairs": 18, "min_pairs_per_category": 9})
    assert unreachable(methodology, methodology.suites[0], tasks(6)) == []


def test_without_a_rule_nothing_is_measured():
    methodology = replace(declare_live(), publication=None)
    summary = summarize(methodology, evidence(run(0, "plain", 1, 100), tasks=tasks(1)))
    assert summary.verdict.unmet == ("publication: no rule is declared",)
    assert unreachable(methodology, methodology.suites[0], tasks(1)) == []


def test_a_metric_with_no_value_names_the_thresholds_only_where_no_pair_is_valid():
    control = run(0, "plain", 1, 100)
    assert by_id(summary_of([control], n=1))["cost_reduction"].unmet == (
        "no_evidence: no valid pair with reported cost",
        "min_valid_pairs: 0 < 30",
        "min_categories: 0 < 2",
        "min_repetitions: 0 < 3",
        "min_valid_pair_rate_bp: 0 < 8000",
    )
    cost = by_id(summary_of([control, run(0, "tool", 1, 50)], n=1))["cost_reduction"]
    assert cost.unmet == ("no_evidence: no valid pair with reported cost",)
    assert summary_of([]).verdict.unmet == ("no_evidence: no run recorded",)


def test_one_valid_pair_of_one_meets_a_rule_of_one():
    rule = dict.fromkeys(["min_valid_pairs", "min_categories", "min_pairs_per_category"], 1)
    rule |= {"min_repetitions": 1, "min_valid_pair_rate_bp": 10_000}
    runs = [run(0, "plain", 1, 100), run(0, "tool", 1, 50)]
    summary = summary_of(runs, n=1, rule=rule, suite={"repetitions": 1})
    for metric in (summary.metrics[0], by_id(summary)["completion_rate.tool"]):
        assert [(line.rule, line.observed, line.met) for line in metric.thresholds] == [
            ("min_valid_pairs", "1", True),
            ("min_categories", "1", True),
            ("min_pairs_per_category", "1", True),
            ("min_repetitions", "1", True),
            ("min_valid_pair_rate_bp", "10000", True),
            ("max_interval_width_bp", "no interval", False),
            ("require_current", "current", True),
        ]


def test_only_the_largest_categories_have_to_be_large_enough():
    rule = {"min_valid_pairs": 1, "min_categories": 1, "min_pairs_per_category": 15}
    runs = replacing(run(9, "tool", 3, 600, passed=False))
    assert summary_of(runs, rule=rule).verdict.publishable


@pytest.mark.parametrize(
    ("name", "width_bp"),
    [(PRIMARY, 1000), ("tokens_per_completed_task.tool", 2000), ("first_request_overhead", 500)],
)
def test_a_width_is_relative_to_one_to_the_value_or_to_the_first_request(name, width_bp):
    runs = []
    for task, change in enumerate([-5, 0, 0, 0, 0, 5]):
        runs.append(run(task, "plain", 1, session(1000, first_request_input=200)))
        treatment = session(500 + 10 * change, first_request_input=300 + change)
        runs.append(run(task, "tool", 1, treatment))
    metric = by_id(summary_of(runs, n=6))[name]
    assert metric.thresholds[-2].observed == str(width_bp)
    assert metric.distribution.n == 6


def test_an_excluded_run_counts_in_neither_arm_nor_in_the_warning():
    outliers = {"rule": "By name", "excluded": [{"run": "t0--tool--r1", "reason": "an outage"}]}
    runs = [run(0, "plain", 1, 100), run(0, "tool", 1, 50, passed=False), run(0, "tool", 2, 50)]
    summary = summary_of(runs, n=1, outliers=outliers)
    rate = by_id(summary)["completion_rate.tool"]
    assert (rate.value, rate.value_including_excluded, rate.n) == (1, 0.5, 1)
    assert summary.metrics[0].warnings == ()
    assert ("completion_rate.tool", 1, 1) in [(p.metric, p.value, p.n) for p in summary.history]


def test_the_cautions_in_full():
    runs = [run(3, "plain", 1, 100), run(3, "tool", 1, 50, passed=False)]
    for task, (tokens, model) in enumerate([(50, "small"), (50, "small"), (2000, None)]):
        runs.append(run(task, "plain", 1, 100, model=model))
        runs.append(run(task, "tool", 1, tokens, model=model))
    summary = summary_of(runs, n=4)
    assert summary.metrics[0].cautions == (
        (
            "fewer_completed",
            "the treatment completed fewer tasks than the control: 3 against 4 of 4 runs each",
        ),
        ("several_models", "the pairs ran on several models: small, unknown"),
        (
            "sum_against_median",
            "summed tokens point the other way from the median: over the valid pairs the"
            " treatment used 2,100 in total and the control 300",
        ),
    )
    assert by_id(summary)["completion_rate.tool"].warnings == ()
    assert summary.segments[-2] == Segment(suite="s", dimension="task", value="t3", n=0)


@pytest.mark.parametrize("treatment", [50, 100, 150])
def test_sums_that_agree_with_the_median_give_no_warning(treatment):
    summary = summary_of([run(0, "plain", 1, 100), run(0, "tool", 1, treatment)], n=1)
    assert summary.metrics[0].warnings == ()
