"""The terminal, the report and the JSON say what the site says."""

import re

import pytest

import holdwater
from holdwater.cli import main
from holdwater.report.markdown import render_report
from tests.report import situations
from tests.report.showcase import showcase


@pytest.fixture
def built(tmp_path_factory):
    return lambda situation: situations.built(situation, tmp_path_factory.getbasetemp())


@pytest.fixture
def terminal(capsys, monkeypatch):
    def run(repo, *arguments):
        monkeypatch.chdir(repo.root)
        capsys.readouterr()
        main(list(arguments))
        return re.sub(" +", " ", capsys.readouterr().out)

    return run


def test_a_member_lists_what_cites_it(built, terminal):
    repo = built(situations.sixty_members)
    sentence, cell = holdwater.explain("size.case17", repo.root).to_dict()["cited_by"]
    assert (sentence["line"], sentence["figure"], sentence["stands"]) == (3, "2.1 kB", True)
    assert sentence["text"] == "With its plug-ins, the editor weighs only 2.1 kB today."
    assert (cell["path"], cell["line"], cell["text"]) == ("README.md", 24, "case17 | 2100 B")
    shown = terminal(repo, "explain", "size.case42")
    assert "does not stand README.md:49 size.case42 case42 | 1000 B" in shown
    assert "--fix writes 4600" in shown
    assert re.search("size.case42 .* once, not standing", terminal(repo, "summary"))


def test_editing_prose_leaves_the_report_up_to_date(repo):
    showcase(repo).write("README.md", "# New\n\nNow [2.5x](EVIDENCE.md#speedup) faster.\n")
    summary = holdwater.summarize(repo.root)
    assert "Now 2.5x faster." in [use.text for use in summary.cited_by]
    assert render_report(summary) == repo.read("EVIDENCE.md")
    assert holdwater.check(repo.root).ok


def test_a_family_is_ranked_in_one_unit_with_its_best(built, terminal):
    repo = built(situations.families)
    report = render_report(holdwater.summarize(repo.root))
    for text in (report, terminal(repo, "summary"), terminal(repo, "explain", "rate")):
        assert "`b` is best, 2.53x ahead of `c`." in text
        assert "higher is better" in text.lower()
        assert re.search(r"rate\.b.*3,800 MB/s.*\n.*rate\.c.*1,500 MB/s.*\n.*rate\.a", text)
    assert "verified for 3 of 4" in report


def test_the_history_marks_the_set_in_use(built, terminal):
    repo = built(situations.reverted)
    history = holdwater.explain("size", repo.root).history
    values = [(point.value, point.in_use) for point in history]
    assert values == [(4000, False), (9000, True), (2000, False)]
    for command in (["summary"], ["explain", "size"]):
        shown = terminal(repo, *command)
        assert re.search("2025-03-02 09:30 UTC [0-9a-f]{10} 9 kB in use, machine changed", shown)


def test_unstaged_inputs_keep_their_status_and_unmet_in_json(built, terminal):
    repo = built(situations.unstaged)
    [metric] = holdwater.summarize(repo.root).metrics
    assert metric.status == "preliminary"
    assert metric.unmet == ("clean: untracked or with unstaged edits: src/results.json",)
    shown = terminal(repo, "summary")
    assert "help: stage the inputs: git add src/results.json" in shown
    assert "reliminary" not in shown


def test_a_broken_methodology_is_said_once_and_a_new_one_has_next_steps(built, terminal):
    assert terminal(built(situations.broken), "summary").count("unknown key") == 1
    assert "help: declare a suite" in terminal(built(situations.initialised), "summary")


def test_the_verdict_says_that_the_treatment_completed_fewer_tasks(repo, terminal):
    methodology = showcase(repo).read(situations.METHODOLOGY)
    repo.write(situations.METHODOLOGY, methodology.replace("primary_metric: speedup\n", ""))
    summary = holdwater.summarize(repo.root)
    assert "the treatment completed fewer tasks" in summary.verdict.statement
    warning = summary.verdict.warnings[0]
    assert warning.endswith("16 against 17 of 17 runs each")
    assert warning in terminal(repo, "summary").partition("METRIC")[0]
    assert warning in render_report(summary).partition("## What was measured")[0]


def test_reproducing_a_live_suite_keeps_the_runs_that_were_paid_for(repo):
    set_aside, record = holdwater.explain("cost_reduction", showcase(repo).root).reproduce
    assert record == "holdwater record pilot"
    assert repo.run("sh", "-c", set_aside).returncode == 0
    assert holdwater.summarize(repo.root).suites[-1].runs == 0
    assert len(list(repo.root.parent.glob("pilot-runs.*/*/*--r?.json"))) == 36


def test_the_history_breaks_where_the_environment_changes(repo, terminal, monkeypatch):
    monkeypatch.setenv("RUNTIME", "20")
    metrics = ["id: size, series: /bytes, unit: B"]
    repo.measure({"bytes": 4000}, metrics, kind="exact", suite="environment: [echo $RUNTIME]")
    monkeypatch.setenv("RUNTIME", "22")
    repo.write("src/results.json", '{"bytes": 9000}')
    repo.record()
    history = holdwater.explain("size", repo.root).history
    assert [point.environment for point in history] == [{"echo $RUNTIME": v} for v in ("20", "22")]
    assert "9 kB in use, environment changed" in terminal(repo, "explain", "size")


def test_the_remedy_for_a_stale_suite_names_its_machine(repo, monkeypatch):
    monkeypatch.setenv("HOLDWATER_MACHINE", "rig")
    metrics = ["id: size, series: /bytes, unit: B"]
    repo.measure({"bytes": 4000}, metrics, kind="exact", suite="machine: rig")
    repo.write("README.md", "It has [4 kB](EVIDENCE.md#size).\n")
    repo.write("src/code.py", "changed\n")
    assert "holdwater refresh speed, on the machine `rig`" in repo.holdwater("check").stdout
