import pytest

from holdwater.calculator.explain import explain
from holdwater.model.answers import Family
from holdwater.model.records import Series
from holdwater.report.wording import member_name
from tests.calculator.builders import declare, evidence, record, summarize
from tests.support import around

LEVELS = {"series": "/*", "unit": "ms"}
RATIOS = {"control": "/*/old", "treatment": "/*/new", "unit": "ms"}
DIFFERENCES = RATIOS | {"compare": "difference"}
SCORES = {"series": "/*", "unit": "%", "better": "higher"}


def summary_of(metric, samples):
    return summarize(declare(metric), evidence(record(samples)))


def levels(**values):
    return {f"/{name}": around(value) for name, value in values.items()}


def ratios(**factors):
    samples = {}
    for name, factor in factors.items():
        samples |= {f"/{name}/old": around(600), f"/{name}/new": around(600 / factor)}
    return samples


@pytest.mark.parametrize(
    ("metric", "samples", "order", "statement"),
    [
        (LEVELS, levels(a=30, b=10, c=20), "bca", "`b` is best, 2x ahead of `c`."),
        (LEVELS | {"better": "higher"}, levels(a=30, b=10), "ab", "`a` is best, 3x ahead of `b`."),
        (LEVELS, levels(a=10, b=10), "ab", "`a` and `b` share the first place."),
        (LEVELS, levels(a=100, b=100.1), "ab", "but their intervals overlap."),
        ({"series": "/*"}, levels(a=1, b=2), "ba", "so none is called best."),
        (LEVELS, {"/a": [1], "/b": around(2)}, "ab", "2x ahead of `b`, on preliminary values."),
        (LEVELS, {"/a": around(1), "/b": [2]}, "ab", "2x ahead of `b`, on preliminary values."),
        (LEVELS, {"/a": [0], "/b": [5]}, "ab", "5 ms ahead of `b`, on preliminary values."),
        (SCORES, levels(a=90, b=70), "ab", "`a` is best, 20 points ahead of `b`."),
        (
            LEVELS | {"labels": {"a": "Ours"}},
            levels(a=1, b=2),
            "ab",
            "`Ours` is best, 2x ahead of `b`.",
        ),
        (DIFFERENCES, ratios(a=1 / 2, b=1 / 3), "ab", "`a` loses least, 600 ms ahead of `b`."),
        (RATIOS, ratios(a=10, b=200, c=50), "bca", "`b` is best, 4x ahead of `c`."),
        (RATIOS, ratios(a=0.25, b=0.5), "ba", "`b` loses least, 2x ahead of `a`."),
        (
            {"control": "/*", "treatment": "/ours", "unit": "ms"},
            levels(a=20, b=80, ours=10),
            "ba",
            "The result is best against `b`, 4x ahead of that against `a`.",
        ),
    ],
)
def test_the_members_are_ranked_and_the_best_is_named(metric, samples, order, statement):
    [family] = summary_of(metric, samples).families
    assert family.ranking == tuple(f"m.{name}" for name in order)
    assert family.statement.endswith(statement)


def test_an_unmeasured_member_ranks_last_and_one_alone_is_not_best():
    samples = ratios(b=0.5) | {"/a/old": [0], "/a/new": [1]}
    [family] = summary_of(RATIOS | {"title": "Speed"}, samples).families
    assert family == Family(id="m", title="Speed", better="lower", ranking=("m.b", "m.a"))


def test_members_of_different_units_have_no_best():
    samples = {
        "/a": Series(samples=(1,), unit="s"),
        "/b": Series(samples=(2,), unit="1/s"),
    }
    [family] = summary_of({"series": "/*"}, samples).families
    assert (family.title, family.better, family.best) == ("m", None, None)
    assert (
        family.statement == "The members differ in their unit or direction, so none is called best."
    )


def test_a_member_that_names_a_rival_is_not_shown_as_if_the_gain_were_the_rivals():
    over_rivals = summary_of({"control": "/*", "treatment": "/ours"}, levels(a=20, ours=10))
    over_baseline = summary_of({"control": "/old", "treatment": "/*"}, levels(old=20, a=10))
    assert [member_name(metric) for metric in over_rivals.metrics] == ["against a"]
    assert [member_name(metric) for metric in over_baseline.metrics] == ["a"]
    assert "is_rival" not in over_rivals.to_dict()["metrics"][0]["member"]


def test_by_default_the_verdict_is_about_the_whole_first_family():
    summary = summary_of(RATIOS, ratios(a=2, b=1 / 3, c=1 / 5, d=1))
    assert summary.primary_family == "m"
    # Programs look the primary metric up by this id, so it stays that of one metric.
    explained = explain(summary, summary.primary_metric)
    assert (explained.metric.id, explained.statement) == ("m.a", summary.verdict.statement)
    assert summary.verdict.losses == ("m.c", "m.b")
    assert summary.verdict.statement.startswith(
        "Verified: `m` has 4 members. Worse in 2: `m.c` (5x slower), `m.b` (3x slower). "
        "No clear change in 1: `m.d` (no change). Better in 1: `m.a` (2x faster)."
    )


def test_a_mean_that_gains_does_not_hide_a_member_that_loses():
    verdict = summary_of(RATIOS | {"across": "mean"}, ratios(a=10, b=10, c=0.8)).verdict
    assert verdict.statement.startswith("Verified: `m` shows 2.07x faster")
    assert "Worse in 1: `m.c` (1.25x slower)" in verdict.statement


def test_one_preliminary_member_does_not_make_the_others_preliminary():
    verdict = summary_of(LEVELS, levels(a=1, b=2, c=3) | {"/d": around(4, n=8)}).verdict
    assert not verdict.publishable
    assert "Verified for 3 of 4 members" in verdict.statement
    assert "Preliminary: `m.d`." in verdict.statement
