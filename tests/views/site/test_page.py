import re
from html import unescape
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import holdwater
from holdwater.views.site import plots
from holdwater.views.site.axis import axis_over, factor_axis_over
from holdwater.views.site.page import page_of
from tests.report.showcase import other_statistics, showcase
from tests.support import around

SITE = ("report", "--format", "html", "--output")


def part(page, anchor):
    """Return the visible text of a section or card."""
    html = re.search(rf'<(\w+) [^>]*id="{anchor}">(.*?)</\1>', page, re.DOTALL)[2]
    return " ".join(unescape(re.sub("<[^>]+>", " ", html.replace("<wbr>", ""))).split())


def test_the_verdict_comes_first_and_then_each_claim_with_why(repo):
    page = page_of(showcase(repo).root)
    assert re.findall('<section[^>]* id="_(.*?)"', page) == [
        "verdict",
        "claims",
        "metrics",
        "suites",
    ]
    assert "✓ verified" in part(page, "_verdict")
    claims = part(page, "_claims")
    assert re.search(
        "✗ does not stand .*4 ms.*min_samples: 3 < 10.* README.md:5 cites startup", claims
    )
    assert re.search(r"✓ stands .*CLAIMS\.yaml:1 binds beats-grep to speedup", claims)
    assert "min_samples at least 10 3 ✗ unmet" in part(page, "startup")
    assert "min_samples at least 10 20 ✓ met" in part(page, "speedup")


def test_every_link_has_its_one_target(repo):
    showcase(repo).write("docs/a.md", "It is [9x](../EVIDENCE.md#unknown) faster.\n")
    page = page_of(repo.root)
    ids = re.findall(' id="(.*?)"', page)
    assert len(ids) == len(set(ids))
    assert set(re.findall('href="#(.*?)"', page)) <= set(ids)


def test_stale_evidence_is_stale_even_where_the_rule_lets_it_be_verified(repo):
    rule = "publication: {require_current: false}"
    repo.measure({"t": around(5)}, ["id: t, series: /t, unit: ms"], suite=rule)
    repo.write("src/code.py", "changed\n")
    repo.commit()
    page = page_of(repo.root)
    assert "✗ stale" in part(page, "_verdict")
    assert "✓ verified" not in page
    assert "Changed since it was measured src/code.py" in part(page, "_suite-speed")


def test_users_text_that_is_no_utf8_or_markup_stays_text(repo):
    showcase(repo).write("src/\udcff<img>.c", "")
    assert b"src/\\udcff&lt;img&gt;.c" in page_of(repo.root).encode()


def test_the_plots_show_every_sample_and_valid_pair_and_both_sides_alike(repo):
    summary = holdwater.summarize(showcase(repo).root)
    speedup, pilot = summary.metrics[0], summary.suites[-1]
    assert [len(strip.dots) for strip in plots.samples(speedup).strips] == [20, 20]
    estimate = plots.estimate(speedup, summary.suites[0])
    assert estimate.strips[0].interval == (speedup.interval.low, speedup.interval.high)
    assert 0 < estimate.axis.at(0) < estimate.axis.at(speedup.interval.high) < 100
    timeline = plots.history(speedup, summary.history)
    assert [round(placed.point.value, 2) for placed in timeline.points] == [0.45, 0.6]
    [tokens] = [metric for metric in summary.metrics if metric.id == "effective_token_reduction"]
    by_dimension = plots.segments(tokens, summary, pilot)
    assert [sum(len(s.dots) for s in plot.strips) for plot in by_dimension] == [16, 16]
    assert by_dimension[0].axis.at(0) == 50


def test_the_pairs_are_plotted_once_beside_the_saving_that_they_make_up(repo):
    page = page_of(showcase(repo).root)
    assert "Valid pairs by task" in part(page, "effective_token_reduction")
    assert page.count("Valid pairs by task") == 1


def test_a_verified_loss_is_marked_and_a_difference_of_shares_is_in_points(repo):
    gap = part(page_of(other_statistics(repo).root), "gap")
    assert re.search("✓ verified 50 points lower .* as of v1.0 worse", gap)
    assert re.search("-20 no change .*points", gap)


