"""Metrics whose unit is the repetition, and those that have too few repetitions for that."""

from random import Random

import pytest

from holdwater.calculator.summarize import summarize
from holdwater.model.records import Series
from tests.calculator.builders import WITHIN_ONE_RUN, declare, evidence, record, repeated

VERSUS = {"control": "/old", "treatment": "/new", "unit": "s"}
LEVEL = {"series": "/old", "unit": "s"}
RATIOS = [0.48, 0.49, 0.5, 0.5, 0.51, 0.52]


def around(level, n=11):
    """Return samples whose median and mean are `level`, and which lie within 0.1% of it."""
    return [level * (1 + (step / (n - 1) - 0.5) / 500) for step in range(n)]


def runs(ratios=RATIOS, n=11):
    """Return runs on a machine that gets much slower, for both arms alike."""
    return [
        {"/old": around(speed, n), "/new": around(speed * ratio, n)}
        for speed, ratio in enumerate(ratios, start=1)
    ]


def metric_of(declared, *records, **rule):
    methodology = declare(declared, suite={"publication": rule})
    return summarize(methodology, evidence(*records)).metrics[0]


def ends(metric):
    return pytest.approx((metric.interval.low, metric.interval.high), abs=1e-9)


def test_the_arms_are_paired_within_each_repetition():
    metric = metric_of(VERSUS, repeated(*runs()))
    assert (metric.status, metric.repetitions, metric.n) == ("verified", 6, 66)
    assert metric.value == pytest.approx(0.5)
    assert ends(metric) == (0.48, 0.52)
    assert metric.warnings == ()


def test_a_level_spans_the_medians_of_its_repetitions():
    metric = metric_of(LEVEL, repeated(*runs()))
    assert (metric.value, metric.status) == (pytest.approx(3.5), "preliminary")
    assert ends(metric) == (1, 6)


def test_a_long_repetition_counts_no_more_than_a_short_one():
    short = [{"/old": around(level, 3)} for level in range(1, 6)]
    found = repeated(*short, {"/old": around(6, 999)})
    for statistic in ("median", "mean"):
        assert metric_of(LEVEL | {"statistic": statistic}, found).value == pytest.approx(3.5)


@pytest.mark.parametrize("compare", ["ratio", "difference"])
@pytest.mark.parametrize("statistic", ["median", "mean", "p90", "p95"])
def test_drift_that_favours_each_arm_in_turn_is_no_change(statistic, compare):
    levels = (0.97, 1.01, 1.02, 1.03, 1.025, 1.035)
    drifting = [{"/old": around(1, 41), "/new": around(level, 41)} for level in levels]
    declared = VERSUS | {"statistic": statistic, "compare": compare}
    metric = metric_of(declared, repeated(*drifting))
    assert metric.status == "verified"
    assert metric.is_unclear


@pytest.mark.parametrize("across", ["mean", "sum"])
def test_members_that_drift_together_do_not_narrow_their_family(across):
    def of_ten_members(run):
        return {f"/m{member}{arm}": run[arm] for member in range(10) for arm in run}

    declared = {"control": "/*/old", "treatment": "/*/new", "unit": "s", "across": across}
    family = metric_of(declared, repeated(*map(of_ten_members, runs())))
    assert (family.n, family.repetitions, family.status) == (10, 6, "verified")
    assert ends(family) == (0.48, 0.52)


@pytest.mark.parametrize("declared", [LEVEL, VERSUS])
def test_a_percentile_that_no_repetition_has_alone_comes_from_all_samples(declared):
    rng = Random(1)
    made = [
        {arm: [rng.gauss(1, 0.02) for _ in range(70)] for arm in ("/old", "/new")} for _ in range(6)
    ]
    declared = declared | {"statistic": "p99"}
    pooled = metric_of(declared, *map(record, made))
    metric = metric_of(declared, repeated(*made))
    assert pooled.status == metric.status == "verified"
    assert metric.value == pooled.value
    assert metric.warnings == ()


