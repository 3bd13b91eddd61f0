"""What counts as a citation, what it covers, and what a finding tells its reader to do."""

import pytest

from holdwater.model.findings import Kind
from tests.lint.bench import errors, fixed, kinds, linked, said

SYNTAXES = [
    ("README.md", "It is [{}x](EVIDENCE.md#speedup) faster."),
    ("README.md", "It is [{}x faster][s].\n\n[s]: ./EVIDENCE.md#speedup"),
    ("README.md", "It is [{}x](https://example.com/a/b/blob/main/EVIDENCE.md#speedup) faster."),
    ("README.md", "It is {}x<!--metric:speedup--> faster."),
    ("README.md", "It is **{}x**<!-- metric: speedup --> faster."),
    ("README.md", "## [{}x](EVIDENCE.md#speedup) faster"),
    ("README.md", "| a | Speedup |\n|-|-|\n| b | [{}](EVIDENCE.md#speedup)x |"),
    ("README.md", "Faster by [`{}x`](EVIDENCE.md#speedup)."),
    ("README.md", "<!-- holdwater: off old -->\n\n9x faster. [{}x](EVIDENCE.md#speedup) faster."),
    ("README.de.md", "Es ist [{}-mal](EVIDENCE.md#speedup) schneller."),
    ("README.zh.md", "速度提升[{}倍](EVIDENCE.md#speedup)。"),
    ("README.ru.md", "В {}<!--metric:speedup--> раза быстрее."),
    ("docs/a.md", "It is [{}x](../EVIDENCE.md#speedup) faster."),
    ("docs/a.mdx", "It is {}x{{/* metric:speedup */}} faster."),
    ("docs/a.rst", "It is `{}x <../EVIDENCE.md#speedup>`_ faster."),
    ("docs/a.adoc", "It is link:../EVIDENCE.md#speedup[{}x] faster."),
    ("docs/a.html", '<p>It is <a href="/EVIDENCE.md#speedup">{}&times;</a> faster.</p>'),
    ("docs/a.txt", "It is [{}x](../EVIDENCE.md#speedup) faster."),
]


@pytest.mark.parametrize(("path", "text"), SYNTAXES)
def test_a_cited_figure_is_checked_and_fixed(bench, path, text):
    (found,) = said(bench, text.format(7), path)
    assert (found.kind, found.metric) == (Kind.QUANTITY_MISMATCH, "speedup")
    assert linked(fixed(bench, text.format(7), path)) == text.format(3)
    assert not said(bench, text.format(3), path)


@pytest.mark.parametrize(
    "text",
    [
        f"It is [3x](https://example.com/a/b/blob/{'0a' * 20}/EVIDENCE.md#speedup) faster.",
        "It is [3x](EVIDENCE.md) faster.",
        "It is [3x](OLD-EVIDENCE.md#speedup) faster.",
        "It is 30x [faster](#speedup).",
        "It is 30x faster ([evidence](#speedup)).",
        "It is 30x <!--metric:speedup--> faster.",
        "It is [3x](#speedup) faster, and 10x on Linux.",
        "It is [3x](#speedup) faster (30x with the cache).",
        "It cut the time from 5 s to [400 ms](#after).",
    ],
)
def test_what_a_citation_does_not_cover_has_no_evidence(bench, text):
    assert [found.kind for found in said(bench, text)] == [Kind.UNSUPPORTED_QUANTITY]


@pytest.mark.parametrize(
    "text",
    [
        "It is 1[3x](#speedup) faster.",
        "It is [3](#speedup)0x faster.",
        "It is [3](#speedup) hundred times faster.",
        "It is [3x](#speedup)-10x faster.",
        "It is more than [3x](#speedup) faster.",
        "It takes [12](#latency) seconds.",
    ],
)
def test_a_figure_is_read_whole_wherever_the_link_ends(bench, text):
    assert [found.kind for found in said(bench, text)] == [Kind.QUANTITY_MISMATCH]


def test_a_comment_that_misses_its_figure_is_named_in_any_language(bench):
    (found,) = said(bench, "Es ist 9 mal schneller<!--metric:speedup-->.")
    assert "touches no figure" in found.problem


def test_a_mismatch_shows_the_claim_the_evidence_and_the_next_step(bench):
    (found,) = said(bench, "It is [5x](#speedup) faster.")
    finding = found.finding()
    assert (finding.line, finding.column, finding.quantity) == (1, 8, "5x")
    assert finding.detail.startswith('"5x faster" does not agree with `speedup` (speedup is 3x')
    assert finding.detail.endswith("holdwater check --fix writes 3")


def test_a_refused_bound_says_what_a_bound_needs(bench):
    (found,) = said(bench, "It is over [3x](#speedup) faster.")
    assert "below the whole interval" in found.problem


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("It uses 70% less memory.", "if it means `memory`, cite it and run holdwater check --fix"),
        ("It is 7x faster.", "cite the metric that it means (`speedup`, `rate-up`"),
        ("It is 7x [faster](#speedup).", "put it on this one: [7x](EVIDENCE.md#speedup)"),
    ],
)
def test_an_uncited_figure_is_led_to_the_metrics_that_it_may_mean(bench, text, remedy):
    (found,) = said(bench, text)
    assert remedy in found.remedy


