import re

import pytest

import holdwater
from holdwater.views.answers.explanation_text import explanation_text
from holdwater.views.answers.runs_text import runs_text
from holdwater.views.answers.summary_text import summary_text
from holdwater.views.columns import Styled, columns
from holdwater.views.terminal import Palette
from tests.report.showcase import other_statistics, showcase
from tests.support import around

PLAIN = Palette()
REPORT = "docs/proof.md"
COMMANDS = [["summary"], ["explain", "t"], ["runs"]]


def row(text, start):
    line = next(line.strip() for line in text.splitlines() if line.strip().startswith(f"{start} "))
    return re.split(" {2,}", line)


def test_summary_gives_the_verdict_and_a_row_for_each_metric_and_suite(repo):
    summary = holdwater.summarize(showcase(repo).root)
    text = summary_text(summary, PLAIN, REPORT)
    assert text.startswith(summary.verdict.statement + "\n")
    *startup, cited = row(text, "startup")[1:]
    assert startup == ["preliminary", "4 ms", "no interval", "3", "observed"]
    assert cited == "once, not standing"
    assert row(text, "speedup")[3] == "2.39x to 2.62x faster"
    assert row(text, "cost_reduction")[1] == "no valid pair with reported cost"
    assert "[FIGURE](docs/proof.md#speedup)" in text
    assert all(row(text, metric.id) for metric in summary.metrics)
    assert re.search(r"pilot +live +36 +16 of 18 +current", text)
    assert re.search(r"refactor +6 +[\d.]+% more tokens", text)
    assert text.count("too few valid pairs: 16") == 1
    assert "1.82x faster" in text.partition("History of speedup")[2]


def test_stale_evidence_is_shown_as_such_with_the_changed_file(repo):
    showcase(repo).write("size.json", "{}")
    text = summary_text(holdwater.summarize(repo.root), PLAIN, REPORT)
    assert row(text, "bundle-size")[1] == "stale"
    assert "help: measure bundle: holdwater record bundle" in text
    assert "size.json changed" in text


def test_summary_names_a_statistic_a_release_and_what_is_no_gain(repo):
    text = summary_text(holdwater.summarize(other_statistics(repo).root), PLAIN, REPORT)
    assert {name: row(text, name)[-1] for name in ("tail", "saved.gain", "saved.loss", "gap")} == {
        "tail": "p95, as of v1.0",
        "saved.gain": "as of v1.0",
        "saved.loss": "as of v1.0, worse",
        "gap": "as of v1.0, worse",
    }
    assert row(text, "saved.same")[-1].endswith("no clear change")


def test_an_exact_value_of_unstaged_inputs_is_not_offered_for_citing(repo):
    repo.measure({"b": 5}, ["id: b, series: /b, unit: B"], kind="exact")
    assert "[FIGURE](EVIDENCE.md#b)" in repo.holdwater("explain", "b").stdout
    repo.git("rm", "-q", "--cached", "src/code.py")
    for text in (repo.holdwater("summary").stdout, repo.holdwater("explain", "b").stdout):
        assert row(text, "b")[1] == "unstaged"
        assert "not staged: src/code.py" in text
        assert "FIGURE" not in text


def test_users_text_cannot_act_on_the_terminal(repo):
    title = r'title: "a\e[2Jb"'
    repo.measure({"t\x1b": around(5)}, [f"id: t, series: /*, unit: ms, {title}"], suite=title)
    repo.write("src/\x1b[2J\n.c", "")
    for command in COMMANDS:
        assert "\x1b" not in repo.holdwater(*command).stdout
    assert r"src/\x1b[2J\n.c added" in repo.holdwater("summary").stdout


def test_explain_shows_the_rule_the_pairs_and_how_to_reproduce(repo):
    answer = holdwater.explain("effective_token_reduction", showcase(repo).root)
    text = explanation_text(answer, PLAIN, REPORT)
    assert row(text, "unmet") == ["unmet", "min_valid_pairs", "at least 30", "16"]
    assert re.search(r"paging +3 .* treatment failed .*acceptance_tests", text)
    for said in (answer.class_meaning, "provider outage", "git hooks", "holdwater record pilot"):
        assert said in text


def test_explain_of_a_family_lists_its_members_and_of_a_member_only_that(repo):
    family = explanation_text(holdwater.explain("decode", showcase(repo).root), PLAIN, REPORT)
    assert row(family, "decode.zlib")[2] == "410 MB/s"
    member = explanation_text(holdwater.explain("decode.lz4", repo.root), PLAIN, REPORT)
    assert row(member, "Series")[1].startswith("`/decode/lz4`")
    assert "zlib" not in member


def test_runs_say_what_failed_and_what_is_not_used(repo):
    text = runs_text(holdwater.runs(showcase(repo).root, suite="pilot"), PLAIN)
    assert row(text, "paging--tool--r3")[-1] == "failed acceptance_tests"
    assert row(text, "vat--plain--r2")[-1] == "excluded: provider outage"
    assert text.endswith("\n36 runs")


def test_columns_line_up_under_colour_and_wide_letters_and_spell_out_controls():
    rows = [("速度", "", "x"), (Styled("red", "e\u0301"), "", "\x1b[2J\n!")]
    lines = columns(Palette(enabled=True), rows, ("A", "EMPTY", "B"))
    plain = [re.sub("\x1b\\[[0-9;]*m", "", line) for line in lines]
    assert plain == ["A     B", "速度  x", "e\u0301     \\x1b[2J\\n!"]


def test_counts_line_up_on_the_right():
    assert columns(PLAIN, [("5", "a"), ("1,000", "b")], ("N", "")) == [
        "    N",
        "    5  a",
        "1,000  b",
    ]


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_no_methodology_is_an_answer(repo, command):
    result = repo.holdwater(*command)
    assert result.returncode == 0
    assert re.search("holdwater init|^0 runs", result.stdout)


@pytest.mark.parametrize("broken", ["methodology.yaml", "runs/speed/*/2*.json"])
def test_what_cannot_be_read_is_exit_1_after_the_answer(repo, broken):
    repo.measure({"t": around(5)}, ["id: t, series: /t, unit: ms"])
    [path] = (repo.root / "evidence").glob(broken)
    path.write_text("{")
    for command in COMMANDS:
        result = repo.holdwater(*command)
        assert result.returncode == 1
        assert path.name in result.stdout


def test_an_unknown_metric_is_exit_2_and_a_filter_that_nothing_passes_is_not(repo):
    result = showcase(repo).holdwater("explain", "speedpu")
    assert (result.returncode, result.stdout) == (2, "")
    assert "did you mean `speedup`" in result.stderr
    result = repo.holdwater("runs", "--task", "none")
    assert result.returncode == 0
    assert "no run has the task `none`" in result.stdout
