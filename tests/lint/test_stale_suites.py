"""A suite's own `stale`, and the one message for a stale suite."""

import json
import shutil

import pytest

import holdwater
from holdwater.views.findings_text import render
from holdwater.views.terminal import palette_for
from tests.lint.bench import linked, outcome
from tests.support import Repo, around

METHODOLOGY = """
version: 1
suites:
  - {id: slow, kind: benchmark, freshness_inputs: [slow], format: json, command: cat slow/r.json}
  - {id: quick, kind: benchmark, freshness_inputs: [quick], format: json, command: cat quick/r.json}
metrics:
  - {id: speedup, suite: slow, control: /old, treatment: /new, unit: ms}
  - {id: decode, suite: slow, series: /codecs/*, unit: MB/s}
  - {id: start, suite: quick, control: /old, treatment: /new, unit: ms}
claims: [{claim: fast, metric: speedup}, {claim: fast, metric: start}]
"""
README = """
It is [3x](#speedup) faster.

| codec | [Speed](#decode) |
|-|-|
| lz4 | 500 MB/s |
| xz | 150 MB/s |

It starts [3x](#start) faster.
"""


@pytest.fixture(scope="module")
def _recorded(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("suites").resolve())
    repo.git("init", "-q", "-b", "main")
    codecs = {"lz4": around(500), "xz": around(150)}
    for folder in ("slow", "quick"):
        results = {"old": around(30), "new": around(10), "codecs": codecs}
        repo.write(f"{folder}/r.json", json.dumps(results))
    repo.write("evidence/methodology.yaml", METHODOLOGY)
    repo.write("README.md", linked(README))
    repo.write("CLAIMS.yaml", "claims: [{id: fast, claim: It is faster, status: guaranteed}]\n")
    repo.git("add", "-A")
    repo.record()
    repo.commit()
    repo.holdwater("report")
    repo.commit()
    return repo


@pytest.fixture
def suites(_recorded, tmp_path):
    return Repo(shutil.copytree(_recorded.root, tmp_path.resolve() / "suites"))


def set_stale(repo, level):
    text = METHODOLOGY.replace("id: slow,", f"id: slow, stale: {level},")
    repo.write("evidence/methodology.yaml", text)


def change(repo, *folders):
    for folder in folders:
        repo.write(f"{folder}/code.c", "")
    repo.git("add", "-A")


def printed(repo, verbose=False, **options):
    with (repo.root / "README.md").open() as no_terminal:
        return render(outcome(repo, **options), palette_for(no_terminal), verbose=verbose)


def test_the_key_is_outside_the_digests(suites):
    set_stale(suites, "warn")
    report = holdwater.check(suites.root)
    assert report.ok
    assert report.warnings is None


@pytest.mark.parametrize(
    ("setting", "own", "flag", "ok"),
    [
        ("error", "warn", None, True),
        ("warn", "error", None, False),
        ("warn", "warn", "error", False),
        ("error", "error", "warn", True),
        ("warn", "null", None, True),
    ],
)
def test_the_flag_outranks_the_suite_and_that_the_setting(suites, setting, own, flag, ok):
    suites.write(".holdwater.toml", f'stale = "{setting}"\nstrict = true\n')
    set_stale(suites, own)
    change(suites, "slow")
    report = holdwater.check(suites.root, stale=flag)
    assert report.ok == ok
    assert len(report.warnings if ok else report.findings) == 4


def test_what_rests_on_two_suites_is_an_error_if_one_says_so(suites):
    set_stale(suites, "warn")
    change(suites, "slow", "quick")
    report = holdwater.check(suites.root)
    assert [found.path for found in report.findings] == ["CLAIMS.yaml", "EVIDENCE.md", "README.md"]
    assert [found.metric for found in report.warnings] == ["speedup", "decode"]
    warning, error = (line for line in printed(suites).splitlines() if "the suite" in line)
    assert "warning: citation_unsupported the suite `slow`" in warning
    assert "the suite `quick`" in error


def test_text_has_one_message_with_the_files_the_count_and_the_command(suites):
    change(suites, "slow")
    assert printed(suites).splitlines()[:-2] == [
        "CLAIMS.yaml:1: claim_unsupported the suite `slow` has stale evidence: slow/code.c added; "
        "this affects 3 figures, the claim `fast` and the report",
        "  help: holdwater refresh slow",
    ]
    assert printed(suites, verbose=True).count("help:") == 4


def test_a_figure_that_is_also_wrong_keeps_its_own_message(suites):
    suites.write("README.md", linked(README.replace("is [3x]", "is [9x]")))
    change(suites, "slow")
    assert printed(suites).count("help:") == 2
    assert '"9x' in printed(suites)


def test_where_only_git_add_is_missing_the_message_says_so(suites):
    change(suites, "quick")
    suites.record("quick")
    assert "help: git add evidence/runs/quick/" in printed(suites, tracked=True)
    suites.git("add", "evidence")
    suites.git("rm", "-q", "--cached", "quick/code.c")
    assert "`quick` has inputs that are not staged: quick/code.c" in printed(suites)
    assert "help: git add quick/code.c" in printed(suites)


def test_a_hook_warns_of_a_stale_suite_only_when_the_commit_changes_its_inputs(suites):
    set_stale(suites, "warn")
    change(suites, "slow")
    assert "holdwater refresh slow" in printed(suites, staged=True, in_hook=True)
    suites.commit()
    assert printed(suites, staged=True, in_hook=True).startswith("4 warnings on lines that")
