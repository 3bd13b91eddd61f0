"""`as_of`: evidence of a tag, which backs only text that names it."""

import pytest

from holdwater.model.findings import Kind
from tests.lint.bench import METRICS, RESULTS, errors, outcome, said
from tests.support import Repo, around

CLAIM = "It is [3x](#speedup) faster."
METHODOLOGY = "evidence/methodology.yaml"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The code has moved on since the tag."""
    repo = Repo(tmp_path_factory.mktemp("released").resolve())
    repo.git("init", "-q", "-b", "main")
    repo.measure(RESULTS, METRICS[:1])
    repo.git("tag", "v1.9.0")
    repo.write(METHODOLOGY, repo.read(METHODOLOGY).replace("json,", "json, as_of: v1.9.0,", 1))
    repo.write("src/results.json", "{}")
    repo.record()
    repo.holdwater("report")
    repo.commit()
    return repo


@pytest.mark.parametrize(
    "text",
    [
        "As of v1.9.0, it is [3x](#speedup) faster.",
        f"{CLAIM} We measured 1.9.0.",
        f"{CLAIM} We measured `v1.9.0`.",
        f"# Release 1.9.0\n\n## Speed\n\n{CLAIM}",
        "| tool | Speedup (v1.9.0) |\n|-|-|\n| ours | [3x](#speedup) |",
        "| tool | Speedup |\n|-|-|\n| ours 1.9.0 | [3x](#speedup) |",
    ],
)
def test_the_block_the_table_or_a_heading_names_the_tag(released, text):
    assert not said(released, text)


@pytest.mark.parametrize(
    "text",
    [
        CLAIM,
        "| tool | Speedup |\n|-|-|\n| v1.9.0 | |\n| v2.0.0 | [3x](#speedup) |",
        f"{CLAIM} We measured v1.9.0-rc1, 11.9.0, 1.9.01 and 1.9.",
        f"We measured v1.9.0.\n\n{CLAIM}",
        f"# v1.9.0\n\n# v2.0.0\n\n{CLAIM}",
        f"{CLAIM} <!-- v1.9.0 -->",
        f"{CLAIM} [Get it](https://example.com/v1.9.0).",
    ],
)
def test_it_backs_no_text_that_leaves_the_tag_out(released, text):
    (found,) = said(released, text)
    assert found.kind is Kind.CITATION_UNSUPPORTED
    assert "name v1.9.0" in found.remedy


@pytest.mark.parametrize(("status", "expected"), [("advisory", 0), ("guaranteed", 1)])
def test_it_backs_no_guarantee(released, tmp_path, status, expected):
    released.git("clone", "-q", ".", tmp_path / "clone")
    clone = Repo(tmp_path / "clone")
    clone.write("CLAIMS.yaml", f"claims: [{{id: c, claim: v1.9.0 is 3x faster, status: {status}}}]")
    clone.write(METHODOLOGY, clone.read(METHODOLOGY) + "claims: [{claim: c, metric: speedup}]\n")
    assert [it.kind for it in errors(clone, fix=True)] == [Kind.CLAIM_UNSUPPORTED] * expected


def test_a_missing_tag_names_the_fetch_depth_and_the_cache_sees_it_come(released, tmp_path):
    released.git("clone", "-q", "--no-tags", ".", tmp_path / "clone")
    clone = Repo(tmp_path / "clone")
    (found,) = errors(clone)
    assert found.kind is Kind.DECLARATIONS_UNREADABLE
    assert "fetch-depth: 0" in found.remedy
    clone.git("fetch", "-q", "--tags")
    assert not outcome(clone).errors


def test_a_figure_that_has_drifted_since_the_release_is_fixed(repo):
    suite = "kind: exact, freshness_inputs: [size], command: cat size, format: json"
    methodology = f"""
        version: 1
        suites:
          - {{id: today, {suite}}}
          - {{id: release, as_of: v1.0, {suite}}}
        metrics:
          - {{id: size, suite: today, series: '', unit: B}}
          - {{id: first-size, suite: release, series: '', unit: B}}
    """
    repo.write(METHODOLOGY, methodology)
    repo.write("size", "300")
    repo.commit()
    repo.git("tag", "v1.0")
    repo.write("size", "450")
    repo.git("add", "size")
    repo.write("README.md", "It has [300 bytes](EVIDENCE.md#size).\n")
    repo.record()
    assert not errors(repo, fix=True)
    assert repo.read("README.md") == "It has [450 bytes](EVIDENCE.md#size).\n"


def test_the_tag_is_no_unknown_name_and_another_version_is(repo):
    repo.measure({"old": around(90), "new": around(30)}, ["id: rt, series: /new, unit: ms"])
    repo.git("tag", "v1.0")
    repo.write(METHODOLOGY, repo.read(METHODOLOGY).replace("json,", "json, as_of: v1.0,", 1))
    repo.record()
    repo.holdwater("report")
    sentences = [f"In {tag} a call took [30 ms](EVIDENCE.md#rt)." for tag in ("v1.0", "v2.0")]
    repo.write("README.md", "\n\n".join(["# Zap", "## v1.0", *sentences]))
    (found,) = outcome(repo).warnings
    assert 'names "v2.0"' in found.problem
