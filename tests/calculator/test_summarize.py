"""Which records count, how fresh they are, and the verdict."""

from dataclasses import replace

import pytest

from holdwater.calculator.explain import explain
from holdwater.calculator.run_views import list_runs
from holdwater.calculator.summarize import summarize, unreadable_summary
from holdwater.model.errors import UnknownMetric, Unreadable
from holdwater.model.inputs import Digests
from holdwater.model.records import Machine
from tests.calculator.builders import EARLIER, TODAY, declare, evidence, record
from tests.support import around

LEVEL = {"series": "/a", "unit": "s"}
VERSUS = {"control": "/a", "treatment": "/b", "unit": "s"}
OTHER_MACHINE = Machine(os="Darwin", cpu="two")
BROKEN = Unreadable("evidence/runs/s/x/1.json", "has a merge conflict", "record again", 3)


def at(value, **changes):
    return record({"/a": around(value)}, **changes)


def excluding(*exclusions):
    excluded = [{"reason": "a backup ran"} | exclusion for exclusion in exclusions]
    return declare(LEVEL, outliers={"rule": "By name", "excluded": excluded})


def test_no_methodology_is_an_answer():
    summary = summarize(None, {})
    assert (summary.present, summary.verdict.publishable, summary.metrics) == (False, False, ())
    answer = explain(summary, "anything")
    assert (answer.present, answer.statement) == (False, summary.verdict.statement)
    assert list_runs(None, {}).count == 0


def test_an_unreadable_methodology_gives_its_cause():
    summary = unreadable_summary(BROKEN)
    assert (summary.present, summary.verdict.publishable) == (True, False)
    assert summary.diagnostics == (str(BROKEN),)
    assert "has a merge conflict" in explain(summary, "m").statement


def test_no_evidence():
    summary = summarize(declare(LEVEL), evidence())
    assert (summary.suites[0].freshness, summary.suites[0].runs) == ("no_evidence", 0)
    assert summary.suites[0].reproduce == ("holdwater record s",)
    assert summary.verdict.statement == "No verified claim is available. `m` is not measured."


def test_todays_set_is_used_even_if_another_is_later():
    summary = summarize(declare(LEVEL), evidence(at(1), at(2, digests=EARLIER)))
    assert (summary.suites[0].freshness, summary.metrics[0].value) == ("current", 1)
    assert [(point.metric, point.value) for point in summary.history] == [("m", 1), ("m", 2)]


def test_without_todays_set_the_latest_is_used():
    older, later = at(1, digests=replace(EARLIER, inputs="z")), at(2, digests=EARLIER)
    assert summarize(declare(LEVEL), evidence(later, older)).metrics[0].value == 2


@pytest.mark.parametrize(
    ("files", "detail", "changed"),
    [
        (
            {"src/a.c": "0", "src/gone.c": "3"},
            "src/a.c changed, src/b.c added, src/gone.c removed",
            ("src/a.c", "src/b.c", "src/gone.c"),
        ),
        ({"src/a.c": "1", "src/b.c": "2"}, "the suite's declaration changed", ()),
        (None, "the inputs changed, and the set has no manifest to name them", ()),
    ],
)
def test_stale_evidence_names_what_changed(files, detail, changed):
    summary = summarize(declare(LEVEL), evidence(at(1, digests=EARLIER), files=files))
    [suite], [metric] = summary.suites, summary.metrics
    assert (suite.freshness, suite.freshness_detail, suite.changed) == ("stale", detail, changed)
    assert (metric.status, metric.unmet_if_fresh) == ("preliminary", ())
    assert detail in metric.unmet[0]


LENIENT = {"publication": {"require_current": False}}


def test_a_rule_may_accept_stale_evidence_and_the_verdict_says_so():
    summary = summarize(declare(LEVEL, suite=LENIENT), evidence(at(1, digests=EARLIER)))
    assert summary.verdict.statement.startswith("Verified, on stale evidence: ")


def test_a_stale_exact_value_is_not_publishable():
    stale = evidence(*(record({"/a": [1]}, digests=EARLIER) for _ in range(2)))
    summary = summarize(declare(LEVEL, suite={"kind": "exact"}), stale)
    assert (summary.metrics[0].status, summary.verdict.publishable) == ("measured", False)


@pytest.mark.parametrize("suite", [LENIENT, {"kind": "exact"}])
@pytest.mark.parametrize(
    "changes",
    [
        {"digests": replace(TODAY, rule="stricter")},
        {"digests": Digests(scheme=2, inputs="x", rule="rule")},
        {"methodology": 2},
    ],
)
def test_evidence_of_another_rule_never_stands(suite, changes):
    samples = around(1) if suite is LENIENT else [1]
    summary = summarize(declare(LEVEL, suite=suite), evidence(record({"/a": samples}, **changes)))
    assert summary.suites[0].freshness == "incompatible"
    assert summary.metrics[0].status == "preliminary"
    assert summary.metrics[0].unmet_if_fresh[0].startswith("incompatible: ")


def test_unclean_evidence_is_preliminary():
    [metric] = summarize(declare(LEVEL), evidence(at(1), unclean=("src/new.c",))).metrics
    assert (metric.status, metric.unmet_if_fresh) == ("preliminary", ())
    assert "src/new.c" in metric.unmet[0]


