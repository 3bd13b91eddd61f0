import pytest

from holdwater.calculator.declared.usability import problems_with
from holdwater.calculator.summarize import summarize
from holdwater.model.records import Series
from tests.calculator.builders import by_id, declare, evidence, measure, record
from tests.support import around

GO = {"format": "go-bench"}


def seconds(value, *aliases):
    return Series(samples=tuple(around(value)), unit="s", aliases=aliases)


def size(value):
    return Series(samples=tuple(around(value)), unit="B", measures="memory")


def problems(metric, series, suite=None, **changes):
    methodology = declare(metric, suite=suite)
    return problems_with(methodology, methodology.suites[0], record(series, **changes))


def family(metric, series, **options):
    return by_id(summarize(declare(metric, **options), evidence(record(series))))


@pytest.mark.parametrize(
    ("metric", "series", "suite", "said"),
    [
        ({"series": "/c"}, {"/a": [1], "/b": [1]}, None, "`/c`; the known series are `/a`, `/b`"),
        ({"series": "/*/x"}, {"/a/b/x": [1]}, None, "no series matches `/*/x`"),
        ({"series": "/*"}, {"/A b": [1], "/a-b": [1]}, None, "clash as `m.a-b`"),
        ({"series": "a", "unit": "MB"}, {"a": seconds(1)}, GO, "is in s, at odds with `unit: MB`"),
        ({"control": "a", "treatment": "b"}, {"a": seconds(1), "b": size(1)}, GO, "`b` in B"),
        ({"series": "x"}, {"a": seconds(1, "x"), "b": seconds(1, "x")}, GO, "may mean `a`, `b`"),
        ({"series": "/a"}, {"/a": [1, 1]}, {"kind": "exact"}, "several values"),
        ({"series": "/a"}, {"/a": [1, float("nan")]}, None, "NaN"),
        ({"series": "/a", "unit": "TB"}, {"/a": [1e308]}, None, "too large"),
        ({"series": "a"}, {"a": Series(samples=(1, 2), clusters=(3,))}, GO, "do not add up"),
    ],
)
def test_a_record_that_cannot_give_a_metric_is_refused_with_the_cause(metric, series, suite, said):
    [problem] = problems(metric, series, suite)
    assert problem.startswith("metric `m`: ")
    assert said in problem


@pytest.mark.parametrize("name", ["b", "*"])
def test_an_unusable_series_matters_only_where_it_is_needed(name):
    options = {"series": {"a": seconds(1)}, "suite": GO, "unusable": {"b": "it exited with 1"}}
    assert problems({"series": "a"}, **options) == []
    assert problems({"series": name}, **options) == [
        "metric `m`: `b` has no samples: it exited with 1"
    ]


def test_among_many_series_the_near_ones_are_named_first():
    series = {f"/other{i}": [1] for i in range(100)} | {"/zstd/speed": [1]}
    [problem] = problems({"series": "/zstd/sped"}, series)
    assert "the known series are `/zstd/speed`" in problem


def test_an_alias_picks_its_series():
    metric = measure({"series": "a:real_time"}, {"a": seconds(2, "a:real_time")}, suite=GO)
    assert metric.value == pytest.approx(2)


@pytest.mark.parametrize(
    ("unit", "value", "base"),
    [("ms", 0.009, "s"), ("MiB/s", 9 * 2**20, "B/s"), ("%", 0.09, "ratio"), (None, 9, "")],
)
def test_a_series_without_a_unit_takes_the_declared_one(unit, value, base):
    metric = measure({"series": "/a", "unit": unit}, {"/a": [9]})
    assert (metric.value, metric.unit) == (value, base)


def test_a_declared_unit_does_not_rescale_a_series_that_has_its_own():
    metric = measure({"series": "a", "unit": "ms"}, {"a": seconds(2)}, suite=GO)
    assert metric.value == pytest.approx(2)


def test_a_family_has_a_member_for_each_match():
    series = {"/LZ4 HC/speed": [1], "/a~1b/speed": [2], "/deep/er/speed": [3], "/zstd/size": [4]}
    members = family({"series": "/*/speed", "labels": {"lz4 hc": "High"}}, series)
    assert {name: (it.member.match, it.member.label, it.value) for name, it in members.items()} == {
        "m.a-b": ("a/b", None, 2),
        "m.lz4-hc": ("LZ4 HC", "High", 1),
    }


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("Decode/*", {"m.big-threads-2": 2, "m.small": 1}),
        ("Decode/*:B/op", {"m.small": 64}),
        ("short_*", {"m.one": 1}),
    ],
)
def test_a_star_takes_in_no_other_measure_of_a_benchmark(pattern, expected):
    series = {
        "Decode/small": seconds(1, "Decode/small:ns/op", "short_one"),
        "Decode/small:B/op": size(64),
        "Decode/big/threads:2": seconds(2),
    }
    members = family({"series": pattern}, series, suite=GO)
    assert {name: it.value for name, it in members.items()} == pytest.approx(expected)


def test_a_star_that_matches_an_alias_of_two_series_gives_no_value():
    series = {"a": seconds(1, "short_x"), "b": seconds(2, "short_x")}
    [metric] = family({"series": "short_*"}, series, suite=GO).values()
    assert metric.unmet == ("series: `short_x` may mean `a`, `b`; name one in full",)


def test_a_command_with_a_star_of_its_own_is_no_family():
    metrics = family({"series": "wc *.c"}, {"wc *.c": seconds(1)}, suite={"format": "hyperfine"})
    assert list(metrics) == ["m"]


def test_a_family_of_comparisons_names_the_matches_that_one_side_lacks():
    series = {"/a/old": [4], "/a/new": [1], "/b/old": [4]}
    members = family({"control": "/*/old", "treatment": "/*/new", "unit": "s"}, series)
    assert list(members) == ["m.a"]
    assert members["m.a"].warnings == ("left out, since only one side has them: b",)


def test_a_family_may_share_one_control():
    members = family({"control": "/old", "treatment": "/*"}, {"/old": [4], "/a": [1], "/b": [2]})
    assert {name: it.value for name, it in members.items()} == {"m.a": 0.75, "m.b": 0.5}


@pytest.mark.parametrize("other", [None, {"id": "m.a-b", "series": "/c"}])
def test_metrics_that_clash_do_not_stand(other):
    series = {"/x/a b": around(1), "/c": around(1)} | ({} if other else {"/x/a-b": around(2)})
    declared = declare({"series": "/x/*"}, *([other] if other else []))
    summary = summarize(declared, evidence(record(series)))
    [metric] = summary.metrics
    assert not metric.stands
    assert metric.unmet[0].startswith("clash: ")
    assert "m.a-b" in summary.diagnostics[0]


def test_thirty_known_series_are_listed_with_the_nearest_first():
    series = {f"/{number:02}": [1] for number in range(30)} | {"/throughput": [1]}
    (unmet,) = measure({"series": "/throughpt"}, series).unmet
    assert "the known series are `/throughput`, `/00`, `/01`" in unmet
    assert unmet.endswith("`/28` and 1 more")
