"""What the hook must see in each way of committing, under both runners."""

import pytest

from holdwater.setup.scaffold import init
from tests.support import Repo, around

CLAIM = "It is 9x faster.\n"


@pytest.fixture(params=["pre-commit", "prek"])
def runner(request, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PREK_HOME", str(tmp_path / "home"))
    return request.param


def install(repo, runner):
    init(repo.root)
    result = repo.run(runner, "install", "-t", "pre-commit", "-t", "pre-merge-commit")
    assert result.returncode == 0, result.stderr


@pytest.fixture
def hooked(repo, runner):
    repo.write("README.md", "Plain.\n")
    repo.write("other.txt", "one\n")
    repo.write("CLAIMS.yaml", "claims: [{id: fast, claim: It is faster, status: guaranteed}]\n")
    repo.measure(
        {"old": around(26), "new": around(10)},
        ["id: speedup, control: /old, treatment: /new, unit: ms"],
        more="claims: [{claim: fast, metric: speedup}]\n",
    )
    install(repo, runner)
    repo.commit("hook")
    return repo


def refusal(repo, *command, **options):
    result = repo.run(*command, **options)
    return result.stdout + result.stderr if result.returncode else None


def commit(repo, *args, **options):
    return refusal(repo, "git", "commit", "-m", "try", *args, **options)


def test_unstaged_edits_and_deletions_are_no_part_of_the_commit(hooked):
    hooked.write("other.txt", "two\n")
    hooked.git("add", "other.txt")
    hooked.write("README.md", CLAIM)
    (hooked.root / "src/code.py").unlink()
    assert commit(hooked) is None

    hooked.git("add", "README.md")
    hooked.write("README.md", "Plain again, but only on disk.\n")
    assert "unsupported_quantity" in commit(hooked)


def test_a_record_that_is_untracked_or_only_announced_backs_nothing(hooked):
    hooked.write("src/code.py", "changed\n")
    hooked.write("draft.md", CLAIM)
    hooked.git("add", "src")
    hooked.record()
    assert "git add" in commit(hooked)
    hooked.git("add", "-N", "evidence")
    assert "git add" in commit(hooked)
    hooked.git("add", "evidence")
    assert commit(hooked) is None


@pytest.mark.parametrize("flags", [(), ("--cached",)])
def test_a_commit_that_only_deletes_is_checked(hooked, flags):
    hooked.git("rm", "-r", *flags, "evidence/runs")
    assert "claim_unsupported" in commit(hooked)


def test_commit_all_is_checked_in_its_own_index(hooked):
    hooked.write("src/code.py", "changed\n")
    assert "src/code.py" in commit(hooked, "-a")
    hooked.record()
    hooked.git("add", "evidence")
    assert commit(hooked, "-a") is None


def test_a_commit_of_named_paths_holds_only_those(hooked):
    hooked.write("src/code.py", "changed\n")
    hooked.record()
    hooked.git("add", "-A")
    assert "claim_unsupported" in commit(hooked, "src/code.py")
    assert commit(hooked, "src/code.py", "evidence") is None


def test_from_a_subfolder_and_when_amending(hooked):
    hooked.write("README.md", CLAIM)
    hooked.git("add", "-A")
    assert "README.md:1:7" in commit(hooked, cwd="src")
    assert commit(hooked, "--no-verify") is None
    assert "README.md:1:7" in commit(hooked, "--amend")


def test_a_run_by_hand_reads_the_disk(hooked, runner):
    assert refusal(hooked, runner, "run", "--from-ref", "HEAD~", "--to-ref", "HEAD") is None
    hooked.write("README.md", CLAIM)
    assert "README.md:1:7" in refusal(hooked, runner, "run", "--all-files")
    hooked.git("commit", "-am", "claim", "--no-verify")
    assert "README.md:1:7" in refusal(
        hooked, runner, "run", "--from-ref", "HEAD~", "--to-ref", "HEAD"
    )


def test_a_linked_worktree_is_checked_and_not_the_main_one(hooked):
    hooked.git("worktree", "add", "../linked")
    linked = Repo(hooked.root.parent / "linked")
    hooked.write("README.md", CLAIM)
    linked.write("other.txt", "two\n")
    assert commit(linked, "-a", cwd="src") is None

    linked.write("README.md", f"Plain.\n{CLAIM}")
    assert "README.md:2:7" in commit(linked, "-a", cwd="src")
    env = {"GIT_DIR": linked.git("rev-parse", "--absolute-git-dir")}
    assert [(f["path"], f["line"]) for f in linked.findings(cwd="src", env=env)] == [
        ("README.md", 2)
    ]


def test_a_merge_is_checked_with_or_without_conflicts(hooked):
    hooked.git("checkout", "-b", "side")
    hooked.write("src/code.py", "changed\n")
    hooked.git("commit", "-am", "code", "--no-verify")
    hooked.git("checkout", "main")
    hooked.write("other.txt", "ours\n")
    hooked.commit()
    assert "src/code.py" in refusal(hooked, "git", "merge", "side", "-m", "merge")
    hooked.git("merge", "--abort")

    hooked.git("checkout", "side")
    hooked.write("other.txt", "theirs\n")
    hooked.git("commit", "-am", "conflict", "--no-verify")
    hooked.git("checkout", "main")
    assert "CONFLICT" in refusal(hooked, "git", "merge", "side")
    assert hooked.kinds() == hooked.kinds("--staged") == ["claim_unsupported"]
    hooked.write("other.txt", "both\n")
    assert "src/code.py" in commit(hooked, "-a")
    hooked.record()
    hooked.git("add", "-A")
    assert commit(hooked) is None


def test_a_warning_shows_and_the_commit_lands(hooked):
    hooked.write(".holdwater.toml", 'stale = "warn"\n')
    hooked.write("src/code.py", "changed\n")
    hooked.git("add", "-A")
    result = hooked.run("git", "commit", "-m", "try")
    assert result.returncode == 0
    assert "warning: claim_unsupported" in result.stdout + result.stderr

    hooked.write("README.md", "Plain. <!-- holdwater: allow for no reason -->\n")
    result = hooked.run("git", "commit", "-am", "try")
    printed = result.stdout + result.stderr
    assert result.returncode == 0
    assert "README.md:1:8: warning: suppression_invalid" in printed
    assert "claim_unsupported" not in printed
    assert "1 warning on lines that this commit does not touch" in printed


def test_the_first_commit_and_a_submodule(repo, runner):
    library = Repo(repo.root.parent / "library")
    library.write("README.md", CLAIM)
    library.git("init", "-q")
    library.commit()
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", library.root, "lib.md")
    install(repo, runner)
    repo.write("README.md", CLAIM)
    repo.git("add", "-A")
    assert "README.md:1:7" in commit(repo)
    repo.write("README.md", "Plain.\n")
    assert commit(repo, "-a") is None
