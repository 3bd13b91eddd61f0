"""The metrics of benchmark and exact suites."""

import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holdwater.calculator.summarize import summarize
from holdwater.model.formatting import headline, interval_text
from holdwater.model.records import Series
from tests.calculator.builders import by_id, declare, evidence, measure, record
from tests.support import around

LEVEL = {"series": "/a", "unit": "ms"}
VERSUS = {"control": "/a", "treatment": "/b", "unit": "ms"}
EXACT = {"kind": "exact"}


def test_a_series_gives_its_median_with_all_that_it_rests_on():
    metric = measure(LEVEL, {"/a": around(12)})
    assert metric.value == pytest.approx(0.012)
    assert (metric.status, metric.class_, metric.n) == ("verified", "observed", 20)
    assert (metric.measures, metric.better, metric.statistic) == ("time", "lower", "median")
    assert metric.interval.low < metric.value < metric.interval.high
    assert metric.distribution.max == pytest.approx(0.01212)
    assert [(it.rule, it.met) for it in metric.thresholds] == [
        ("min_samples", True),
        ("max_interval_width_bp", True),
        ("require_current", True),
    ]


@pytest.mark.parametrize(
    ("declared", "treatment", "value"),
    [
        ({"unit": "ms"}, 4, 0.6),
        ({"unit": "ms"}, 25, -1.5),
        ({"unit": "MB/s"}, 25, 1.5),
        ({"unit": "ms", "better": "higher"}, 4, -0.6),
        ({"unit": None, "measures": "quality"}, 25, 1.5),
        ({"unit": "ms", "compare": "difference"}, 4, -0.006),
        ({"unit": "%", "compare": "difference", "better": "higher"}, 12, 0.02),
    ],
)
def test_a_comparison(declared, treatment, value):
    metric = measure(VERSUS | declared, {"/a": around(10), "/b": around(treatment, n=15)})
    assert metric.value == pytest.approx(value)
    assert metric.interval.low < value < metric.interval.high
    assert (metric.status, metric.class_, metric.inputs) == ("verified", "derived", "observed")
    assert [(arm.role, arm.n) for arm in metric.arms] == [("control", 20), ("treatment", 15)]


def test_a_ratio_with_no_direction_says_which_it_assumed():
    metric = measure(VERSUS | {"unit": None}, {"/a": around(10), "/b": around(4)})
    assert metric.better == "lower"
    assert "declare `better`" in metric.warnings[0]


def test_a_comparison_is_no_stronger_than_its_inputs():
    summary = summarize(
        declare(VERSUS | {"class": "estimated"}),
        evidence(record({"/a": around(10), "/b": around(4)})),
    )
    assert (summary.metrics[0].class_, summary.metrics[0].inputs) == ("estimated", "estimated")
    assert summary.verdict.unmet[0].startswith("class: ")


@pytest.mark.parametrize(
    ("declared", "series", "unmet"),
    [
        (LEVEL, {"/a": around(1, n=9)}, "min_samples: 9 < 10"),
        (VERSUS, {"/a": around(1), "/b": around(1, n=7)}, "min_samples: 7 < 10"),
        (LEVEL, {"/a": [1] * 10 + [3] * 10}, "max_interval_width_bp: 10000 > 2000"),
        (LEVEL, {"/a": around(1, n=5)}, "the median needs 6 samples, and has 5"),
        (LEVEL | {"statistic": "p95"}, {"/a": around(1, n=71)}, "needs 72 samples"),
        (LEVEL | {"statistic": "p99"}, {"/a": around(1, n=367)}, "needs 368 samples"),
        (LEVEL | {"statistic": "mean"}, {"/a": around(1, n=9)}, "needs 10 samples"),
        (LEVEL, {"/a": [0] * 20}, "resolution: `/a` took no time"),
        (VERSUS, {"/a": around(1), "/b": [0] * 20}, "resolution: `/b` took no time"),
        (VERSUS, {"/a": [0] * 20, "/b": around(1)}, "compare: the control `/a` is zero"),
        (VERSUS, {"/a": around(1), "/b": around(-1)}, "compare: `/b` has negative values"),
        (VERSUS, {"/a": [0] * 8 + [1] * 12, "/b": around(1)}, "the control is too near zero"),
        ({"series": "/a"}, {"/a": [-1, 1] * 10}, "no relative width"),
        (LEVEL, {"/b": around(1)}, "series: unknown series `/a`"),
    ],
)
def test_what_keeps_a_metric_from_standing_is_named(declared, series, unmet):
    metric = measure(declared, series)
    assert metric.status == ("not_measured" if metric.value is None else "preliminary")
    assert any(unmet in miss for miss in metric.unmet_if_fresh), metric.unmet


