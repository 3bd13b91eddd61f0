import re
import shutil
import sys
from dataclasses import replace
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import holdwater
from holdwater.report import markdown_syntax
from holdwater.report.markdown import render_report
from tests.report.showcase import HOSTILE, other_statistics, showcase
from tests.support import around

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def visible(markdown):
    return unescape(re.sub("<[^>]*>", "", GITHUB.render(markdown)))


def section(report, anchor):
    return visible(report.split(f'<a id="{anchor}"></a>\n')[1].split("\n<a id=")[0])


@pytest.fixture
def report(repo):
    return showcase(repo).read("EVIDENCE.md")


def test_the_verdict_comes_first(repo, report):
    statement = holdwater.summarize(repo.root).verdict.statement.replace("`", "")
    assert visible(report).strip().splitlines()[1] == f"Verdict. {statement}"


def test_every_metric_family_and_member_has_one_anchor_and_every_link_a_target(repo, report):
    html = GITHUB.render(report)
    anchors = re.findall('<a id="([^"]+)">', html)
    ids = {metric.id for metric in holdwater.summarize(repo.root).metrics}
    assert len(anchors) == len(set(anchors))
    assert {*ids, "decode", "decode.lz4"} <= set(anchors)
    assert set(re.findall('href="#([^"]+)"', html)) <= set(anchors)


def test_a_metric_has_all_that_a_sceptic_asks_for(repo, report):
    machine = holdwater.summarize(repo.root).suites[0].machine
    shown = section(report, "speedup")
    assert re.search(r"2\.5x faster \(60% less time\) · 95% interval .* · ✓ verified", shown)
    for fact in ("n: 20", "derived from observed", "median", machine, "holdwater record speed"):
        assert fact in shown
    assert "/ours: 40 ms, n = 20, from 36.8 ms to 43.2 ms" in shown
    for fact in ("cat src/results.json", "Rule: min_samples at least 10"):
        assert fact in section(report, "_suite-speed")


def test_what_is_unmet_excluded_or_worse_is_said(report):
    assert "Unmet: too few samples: 3, where min_samples asks for 10" in section(report, "startup")
    tokens = section(report, "effective_token_reduction")
    for said in ("too few valid pairs: 16", "With excluded runs", "completed fewer tasks"):
        assert said in tokens
    pilot = section(report, "_suite-pilot")
    assert re.search(r"refactor\n6\n[\d.]+% more tokens \(worse\)", pilot)
    assert "provider outage" in pilot
    assert "treatment failed acceptance_tests" in pilot


def test_what_has_no_value_takes_one_row_that_says_why(report):
    [row] = [line for line in report.splitlines() if '"transcript_resume_avoided.tool"' in line]
    for said in ("○ not measured", "no completed multi-session run", "backs no claim", "pilot"):
        assert said in row


def test_a_family_of_comparisons_shows_both_arms_and_its_range(repo):
    results = {
        name: {"old": around(100), "new": around(new)} for name, new in [("a", 50), ("b", 25)]
    }
    metrics = ["id: f, control: /*/old, treatment: /*/new, unit: ms", "id: g, series: /a/old"]
    repo.measure(results, metrics)
    report = render_report(holdwater.summarize(repo.root))
    assert "2 members: 2x faster to 4x faster" in report
    assert re.search(
        r"f\.b\n4x faster.*\nbest\n.*\n100 ms\n25 ms\n20\n✓ verified", section(report, "f")
    )


def test_stale_evidence_never_reads_as_standing_even_where_its_status_does(repo):
    showcase(repo).write("size.json", '{"bytes": 1}')
    repo.git("add", "-A")
    shown = section(render_report(holdwater.summarize(repo.root)), "bundle-size")
    assert "✗ stale" in shown
    assert "✓" not in shown


