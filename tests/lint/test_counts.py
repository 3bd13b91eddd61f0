"""Counts of things, which are claims only where a metric counts the same thing."""

import pytest

from holdwater.model.findings import Kind
from tests.lint.bench import fixed, kinds, said
from tests.support import Repo

METHODOLOGY = """
version: 1
suites:
  - {id: grammars, kind: exact, freshness_inputs: [src], command: cat src/a.json, format: json}
  - {id: tests, kind: exact, freshness_inputs: [src], command: cat src/a.xml, format: junit}
metrics:
  - {id: known, suite: grammars, series: /n, unit: languages, aliases: [grammars, 言語, Sprachen]}
  - {id: total, suite: tests, series: tests}
"""


@pytest.fixture(scope="module")
def counted(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("counted").resolve())
    repo.git("init", "-q", "-b", "main")
    repo.write("src/a.json", '{"n": 42}')
    repo.write("src/a.xml", f"<testsuite>{'<testcase/>' * 1342}</testsuite>")
    repo.write("evidence/methodology.yaml", METHODOLOGY)
    repo.record()
    repo.holdwater("report")
    repo.commit()
    return repo


@pytest.mark.parametrize(
    "text",
    [
        "It supports [42](#known) languages.",
        "It supports [42 programming languages](#known) and many themes.",
        "It has [42](#known) grammars.",
        "Kennt [42](#known) Sprachen.",
        "[42](#known)言語に対応。",
        "Of all languages, it has [42](#known) ready.",
        "It has [1342](#total) test cases.",
        "It has [40+](#known) languages.",
        "Languages: [42](#known) as of today.",
        "It has 12 themes, and 3 of the tests are slow.",
        "Add 2 tests for each fix.",
        "Run `head -n 38 languages` first.",
        "The 30 slowest files have tests.",
        "It knows 38 languages. <!-- holdwater: allow in the old release -->",
    ],
)
def test_what_passes(counted, text):
    assert not said(counted, text, strict=True)


@pytest.mark.parametrize(
    "text", ["[42](#known) themes", "[42 themes](#known)", "[9](#known) dark themes"]
)
def test_a_count_of_something_else_is_refused_and_not_fixed(counted, text):
    assert [error.kind for error in said(counted, f"It has {text}.")] == [Kind.CITATION_UNSUPPORTED]
    assert fixed(counted, f"It has {text}.") == f"It has {text}."


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("It supports 38 languages.", "[38](EVIDENCE.md#known)"),
        ("It supports **42** programming\nlanguages.", "[42](EVIDENCE.md#known)"),
        ("The suite has 1,200 tests, and all 1,200 tests pass.", "[1,200](EVIDENCE.md#total)"),
        ("- Tests: 1200", "[1200](EVIDENCE.md#total)"),
        ("![](https://img.shields.io/badge/tests-1200_passed-green)", "EVIDENCE.md#total"),
    ],
)
def test_an_uncited_count_warns_with_its_link(counted, text, link):
    assert not said(counted, text)
    (warning,) = said(counted, text, strict=True)
    assert link in warning.remedy


def test_a_count_does_not_hide_a_result_beside_it(counted):
    (error,) = said(counted, "In 38 languages it is 3x faster than grep.")
    assert error.quantity == "3x"


def test_a_count_becomes_a_claim_when_a_metric_is_declared(repo):
    repo.write("README.md", "It supports 38 languages.")
    assert kinds(repo, strict=True) == []
    repo.write("src/a.json", "{}")
    repo.write("evidence/methodology.yaml", METHODOLOGY)
    assert kinds(repo, strict=True) == [Kind.UNSUPPORTED_QUANTITY]


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("It supports 42 languages", []),
        ("It has 12 themes and at least 40 languages", []),
        ("It supports many languages", []),
        ("It supports 42 themes", [Kind.CLAIM_UNSUPPORTED]),
        ("It supports 38 languages", [Kind.QUANTITY_MISMATCH]),
    ],
)
def test_the_count_of_a_bound_claim_is_checked(counted, claim, expected):
    counted.write(
        "evidence/methodology.yaml", f"{METHODOLOGY}claims: [{{claim: a, metric: known}}]"
    )
    try:
        claims = f"claims: [{{id: a, claim: {claim}, status: guaranteed}}]"
        found = [error.kind for error in said(counted, claims, "CLAIMS.yaml")]
    finally:
        counted.write("evidence/methodology.yaml", METHODOLOGY)
    assert [kind for kind in found if kind is not Kind.REPORT_STALE] == expected


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("README.es.md", "Soporta [42](#known) idiomas."),
        ("README_pt-BR.md", "- [42](#known) linguagens"),
        ("README.md", "Prend en charge [42](#known) langages."),
        ("README.md", "Supporta [42](#known) temi."),
        ("README.md", "Поддерживает [42 темы](#known)."),
        ("README.md", "[42](#known)テーマに対応。"),
        ("README.md", "It has [42](#known) people."),
        ("README.md", "It has [1342](#total) themes."),
    ],
)
def test_a_noun_that_cannot_be_read_warns(counted, path, text):
    assert not said(counted, text, path)
    (warning,) = said(counted, text, path, strict=True)
    assert "`aliases`" in warning.remedy
    assert Kind.QUANTITY_MISMATCH in [e.kind for e in said(counted, text.replace("42", "50"), path)]