def test_the_width_of_a_comparison_is_relative_to_the_ratio():
    # From 98.5% to 99.5% less time is one point wide, and a factor of three.
    metric = measure(VERSUS, {"/a": [100] * 20, "/b": [0.5, 1.5] * 10})
    assert metric.unmet == ("max_interval_width_bp: 10000 > 2000",)


def test_a_difference_near_zero_can_be_verified():
    metric = measure(VERSUS | {"compare": "difference"}, {"/a": around(10), "/b": around(10)})
    assert (metric.value, metric.status) == (0, "verified")


@pytest.mark.parametrize("value", [0, 64])
def test_a_count_that_never_varies_is_verified(value):
    metric = measure({"series": "/a", "unit": "B"}, {"/a": [value] * 10})
    assert (metric.status, metric.interval.low, metric.interval.high) == ("verified", value, value)


def test_a_perfect_score_keeps_an_interval():
    metric = measure({"series": "/a", "unit": "%", "statistic": "mean"}, {"/a": [100] * 50})
    assert (metric.value, metric.interval.high) == (1, 1)
    assert metric.interval.low == pytest.approx(0.025 ** (1 / 50))
    assert "exact binomial" in metric.interval.method


def test_values_of_one_fork_count_as_one_unit_until_more_forks_are_recorded():
    def forks():
        return record({"/a": Series(samples=tuple(around(1, n=30)), clusters=(10, 10, 10))})

    assert not summarize(declare(LEVEL), evidence(forks())).metrics[0].interval
    metric = summarize(declare(LEVEL), evidence(forks(), forks())).metrics[0]
    assert (metric.status, metric.n) == ("verified", 60)
    assert "over whole processes or forks" in metric.interval.method


def test_an_arm_shows_at_most_200_samples_with_both_extremes():
    [arm] = measure({"series": "/a"}, {"/a": range(1000, 0, -1)}).arms
    assert (arm.n, len(arm.samples), arm.samples[0], arm.samples[-1]) == (1000, 200, 1, 1000)
    assert all(one < other for one, other in pairwise(arm.samples))


FAMILY = {"/x/a": around(10), "/x/b": around(5), "/y/a": around(40), "/y/b": around(80)}
EACH = {"control": "/*/a", "treatment": "/*/b", "unit": "ms"}


@pytest.mark.parametrize(
    ("declared", "value"),
    [
        ({"series": "/*/a", "across": "mean"}, 25),
        ({"series": "/*/a", "across": "sum"}, 50),
        # Half and double: the arithmetic mean of the ratios is 1.25, and the geometric one is 1.
        (EACH | {"across": "mean"}, -0.25),
        (EACH | {"across": "mean", "better": "higher"}, 0),
        (EACH | {"across": "sum"}, 1 - 85 / 50),
        (EACH | {"across": "sum", "compare": "difference"}, 0.035),
    ],
)
def test_one_metric_across_a_family(declared, value):
    metrics = by_id(summarize(declare(declared), evidence(record(FAMILY))))
    assert list(metrics) == ["m", "m.x", "m.y"]
    whole = metrics["m"]
    assert whole.value == pytest.approx(value)
    assert whole.interval.low < value < whole.interval.high
    assert (whole.status, whole.across, whole.member) == ("verified", declared["across"], None)


@pytest.mark.parametrize(
    ("weak", "status", "unmet"),
    [
        (around(40, n=8), "preliminary", "min_samples: 8 < 10 (of `m.y`)"),
        ([0] * 20, "not_measured", "across: the member `m.y` has no value"),
    ],
)
def test_a_whole_family_has_its_weakest_members_status(weak, status, unmet):
    whole = measure(EACH | {"across": "mean"}, FAMILY | {"/y/a": weak})
    assert (whole.status, whole.unmet) == (status, (unmet,))


