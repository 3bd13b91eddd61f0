import json
import shutil

import pytest

import holdwater
from tests.support import Repo, around

METHODOLOGY = "evidence/methodology.yaml"


@pytest.fixture
def measured(repo):
    results = {"old": around(30), "new": around(10)}
    repo.measure(results, ["id: speedup, control: /old, treatment: /new, unit: ms"])
    return repo


def suite(repo):
    return holdwater.summarize(repo.root).suites[0]


def findings(repo, **options):
    return holdwater.check(repo.root, **options).findings


def the_record(repo):
    (path,) = (p for p in repo.root.glob("evidence/runs/*/*/*") if p.name != "manifest.json")
    return path


def edit(repo, old, new):
    repo.write(METHODOLOGY, repo.read(METHODOLOGY).replace(old, new))


@pytest.mark.parametrize("flags", [("--depth", "1"), ("--config", "core.autocrlf=true")])
def test_evidence_is_current_in_a_shallow_or_crlf_clone(measured, flags):
    measured.commit("a later commit")
    measured.git("clone", "-q", *flags, measured.root.as_uri(), "../clone")
    clone = Repo(measured.root.parent / "clone")
    assert ("\r\n" in clone.read("src/code.py")) == ("core.autocrlf=true" in flags)
    assert holdwater.summarize(clone.root).metrics[0].status == "verified"

    clone.write("src/code.py", "changed\n")
    assert (suite(clone).freshness, suite(clone).changed) == ("stale", ("src/code.py",))


def test_a_comment_keeps_the_evidence_and_a_loosened_rule_does_not(measured):
    edit(measured, "version: 1", "# How we measure.\nversion: 1")
    assert suite(measured).freshness == "current"
    edit(measured, "format: json,", "format: json, publication: {min_samples: 6},")
    assert suite(measured).freshness == "incompatible"


def test_added_and_removed_inputs_are_named(measured):
    measured.write("src/new.py", "")
    (measured.root / "src/code.py").unlink()
    assert suite(measured).changed == ("src/code.py", "src/new.py")


def test_evidence_is_clean_once_what_was_measured_is_staged(measured):
    measured.write("src/new.py", "")
    (measured.root / "src/code.py").unlink()
    measured.record()
    assert (suite(measured).freshness, suite(measured).unclean) == (
        "current",
        ("src/code.py", "src/new.py"),
    )
    assert holdwater.summarize(measured.root).metrics[0].status == "preliminary"
    measured.git("add", "src")
    assert holdwater.summarize(measured.root).metrics[0].status == "verified"


def test_the_evidence_is_no_input_of_itself(measured):
    edit(measured, "[src]", "['*']")
    measured.record()
    measured.write("CLAIMS.yaml", "claims: []\n")
    assert measured.holdwater("report").returncode == 0
    assert suite(measured).freshness == "current"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[src]", "[src, bnech]", "`bnech` matches nothing"),
        ("[src]", "[src, '!src']", "matches nothing"),
        ("[src]", "[../src]", "leaves the repository"),
        ("format: json,", "format: json, as_of: v9,", "fetch-depth: 0"),
    ],
)
def test_what_the_repository_lacks_is_named_with_its_line(measured, old, new, message):
    edit(measured, old, new)
    (finding,) = findings(measured)
    assert (finding.kind, finding.path, finding.line) == ("declarations_unreadable", METHODOLOGY, 3)
    assert message in finding.detail


def test_a_methodology_under_another_ending_is_not_overlooked(measured):
    measured.git("mv", METHODOLOGY, "evidence/methodology.yml")
    assert [finding.kind for finding in findings(measured)] == ["declarations_unreadable"]


def changed_json(change):
    def damage(path):
        data = json.loads(path.read_text())
        change(data)
        path.write_text(json.dumps(data))

    return damage


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.write_text(path.read_text()[:99]), "not valid JSON"),
        (lambda path: path.write_text(f"<<<<<<< HEAD\n{path.read_text()}"), "merge conflict"),
        (lambda path: path.write_text("[" * 100_000), "nested too deep"),
        (lambda path: path.write_text("[]"), "no record of ours"),
        (lambda path: shutil.copy(path, path.with_name("copy.json")), "belongs at"),
        (changed_json(lambda data: data.update(format=99)), "format 99, newer"),
        (changed_json(lambda data: data["digests"].update(scheme=2)), "scheme 2, newer"),
        (changed_json(lambda data: data["digests"].update(inputs="0")), "belongs at"),
        (changed_json(lambda data: data["series"]["/new"].update(clusters=[1])), "add up"),
        (changed_json(lambda d: d["series"]["/new"].update(samples=[float("nan")])), "samples"),
    ],
)
def test_a_damaged_record_is_never_clean(measured, damage, message):
    damage(the_record(measured))
    (finding,) = findings(measured, stale="warn")
    assert finding.kind == "evidence_unreadable"
    assert message in finding.detail
    assert not holdwater.summarize(measured.root).verdict.publishable


def test_a_manifest_has_a_format_number_of_its_own(measured):
    manifest = the_record(measured).with_name("manifest.json")
    changed_json(lambda data: data.update(format=2))(manifest)
    (finding,) = findings(measured)
    assert "has format 2, newer than this holdwater's 1" in finding.detail