def test_nothing_stands_beside_an_unreadable_record():
    summary = summarize(declare(LEVEL), evidence(at(1), unreadable=(BROKEN,)))
    assert summary.metrics[0].unmet_if_fresh == (f"evidence_unreadable: {BROKEN}",)
    assert summary.diagnostics == (str(BROKEN),)


def test_only_the_latest_machines_records_are_pooled():
    found = evidence(at(1), at(9, machine=OTHER_MACHINE), at(1))
    [metric] = summarize(declare(LEVEL), found).metrics
    assert (metric.n, metric.value) == (40, 1)
    assert "1 record from another machine (Darwin, two)" in metric.warnings[0]
    assert [bool(run.unused) for run in list_runs(declare(LEVEL), found).runs] == [0, 1, 0]


def test_the_order_of_records_and_older_sets_change_nothing_but_the_history():
    records = [record({"/a": around(v, spread=0.2), "/b": around(v / 2)}) for v in (10, 11, 12)]
    plain = summarize(declare(VERSUS), evidence(*records))
    shuffled = summarize(declare(VERSUS), evidence(at(3, digests=EARLIER), *reversed(records)))
    assert shuffled == plain


def test_an_excluded_run_leaves_and_its_effect_stays_in_sight():
    methodology, found = excluding({"run": "bad"}), evidence(at(1), at(3, id="bad"))
    summary = summarize(methodology, found)
    [metric] = summary.metrics
    assert (metric.value, metric.n, metric.value_including_excluded) == (1, 20, pytest.approx(1.99))
    assert [it.run for it in explain(summary, "m").excluded] == ["bad"]
    assert list_runs(methodology, found).runs[1].unused == "excluded: a backup ran"


def test_excluding_the_latest_run_brings_the_earlier_machine_back():
    found = evidence(at(1), at(9, id="bad", machine=OTHER_MACHINE))
    assert summarize(excluding({"run": "bad"}), found).metrics[0].value == 1


def test_excluding_every_run_leaves_no_value():
    [metric] = summarize(excluding({"run": "bad"}), evidence(at(3, id="bad"))).metrics
    assert (metric.value, metric.value_including_excluded) == (None, 3)
    assert metric.unmet == ("no_evidence: every run is excluded",)


@pytest.mark.parametrize(
    ("exclusion", "n", "diagnostics"),
    [
        ({"run": "bad"}, 40, ["add `set:`"]),
        ({"run": "bad", "set": "today-rule"}, 20, []),
        ({"run": "bad", "set": "earlier-rule"}, 40, []),
        ({"run": "typo"}, 40, ["`typo` is not recorded"]),
    ],
)
def test_an_exclusion_must_name_exactly_one_run(exclusion, n, diagnostics):
    found = evidence(at(3, id="bad", digests=EARLIER), at(1), at(3, id="bad"))
    summary = summarize(excluding(exclusion), found)
    assert summary.metrics[0].n == n
    assert all(part in it for part, it in zip(diagnostics, summary.diagnostics, strict=True))


@pytest.mark.parametrize(
    ("treatment", "opening"),
    [
        (around(10), "Verified: `m` shows 2.6x faster (61.5% less time), 95% interval 2.5"),
        (around(52), "Verified: `m` shows an increase in time: 2x slower (100% more time)"),
        (around(26.01), "Verified: `m` shows no clear change: "),
        (
            around(10, n=8),
            "No verified claim is available. Preliminary observation: `m` shows 2.6x",
        ),
    ],
)
def test_the_verdict(treatment, opening):
    summary = summarize(declare(VERSUS), evidence(record({"/a": around(26), "/b": treatment})))
    assert summary.verdict.statement.startswith(opening)
    assert summary.verdict.publishable == opening.startswith("Verified")


def test_the_verdict_on_a_release_names_its_tag():
    summary = summarize(declare(LEVEL, suite={"as_of": "v1.9.0"}), evidence(at(1)))
    assert summary.verdict.statement.startswith("Verified as of v1.9.0: ")


def test_the_verdict_names_a_statistic_other_than_the_median():
    summary = summarize(declare(LEVEL | {"statistic": "mean"}), evidence(at(1)))
    assert "`m` (mean) is 1 s" in summary.verdict.statement


def test_the_verdict_on_a_family_needs_every_member():
    methodology = declare({"series": "/*"}, primary_metric="m")
    summary = summarize(methodology, evidence(record({"/a": around(1), "/b": around(1, n=8)})))
    assert summary.verdict.unmet == ("min_samples: 8 < 10 (of `m.b`)",)
    answer = explain(summary, "m")
    assert (answer.metric, [it.id for it in answer.members]) == (None, ["m.a", "m.b"])


def test_a_reference_to_no_metric_is_a_diagnostic():
    methodology = declare(LEVEL, primary_metric="gone", claims=[{"claim": "c", "metric": "lost"}])
    summary = summarize(methodology, evidence(at(1)))
    assert not summary.verdict.publishable
    assert [it.partition(";")[0] for it in summary.diagnostics] == [
        "primary_metric: unknown metric `gone`",
        "the binding of `c`: unknown metric `lost`",
    ]
    assert summary.bindings == methodology.claims


def test_explaining_an_unknown_metric_names_the_near_one():
    summary = summarize(declare(LEVEL | {"id": "latency"}), evidence(at(1)))
    with pytest.raises(UnknownMetric, match="did you mean `latency`"):
        explain(summary, "latncy")
