"""Whether a metric has moved, on values and intervals that can be worked out by hand."""

from dataclasses import replace

import pytest

from holdwater.calculator.changes import allowance_for, compare, compare_summaries
from holdwater.calculator.summarize import summarize
from holdwater.model.changes import Movement
from holdwater.model.records import Machine
from tests.calculator.builders import WITHIN_ONE_RUN, declare, evidence, record, sampled
from tests.support import around

LEVEL = {"series": "/new", "unit": "s"}
RATIO = {"control": "/old", "treatment": "/new", "unit": "s"}
DIFFERENCE = RATIO | {"compare": "difference"}
ELSEWHERE = {"machine": Machine(os="Darwin", cpu="two")}


def timed(declared=LEVEL, new=10, n=20, suite=None, version=1, **where):
    methodology = declare(declared, suite=suite, version=version, statistics={"resamples": 100})
    series = {"/old": around(100, n), "/new": around(new, n)}
    return summarize(methodology, evidence(record(series, methodology=version, **where)))


def exact(first, second=None, declared=LEVEL, **where):
    values = (first, first if second is None else second)
    records = [record({"/old": [100], "/new": [value]}, **where) for value in values]
    return summarize(declare(declared, suite={"kind": "exact"}), evidence(*records))


def change_of(before, after):
    (change,) = compare_summaries(before, after)
    return change


def from_certain(before, value, low, high, declared=LEVEL, allowance=1):
    """Compare a value that has no noise with one that has these ends."""
    summary = timed(declared)
    (metric,) = summary.metrics
    old, new = sampled(metric, before, before, before), sampled(metric, value, low, high)
    return compare(old, new, summary.suites[0], allowance)


@pytest.mark.parametrize(
    ("after", "verdict", "reason"),
    [
        ((106, 105, 107), "worse", None),
        ((94, 93, 95), "better", None),
        ((104.9, 104, 106), "same", None),
        ((110, 99, 124), "same", None),
        ((90, 76, 101), "same", None),
        ((110, 99, 126), "inconclusive", "the noise could hide a large change"),
        ((90, 74, 101), "inconclusive", "the noise could hide a large change"),
        ((150, 101, 200), "worse", None),
    ],
)
def test_a_sampled_level_moves_beyond_its_noise_and_five_percent(after, verdict, reason):
    change = from_certain(100, *after)
    assert (change.verdict, change.reason) == (verdict, reason)
    assert change.has_moved == (verdict in ("better", "worse"))
    assert (change.metric, change.before, change.after, change.unit) == ("m", 100, after[0], "s")
    movement = change.change
    assert (movement.unit, movement.warning) == ("relative", WITHIN_ONE_RUN)
    expected = [value / 100 - 1 for value in after]
    assert [movement.value, movement.low, movement.high] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("after", "verdict"),
    [
        ((5, 4, 6), "same"),
        ((6, 5, 7), "worse"),
        ((-6, -7, -5), "better"),
        ((10, 0, 25), "same"),
        ((-10, -25, 0), "same"),
        ((10, 0, 26), "inconclusive"),
    ],
)
def test_a_difference_is_set_against_its_larger_arm_of_100(after, verdict):
    change = from_certain(0, *after, DIFFERENCE)
    assert change.verdict == verdict
    assert (change.change.value, change.change.low, change.change.high) == after
    assert change.change.unit == "s"


def test_a_negative_level_moves_in_its_own_unit():
    assert from_certain(-100, -96, -97, -95).verdict == "same"
    change = from_certain(-100, -94, -95, -93)
    assert (change.verdict, change.change.value, change.change.unit) == ("worse", 6, "s")


@pytest.mark.parametrize(
    ("better", "verdict", "moved"), [("lower", "better", -0.5), ("higher", "better", 1 / 6)]
)
def test_a_ratio_moves_as_treatment_over_control_does(better, verdict, moved):
    change = from_certain(0.5, 0.75, 0.74, 0.76, RATIO | {"better": better})
    assert (change.verdict, change.change.value) == (verdict, pytest.approx(moved))


