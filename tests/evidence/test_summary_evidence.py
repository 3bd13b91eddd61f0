"""Old sets are read once and not held, and an interval is computed once for its records."""

from dataclasses import replace

import pytest

from holdwater.calculator.declared import estimation
from holdwater.calculator.summarize import summarize
from holdwater.evidence import record_files
from holdwater.evidence.inputs import inputs_of_suites
from holdwater.evidence.methodology import load_methodology
from holdwater.evidence.summary import assess
from holdwater.evidence.summary_evidence import evidence_for_summary
from holdwater.model.publication import Exclusion, Outliers
from holdwater.repo.project import open_project
from tests.support import around

METRICS = [
    "id: speedup, control: /*/old, treatment: /*/new, unit: ms, across: mean",
    "id: time, series: /a/new, unit: ms",
]


@pytest.fixture
def three_sets(repo):
    for level in (30, 20, 10):
        case = {"old": around(40), "new": around(level)}
        repo.measure({"a": case, "b": case}, METRICS, suite="repetitions: 1")
    repo.commit()
    return repo


def assessed(repo, cache=True):
    with open_project(repo.root, cache=cache) as project:
        return assess(project)


def calls_of(monkeypatch, module, name):
    """Return a list that grows by the arguments of each call."""
    calls, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: calls.append(args) or function(*args))
    return calls


@pytest.mark.parametrize("is_stale", [False, True])
def test_outlines_give_the_summary_of_whole_sets(three_sets, is_stale):
    if is_stale:
        three_sets.write("src/code.py", "edited\n")
    with open_project(three_sets.root) as project:
        methodology = load_methodology(project)
        today = inputs_of_suites(project, methodology)
        whole = record_files.evidence_of_suites(project, methodology, today)
        outlined = evidence_for_summary(project, methodology, today)
        (suite,) = outlined.values()
        assert sorted(bool(each.records[0].series) for each in suite.sets) == [False, False, True]
        expected = summarize(methodology, whole)
        assert len({point.set for point in expected.history}) == 3
        for _ in ("computed", "remembered"):
            assert summarize(methodology, outlined) == expected

        for record_set in suite.sets:
            run = Exclusion(run=record_set.records[0].id, set=record_set.id, reason="a fan broke")
            excluding = replace(methodology, outliers=Outliers(rule="faults", excluded=(run,)))
            outlined = evidence_for_summary(project, excluding, today)
            assert summarize(excluding, outlined) == summarize(excluding, whole) != expected


def test_no_record_is_read_and_no_interval_computed_again(three_sets, monkeypatch):
    assessed(three_sets)
    reads = calls_of(monkeypatch, record_files, "_load")
    estimates = calls_of(monkeypatch, estimation, "_raw_estimate")

    def intervals():
        return [settings for *_, settings in estimates if settings]

    methodology = three_sets.read("evidence/methodology.yaml")
    three_sets.write("evidence/methodology.yaml", methodology + "\nprimary_metric: time\n")
    assert assessed(three_sets).summary.primary_metric == "time"
    assert not reads

    three_sets.write("src/code.py", "edited\n")
    stale = assessed(three_sets)
    # The set that was in use has become one of the old ones, and is outlined once.
    assert len({path.rpartition("/")[0] for _, path in reads}) == 1
    reads.clear()
    three_sets.write("src/code.py", "edited again\n")
    assessed(three_sets)
    assert not reads
    assert not intervals()

    assert assessed(three_sets, cache=False).summary == stale.summary
    assert reads
    assert intervals()


def test_a_damaged_old_set_is_reported_from_the_cache_too(three_sets):
    summary = assessed(three_sets).summary
    old = next(point.set for point in summary.history if not point.in_use)
    (manifest,) = three_sets.root.glob(f"evidence/runs/*/{old}/{record_files.MANIFEST_NAME}")
    manifest.write_text("{")
    for edit in ("one\n", "another\n"):
        three_sets.write("src/code.py", edit)
        (error,) = assessed(three_sets).broken_records
        assert three_sets.root / error.path == manifest
