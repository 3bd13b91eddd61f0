"""The baseline and `--since`: what each knows, and what neither may hide."""

import json

import pytest

from holdwater.lint.known.accept import write_baseline
from holdwater.model.errors import Unreadable, UsageError
from holdwater.model.findings import Kind
from tests.lint.bench import errors, kinds, linked

BASELINE = ".holdwater-baseline.json"
OLD = "It is 3x faster than before.\n\n| a | Time |\n|-|-|\n| b | 12 ms |\n\nIt is always faster.\n"


def branch(repo):
    repo.commit()
    repo.git("switch", "-qc", "topic")


@pytest.fixture(params=["baseline", "since"])
def new(request, repo):
    """Make `OLD` known in one of the two ways, and return what lists the lines of new findings."""
    repo.write("README.md", OLD)
    if request.param == "baseline":
        write_baseline(repo.root)
    branch(repo)
    since = "main" if request.param == "since" else None
    return lambda *paths: [it.finding().line for it in errors(repo, *paths, since=since)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (OLD, []),
        ("# Title\n\n" + OLD.replace(" faster than", "\nfaster   than"), []),
        (OLD.replace("3x", "**3x**").replace("| b | 12", "|b|    12"), []),
        (OLD.replace("\n", "\r\n"), []),
        ("It is 5x faster.\n\n" + OLD, [1]),
        (OLD.replace("3x", "4x"), [1]),
        (OLD.replace("before.", "before, in 5 ms."), [1]),
        (OLD.replace("12 ms", "11 ms"), [5]),
        (OLD.replace("| b |", "| c |"), [5]),
        (OLD + "\nIt is 3x faster than before.\n", [9]),
    ],
)
def test_a_finding_is_known_by_its_sentence_or_row(repo, new, text, expected):
    repo.write("README.md", text.encode())
    assert new() == expected


def test_text_may_move_to_another_file_and_not_be_copied_there(repo, new):
    repo.write("docs/speed.md", OLD)
    assert new() == new("docs") == [1, 5, 7]
    repo.write("README.md", "See the docs.\n")
    assert new() == []
    (repo.root / "README.md").unlink()
    assert new() == new("docs") == []


def test_what_cannot_be_read_is_never_known(repo):
    repo.write("README.md", "Hello".encode("utf-16"))
    repo.write("CLAIMS.yaml", "claims: 1\n")
    repo.write("evidence/methodology.yaml", "version: [\n")
    assert repo.holdwater("baseline").returncode == 1
    branch(repo)
    expected = [Kind.CLAIMS_UNREADABLE, Kind.SCAN_FAILED, Kind.DECLARATIONS_UNREADABLE]
    assert kinds(repo, since="main") == expected


class TestBaseline:
    def test_it_covers_no_citation_guarantee_or_suppression(self, measured):
        text = "It is [9x](#speedup) faster, [3x](#x) smaller.\n\n<!-- holdwater: allow -->\n"
        measured.write("README.md", linked(text))
        measured.write("CLAIMS.yaml", "claims: [{id: c, claim: It is faster, status: guaranteed}]")
        found = errors(measured)
        assert write_baseline(measured.root).total == 0
        entries = [{"path": it.path, "kind": it.kind, "text": it.identity} for it in found]
        measured.write(BASELINE, json.dumps({"format": 1, "findings": entries}))
        assert len(found) == 4
        assert errors(measured) == found

    def test_running_it_again_drops_what_is_gone_and_touches_no_other_line(self, repo):
        repo.write("README.md", OLD)
        write_baseline(repo.root)
        repo.commit()
        repo.write("README.md", "\n\n" + OLD.replace("It is 3x", "It is"))
        assert write_baseline(repo.root)[:3] == (2, 0, 1)
        assert repo.git("diff", "--numstat", BASELINE).split()[:2] == ["0", "1"]

    def test_two_branches_merge(self, repo):
        for name in "abcd":
            repo.write(f"{name}.md", "It is 3x faster.\n")
        write_baseline(repo.root)
        branch(repo)
        for gone, added, then in (("a.md", "0.md", "main"), ("d.md", "e.md", "main")):
            repo.git("mv", gone, added)
            write_baseline(repo.root)
            repo.commit()
            repo.git("switch", "-q", then)
        repo.git("merge", "-q", "topic")
        assert write_baseline(repo.root)[:3] == (4, 0, 0)

    @pytest.mark.parametrize("text", ["", "[]", "<<<<<<< a\n{}\n=======\n{}\n>>>>>>> b\n"])
    def test_a_damaged_one_accepts_nothing_and_is_written_anew(self, repo, text):
        repo.write("README.md", "It is 3x faster.\n")
        repo.write(BASELINE, text)
        assert kinds(repo) == [Kind.SCAN_FAILED, Kind.UNSUPPORTED_QUANTITY]
        write_baseline(repo.root)
        assert not errors(repo)

    def test_a_newer_one_is_refused_and_kept(self, repo):
        repo.write(BASELINE, '{"format": 2}')
        assert kinds(repo) == [Kind.SCAN_FAILED]
        with pytest.raises(Unreadable, match="format 2"):
            write_baseline(repo.root)
        assert repo.read(BASELINE) == '{"format": 2}'

    def test_the_entries_of_an_unreadable_file_are_kept(self, repo):
        repo.write("README.md", OLD)
        write_baseline(repo.root)
        repo.write("README.md", OLD.encode("utf-16"))
        assert write_baseline(repo.root)[:3] == (3, 0, 0)

    def test_one_that_is_not_staged_asks_for_git_add(self, repo):
        repo.write("README.md", "It is 3x faster.\n")
        repo.commit()
        write_baseline(repo.root)
        (found,) = errors(repo, tracked=True)
        assert found.remedy.startswith(f"git add {BASELINE}")
        repo.commit()
        repo.write("README.md", "It is 4x faster.\n")
        repo.git("add", "README.md")
        write_baseline(repo.root)
        (found,) = errors(repo, staged=True)
        assert found.remedy.startswith(f"git add {BASELINE}")

    def test_an_accepted_figure_does_not_excuse_a_later_guarantee(self, measured):
        measured.write("CLAIMS.yaml", "claims: [{id: c, claim: 3x faster, status: advisory}]")
        write_baseline(measured.root)
        measured.write("CLAIMS.yaml", "claims: [{id: c, claim: 3x faster, status: guaranteed}]")
        assert kinds(measured) == [Kind.CLAIM_UNBOUND]


