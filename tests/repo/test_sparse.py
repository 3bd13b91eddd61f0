"""No command writes over a tracked file that a sparse checkout leaves out."""

import re
import shlex

import pytest

from holdwater.cli import main
from tests.support import around

CONFIG = ".pre-commit-config.yaml"
METHODOLOGY = "evidence/methodology.yaml"
BASELINE = ".holdwater-baseline.json"


@pytest.fixture
def run(repo, monkeypatch, capsys):
    """Run a command in the repository, and return its exit code and all that it printed."""
    monkeypatch.chdir(repo.root)

    def run(*args):
        code = main(args)
        return code, "".join(capsys.readouterr())

    return run


def leave_out(repo, *paths):
    repo.commit()
    repo.git("sparse-checkout", "set", "--no-cone", "/*", *(f"!/{path}" for path in paths))
    assert not any((repo.root / path).exists() for path in paths)


def assert_refused_until_checked_out(repo, run, path, *command):
    code, said = run(*command)
    assert (code, f"{path} is outside the sparse checkout" in said) == (2, True), said
    assert not (repo.root / path).exists()
    assert repo.git("status", "--porcelain") == ""

    repo.git(*shlex.split(re.search(r"`git (.*?)`", said)[1]))
    assert run(*command)[0] == 0
    assert f"M {path}" in repo.git("status", "--porcelain")


def test_init_keeps_a_set_up_that_is_not_checked_out(repo, run):
    repo.write(METHODOLOGY, "version: 1\nsuites: []\n")
    run("init")
    leave_out(repo, METHODOLOGY, CONFIG)
    code, said = run("init")
    assert (code, said.splitlines()[:2]) == (0, [f"kept {METHODOLOGY}", f"kept {CONFIG}"])
    assert "name your benchmark" not in said
    assert [path.name for path in repo.root.iterdir()] == [".git"]


@pytest.mark.parametrize("name", [CONFIG, ".pre-commit-config.yml"])
def test_init_writes_nothing_where_it_cannot_add_the_hook(repo, run, name):
    repo.write(name, "repos:\n- repo: meta\n  hooks: [{id: identity}]\n")
    leave_out(repo, name)
    assert_refused_until_checked_out(repo, run, name, "init")
    assert "identity" in repo.read(name)


def test_init_puts_no_folder_in_the_place_of_a_link(repo, run):
    repo.write("docs/evidence/notes.txt", "")
    (repo.root / "evidence").symlink_to("docs/evidence")
    leave_out(repo, "evidence")
    assert "wrote docs/evidence/methodology.yaml" in run("init")[1]
    assert not (repo.root / "evidence").exists()


def test_init_writes_again_what_the_user_has_deleted(repo, run):
    run("init")
    repo.commit()
    (repo.root / METHODOLOGY).unlink()
    assert f"wrote {METHODOLOGY}" in run("init")[1]


def test_baseline(repo, run):
    repo.write("docs/a.md", "It is 3x faster.\n")
    run("baseline")
    leave_out(repo, BASELINE, "docs/a.md")
    assert run("baseline") == (0, f"{BASELINE} accepts 1 finding (0 added, 0 dropped).\n")
    assert not (repo.root / BASELINE).exists()

    repo.write("README.md", "It is 4x faster.\n")
    repo.commit()
    assert_refused_until_checked_out(repo, run, BASELINE, "baseline")
    assert "3x faster" in repo.read(BASELINE)


def test_report(repo, run):
    repo.measure({"time": around(10)}, ["id: time, series: /time, unit: ms"])
    run("report")
    leave_out(repo, "EVIDENCE.md")
    assert run("report") == (0, "EVIDENCE.md is up to date\n")
    assert not (repo.root / "EVIDENCE.md").exists()

    repo.write("src/code.py", "changed\n")
    repo.commit()
    assert_refused_until_checked_out(repo, run, "EVIDENCE.md", "report")


def test_someone_s_own_file_in_the_place_of_the_report(repo, run):
    repo.write("EVIDENCE.md", "Ours.\n")
    leave_out(repo, "EVIDENCE.md")
    code, said = run("report")
    assert (code, "was not written by holdwater" in said) == (2, True)
    assert not (repo.root / "EVIDENCE.md").exists()


def test_the_site_outside_a_cone(repo, run):
    command = ("report", "--format", "html", "--output", "site")
    run(*command)
    repo.write("README.md", "It is 3x faster.\n")
    repo.commit()
    repo.git("sparse-checkout", "set", "--cone", "src")
    assert_refused_until_checked_out(repo, run, "site/index.html", *command)