def test_a_percentile_still_needs_its_samples():
    metric = metric_of(LEVEL | {"statistic": "p99"}, repeated(*runs()))
    assert metric.unmet == (
        "max_interval_width_bp: no interval: the p99 needs 368 samples, and has 66",
    )
    assert metric.advice == "add about 28 more repetitions"


def test_medians_that_a_coarse_timer_makes_equal_are_not_certain():
    ticks = [
        {"/old": [3] * (8 + run) + [4] * 5, "/new": [3] * 5 + [4] * (8 + run)} for run in range(6)
    ]
    metric = metric_of(VERSUS | {"unit": "ms"}, repeated(*ticks))
    assert metric.status == "preliminary"
    assert "timer's resolution" in metric.interval.method
    assert metric.advice.startswith("the timer is too coarse")


def test_a_count_that_never_varies_is_certain():
    found = repeated(*({"/old": [3] * 5, "/time": [run] * 2} for run in range(6)))
    assert ends(metric_of({"series": "/old", "unit": "B"}, found)) == (3, 3)


def test_a_share_without_a_failure_is_not_certain():
    found = repeated(*({"/passed": [1] * 10, "/time": [run] * 2} for run in range(6)))
    metric = metric_of({"series": "/passed", "statistic": "mean"}, found)
    assert (metric.interval.low, metric.interval.high) == (pytest.approx(0.025 ** (1 / 60)), 1)


def test_the_interval_of_a_share_ends_at_the_whole():
    found = repeated(*({"/passed": [1] * (9 + run) + [int(run > 0)]} for run in range(6)))
    assert metric_of({"series": "/passed", "statistic": "mean"}, found).interval.high == 1


def test_a_control_of_zero_in_one_repetition_gives_a_value_and_no_interval():
    made = [{"/old": [level] * 2, "/new": [1] * 2} for level in (0, 1, 2, 2.5, 3, 4)]
    metric = metric_of(VERSUS | {"unit": "B"}, repeated(*made))
    assert (metric.value, metric.interval) == (pytest.approx(1 - 1 / 2.25), None)
    assert "too near zero" in metric.unmet[0]


def test_only_repetitions_with_both_arms_are_paired():
    made = [{"/old": around(100)}, *runs()]
    metric = metric_of(VERSUS, repeated(*made))
    assert metric.repetitions == 6
    assert ends(metric) == (0.48, 0.52)


def test_the_processes_of_one_run_are_one_repetition():
    made = [
        {"/old": Series(samples=(level, level + 1, level + 2), clusters=(2, 1))}
        for level in range(6)
    ]
    metric = metric_of({"series": "/old"}, repeated(*made))
    assert metric.repetitions == 6
    assert ends(metric) == (1, 6)


@pytest.mark.parametrize("statistic", ["median", "mean"])
def test_fewer_than_six_give_the_interval_of_their_pooled_samples(statistic):
    declared = VERSUS | {"statistic": statistic}
    old = metric_of(declared, *map(record, runs()[:5]))
    new = metric_of(declared, repeated(*runs()[:5]))
    assert (new.value, new.interval, new.status) == (old.value, old.interval, old.status)
    assert new.warnings == (WITHIN_ONE_RUN.replace("1 run", "5 runs"),)


def test_a_set_of_old_records_keeps_its_pooled_interval_however_many_they_are():
    metric = metric_of(VERSUS, *map(record, runs() + runs()))
    assert (metric.n, metric.repetitions) == (132, 12)
    assert metric.interval.method.startswith("two-sample bootstrap")
    assert "only the noise within 12 runs" in metric.warnings[0]


def test_old_records_are_repetitions_beside_new_ones():
    metric = metric_of(
        VERSUS, *map(record, runs()[:2]), repeated(*runs()[2:5]), repeated(runs()[5])
    )
    assert metric == metric_of(VERSUS, repeated(*runs()))


