"""The frame of the command line: usage, exit codes, and the commands with no home of their own."""

import subprocess
import sys
from importlib.metadata import version

import pytest

from holdwater import __version__
from holdwater.cli import main
from holdwater.model.findings import Kind


def test_the_version_is_the_package_s(repo):
    assert repo.holdwater("--version").stdout == f"holdwater {version('holdwater')}\n"
    assert version("holdwater") == __version__


@pytest.mark.parametrize(
    ("args", "named"),
    [
        ((), "COMMAND"),
        (("check", "--staged", "--tracked"), "--staged"),
        (("check", "--staged", "--fix"), "--fix"),
        (("check", "--rev", "nowhere"), "nowhere"),
        (("check", "--since", "nowhere"), "nowhere"),
        (("check", "../outside.md"), "outside"),
        (("rules", "sped"), "did you mean `speed`"),
    ],
)
def test_wrong_usage_exits_2_and_names_the_cause(repo, args, named):
    repo.commit()
    result = repo.holdwater(*args)
    assert (result.returncode, named in result.stderr) == (2, True), result.stdout + result.stderr


def test_a_bug_exits_3_without_a_traceback(monkeypatch, capsys):
    monkeypatch.delenv("HOLDWATER_DEBUG", raising=False)
    monkeypatch.setattr("holdwater.cli.commands.check.run", lambda _: 1 / 0)
    assert main(["check"]) == 3
    assert "bug in holdwater" in capsys.readouterr().err


def test_a_reader_that_leaves_early_gets_no_complaint(repo):
    repo.write("README.md", "It is 3x faster.\n\n" * 2000)
    command = [sys.executable, "-m", "holdwater", "check"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=repo.root, **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode != 0


def test_outside_git_named_files_are_scanned_and_nothing_else_is_clean(repo):
    (repo.root.parent / "a.md").write_text("It is 3x faster.\n")
    env = {"GIT_CEILING_DIRECTORIES": str(repo.root.parent.parent)}
    assert repo.kinds("a.md", cwd="..", env=env) == ["unsupported_quantity"]
    assert repo.kinds(cwd="..", env=env) == ["scan_failed"]


def test_rules_lists_and_explains_every_kind_and_pack(repo):
    listing = repo.json("rules")
    assert [kind["name"] for kind in listing["kinds"]] == list(Kind)
    assert [pack["name"] for pack in listing["packs"]] == ["economics", "speed", "size", "quality"]
    assert "quickgrep is 3x faster" in repo.holdwater("rules", "unsupported_quantity").stdout
    assert "Not flagged:" in repo.holdwater("rules", "speed").stdout
    repo.write(".holdwater.toml", 'rules = ["size"]')
    assert "speed (off)" in repo.holdwater("rules").stdout


def test_closed_standard_output_leaves_the_exit_code(repo):
    repo.write("README.md", "It is 3x faster.\n")
    result = repo.run("sh", "-c", "holdwater check >&-")
    assert (result.returncode, result.stderr) == (1, "")
