"""What `verify` has measured, set against the records of this machine or of another."""

from dataclasses import replace

import pytest

from holdwater.calculator.trials import compare_trials
from holdwater.model.changes import Trial
from tests.calculator.builders import sampled
from tests.calculator.test_changes import DIFFERENCE, LEVEL, RATIO, exact, timed

FROM_ELSEWHERE = "it is a level from another machine or environment, and "


def showing(value, margin=0, declared=LEVEL):
    summary = timed(declared)
    metric = sampled(summary.metrics[0], value, value - margin, value + margin)
    return replace(summary, metrics=(metric,))


def remeasured(recorded, fresh, **trial):
    (result,) = compare_trials(recorded, [Trial("s", fresh, **trial)]).metrics
    return result


def test_on_the_same_machine_the_fresh_value_is_todays():
    fresh = showing(13, 1)
    change, today = remeasured(showing(10), fresh)
    assert (change.verdict, change.before, change.is_against_merge_base) == ("worse", 10, False)
    assert today == fresh.metrics[0]


def test_a_ratio_needs_no_merge_base_elsewhere():
    change, today = remeasured(timed(RATIO), timed(RATIO, 20), is_elsewhere=True)
    assert (change.verdict, today.value) == ("worse", pytest.approx(0.8))


@pytest.mark.parametrize(
    ("recorded", "fresh"), [(timed(), timed(n=5, new=9)), (exact(5), exact(6, 8))]
)
def test_an_unsteady_value_says_nothing_of_today(recorded, fresh):
    change, today = remeasured(recorded, fresh)
    assert (change.verdict, today) == ("inconclusive", None)


@pytest.mark.parametrize("is_elsewhere", [False, True])
def test_a_metric_may_be_new_or_gone(is_elsewhere):
    trial = Trial("s", timed(LEVEL | {"id": "other"}), is_elsewhere)
    new, gone = compare_trials(timed(), [trial]).metrics
    assert (new.change.metric, new.change.verdict) == ("other", "new")
    assert (new.today is None) == is_elsewhere
    assert (gone.change.metric, gone.change.verdict, gone.today) == ("m", "gone", None)


def test_only_the_suite_of_a_trial_is_compared_and_all_trials_share_the_allowance():
    trials = [Trial("s", timed()), Trial("another", timed())]
    results = compare_trials(timed(), trials)
    assert [result.change.verdict for result in results.metrics] == ["same", "new"]
    assert results.allowance == pytest.approx(2.241403 / 1.959964)


@pytest.mark.parametrize(
    ("trial", "cause"),
    [
        ({"why_no_base": "there is no --since"}, "there is no --since"),
        ({"base": timed(LEVEL | {"id": "other"})}, "the merge base does not give it"),
    ],
)
def test_a_level_from_elsewhere_needs_the_merge_base(trial, cause):
    change, today = remeasured(showing(10), showing(26), is_elsewhere=True, **trial)
    assert (change.verdict, change.reason, today) == ("incomparable", FROM_ELSEWHERE + cause, None)
    assert (change.before, change.after) == (10, 26)


@pytest.mark.parametrize(("sign", "declared"), [(1, LEVEL), (-1, DIFFERENCE)])
def test_the_recorded_value_moves_as_far_as_the_branch_has_from_the_merge_base(sign, declared):
    recorded, base = showing(sign * 10, 0, declared), showing(sign * 20, 0, declared)
    branch = showing(sign * 26, 2, declared)
    change, today = remeasured(recorded, branch, is_elsewhere=True, base=base)
    assert (change.before, change.after) == (sign * 20, sign * 26)
    assert change.is_against_merge_base
    assert change.reason == "the merge base and the branch, measured in turn on this machine"
    assert today.value == pytest.approx(sign * 13)
    ends = [today.interval.low, today.interval.high]
    assert ends == pytest.approx(sorted([sign * 12, sign * 14]))


def test_a_branch_like_its_merge_base_leaves_the_recorded_value_alone():
    change, today = remeasured(showing(10), showing(20.2, 1), is_elsewhere=True, base=showing(20))
    assert (change.verdict, today) == ("same", None)


@pytest.mark.parametrize("base", [-20, 0])
def test_a_difference_that_changes_its_sign_is_taken_as_measured(base):
    branch = showing(30, 1, DIFFERENCE)
    trial = {"is_elsewhere": True, "base": showing(base, 0, DIFFERENCE)}
    assert remeasured(showing(-10, 0, DIFFERENCE), branch, **trial).today == branch.metrics[0]


def test_a_loss_that_grows_here_does_not_enlarge_a_gain_recorded_elsewhere():
    branch = showing(26, 1, DIFFERENCE)
    trial = {"is_elsewhere": True, "base": showing(20, 0, DIFFERENCE)}
    change, today = remeasured(showing(-10, 0, DIFFERENCE), branch, **trial)
    assert (change.verdict, today.value) == ("worse", 26)