class TestSince:
    def test_evidence_that_the_branch_made_stale_is_new(self, measured):
        measured.write("README.md", linked("It is [3x](#speedup) faster. It takes 5 ms.\n"))
        branch(measured)
        measured.write("src/code.py", "changed\n")
        assert kinds(measured, since="main") == [Kind.REPORT_STALE, Kind.CITATION_UNSUPPORTED]

    def test_evidence_that_was_stale_already_is_not(self, measured):
        measured.write("README.md", linked("It is [3x](#speedup) faster.\n"))
        measured.write("src/code.py", "changed\n")
        branch(measured)
        measured.write("src/more.py", "new\n")
        assert not errors(measured, since="main")

    def test_a_citation_that_now_fails_for_another_cause_is_new(self, measured):
        measured.write("README.md", linked("It is [3x](#few) faster.\n"))
        branch(measured)
        measured.write("README.md", linked("It is [3x](#slowdown) faster.\n"))
        assert kinds(measured, since="main") == [Kind.CITATION_UNSUPPORTED]

    def test_a_removed_suppression_or_exclusion_makes_a_finding_new(self, repo):
        repo.write("a.md", "It is 3x faster. <!-- holdwater: allow quoted -->\n")
        repo.write("b.md", "It is 4x faster.\n")
        repo.write(".holdwater.toml", 'extend-exclude = ["b.md"]\n')
        branch(repo)
        repo.write("a.md", "It is 3x faster.\n")
        repo.write(".holdwater.toml", "")
        assert [it.path for it in errors(repo, since="main")] == ["a.md", "b.md"]

    def test_it_compares_with_the_merge_base_and_points_at_the_added_copy(self, repo):
        repo.write("README.md", "# A\n\nOne.\n\nIt is 3x faster.\n")
        branch(repo)
        repo.write("README.md", "# A\n\nIt is 3x faster.\n\nOne.\n\nIt is 3x faster.\n")
        repo.commit()
        repo.git("switch", "-q", "main")
        repo.write("README.md", "Nothing.\n")
        repo.commit()
        assert [it.location.line for it in errors(repo, rev="topic", since="main")] == [3]
        assert len(errors(repo, rev="topic")) == 2
        assert not errors(repo)

    def test_a_shallow_clone_is_told_the_fetch_depth(self, repo, tmp_path):
        branch(repo)
        repo.commit()
        clone = tmp_path / "clone"
        repo.git("clone", "-q", "--depth=1", "--no-single-branch", repo.root.as_uri(), clone)
        with pytest.raises(UsageError, match="fetch-depth: 0"):
            errors(type(repo)(clone), since="origin/main")


def advise(repo, text, metric):
    """Write an advisory claim, and bind it to the metric."""
    repo.write("CLAIMS.yaml", f"claims: [{{id: c, claim: {text}, status: advisory}}]\n")
    declared = repo.read("evidence/methodology.yaml").partition("claims:")[0]
    repo.write("evidence/methodology.yaml", f"{declared}claims: [{{claim: c, metric: {metric}}}]\n")


def test_a_baseline_does_not_hide_the_stale_evidence_of_a_claim(measured):
    advise(measured, "It is 3x faster", "speedup")
    measured.write("src/code.py", "changed\n")
    assert write_baseline(measured.root).total == 0
    assert Kind.UNSUPPORTED_QUANTITY in kinds(measured)


def test_the_accepted_doubt_of_a_claim_does_not_cover_its_error(measured):
    advise(measured, "It is 3x faster than Foogrep", "speedup")
    assert write_baseline(measured.root).total == 1
    assert Kind.UNSUPPORTED_QUANTITY not in kinds(measured, strict=True)
    advise(measured, "It is 3x faster than Foogrep", "slowdown")
    assert Kind.UNSUPPORTED_QUANTITY in kinds(measured)
