"""What a declared metric says of itself: its formula, class, direction and arms."""

import pytest

from holdwater.calculator.summarize import summarize
from holdwater.model.metrics import Arm, Member
from holdwater.model.records import Series
from tests.calculator.builders import declare, evidence, measure, record

VERSUS = {"control": "/a", "treatment": "/b"}
EACH = {"control": "a*", "treatment": "b*"}


def unmeasured(declared, **options):
    return summarize(declare(declared, **options), evidence()).metrics[0]


@pytest.mark.parametrize(
    ("declared", "formula"),
    [
        ({"series": "/a", "statistic": "p95"}, "p95(/a)"),
        (VERSUS, "1 - median(/b) / median(/a)"),
        (VERSUS | {"better": "higher"}, "median(/b) / median(/a) - 1"),
        (VERSUS | {"compare": "difference"}, "median(/b) - median(/a)"),
        ({"series": "a*", "across": "sum"}, "sum over the family of median(a*)"),
        (EACH | {"across": "sum"}, "1 - sum of median(b*) / sum of median(a*)"),
        (
            EACH | {"across": "mean"},
            "arithmetic mean over the family of 1 - median(b*) / median(a*)",
        ),
        (
            EACH | {"across": "mean", "better": "higher"},
            "geometric mean over the family of median(b*) / median(a*) - 1",
        ),
    ],
)
def test_the_formula(declared, formula):
    assert unmeasured(declared).formula == formula


def test_every_field_of_an_exact_metric_with_no_record():
    metric = unmeasured(VERSUS | {"unit": "kB"}, suite={"kind": "exact"})
    assert metric.to_dict() == {
        "id": "m",
        "title": "m",
        "class": "derived",
        "inputs": "observed",
        "unit": "ratio",
        "formula": "1 - value(/b) / value(/a)",
        "status": "not_measured",
        "n": 0,
        "suite": "s",
        "measures": "size",
        "unmet": ["no_evidence: no run recorded"],
        "unmet_in_words": ["no run recorded"],
        "warnings": [],
        "better": "lower",
        "compare": "ratio",
    }


@pytest.mark.parametrize(
    ("declared", "classes"),
    [
        ({"series": "/a"}, ("observed", None)),
        ({"series": "/a", "class": "counted"}, ("counted", None)),
        ({"series": "/a", "class": "derived"}, ("derived", "observed")),
        ({"series": "/*", "across": "sum"}, ("derived", "observed")),
        (VERSUS | {"class": "counted"}, ("derived", "counted")),
        (VERSUS | {"class": "counterfactual"}, ("counterfactual", "counterfactual")),
    ],
)
def test_the_class_and_that_of_the_inputs(declared, classes):
    metric = unmeasured(declared)
    assert (metric.class_, metric.inputs) == classes


@pytest.mark.parametrize(
    ("declared", "recorded", "traits"),
    [
        ({}, {}, (None, None)),
        ({}, {"unit": "B"}, ("size", "lower")),
        ({}, {"unit": "B", "measures": "memory", "better": "higher"}, ("memory", "higher")),
        ({"measures": "cost"}, {"measures": "memory"}, ("cost", "lower")),
        ({"better": "lower"}, {"better": "higher"}, (None, "lower")),
        ({"measures": "throughput"}, {}, ("throughput", "higher")),
        ({"measures": "quality"}, {"unit": "s"}, ("quality", "lower")),
    ],
)
def test_the_declaration_goes_before_the_format_and_that_before_the_unit(
    declared, recorded, traits
):
    metric = measure({"series": "/a"} | declared, {"/a": Series(samples=(2,), **recorded)})
    assert (metric.measures, metric.better) == traits


def test_a_member_has_its_own_title_and_formula():
    declared = {"series": "/*", "title": "Size", "across": "sum", "labels": {"A-B": "First"}}
    summary = summarize(declare(declared), evidence(record({"/A b": [1], "/c~0d": [2]})))
    family, first, second = summary.metrics
    assert (family.title, first.title, second.title) == ("Size", "Size: First", "Size: c~d")
    assert (first.formula, first.across, first.class_) == ("median(/A b)", None, "observed")
    assert first.member == Member(family="m", match="A b", label="First")
    assert (family.arms, family.distribution, family.thresholds) == (None, None, None)


def test_the_arms_hold_each_series_in_its_base_unit():
    series = {"/a": [6, 1, 2], "/b": [4]}
    control = Arm(role="control", name="/a", unit="B", n=3, value=3e3, samples=(1e3, 2e3, 6e3))
    treatment = Arm(role="treatment", name="/b", unit="B", n=1, value=4e3, samples=(4e3,))
    metric = measure(VERSUS | {"unit": "kB", "statistic": "mean"}, series)
    assert (metric.arms, metric.n, metric.distribution) == ((control, treatment), 1, None)
    assert [arm.role for arm in measure({"series": "/a"}, series).arms] == ["series"]


@pytest.mark.parametrize(("n", "step"), [(200, 1), (399, 2)])
def test_shown_samples_are_evenly_spaced(n, step):
    [arm] = measure({"series": "/a"}, {"/a": range(n)}, statistics={"resamples": 100}).arms
    assert arm.samples == tuple(range(0, n, step))
