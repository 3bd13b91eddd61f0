"""Every field of the suites, history, runs and explanations that small evidence gives."""

from dataclasses import replace

import pytest

from holdwater.calculator.explain import explain
from holdwater.calculator.metric_lookup import unknown_metric_message
from holdwater.calculator.run_views import list_runs
from holdwater.calculator.summarize import summarize
from holdwater.model.answers import Explanation, HistoryPoint, SuiteView
from holdwater.model.errors import Unreadable
from holdwater.model.pairs import PairCounts
from holdwater.model.records import Machine
from holdwater.model.runs import RunList, RunView, Usage
from holdwater.model.shortfalls import CautionKind, Rule
from tests.calculator.builders import (
    EARLIER,
    counts,
    declare,
    declare_context,
    declare_live,
    evidence,
    record,
    run,
    session,
    tasks,
)

LEVEL = {"series": "/a"}
MAC = Machine(os="Darwin", cpu="two")


def excluding(**exclusion):
    return {"rule": "By name", "excluded": [{"reason": "noise"} | exclusion]}


def test_a_benchmark_suite_and_its_history():
    old = record({"/a": [1, 3]}, digests=EARLIER, methodology=7, revision="old")
    elsewhere = record({"/a": [9]}, machine=MAC, revision="mac")
    kept, bad = record({"/a": [5]}), record({"/a": [7]}, id="bad", revision=None)
    suite = {"title": "Speed", "version": 3, "as_of": "v1"}
    methodology = declare(LEVEL, suite=suite, outliers=excluding(run="bad"))
    summary = summarize(methodology, evidence(old, elsewhere, kept, bad, unclean=("b", "a")))
    assert summary.suites == (
        SuiteView(
            id="s",
            kind="benchmark",
            version=3,
            title="Speed",
            freshness="current",
            runs=3,
            revisions=("abc123",),
            set="today-rule",
            unclean=("a", "b"),
            as_of="v1",
            machine="Linux, one",
            measured_at=kept.recorded_at,
            command="bench",
            excluded=methodology.outliers.excluded,
            reproduce=("holdwater record s",),
        ),
    )
    point = HistoryPoint(
        suite="s",
        methodology=7,
        revision="old",
        at=old.recorded_at,
        metric="m",
        value=2,
        n=2,
        set="earlier-rule",
        machine="Linux, one",
    )
    latest = replace(point, methodology=1, revision="abc123", at=kept.recorded_at, value=5, n=1)
    assert summary.history == (point, replace(latest, set="today-rule", in_use=True))
    assert summary.metrics[0].warnings == (
        "only records from Linux, one are pooled,"
        " leaving out 1 record from another machine (Darwin, two)",
    )
    assert summary.metrics[0].has_caution(CautionKind.OTHER_MACHINE)


def test_unmet_and_warnings_are_plain_strings_beside_their_typed_values():
    found = evidence(record({"/a": [2] * 9, "/b": [1] * 9}))
    summary = summarize(declare({"control": "/a", "treatment": "/b"}), found)
    [metric] = summary.metrics
    assert {type(text) for text in metric.unmet + metric.warnings + summary.verdict.unmet} == {str}
    assert [shortfall.rule for shortfall in metric.shortfalls] == [Rule.MIN_SAMPLES]
    assert [caution.kind for caution in metric.cautions] == [
        CautionKind.DIRECTION_ASSUMED,
        CautionKind.WITHIN_RUNS,
    ]
    assert not {"shortfalls", "cautions"} & {*metric.to_dict(), *summary.verdict.to_dict()}


def test_a_live_suite_and_its_explanation():
    hypotheses = [{"id": "h", "statement": "It saves", "status": "untested"}]
    methodology = declare_live(suite={"model": "small"}, hypotheses=hypotheses)
    control = run(0, "plain", 1, 500, model=None)
    treatment = run(0, "tool", 1, 400, harness_version="2")
    summary = summarize(methodology, evidence(control, treatment, tasks=tasks(1)))
    suite = SuiteView(
        id="s",
        kind="live",
        version=1,
        title="s",
        model="small",
        freshness="current",
        runs=2,
        pairs=PairCounts(declared=3, attempted=1, other=1),
        revisions=("abc123",),
        harnesses=("command", "command 2"),
        models_reported=("small",),
        set="today-rule",
        machine="Linux, one",
        measured_at=treatment.recorded_at,
        command="agent",
        variants=("plain", "tool"),
        reproduce=(
            'mv evidence/runs/s/today-rule "$(mktemp -d ../s-runs.XXXXXX)"',
            "holdwater record s",
        ),
    )
    assert (summary.present, summary.hypotheses) == (True, methodology.hypotheses)
    assert summary.publication == methodology.publication
    assert explain(summary, "cost_reduction") == Explanation(
        present=True,
        metric=summary.metrics[1],
        class_meaning="Arithmetic over observed or counted values.",
        methodology=1,
        suites=(suite,),
        pairs=summary.pairs,
        variants=methodology.variants,
        reproduce=suite.reproduce,
    )
    assert explain(summary, summary.primary_metric).statement == summary.verdict.statement


@pytest.mark.parametrize(
    ("class_", "meaning"),
    [
        ("observed", "Reported by the tool or the provider that ran the work."),
        ("counted", "Counted deterministically, such as by a named tokenizer."),
        ("estimated", "Given by a model or a heuristic, not measured. It backs no claim."),
        ("counterfactual", "About a run that did not take place. It backs no claim."),
    ],
)
def test_an_explanation_says_what_the_class_means(class_, meaning):
    summary = summarize(declare(LEVEL | {"class": class_}), evidence())
    assert explain(summary, "m").class_meaning == meaning