def test_the_allowance_widens_the_interval_and_nothing_falls_by_more_than_the_whole():
    change = from_certain(100, 40, 10, 80, allowance=2)
    assert (change.change.low, change.change.high) == (-1, pytest.approx(0.2))
    assert change.verdict == "inconclusive"


def test_the_allowance_counts_the_metrics_that_have_an_interval():
    (noisy,), (certain,) = timed().metrics, exact(5).metrics
    assert allowance_for([certain]) == allowance_for([noisy, certain]) == 1
    assert allowance_for([noisy] * 10) == pytest.approx(2.807034 / 1.959964)


@pytest.mark.parametrize(
    ("before", "after", "verdict", "movement"),
    [
        (1024, 1024, "same", None),
        (1024, 1025, "worse", Movement(value=1 / 1024, unit="relative")),
        (0.5, 0, "better", Movement(value=-1, unit="relative")),
        (0, 3, "worse", Movement(value=3, unit="s")),
        (4, -1, "better", Movement(value=-5, unit="s")),
    ],
)
def test_an_exact_value_moves_when_it_differs_at_all(before, after, verdict, movement):
    change = change_of(exact(before), exact(after, **ELSEWHERE))
    assert (change.verdict, change.change) == (verdict, movement)


def test_without_a_direction_a_move_is_inconclusive():
    declared = {"series": "/new"}
    change = change_of(exact(1, declared=declared), exact(2, declared=declared))
    assert (change.verdict, change.has_moved) == ("inconclusive", True)
    assert change.reason == "it has moved, and nothing says which way is `better`"


@pytest.mark.parametrize(
    ("steady", "unsteady", "reason"),
    [
        (timed(), timed(new=20, n=5), "there are too few samples for an interval"),
        (exact(5), exact(6, 8), "no two runs of the exact suite agree on it"),
    ],
)
def test_an_unsteady_value_on_either_side_is_inconclusive(steady, unsteady, reason):
    for change in (change_of(steady, unsteady), change_of(unsteady, steady)):
        assert (change.verdict, change.reason, change.has_moved) == ("inconclusive", reason, False)


@pytest.mark.parametrize(
    ("after", "reason"),
    [
        ({"version": 2}, "they are of different versions"),
        ({"suite": {"version": 2}}, "they are of different versions"),
        (ELSEWHERE, "they are levels from different machines or environments"),
        ({"environment": {"cc": "2"}}, "they are levels from different machines or environments"),
        ({"declared": LEVEL | {"unit": "B"}}, "its unit, statistic or direction has changed"),
        (
            {"declared": LEVEL | {"better": "higher"}},
            "its unit, statistic or direction has changed",
        ),
    ],
)
def test_what_cannot_be_compared_says_why(after, reason):
    change = change_of(timed(), timed(new=20, **after))
    assert (change.verdict, change.reason) == ("incomparable", reason)
    assert (change.before, change.after) == pytest.approx((10, 20))


def test_a_ratio_carries_over_to_another_machine_and_a_difference_does_not():
    assert change_of(timed(RATIO), timed(RATIO, 20, **ELSEWHERE)).verdict == "worse"
    assert change_of(timed(DIFFERENCE), timed(DIFFERENCE, **ELSEWHERE)).verdict == "incomparable"


def test_new_metrics_come_before_those_that_are_gone():
    before, after = timed(), timed(LEVEL | {"id": "other"})
    changes = compare_summaries(before, after)
    assert [(it.metric, it.verdict, it.before, it.after, it.has_moved) for it in changes] == [
        ("other", "new", None, pytest.approx(10), True),
        ("m", "gone", pytest.approx(10), None, True),
    ]
    assert compare_summaries(before, after, suites=["s"]) == changes
    assert compare_summaries(before, after, suites=["another"]) == []


def test_a_metric_that_has_lost_its_value_is_gone():
    before = timed()
    after = replace(before, metrics=(replace(before.metrics[0], value=None),))
    assert change_of(before, after).verdict == "gone"
