"""Inputs that change during a run and are the same at its end."""

import pytest

from holdwater.recording.inputs.input_watch import InputWatch
from tests.recording.inputs.test_input_files import add_submodule
from tests.recording.suites import declare, eventually, records, stored, suite

RESULT = "cat src/result.json"
THERE_AND_BACK = "git checkout -q other && git checkout -q -"


def branch(repo, change):
    """Make the branch `other`, which differs by the shell line `change`."""
    repo.commit()
    repo.git("checkout", "-q", "-b", "other")
    assert repo.run("sh", "-c", change).returncode == 0
    repo.commit()
    repo.git("checkout", "-q", "-")


@pytest.mark.parametrize("change", ["echo 2 > src/a.c", "rm src/a.c", "echo 1 > src/b.c"])
@pytest.mark.parametrize(
    "keys",
    [
        {"command": f"{THERE_AND_BACK}; {RESULT}"},
        {"command": f"{THERE_AND_BACK}; {RESULT}", "kind": "exact"},
        {"build": THERE_AND_BACK},
    ],
)
def test_switching_branch_and_back_is_refused(repo, cli, keys, change):
    repo.write("src/a.c", "1\n")
    declare(repo, suite(**keys))
    branch(repo, change)
    code, _, err = cli("record")
    assert (code, stored(repo)) == (1, {})
    assert "another branch or commit and back" in err
    assert ".c; record again" in err


def test_switching_is_refused_in_the_checkout_of_a_tag(repo, cli):
    command = f"git checkout -q origin/other && git checkout -q v1; {RESULT}"
    declare(repo, suite(as_of="v1", command=command))
    branch(repo, "echo >> src/result.json")
    repo.git("tag", "v1")
    assert "another branch or commit and back" in cli("record").err
    assert stored(repo) == {}


def test_switching_inside_a_submodule_is_refused(repo, cli, tmp_path):
    declare(repo, suite(command=f"(cd src/lib && {THERE_AND_BACK}); {RESULT}"))
    add_submodule(repo, tmp_path / "library", "src/lib", {"a.c": "1\n"})
    branch(type(repo)(repo.root / "src/lib"), "echo 2 > a.c")
    assert "not recorded: src/lib/a.c" in cli("record").err


def test_stashing_an_edit_and_bringing_it_back_is_refused(repo, cli):
    stash = "git -c user.name=n -c user.email=n@example.invalid stash -q && git stash pop -q"
    declare(repo, suite(command=f"{stash}; {RESULT}"))
    repo.write("src/a.c", "1\n")
    repo.commit()
    repo.write("src/a.c", "2\n")
    assert "or stashed changes, so it is not recorded: src/a.c" in cli("record").err


@pytest.mark.parametrize(
    "git",
    [
        THERE_AND_BACK,
        "git checkout -q -b new",
        "git -c user.name=n -c user.email=n@example.invalid commit -qam edit",
    ],
)
def test_git_work_that_leaves_the_inputs_alone_is_no_change(repo, cli, git):
    repo.write("src/a.c", "1\n")
    declare(repo, suite(command=f"{git} && {RESULT}", repetitions=1))
    branch(repo, "echo text > README.md")
    repo.write("src/a.c", "2\n")
    code, _, err = cli("record")
    assert (code, "warning" in err) == (0, False)


def test_an_input_that_is_edited_and_restored_is_refused(repo, cli):
    repo.write("src/a.c", "1\n")
    declare(repo, suite(command=f"echo 2 > src/a.c; sleep 1; echo 1 > src/a.c; {RESULT}"))
    code, _, err = cli("record")
    assert (code, stored(repo)) == (1, {})
    assert "changed back during the run, so it is not recorded: src/a.c" in err


def test_an_edit_that_is_undone_during_the_build_makes_it_run_again(repo, cli):
    repo.write("src/a.c", "1\n")
    edit = "echo 2 > src/a.c; sleep 1; echo 1 > src/a.c"
    declare(repo, suite(build=f"test -e built || {{ {edit}; }}; echo >> built"))
    assert (cli("record").code, repo.read("built")) == (0, "\n\n")


@pytest.mark.parametrize(
    "keys",
    [
        {"command": f"echo locked > src/lock; {RESULT}"},
        {"command": f"echo locked > new; mv new src/lock; {RESULT}", "kind": "exact"},
        {"command": f"rm src/lock; sleep 0.2; echo locked > src/lock; {RESULT}"},
        {"command": f"(printf lock; sleep 0.2; echo ed) > src/lock; {RESULT}"},
        {"command": f"echo locked > src/lock; {RESULT}", "as_of": "v1"},
        {"build": "echo locked > src/lock"},
    ],
)
def test_an_input_rewritten_with_the_same_bytes_records_with_one_warning(repo, cli, keys):
    repo.write("src/lock", "locked\n")
    declare(repo, suite(**keys), result={"size": 1})
    repo.commit()
    repo.git("tag", "v1")
    code, _, err = cli("record")
    assert (code, err.count("with the same bytes: src/lock")) == (0, 1)
    assert records(repo)


def test_a_file_that_is_moved_away_and_back_counts_as_edited(tmp_path):
    (tmp_path / "a").write_text("1")
    watch = InputWatch(tmp_path, ["a"])
    with watch.polling():
        (tmp_path / "a").rename(tmp_path / "away")
        eventually(lambda: watch._seen_missing)
        (tmp_path / "away").rename(tmp_path / "a")
    assert watch.edited() == ["a"]