def test_without_a_methodology_the_answers_are_empty():
    summary = summarize(None, {})
    assert explain(summary, "m") == Explanation(
        present=False, statement=summary.verdict.statement, class_meaning=""
    )
    assert list_runs(None, {}) == RunList(count=0, runs=())


@pytest.mark.parametrize(
    ("suite", "command"), [({}, "pick"), ({"selector": None, "selected": "shrink"}, "shrink")]
)
def test_a_context_suite_shows_the_command_that_selects(suite, command):
    [view] = summarize(declare_context(**suite), evidence()).suites
    assert (view.command, view.freshness_detail) == (command, "no run recorded")


def test_an_unknown_id_is_answered_with_families_and_the_nearest_member():
    metrics = [{"id": f"n{i}", "series": "/zstd"} for i in range(30)]
    found = evidence(record({"/zstd": [1], "/lz4": [1]}))
    summary = summarize(declare({"series": "/*"}, *metrics), found)
    first = ", ".join(f"n{i}" for i in range(29))
    assert unknown_metric_message(summary.metrics, "m.zsdt") == (
        f"unknown metric `m.zsdt`; the metrics are m, {first} and 1 more; did you mean `m.zstd`?"
    )


@pytest.mark.parametrize(
    ("exclusion", "problem"),
    [
        ({"run": "x"}, "`x` is not recorded; see `holdwater runs`"),
        ({"run": "r", "set": "y"}, "`r` is not recorded in the set `y`; see `holdwater runs`"),
        (
            {"run": "r"},
            "`r` stands in several sets (earlier-rule, today-rule), so it is excluded from none;"
            " add `set:` to say which",
        ),
    ],
)
def test_an_exclusion_that_names_no_single_run_is_reported(exclusion, problem):
    methodology = declare(LEVEL, outliers=excluding(**exclusion))
    found = evidence(record({"/a": [1]}, id="r"), record({"/a": [1]}, id="r", digests=EARLIER))
    assert summarize(methodology, found).diagnostics == (f"outliers: the run {problem}",)
    assert list_runs(methodology, found).diagnostics == (f"outliers: the run {problem}",)


def test_records_of_another_kind_of_suite_are_passed_over():
    broken = Unreadable("1.json", "is odd", "restore it")
    [metric] = summarize(declare(LEVEL), evidence(counts((2, 1)), unreadable=(broken,))).metrics
    assert metric.unmet == (f"evidence_unreadable: {broken}", "no_evidence: no run recorded")


def test_the_runs_of_a_benchmark():
    old = record({"/a": [1]}, digests=EARLIER)
    elsewhere = record({"/a": [1]}, machine=MAC)
    kept = record({"/a": [1, 2], "/b": [3]}, id="r")
    answer = list_runs(declare(LEVEL), evidence(kept, elsewhere, old), suite="s")
    assert [view.unused for view in answer.runs] == [
        "not of the set in use",
        "recorded on another machine than the latest run",
        None,
    ]
    assert (answer.count, answer.diagnostics) == (3, ())
    assert answer.runs[2] == RunView(
        id="r",
        suite="s",
        revision="abc123",
        completed=True,
        path="evidence/runs/s/today-rule/r.json",
        set="today-rule",
        recorded_at=kept.recorded_at,
        machine="Linux, one",
        samples=3,
    )


def test_the_runs_of_a_context_suite():
    found = evidence(counts((2, 1)), counts((2, 1)), counts((2, 1), (4, 1)))
    earlier = (1, "a later measurement counts instead")
    runs = list_runs(declare_context(), found).runs
    assert [(view.samples, view.unused) for view in runs] == [earlier, earlier, (2, None)]
    assert list_runs(declare_context(), found, task="t").diagnostics == ("no run has the task `t`",)


def test_a_live_run_adds_up_its_sessions():
    usage = {"cache_write": 2, "cache_read": 30, "reasoning": 4, "tool_calls": 3, "requests": 1}
    sessions = [session(total, cost_microusd=7, **usage) for total in (110, 210)]
    failed = run(0, "tool", 2, *sessions, passed=False)
    [view] = list_runs(declare_live(), evidence(failed)).runs
    assert (view.task, view.variant, view.repetition, view.model) == ("t0", "tool", 2, "small")
    assert (view.completed, view.checks, view.sessions) == (False, failed.gates, 2)
    assert view.usage == Usage(
        input_uncached=300,
        cache_write=4,
        cache_read=60,
        output=20,
        reasoning=8,
        total_input=364,
        total=384,
        requests=2,
        tool_calls=6,
        cost_microusd=14,
    )


def test_suites_keep_their_metrics_apart_and_declared_ones_come_first():
    [context], [benchmark] = declare_context().suites, declare().suites
    declared = declare(LEVEL | {"id": "z"}, LEVEL | {"id": "context_reduction_ratio"})
    methodology = replace(declared, suites=(replace(context, id="c"), benchmark))
    found = {"c": evidence(counts((2, 1)))["s"], **evidence(record({"/a": [1] * 10}))}
    summary = summarize(methodology, found)
    assert [(metric.id, metric.suite, metric.status) for metric in summary.metrics] == [
        ("z", "s", "verified"),
        ("context_reduction_ratio", "c", "preliminary"),
        ("context_cost_model_error", "c", "not_measured"),
    ]
    name = "`context_reduction_ratio`"
    clash = f"{name} of the suite `c` and {name} of the suite `s` both give {name}; rename one"
    assert summary.metrics[1].unmet == (f"clash: {clash}",)
    assert summary.diagnostics == (f"metric {name}: {clash}",)
    assert explain(summary, "z").suites[0].id == "s"