def test_it_depends_on_neither_history_nor_the_index_nor_which_inputs_changed(repo, report):
    in_use = holdwater.summarize(repo.root).suites[0].set
    [older] = [s for s in (repo.root / "evidence/runs/speed").iterdir() if s.name != in_use]
    shutil.rmtree(older)
    repo.git("rm", "-rq", "--cached", "src")
    assert repo.holdwater("report").stdout == "EVIDENCE.md is up to date\n"
    repo.write("src/one.c", "1")
    assert repo.holdwater("report").stdout == "wrote EVIDENCE.md\n"
    repo.write("src/two.c", "2")
    assert repo.holdwater("report").stdout == "EVIDENCE.md is up to date\n"


def test_a_family_with_a_metric_across_it_shows_both(repo):
    results = {"a": around(10), "b": around(30)}
    repo.measure(results, ["id: all, series: /*, unit: ms, across: sum, labels: {a: 'x | y'}"])
    report = render_report(holdwater.summarize(repo.root))
    assert report.count('<a id="all">') == 1
    shown = section(report, "all")
    for said in ("40 ms", "Across members: sum", "x | y", "10 ms", "30 ms"):
        assert said in shown


def test_a_statistic_a_release_and_a_loss_are_named_beside_the_value(repo):
    report = render_report(holdwater.summarize(other_statistics(repo).root))
    overview = visible(report.partition("## What was measured")[0])
    assert "p95, as of v1.0" in overview
    assert "mean of its members, as of v1.0, lower is better" in overview
    assert "no clear change in 1 of 3, worse in 1 of 3" in overview
    assert "50 points lower · as of v1.0 · worse · 95% interval" in section(report, "gap")
    assert "20% more tokens\nworse" in section(report, "saved")
    assert "n: 3 members" in section(report, "saved")


def test_a_title_that_only_repeats_the_id_is_left_out(report):
    assert "### `effective_token_reduction`\n" in report
    assert "### `startup`: Time to the first match\n" in report


def test_other_hooks_find_nothing_to_tidy(repo, report):
    summary = holdwater.summarize(repo.root)
    untidy = replace(summary.suites[0], title="a \n b ", command="one \\ \n\ttwo\t\n")
    for text in (report, render_report(replace(summary, suites=(untidy, *summary.suites[1:])))):
        assert not re.search(r"[ \t]$|\t", text, re.MULTILINE)
        assert text == text.rstrip("\n") + "\n"


def test_comparing_the_report_loads_no_calculator(repo):
    code = "import sys, holdwater.report.file; print(*sys.modules)"
    loaded = repo.run(sys.executable, "-c", code).stdout.split()
    assert "holdwater.report.markdown" in loaded
    assert "holdwater.calculator" not in loaded


def test_a_title_stays_text(report):
    assert HOSTILE not in report
    assert f"speedup: {HOSTILE}" in visible(report)


SIGNS = [*"\\*_[]()<>|~&#!$ a1-:/", "&amp;", "<!--", "-->", "<b>", "![x](y)"]


@given(st.lists(st.sampled_from(SIGNS), max_size=12).map("".join))
def test_any_text_stays_text_in_a_table_and_a_heading(words):
    shown = markdown_syntax.text(words)
    plain = " ".join(words.split())
    html = GITHUB.render(
        f"### a {shown}\n\n{markdown_syntax.table(['h', 'h'], [[shown or '.', 'end']])}"
    )
    assert unescape(re.search("<h3>([^<]*)</h3>", html)[1]) == f"a {plain}".strip()
    assert [unescape(cell) for cell in re.findall("<td>([^<]*)</td>", html)] == [
        plain or ".",
        "end",
    ]


@given(st.lists(st.sampled_from([*SIGNS, "`", "``"]), max_size=12).map("".join))
def test_backticks_give_at_most_code(words):
    html = GITHUB.render(
        markdown_syntax.table(["h", "h"], [[markdown_syntax.text(words) or ".", "end"]])
    )
    assert re.search("<td>(?:[^<]|</?code>)*</td>\n<td>end</td>", html)


def test_an_address_does_not_become_a_link_on_github():
    assert (
        markdown_syntax.text("https://a.example www.a.example")
        == r"https\://a.example www\.a.example"
    )


def test_a_command_cannot_close_its_fence():
    [fence] = GITHUB.parse(markdown_syntax.shell("echo '\n```\n<b>'"))
    assert fence.content == "echo '\n```\n<b>'\n"
