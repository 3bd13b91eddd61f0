"""Which figures we are sure that the project claims today, and which only warn."""

from pathlib import Path

import pytest

import holdwater
from tests.detector.scanning import figures

_, *ROWS = Path(__file__).with_name("classes.tsv").read_text(encoding="utf-8").splitlines()
KNOWN_MISSES = ("Each value occupies exactly 16 bytes", "Slow first start")


def level(source, path="docs/page.md"):
    found = figures(source, path)
    if not found:
        return None
    return "error" if any(figure.is_sure for figure in found) else "warning"


def cases():
    for number, row in enumerate(ROWS, start=2):
        expected, kind, markdown = row.split("\t")
        is_known = any(text in markdown for text in KNOWN_MISSES)
        marks = [pytest.mark.xfail(reason="a known miss", strict=True)] if is_known else []
        yield pytest.param(expected, markdown, id=f"{kind}-{number}", marks=marks)


@pytest.mark.parametrize(("expected", "markdown"), list(cases()))
def test_classes_of_mistake(expected, markdown):
    allowed = {"pass": (None, "warning"), "flag": ("warning", "error")}
    assert level(markdown.replace("\\n", "\n")) in allowed[expected]


@pytest.mark.parametrize(
    "claim",
    [
        "It is 3x faster.",
        "It is faster by 40%.",
        "By default it is 3x faster than grep.",
        "Starts in 50ms.",
        "The bundle is 3 kB gzipped.",
        "Parsing an id takes 70 cycles.",
        "It indexes the kernel in 4 seconds.",
        "It has 94% recall.",
        "It reaches 84.3 on QuuxBench.",
        "![tests](https://img.shields.io/badge/Tests%20Passed-100%25-green)",
        "| tool | time (ms) |\n|-|-|\n| ours | 12 |",
    ],
)
@pytest.mark.parametrize("path", ["README.md", ".github/README.md", "docs/index.md"])
def test_a_plain_claim_on_the_front_page_is_sure(claim, path):
    assert level(f"# Roadmap tool\n\n{claim}", path) == "error"


@pytest.mark.parametrize(
    "claim",
    [
        "It saves 60% of tokens.",
        "By default it saves 60% of tokens.",
        "By default, it uses 40% less context.",
        "It saves 60% of tokens by default.",
        "With the default settings it cuts your bill by 40%.",
        "It uses 40% less context.",
        "Cuts your bill in half.",
        "It is 3x cheaper.",
        "Teams save $400 a month.",
        "A review went from 90,000 tokens to 12,000.",
    ],
)
@pytest.mark.parametrize(
    "path", ["docs/page.md", "skills/a/SKILL.md", "docs/tutorial.md", "docs/api.md", "docs/spec.md"]
)
def test_a_plain_saving_of_tokens_or_money_is_sure(claim, path):
    assert level(claim, path) == "error"


@pytest.mark.parametrize(
    ("path", "before"),
    [
        ("website/blog/launch.md", ""),
        ("notes/2021-05-01-launch.md", ""),
        ("site/launch.md", "---\ndate: 2021-05-01\n---\n\n"),
        ("site/launch.md", "---\r\ntitle: Announcing Quill 2\r\n---\r\n\r\n"),
        ("docs/page.md", "# Introducing Quill\n\n"),
        ("docs/proposals/cache.md", ""),
        ("docs/page.md", "# Migration plan\n\n"),
        ("README.md", "# Quill\n\n## 📣 News\n\n"),
        ("README.md", "# Quill\n\n## v1.2.0\n\n### Parser\n\n"),
        ("README.md", "# Quill\n\n## Related projects\n\n"),
        ("README.md", "- [2021/05] "),
        ("README.md", "July 24: "),
        ("README.md", "According to Acme, "),
    ],
)
def test_old_announcements_plans_and_other_peoples_figures_warn(path, before):
    assert level(f"{before}Quill is 3x faster than grep.", path) == "warning"


@pytest.mark.parametrize(
    "text",
    [
        "The code takes another 20% off.",
        "It is $15.00/mo.",
        "The first query gets 2x weight.",
        "It is one of 72 faster tools.",
        "It uses 16.7 million colours.",
        "It takes a few milliseconds.",
        "So 12.5% of 24 is 3.",
        "## System requirements\n\n- 20GB disk space",
        "| pattern | score |\n|-|-|\n| heading | 100 |",
        "| image | size |\n|-|-|\n| redis | Medium (~600MB) |",
        "| model | context |\n|-|-|\n| small | 200K tokens |",
        "It runs the performance benchmark 5 times.",
        "It ran on Windows 10/11.",
        "We compared them on a file cached in memory (~13GB).",
    ],
)
def test_a_look_alike_is_no_error_even_on_the_front_page(text):
    assert level(text, "README.md") != "error"


def test_a_terse_figure_is_sure_only_where_the_page_vouches_for_it():
    assert level("Starts in 50ms.", "docs/benchmarks.md") == "error"
    assert level("Starts in 50ms.", "docs/page.md") == "warning"
    assert level("It is 3x faster.", "docs/page.md") == "error"


@pytest.mark.parametrize(
    "path", ["CONTRIBUTING.md", "docs/tutorial.md", "docs/api.md", "docs/protocol.md"]
)
def test_a_page_that_makes_up_cases_is_sure_of_its_tables_only(path):
    assert level("That makes it 3x faster than before.", path) == "warning"
    results = "## Results\n\n| tool | time |\n|-|-|\n| ours | 12.47 ms |"
    assert level(f"# Quill\n\n{results}", path) == "error"


def test_a_benchmark_page_does_not_vouch_for_its_setup():
    page = "# Benchmarks\n\n## {}\n\n| part | details |\n|-|-|\n| Memory | 60 GB |"
    assert level(page.format("Test environment"), "docs/page.md") != "error"
    assert level(page.format("Quill"), "docs/page.md") == "error"
    assert level("## Setup\n\nIt is 3x faster.", "README.md") == "error"


def test_the_page_does_not_vouch_against_the_wording():
    assert level("A patch that might improve speed by 2% is welcome.", "README.md") == "warning"


def test_a_check_blocks_what_is_sure(repo):
    repo.write("README.md", "It is 3x faster.\n")
    repo.write("blog/launch.md", "It is 3x faster.\n")
    outcome = holdwater.check(repo.root, block="sure")
    assert [found.path for found in outcome.findings] == ["README.md"]
    assert [found.path for found in outcome.warnings] == ["blog/launch.md"]
    assert len(holdwater.check(repo.root).findings) == 2


@pytest.mark.parametrize(
    "setting", ["The loop polls 50 times a second.", "The screen is redrawn 60 times per second."]
)
def test_how_often_something_happens_is_no_claim(setting):
    assert level(setting, "README.md") is None