def test_a_small_change_does_not_fill_its_plot(repo):
    results = {"old": around(100, spread=0.001), "new": around(99, spread=0.001)}
    repo.measure(results, ["id: m, control: /old, treatment: /new, unit: ms"])
    summary = holdwater.summarize(repo.root)
    plot = plots.estimate(summary.metrics[0], summary.suites[0])
    assert 0 < plot.axis.at(summary.metrics[0].value) - plot.axis.at(0) < 10


def test_an_unmeasured_metric_says_why(repo):
    shown = part(page_of(showcase(repo).root), "cost_reduction")
    assert "○ not measured Suite pilot : no valid pair with reported cost" in shown


def test_many_claims_are_folded_with_the_fallen_first_and_findings_cut_short(repo):
    repo.measure({"t": around(5)}, ["id: t, series: /t, unit: ms"])
    cited = "It starts in [{} ms](EVIDENCE.md#t).\n\n"
    repo.write(
        "README.md", cited.format(5) * 1000 + cited.format(1) + "It is 3x faster.\n\n" * 1000
    )
    claims, findings = part(page_of(repo.root), "_claims").split("What else the check finds")
    fallen_first = "Claims 1,000 of 1,001 standing ✗ does not stand It starts in 1 ms "
    assert claims.startswith(fallen_first)
    assert claims.partition("995 more claims")[0].count("✓ stands") == 5
    assert claims.count("✓ stands") == 1000
    assert findings.endswith("And 501 more, which holdwater check lists.")


def test_thinned_samples_keep_their_extremes_and_say_so(repo):
    repo.measure({"t": around(5, n=1000)}, ["id: t, series: /t, unit: ms"])
    [metric] = holdwater.summarize(repo.root).metrics
    plot = plots.samples(metric, siblings=400)
    values = [dot.value for dot in plot.strips[0].dots]
    assert (values[0], values[-1]) == (metric.distribution.min, metric.distribution.max)
    assert "25 of 1,000 are drawn" in plot.caption


@given(
    st.lists(st.floats(-1e60, 1e60), min_size=1, max_size=5),
    st.sampled_from(["s", "B", "ratio", "tokens"]),
)
def test_an_axis_holds_any_values_under_distinct_labels(values, unit):
    axis = axis_over(values, unit)
    assert all(0 < axis.at(value) < 100 for value in values)
    labels = [tick.label for tick in axis.ticks]
    assert 2 <= len(labels) == len(set(labels)) <= 5


@given(st.lists(st.floats(-1e12, 1 - 1e-12), min_size=1, max_size=4))
def test_an_axis_of_factors_holds_any_ratios_and_no_change(values):
    axis = factor_axis_over(values, SimpleNamespace(better="lower"))
    assert all(0 < axis.at(value) < 100 for value in [0, *values])
    assert 2 <= len(axis.ticks) <= 7


def test_the_site_replaces_only_its_own_page_and_is_not_scanned(repo):
    repo.measure({"t": around(5)}, ["id: t, series: /t, unit: ms, title: Time"])
    repo.write("docs/other.html", "<p>mine</p>")
    assert repo.holdwater(*SITE, "../docs", cwd="src").stdout == "wrote docs/index.html\n"
    first = repo.read("docs/index.html")
    assert repo.holdwater(*SITE, "docs").stdout == "wrote docs/index.html\n"
    assert repo.read("docs/index.html") == first == page_of(repo.root)
    assert repo.read("docs/other.html") == "<p>mine</p>"
    assert "docs/index.html" not in str(repo.findings())


@pytest.mark.parametrize("folder", ["own", "linked", "own/index.html"])
def test_what_is_not_ours_is_left_alone(repo, folder):
    repo.write("own/index.html", "<p>mine</p>")
    (repo.root / "linked").mkdir()
    (repo.root / "linked/index.html").symlink_to("nowhere")
    result = repo.holdwater(*SITE, folder)
    assert result.returncode == 2
    assert folder in result.stderr
    assert repo.read("own/index.html") == "<p>mine</p>"
    assert (repo.root / "linked/index.html").is_symlink()


@pytest.mark.parametrize("flags", [["--format=html"], ["--output=site"]])
def test_the_format_and_the_folder_go_together(repo, flags):
    result = repo.holdwater("report", *flags)
    assert result.returncode == 2
    assert "--output" in result.stderr