def test_a_result_that_is_recorded_again_counts_once():
    metric = metric_of(VERSUS, *(repeated(runs()[0]) for _ in range(6)), min_repetitions=6)
    assert (metric.n, metric.unmet) == (11, ("min_repetitions: 1 < 6",))
    assert "repeating it adds nothing" in metric.advice


def test_single_samples_that_vary_may_recur():
    found = repeated(*({"/old": [level]} for level in (120, 121, 120, 120, 121, 120)))
    metric = metric_of(LEVEL, found)
    assert (metric.repetitions, metric.unmet) == (6, ("min_samples: 6 < 10",))
    assert metric.advice == "add about 4 more repetitions"


def test_the_advice_counts_the_repetitions_that_a_width_needs():
    assert metric_of(VERSUS, repeated(*runs())).advice is None
    metric = metric_of(VERSUS, repeated(*runs()), max_interval_width_bp=400)
    assert metric.unmet == ("max_interval_width_bp: 800 > 400",)
    assert metric.advice == "add about 18 more repetitions"
    hopeless = metric_of(VERSUS, repeated(*runs()), max_interval_width_bp=40)
    assert hopeless.advice.startswith("it would take about 2,394 more repetitions")


def test_the_advice_for_a_mean_with_outliers_is_the_median():
    made = [{"/old": [*around(1 + run / 100), 1 + run * 5]} for run in range(6)]
    assert "`statistic: median`" in metric_of(LEVEL | {"statistic": "mean"}, repeated(*made)).advice
    assert metric_of(LEVEL, repeated(*made)).status == "verified"


def stored_beside_a_new_date(samples):
    """Return a record of equal arms, whose repetitions differ in nothing that was measured."""
    rng = Random(1)
    stored = {arm: [rng.gauss(10, 0.5) for _ in range(samples)] for arm in ("/old", "/new")}
    return repeated(*(stored | {"/date": [day]} for day in range(15)))


@pytest.mark.parametrize("statistic", ["median", "mean", "p90"])
def test_stored_samples_show_no_change_between_equal_arms(statistic):
    metric = metric_of(VERSUS | {"statistic": statistic}, stored_beside_a_new_date(40))
    assert metric.interval.low < 0 < metric.interval.high
    assert "only the noise within 1 run" in metric.interval_caveat


@pytest.mark.parametrize("statistic", ["median", "mean", "p90"])
def test_too_few_stored_samples_do_not_become_enough_by_repetition(statistic):
    metric = metric_of(VERSUS | {"statistic": statistic}, stored_beside_a_new_date(3))
    assert (metric.status, metric.interval) == ("preliminary", None)
    assert "repeating it adds nothing" in metric.advice


def test_a_series_of_one_value_is_no_replay():
    found = repeated(*(run | {"/allocations": [7, 7]} for run in runs()))
    metric = metric_of({"series": "/allocations"}, found)
    assert (metric.status, metric.repetitions, metric.warnings) == ("verified", 6, ())


def test_a_family_without_an_interval_is_not_verified_by_its_members():
    """Each member has the eight repetitions that 99% needs, and they share only six."""
    made = [
        {f"/{member}{arm}": run[arm] for member in members for arm in run}
        for run, members in zip(runs([0.5] * 10), ["a", "a", *["ab"] * 6, "b", "b"], strict=True)
    ]
    declared = {"control": "/*/old", "treatment": "/*/new", "unit": "s", "across": "mean"}
    methodology = declare(declared, statistics={"confidence_bp": 9900})
    family, *members = summarize(methodology, evidence(repeated(*made))).metrics
    assert [member.status for member in members] == ["verified", "verified"]
    assert (family.status, family.interval) == ("preliminary", None)
    assert family.unmet == (
        "max_interval_width_bp: no interval: the median needs 8 repetitions, and has 6",
    )
