"""Every field of a pair, and the reasons for each status in full."""

from dataclasses import replace

import pytest

from holdwater.calculator.live.pairing import count_pairs, last_attempts, pair_runs
from holdwater.model.pairs import Pair, PairCounts
from holdwater.model.records import Gate
from tests.calculator.builders import declare_live, run, session, tasks


def paired(*runs, repetitions=1):
    [suite] = declare_live(suite={"repetitions": repetitions, "model": "small"}).suites
    return pair_runs(suite, tasks(1), runs, exclusions={})


def test_a_declared_pair_with_no_runs_and_a_valid_pair_of_a_removed_task():
    control = run(1, "plain", 3, session(60, cost_microusd=4), session(40, cost_microusd=4))
    treatment = run(1, "tool", 3, session(50, cost_microusd=1), session(25, cost_microusd=3))
    assert [pair for pair, _ in paired(control, treatment)] == [
        Pair(
            suite="s",
            task="t0",
            category="c0",
            sessions=1,
            repetition=1,
            status="missing",
            reasons=("no control run recorded", "no treatment run recorded"),
        ),
        Pair(
            suite="s",
            task="t1",
            category="c1",
            sessions=2,
            repetition=3,
            control="t1--plain--r3",
            treatment="t1--tool--r3",
            status="valid",
            control_tokens=100,
            treatment_tokens=75,
            token_reduction=0.25,
            cost_reduction=0.5,
        ),
    ]


FAILED = (Gate(id="tests", passed=False, detail=""), Gate(id="lint", passed=True, detail="fine"))


@pytest.mark.parametrize(
    ("control", "treatment", "reasons"),
    [
        (
            {"model": None},
            {},
            ["the model differs: unknown in the control, small in the treatment"],
        ),
        (
            {"harness_version": "2"},
            {"harness": "codex", "gates": FAILED},
            [
                "the harness differs: command in the control, codex in the treatment",
                "the harness version differs: 2 in the control, unknown in the treatment",
            ],
        ),
        (
            {"model": "large"},
            {"harness": "codex", "gates": FAILED, "sessions": ()},
            ["the harness differs: command in the control, codex in the treatment"],
        ),
        (
            {"model": "large"},
            {"sessions": ()},
            ["the model differs: large in the control, small in the treatment"],
        ),
        (
            {"gates": FAILED},
            {"gates": ()},
            ["the control failed tests", "the treatment run has no gates"],
        ),
        ({"sessions": ()}, {}, ["the control run reported no usage"]),
    ],
)
def test_the_reasons_why_a_pair_does_not_count(control, treatment, reasons):
    [(pair, _)] = paired(
        replace(run(0, "plain", 1, 100), **control), replace(run(0, "tool", 1, 50), **treatment)
    )
    assert list(pair.reasons) == reasons


def test_each_attempted_pair_is_counted_once():
    outcomes = [(True, True)] * 2 + [(False, True)] * 3 + [(True, False)] * 4 + [(False, False)] * 5
    runs = [run(0, "plain", 15, 100)]
    for repetition, (control, treatment) in enumerate(outcomes, start=1):
        runs.append(run(0, "plain", repetition, 100, passed=control))
        runs.append(run(0, "tool", repetition, 100, passed=treatment))
    assert count_pairs(20, paired(*runs, repetitions=20)) == PairCounts(
        declared=20,
        attempted=15,
        valid=2,
        control_failed=3,
        treatment_failed=4,
        both_failed=5,
        other=1,
    )


def test_the_highest_attempt_is_the_last_whatever_the_clock_says():
    second, first = run(0, "tool", 1, 50, attempt=2), run(0, "tool", 1, 50)
    assert last_attempts([second, first]) == {("t0", 1, "tool"): second}