def test_a_misspelt_metric_suggests_the_near_one(bench):
    (found,) = said(bench, "It is [3x](#speed-up) faster.")
    assert "`speedup`" in found.remedy


def test_a_member_of_a_family_that_was_never_recorded_is_not_called_unknown(repo):
    repo.write(
        "evidence/methodology.yaml",
        """
        version: 1
        suites: [{id: speed, kind: exact, freshness_inputs: [src], command: x, format: json}]
        metrics: [{id: time, suite: speed, series: /*, unit: ms}]
        """,
    )
    repo.write("src", "")
    findings = said(repo, "It takes [3 ms](#time.ours).")
    (found,) = (finding for finding in findings if finding.path == "README.md")
    assert "rests on no evidence" in found.problem
    assert found.remedy == "holdwater record speed"


def test_with_no_methodology_a_citation_leads_to_add(repo):
    (found,) = said(repo, "It is [3x](#speedup) faster.")
    assert found.kind is Kind.CITATION_UNSUPPORTED
    assert found.remedy == "declare and measure it (holdwater add)"


@pytest.mark.parametrize("path", ["README.md", "docs/a.rst", "docs/deep/a.adoc", "a.html"])
def test_the_citation_that_a_finding_shows_can_be_pasted(bench, path):
    (found,) = said(bench, "It uses 40% less memory.", path)
    link = found.remedy.removeprefix("cite it: ")
    assert not said(bench, f"It uses {link} less memory.", path)


@pytest.mark.parametrize("text", ["It uses 40% more memory.", "It is 40% cheaper."])
def test_no_citation_is_offered_that_would_be_refused(bench, text):
    (found,) = said(bench, text)
    assert "EVIDENCE.md" not in found.remedy


class TestFreshness:
    @pytest.fixture
    def cited(self, measured):
        measured.write("README.md", linked("It is [3x](#speedup) faster.\n"))
        measured.commit()
        return measured

    def test_changed_code_withdraws_the_sentence_until_it_is_recorded(self, cited):
        cited.write("src/code.py", "slower\n")
        cited.git("add", "-A")
        _, found = errors(cited)
        assert found.problem == '"3x" rests on stale evidence: src/code.py changed'
        assert found.remedy == "holdwater record speed"
        cited.record()
        assert Kind.CITATION_UNSUPPORTED not in kinds(cited)

    def test_a_recording_of_unstaged_code_needs_git_add(self, cited):
        cited.write("src/code.py", "slower\n")
        cited.record()
        assert errors(cited)[-1].remedy == "git add src/code.py"
        cited.git("add", "src")
        assert errors(cited, tracked=True)[-1].remedy.startswith("git add evidence/runs/speed/")

    @pytest.mark.parametrize("how", ["flag", "setting"])
    def test_staleness_alone_may_warn(self, cited, how):
        cited.write("src/code.py", "slower\n")
        if how == "setting":
            cited.write(".holdwater.toml", 'stale = "warn"\n')
        report = cited.json("check", *["--stale", "warn"] * (how == "flag"))
        assert report["ok"]
        assert [it["kind"] for it in report["warnings"]] == ["report_stale", "citation_unsupported"]
        assert kinds(cited, stale="error") == [Kind.REPORT_STALE, Kind.CITATION_UNSUPPORTED]

    @pytest.mark.parametrize(
        "text",
        ["It is [9x](#speedup) faster.", "It is [3x](#speedup) slower.", "In [12 ms](#few)."],
    )
    def test_staleness_does_not_excuse_what_is_wrong_besides(self, cited, text):
        cited.write("src/code.py", "slower\n")
        (found,) = said(cited, text, stale="warn")
        assert (found.kind, found.edits) == (Kind.CITATION_UNSUPPORTED, ())

    def test_a_changed_rule_is_no_mere_staleness(self, cited):
        path = "evidence/methodology.yaml"
        cited.write(path, cited.read(path).replace("1000", "500"))
        assert "incompatible evidence" in errors(cited, stale="warn")[-1].problem

    def test_a_deleted_record_is_no_mere_staleness(self, cited):
        cited.git("rm", "-qr", "evidence/runs")
        assert "no evidence" in errors(cited, stale="warn")[-1].problem

    def test_a_damaged_record_is_named(self, cited):
        record = max(cited.root.glob("evidence/runs/speed/*/2*.json"))
        record.write_text("{")
        assert kinds(cited, stale="warn") == [Kind.CITATION_UNSUPPORTED, Kind.EVIDENCE_UNREADABLE]

    def test_a_broken_methodology_is_one_finding(self, cited):
        cited.write("evidence/methodology.yaml", "version: 1\nsuits: []\n")
        assert kinds(cited) == [Kind.DECLARATIONS_UNREADABLE]
