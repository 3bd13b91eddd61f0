"""A hook prints the warnings that the commit touches, and counts the rest."""

import pytest

from holdwater.cli import main
from tests.lint.bench import outcome


def idle(reason):
    return f"Plain. <!-- holdwater: allow {reason} -->\n\n"


OLD = idle("one") + idle("two") + idle("three")


@pytest.fixture
def warned(repo):
    repo.write("README.md", OLD)
    repo.commit()
    return repo


def shown(repo, **source):
    found = outcome(repo, in_hook=True, **source)
    return [warning.start_line for warning in found.warnings], found.untouched_warnings


@pytest.mark.parametrize("source", [{"staged": True}, {"tracked": True}])
def test_only_new_and_edited_lines_are_shown(warned, source):
    assert shown(warned, **source) == ([], 3)
    warned.write("README.md", idle("new") + OLD.replace("three", "edited"))
    warned.git("add", "-A")
    assert shown(warned, **source) == ([1, 7], 2)


def test_the_index_is_compared_and_not_the_disk(warned):
    warned.write("README.md", OLD.replace("two", "edited"))
    assert shown(warned, staged=True) == ([], 3)


def test_a_first_commit_touches_everything(repo):
    repo.write("README.md", OLD)
    repo.git("add", "-A")
    assert shown(repo, staged=True) == ([1, 3, 5], 0)


def test_a_rename_touches_no_line(warned):
    warned.git("mv", "README.md", "GUIDE.md")
    assert shown(warned, staged=True) == ([], 3)


def test_a_merge_does_not_touch_what_it_brings(warned):
    warned.git("switch", "-qc", "topic")
    warned.write("README.md", OLD + idle("four"))
    warned.commit()
    warned.git("switch", "-q", "main")
    warned.git("merge", "--no-ff", "--no-commit", "topic")
    assert shown(warned, staged=True) == ([], 4)


def test_errors_are_never_left_out(warned):
    assert len(outcome(warned, staged=True, in_hook=True, strict=True).errors) == 3


@pytest.mark.parametrize(
    ("flags", "count"),
    [("--staged", 0), ("--tracked", 0), ("", 3), ("--staged --verbose", 3)]
    + [(f"--staged --format {name}", 3) for name in ("json", "github", "gitlab")],
)
def test_only_the_text_of_a_hook_is_cut_short(warned, monkeypatch, capsys, flags, count):
    monkeypatch.chdir(warned.root)
    assert main(["check", *flags.split()]) == 0
    printed = capsys.readouterr().out
    assert printed.count("suppression_invalid") == count
    assert ("3 warnings on lines that this commit does not touch" in printed) == (count == 0)
