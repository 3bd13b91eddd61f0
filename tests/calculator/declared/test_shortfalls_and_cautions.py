"""Each shortfall and caution of a declared metric in full, and the nearest case that has none."""

import pytest

from holdwater.calculator.summarize import summarize
from holdwater.model.records import Series
from holdwater.model.terms import Better
from tests.calculator.builders import WITHIN_ONE_RUN, declare, evidence, record

LEVEL = {"series": "/a"}
VERSUS = {"control": "/a", "treatment": "/b"}
EACH = {"control": "/*/a", "treatment": "/*/b", "across": "mean"}
EXACT = {"kind": "exact"}


def first_metric(declared, *records, suite=None):
    methodology = declare(declared, suite=suite, statistics={"resamples": 100})
    return summarize(methodology, evidence(*records)).metrics[0]


def tens(value, **fields):
    return Series(samples=(value,) * 10, **fields)


@pytest.mark.parametrize(
    ("declared", "series", "unmet"),
    [
        (LEVEL, {}, "series: unknown series `/a`; the result holds no series"),
        (
            EACH,
            {"/b": [1], "/a": [1]},
            "series: no series matches `/*/a` together with `/*/b`;"
            " the known series are `/a`, `/b`",
        ),
        (
            LEVEL | {"unit": "kB"},
            {"/a": tens(1, unit="s")},
            "series: `/a` is in s, at odds with `unit: kB`;"
            " drop `unit`, or pick another measure as NAME:MEASURE",
        ),
        (
            VERSUS,
            {"/a": tens(1, unit="s"), "/b": tens(1, unit="B")},
            "series: `/a` is in s and `/b` in B; compare two series of one kind",
        ),
        (
            LEVEL,
            {"/a": [-1e60, 1e60]},
            "series: `/a` holds a number too large to be a measurement, or NaN",
        ),
        (
            LEVEL,
            {"/a": tens(1, clusters=(9,))},
            "series: the clusters of `/a` do not add up to its samples; record again",
        ),
        (
            VERSUS,
            {"/a": [-0.1, 2], "/b": [1]},
            "compare: `/a` has negative values, whose ratio means nothing;"
            " declare `compare: difference`",
        ),
        (
            VERSUS,
            {"/a": [1e-60], "/b": [1]},
            "compare: the control `/a` is zero, so there is no ratio;"
            " declare `compare: difference`",
        ),
        (
            LEVEL | {"unit": "s"},
            {"/a": tens(0)},
            "resolution: `/a` took no time that the tool could measure;"
            " give it more work, or run it without a shell",
        ),
        (
            LEVEL | {"unit": "ratio"},
            {"/a": [0] + [1] * 29},
            "statistic: `/a` holds outcomes of 0 and 1, whose median is not their share;"
            " declare `statistic: mean`",
        ),
        (
            {"series": "/*", "across": "sum"},
            {"/a": tens(1, unit="s"), "/b": tens(1, unit="B")},
            "across: the members differ in their unit or direction",
        ),
        (
            EACH,
            {"/x/a": tens(2), "/x/b": tens(1), "/y/a": [1], "/z/b": [1]},
            "across: only one side has y, z, so this is not the whole family;"
            " give each case both sides, or neither",
        ),
    ],
)
def test_a_shortfall_of_a_benchmark(declared, series, unmet):
    assert first_metric(declared, record(series)).unmet == (unmet,)


@pytest.mark.parametrize(
    ("declared", "series"),
    [
        (VERSUS, {"/a": tens(1e-59), "/b": tens(0)}),
        (VERSUS | {"compare": "difference"}, {"/a": tens(0), "/b": tens(-1)}),
        (LEVEL | {"unit": "ratio"}, {"/a": tens(1)}),
        (LEVEL | {"unit": "ratio"}, {"/a": [0.5] + [1] * 29}),
        (EACH | {"better": "higher"}, {"/x/a": tens(2), "/x/b": tens(0)}),
    ],
)
def test_what_comes_near_a_shortfall_is_verified(declared, series):
    assert first_metric(declared, record(series)).status == "verified"


@pytest.mark.parametrize(
    ("values", "unmet"),
    [
        (
            [[2.0], [1.0], [2.0]],
            "exact: the records of `/a` disagree (1.0 and 2.0);"
            " make it deterministic, or declare `kind: benchmark`",
        ),
        (
            [[1]],
            "exact: only one record holds `/a`, and two must agree;"
            " restore or `git add` the other, or run `holdwater record s`",
        ),
        (
            [[1], [1, 1]],
            "series: `/a` has several values, and an exact suite takes one;"
            " give one number, or declare `kind: benchmark`",
        ),
    ],
)
def test_a_shortfall_of_an_exact_suite(values, unmet):
    records = [record({"/a": samples}) for samples in values]
    assert first_metric(LEVEL, *records, suite=EXACT).unmet == (unmet,)


def test_records_must_agree_on_the_unit():
    records = [record({"/a": tens(1, unit=unit)}) for unit in ("s", "B")]
    unmet = "series: the records give `/a` in different units: B, s"
    assert first_metric(LEVEL, *records).unmet == (unmet,)


def test_the_latest_record_and_the_treatment_say_which_direction_is_better():
    directions = [Better.LOWER, Better.LOWER, Better.HIGHER]
    records = [record({"/a": tens(2), "/b": tens(1, better=better)}) for better in directions]
    assert first_metric(VERSUS, *records).value == -0.5


def test_values_without_clusters_each_count_beside_those_with():
    records = record({"/a": tens(1, clusters=(4, 6))}), record({"/a": [1, 1, 1]})
    assert first_metric(LEVEL, *records).unmet == (
        "max_interval_width_bp: no interval: the median needs 6 processes or forks, and has 5",
    )


def test_the_cautions_of_a_comparison():
    complete = record({"/x/a": tens(2), "/x/b": tens(1), "/y/a": [1]})
    partial = record({}, unusable={"/x/b": "it crashed"})
    later = record({}, unusable={"/other": "it hung"})
    assert first_metric(EACH | {"across": None}, complete, partial, later).cautions == (
        ("unpaired_members", "left out, since only one side has them: y"),
        (
            "direction_assumed",
            "nothing says which way is better, so lower is assumed; declare `better`",
        ),
        ("within_runs", WITHIN_ONE_RUN),
        ("missing_samples", "a record has no samples of `/x/b`: it crashed"),
    )


def test_a_difference_is_as_wide_as_its_share_of_the_larger_arm():
    series = {"/a": [-10] * 10, "/b": [0, 4] * 5}
    metric = first_metric(VERSUS | {"compare": "difference"}, record(series))
    assert metric.unmet == ("max_interval_width_bp: 4000 > 2000",)
    assert metric.warnings == (WITHIN_ONE_RUN,)


def test_what_the_family_lacks_itself_is_not_repeated_for_each_member():
    found = evidence(record({"/a": [1] * 9, "/b": tens(1)}), unclean=("x",))
    family = summarize(declare({"series": "/*", "across": "sum"}), found).metrics[0]
    assert family.unmet == (
        "min_samples: 9 < 10 (of `m.a`)",
        "clean: untracked or with unstaged edits: x",
    )


def test_members_whose_ids_clash_name_both_matches():
    metric = first_metric({"series": "/*"}, record({"/A": [1], "/a": [1]}), suite=EXACT)
    assert metric.unmet == (
        "clash: `A` and `a` clash as `m.a`; rename one",
        "exact: only one record holds `/a`, and two must agree;"
        " restore or `git add` the other, or run `holdwater record s`",
    )
