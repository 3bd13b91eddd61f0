"""`check --fix`, and the report that it keeps up to date."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holdwater.lint import fix as fixer
from holdwater.model.errors import UsageError
from holdwater.model.findings import Kind
from holdwater.views.findings_text import render
from tests.lint.bench import errors, fixed, kinds, linked, outcome

CITED = linked("It is [3x](#speedup) faster.\n")
WRONG = CITED.replace("3x", "5x")
FILLER = ["", "# 5x", "Žluťoučký 🐎 &amp; `5x`", "\tcode 5x", "a\u2028b\x0cc\x85d", "5 spaces   "]


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from(FILLER), max_size=4),
    st.lists(st.sampled_from(["\n", "\r\n", "\r"]), min_size=1, max_size=3),
    st.sampled_from(["", "\ufeff"]),
    st.sampled_from(["", "> ", "- ", "🚀 é\t&lt; "]),
    st.integers(4, 10_000),
)
def test_a_fix_changes_nothing_outside_the_digits(bench, filler, ends, bom, lead, wrong):
    def document(speedup, saving):
        claim = f"{lead}It is **[{speedup}×](#speedup)** faster, in [{saving}%](#memory) less RAM."
        blocks = [claim, *filler, claim]
        return bom + "".join(f"{it}{ends[n % len(ends)] * 3}" for n, it in enumerate(blocks))

    assert fixed(bench, document(wrong, 90)) == document(3, 40)


def test_the_mode_stays_and_a_second_run_writes_nothing(measured):
    file = measured.write("README.md", WRONG)
    file.chmod(0o751)
    first = outcome(measured, fix=True)
    assert (first.fixed, first.errors) == (("README.md:1:8: fixed 5 to 3",), ())
    written = file.stat()
    assert written.st_mode & 0o777 == 0o751
    assert not outcome(measured, fix=True).fixed
    assert (file.stat().st_ino, file.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)
    assert measured.git("status", "--short") == "?? README.md"


@pytest.mark.parametrize(
    "text",
    [
        "It is [5x](#slowdown) faster.",
        "It is [5x](#speedup) smaller.",
        "It takes [5 ms](#few).",
        "It is 5x faster.",
        "It is [five times](#speedup) faster.",
        "It is [1**5**x](#speedup) faster.",
        "Es ist [5x](#slowdown) schneller.",
    ],
)
def test_what_other_digits_would_not_make_true_is_left_and_still_fails(measured, text):
    measured.write("README.md", linked(text))
    assert len(errors(measured, fix=True)) == 1
    assert measured.read("README.md") == linked(text)


def test_named_paths_narrow_it(measured):
    measured.write("a.md", WRONG)
    measured.write("b.md", WRONG)
    outcome(measured, "a.md", fix=True)
    assert (measured.read("a.md"), measured.read("b.md")) == (CITED, WRONG)


@pytest.mark.parametrize("source", [{"staged": True}, {"rev": "HEAD"}])
def test_it_writes_only_to_the_working_tree(measured, source):
    with pytest.raises(UsageError, match="working tree"):
        outcome(measured, fix=True, **source)


def test_a_checkout_with_crlf_is_current_and_keeps_it(measured):
    measured.write("README.md", WRONG)
    measured.commit()
    measured.git("config", "core.autocrlf", "true")
    measured.git("rm", "-qr", ".")
    measured.git("checkout", "HEAD", "--", ".")
    assert measured.read("src/code.py") == "pass\r\n"
    assert outcome(measured, fix=True).fixed == ("README.md:1:8: fixed 5 to 3",)
    assert measured.read("README.md") == CITED.replace("\n", "\r\n")
    assert not errors(measured)


def test_each_edit_is_reported_in_the_order_of_the_text(measured):
    text = (
        "It is [{}x](#speedup) faster, in [{}%](#memory) less RAM.\n\nIt takes [{} ms](#latency)."
    )
    measured.write("README.md", linked(text.format(100, 9, 7)))
    assert outcome(measured, fix=True).fixed == (
        "README.md:1:8: fixed 100 to 3",
        "README.md:1:47: fixed 9 to 40",
        "README.md:3:11: fixed 7 to 12",
    )
    assert measured.read("README.md") == linked(text.format(3, 40, 12))


def test_a_symbolic_link_stays_one(measured):
    measured.write("intro.src", WRONG)
    (measured.root / "README.md").symlink_to("intro.src")
    assert not errors(measured, fix=True)
    assert (measured.root / "README.md").is_symlink()
    assert measured.read("intro.src") == CITED


def test_what_a_sparse_checkout_leaves_out_is_not_written(measured):
    measured.write("README.md", WRONG)
    measured.write("EVIDENCE.md", measured.read("EVIDENCE.md") + "More.\n")
    measured.commit()
    measured.git("sparse-checkout", "set", "--no-cone", "/src", "/evidence")
    result = outcome(measured, fix=True)
    assert (result.fixed, len(result.errors)) == ((), 2)
    assert not list(measured.root.glob("*.md"))


class TestAFileThatChangesMeanwhile:
    """An editor saves at a chosen moment of the run. What it saved must not be lost or garbled."""

    def assert_left(self, repo, path):
        result = outcome(repo, fix=True)
        assert result.fixed == ()
        notice = f"<yellow>not fixed: {path} changed while it was being checked; run --fix again"
        assert render(result, lambda style, text: f"<{style}>{text}").split("\n")[0] == notice

    @pytest.fixture
    def save_after(self, monkeypatch):
        def arrange(module, name, call, save):
            original, calls = getattr(module, name), []

            def then_save(*args):
                result = original(*args)
                calls.append(args)
                if len(calls) == call:
                    save()
                return result

            monkeypatch.setattr(module, name, then_save)

        return arrange

    @pytest.mark.parametrize(
        "moment", [(fixer, "lint", 2), (os, "fsync", 1)], ids=["check", "write"]
    )
    @pytest.mark.parametrize("saved", [f"Now: {WRONG}", WRONG.replace("5x", "7x"), ""])
    @pytest.mark.parametrize(
        ("path", "template"),
        [
            ("README.md", "\n\n{}"),
            ("CLAIMS.yaml", "claims:\n- id: c\n  claim: >\n    {}\n  status: advisory\n"),
        ],
        ids=["document", "claims"],
    )
    def test_it_is_left_as_it_was_saved(self, measured, save_after, moment, saved, path, template):
        file = measured.write(path, template.format(WRONG).encode())
        content = saved and template.format(saved)
        save_after(*moment, lambda: file.write_text(content))
        self.assert_left(measured, path)
        assert measured.read(path) == content

    def test_a_save_before_it_is_read_for_the_fix_is_kept_and_fixed(self, measured, save_after):
        file = measured.write("README.md", WRONG)
        measured.commit()
        save_after(fixer, "lint", 1, lambda: file.write_text(f"Now: {WRONG}"))
        assert not errors(measured, fix=True)
        assert measured.read("README.md") == f"Now: {CITED}"

    def test_a_deleted_file_is_not_brought_back_and_others_are_fixed(self, measured, save_after):
        file = measured.write("a.md", WRONG)
        measured.write("b.md", WRONG)
        save_after(fixer, "lint", 2, file.unlink)
        assert outcome(measured, fix=True).fixed == ("b.md:1:8: fixed 5 to 3",)
        assert not file.exists()

    @pytest.mark.parametrize(
        "moment", [(fixer, "lint", 1), (os, "fsync", 1)], ids=["check", "write"]
    )
    def test_so_is_the_report(self, measured, save_after, moment):
        edited = measured.read("EVIDENCE.md") + "More.\n"
        file = measured.write("EVIDENCE.md", edited)
        save_after(*moment, lambda: file.write_text(f"{edited}And more.\n"))
        self.assert_left(measured, "EVIDENCE.md")
        assert measured.read("EVIDENCE.md") == f"{edited}And more.\n"

    def test_a_file_that_appears_in_the_place_of_the_report_is_kept(self, measured, save_after):
        measured.git("rm", "-q", "EVIDENCE.md")
        measured.write("README.md", CITED)
        save_after(os, "fsync", 1, lambda: measured.write("EVIDENCE.md", "Notes.\n"))
        self.assert_left(measured, "EVIDENCE.md")
        assert measured.read("EVIDENCE.md") == "Notes.\n"


class TestTheReport:
    def test_it_is_written_with_the_line_ends_that_it_had(self, measured):
        true = measured.read("EVIDENCE.md").replace("\n", "\r\n")
        measured.write("EVIDENCE.md", f"{true}More.".encode())
        assert outcome(measured, fix=True).fixed == ("EVIDENCE.md: written from the evidence",)
        assert measured.read("EVIDENCE.md") == true

    def test_one_that_only_needs_adding_is_not_written(self, measured):
        measured.write("README.md", CITED)
        measured.git("add", "README.md")
        measured.git("rm", "-q", "--cached", "EVIDENCE.md")
        assert outcome(measured, fix=True, tracked=True).fixed == ()

    def test_a_missing_one_matters_once_it_is_linked(self, measured):
        measured.git("rm", "-q", "EVIDENCE.md")
        measured.write("README.md", "It is 3x<!--metric:speedup--> faster.\n")
        assert not errors(measured)
        measured.write("README.md", CITED)
        assert kinds(measured) == [Kind.REPORT_STALE]
        assert not errors(measured, fix=True)
        measured.git("add", "README.md")
        assert [it.remedy for it in errors(measured, tracked=True)] == ["git add EVIDENCE.md"]

    @pytest.mark.parametrize(
        "edit",
        [
            lambda text: text.replace("3x faster", "9x faster"),
            lambda text: text + "\nIt is 90x faster.\n",
            lambda text: f"<<<<<<< ours\n{text}=======\n{text}>>>>>>> theirs\n",
        ],
    )
    def test_an_edited_one_is_written_again(self, measured, edit):
        true = measured.read("EVIDENCE.md")
        measured.write("EVIDENCE.md", edit(true).encode())
        assert kinds(measured, stale="warn") == [Kind.REPORT_STALE]
        assert not errors(measured, fix=True)
        assert measured.read("EVIDENCE.md") == true

    def test_a_file_that_is_not_ours_is_read_as_prose_and_kept(self, measured):
        measured.write("EVIDENCE.md", "Ours is 9x faster.\n")
        measured.write("README.md", CITED)
        assert kinds(measured, fix=True) == [Kind.REPORT_STALE, Kind.UNSUPPORTED_QUANTITY]
        assert measured.read("EVIDENCE.md") == "Ours is 9x faster.\n"

    def test_staging_does_not_change_it(self, measured):
        measured.write("src/code.py", "changed\n")
        measured.record()
        assert not errors(measured, fix=True)
        measured.git("add", "-A")
        assert not errors(measured, staged=True)

    def test_the_setting_moves_it(self, measured):
        measured.git("rm", "-q", "EVIDENCE.md")
        measured.write(".holdwater.toml", 'report = "docs/proof.md"\n')
        measured.write("README.md", "It is [3x](docs/proof.md#speedup) faster.\n")
        assert not errors(measured, fix=True)
        assert "speedup" in measured.read("docs/proof.md")


@pytest.mark.parametrize(
    ("typed", "written"),
    [("60", "67"), ("20", "67"), ("100", "200"), ("180", "200"), ("900", "200")],
)
def test_percent_faster_keeps_its_reading(bench, typed, written):
    """3x faster is 67% less time, and 200% more speed."""
    text = "It is [{}%](#speedup) faster."
    assert fixed(bench, text.format(typed)) == text.format(written)


@pytest.mark.parametrize(
    ("badge", "metric", "typed", "written"),
    [
        ("badge/size-{}%20B-green", "bundle", "3%2C100", "4%2C200"),
        ("badge/size-{}_kB-green", "bundle", "3%2E1", "4%2E2"),
        ("badge/size-{}_B-green", "bundle", "3%E2%80%AF100", "4%E2%80%AF200"),
        ("badge/memory-{}%25%20less-green", "memory", "90", "40"),
        ("badge/speed-{}%C3%97%20faster-green", "speedup", "25", "3"),
        ("badge/size-%3C{}%20kB-green", "bundle", "2", "5"),
        ("static/v1?label=size&message={}+B", "bundle", "3%2c100", "4%2c200"),
    ],
)
def test_a_badge_keeps_its_encoding(bench, badge, metric, typed, written):
    text = f"[![badge](https://img.shields.io/{badge})](#{metric})"
    assert fixed(bench, text.format(typed)) == text.format(written)