def test_a_family_with_no_evidence_is_one_metric():
    [metric] = summarize(declare(EACH), evidence()).metrics
    assert (metric.id, metric.status, metric.compare) == ("m", "not_measured", "ratio")
    assert "value" not in metric.to_dict()


def test_a_mean_that_leaves_out_a_case_of_one_side_is_preliminary():
    metric = measure(EACH | {"across": "mean"}, FAMILY | {"/z/a": around(10)})
    assert (metric.status, metric.n) == ("preliminary", 2)
    assert metric.unmet[0].startswith("across: only one side has z")


def exact(*values, **today):
    records = [record({"/a": [value]}) for value in values]
    declared = declare({"series": "/a", "unit": "kB"}, suite=EXACT)
    return summarize(declared, evidence(*records, **today))


def test_an_exact_value_is_measured_and_has_no_interval():
    summary = exact(4.2, 4.2)
    [metric] = summary.metrics
    assert (metric.value, metric.status) == (4200, "measured")
    assert (metric.interval, metric.statistic) == (None, None)
    assert summary.verdict.publishable


def test_exact_records_that_disagree_are_preliminary():
    [metric] = exact(4.2, 4.3).metrics
    assert metric.status == "preliminary"
    assert metric.unmet_if_fresh[0].startswith("exact: the records of `/a` disagree")


def test_deleting_the_exact_record_that_disagrees_gains_nothing():
    [metric] = exact(4.2).metrics
    assert metric.status == "preliminary"
    assert metric.unmet[0].startswith("exact: only one record holds `/a`")


def test_an_exact_record_may_leave_by_name():
    good, bad = record({"/a": [4]}), record({"/a": [8]})
    outliers = {"rule": "By name", "excluded": [{"run": bad.id, "reason": "a debug build"}]}
    declared = declare({"series": "/a"}, suite=EXACT, outliers=outliers)
    [metric] = summarize(declared, evidence(good, bad)).metrics
    assert (metric.status, metric.value, metric.value_including_excluded) == ("measured", 4, 6)


@pytest.mark.parametrize(
    ("declared", "status"),
    [
        ({"unit": "ratio"}, "preliminary"),
        ({"measures": "quality"}, "preliminary"),
        ({"unit": "ratio", "statistic": "mean"}, "verified"),
        ({"unit": "allocs"}, "verified"),
    ],
)
def test_the_median_of_outcomes_does_not_pass_for_their_share(declared, status):
    metric = measure({"series": "/a"} | declared, {"/a": [1] * 180 + [0] * 20})
    assert metric.status == status
    assert all(miss.endswith("declare `statistic: mean`") for miss in metric.unmet)


def test_an_unclean_exact_value_stays_measured_and_is_not_publishable():
    summary = exact(4.2, 4.2, unclean=("src/a.c",))
    assert summary.metrics[0].status == "measured"
    assert summary.verdict.unmet == ("clean: untracked or with unstaged edits: src/a.c",)


NUMBERS = st.sampled_from([0, 1, -1, 5e-324, 1e-59, 1e-200, 1e55, 1e308]) | st.floats(0, 1e9)
SAMPLES = st.builds(lambda some, times: some * times, st.lists(NUMBERS, min_size=1), st.just(12))


@settings(max_examples=250)
@given(
    st.tuples(SAMPLES, SAMPLES, SAMPLES, SAMPLES),
    st.fixed_dictionaries(
        {
            "statistic": st.sampled_from(["median", "mean", "p75"]),
            "across": st.sampled_from(["mean", "sum"]),
            "compare": st.sampled_from(["ratio", "difference"]),
            "better": st.sampled_from(["lower", "higher"]),
        }
    ),
)
def test_no_samples_give_nan_infinity_or_an_interval_without_its_value(samples, declared):
    level = declared | {"id": "level", "series": "/*/a", "compare": "ratio"}
    methodology = declare(EACH | declared, level, statistics={"resamples": 100})
    summary = summarize(methodology, evidence(record(dict(zip(FAMILY, samples, strict=True)))))
    json.dumps(summary.to_dict(), allow_nan=False)
    for metric in summary.metrics:
        assert metric.stands != bool(metric.unmet)
        assert "inf" not in headline(metric) + interval_text(metric)
        if metric.interval:
            assert metric.interval.low <= metric.value <= metric.interval.high
