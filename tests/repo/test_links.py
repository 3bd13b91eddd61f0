"""A link into the repository is read, once. One that leads out is not followed, and not silent."""

import os

import pytest

import holdwater
from tests.support import Repo, around

CLAIM = "It is 3x faster.\n"
CLAIMS = "claims: [{id: fast, claim: It is faster, status: guaranteed}]\n"
FIGURE, FAILED = "unsupported_quantity", "scan_failed"


def build(repo, files, links):
    repo.write("../outside/page.md", CLAIM)
    for path, content in files.items():
        repo.write(path, content)
    for path, target in links.items():
        (repo.root / path).parent.mkdir(parents=True, exist_ok=True)
        (repo.root / path).symlink_to(target)


# Each case is its files, its links, and the findings.
CASES = {
    "to a file that is no document": (
        {"meta/intro.src": CLAIM},
        {"README.md": "meta/intro.src"},
        [(FIGURE, "README.md")],
    ),
    "to a document": ({"docs/a.md": CLAIM}, {"README.md": "docs/a.md"}, [(FIGURE, "docs/a.md")]),
    "two, one through the other": (
        {"intro.src": CLAIM},
        {"README.md": "docs/a.md", "docs/a.md": "../intro.src"},
        [(FIGURE, "README.md")],
    ),
    "a README in vendored code": (
        {"vendor/a.md": CLAIM},
        {"README.md": "vendor/a.md"},
        [(FIGURE, "README.md")],
    ),
    "a folder that makes text files documents": (
        {"site/a.txt": CLAIM, "site/b.md": CLAIM},
        {"docs": "site"},
        [(FIGURE, "docs/a.txt"), (FIGURE, "site/b.md")],
    ),
    "an included folder, and a link in it": (
        {".holdwater.toml": 'include = ["guide/**"]', "more/a.md": CLAIM},
        {"guide": "site", "site/part": "../more", "more/back": "../site"},
        [(FIGURE, "guide/part/a.md")],
    ),
    "claims in a linked folder": (
        {"site/CLAIMS.yaml": CLAIMS},
        {"docs": "site"},
        [("claim_unbound", "docs/CLAIMS.yaml")],
    ),
    "claims under both of their names": (
        {"docs/CLAIMS.yaml": CLAIMS},
        {"CLAIMS.yaml": "docs/CLAIMS.yaml"},
        [("claim_unbound", "docs/CLAIMS.yaml")],
    ),
    "claims kept under a look-alike name": (
        {"docs/claims.yml": CLAIMS},
        {"CLAIMS.yaml": "docs/claims.yml"},
        [("claim_unbound", "CLAIMS.yaml")],
    ),
    "settings": (
        {"config/p.toml": '[tool.holdwater]\ninclude = ["*.src"]', "a.src": CLAIM},
        {"pyproject.toml": "config/p.toml"},
        [(FIGURE, "a.src")],
    ),
    "out": ({}, {"README.md": "../outside/page.md"}, [(FAILED, "README.md")]),
    "out, as a folder of prose": ({}, {"docs": "../outside"}, [(FAILED, "docs")]),
    "out, as the evidence": ({}, {"evidence": "../outside"}, [(FAILED, "evidence")]),
    "out, as claims": (
        {},
        {"CLAIMS.yaml": "../outside/page.md"},
        [("claims_unreadable", "CLAIMS.yaml")],
    ),
    "out, through another link": (
        {},
        {"README.md": "lib/page.md", "lib": "../outside"},
        [(FAILED, "README.md")],
    ),
    "into the git folder": ({}, {"README.md": ".git/HEAD"}, [(FAILED, "README.md")]),
    "to nothing": ({}, {"README.md": "gone.md"}, [(FAILED, "README.md")]),
    "a loop": ({}, {"a.md": "b.md", "b.md": "a.md"}, [(FAILED, "a.md"), (FAILED, "b.md")]),
    "excluded": (
        {".holdwater.toml": 'extend-exclude = ["docs/", "a.md"]'},
        {"docs": "../outside", "a.md": "gone"},
        [],
    ),
    "links that have nothing to do with prose": (
        {"CHANGELOG.md": CLAIM, "third_party/z/README.md": CLAIM},
        {
            "result": "../outside",
            "lib/libz.so": "libz.so.1",
            "loop": "loop",
            "docs/logo.png": "../../outside/logo.png",
            "docs/up": "..",
            "docs/history-of-it.md": "../CHANGELOG.md",
            "include/z": "../third_party/z",
            "node_modules/a/README.md": "gone",
        },
        [],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_link_gives_the_same_findings_from_every_source(repo, found_everywhere, case):
    files, links, expected = CASES[case]
    build(repo, files, links)
    assert found_everywhere(repo) == expected


@pytest.mark.parametrize("case", CASES)
def test_and_outside_git(tmp_path, found, case):
    files, links, expected = CASES[case]
    folder = Repo(tmp_path.resolve() / "plain")
    folder.root.mkdir()
    build(folder, files, links)
    assert found(folder, paths=["."]) == expected


def test_an_absolute_link_is_read_only_where_it_stays_inside(repo, found_everywhere):
    outside = repo.root.parent / "outside/page.md"
    build(repo, {"a.src": CLAIM}, {"a.md": repo.root / "a.src", "b.md": outside})
    assert found_everywhere(repo) == [(FIGURE, "a.md"), (FAILED, "b.md")]


def test_naming_a_link_checks_what_it_leads_to(repo, found_everywhere):
    build(repo, {"docs/a.md": CLAIM, "docs/b.md": CLAIM}, {"README.md": "docs/a.md"})
    assert found_everywhere(repo, paths=["README.md"]) == [(FIGURE, "docs/a.md")]


def test_a_link_that_is_passed_over_is_listed(repo):
    build(repo, {}, {"result": "../outside"})
    printed = repo.holdwater("check", "--verbose").stdout
    assert "result" in printed
    assert "leads out of the repository" in printed


def test_the_cache_sees_an_edit_behind_a_link_and_a_new_target(repo, found):
    build(repo, {"a.src": "Plain.\n", "b.src": "Plain.\n"}, {"README.md": "a.src"})
    repo.commit()
    assert found(repo) == []
    repo.write("a.src", CLAIM)
    assert found(repo) == [(FIGURE, "README.md")]
    (repo.root / "README.md").unlink()
    (repo.root / "README.md").symlink_to("b.src")
    assert found(repo) == []


def test_a_link_that_git_checked_out_as_a_file_is_followed(repo, found):
    build(repo, {"a.src": CLAIM}, {"README.md": "a.src"})
    repo.commit()
    repo.git("clone", "-q", "-c", "core.symlinks=false", ".", "../clone")
    assert found(Repo(repo.root.parent / "clone")) == [(FIGURE, "README.md")]


def test_a_folder_that_has_moved_behind_a_link_is_read_once(repo, found):
    repo.write("docs/a.md", CLAIM)
    repo.commit()
    (repo.root / "docs").rename(repo.root / "site")
    (repo.root / "docs").symlink_to("site")
    assert found(repo) == [(FIGURE, "site/a.md")]


@pytest.fixture
def measured(repo):
    results = {"old": around(30), "new": around(10)}
    repo.measure(results, ["id: speedup, control: /old, treatment: /new, unit: ms"])
    return repo


def test_evidence_behind_a_link_stands(measured):
    measured.git("mv", "evidence", "kept")
    (measured.root / "evidence").symlink_to("kept")
    measured.commit()
    assert holdwater.summarize(measured.root).metrics[0].status == "verified"


def test_a_link_to_the_report_does_not_make_it_prose(measured, found):
    build(measured, {".holdwater.toml": 'report = "evidence/R.md"'}, {"a.md": "evidence/R.md"})
    assert measured.holdwater("report").returncode == 0
    assert found(measured) == []


def test_a_fix_goes_to_the_file_and_leaves_the_link(measured):
    build(measured, {"a.src": "It is [9x](EVIDENCE.md#speedup) faster.\n"}, {"README.md": "a.src"})
    assert measured.holdwater("check", "--fix").returncode == 0
    assert (measured.root / "README.md").is_symlink()
    assert "[3x]" in measured.read("a.src")


@pytest.mark.parametrize("place", ["evidence/runs", "evidence/runs/*", "evidence/runs/*/*"])
def test_records_behind_a_linked_folder_are_not_passed_over_in_silence(repo, place):
    repo.measure({"old": around(30)}, ["id: time, series: /old, unit: ms"])
    assert holdwater.summarize(repo.root).diagnostics == ()
    (folder,) = repo.root.glob(place)
    folder.rename(repo.root / "elsewhere")
    folder.symlink_to(os.path.relpath(repo.root / "elsewhere", folder.parent))
    repo.commit()

    link = folder.relative_to(repo.root).as_posix()
    (diagnostic,) = holdwater.summarize(repo.root).diagnostics
    assert diagnostic.startswith(link)
    assert "is a symbolic link" in diagnostic
    for source in ({}, {"staged": True}, {"rev": "HEAD"}):
        findings = holdwater.check(repo.root, **source).findings
        assert ("evidence_unreadable", link) in [(found.kind, found.path) for found in findings]
