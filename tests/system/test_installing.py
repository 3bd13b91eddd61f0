"""The three ways to install holdwater outside its checkout, each with a package index."""

import json
import os
import sys
from functools import partial

import pytest
from ruamel.yaml import YAML

import holdwater
from tests.support import PROJECT, around, program

CLAIM = "It saves 60% of tokens.\n"
ACTION = YAML(typ="safe", pure=True).load(PROJECT / "action.yml")


def succeed(repo, *command, **options):
    result = repo.run(*command, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_an_installed_copy_has_its_packs_and_templates(repo, published, tmp_path):
    succeed(repo, sys.executable, "-m", "build", "--outdir", tmp_path / "dist", published.root)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    programs = tmp_path / "venv/bin"
    succeed(repo, sys.executable, "-m", "venv", programs.parent)
    succeed(repo, programs / "pip", "install", "--quiet", "--no-compile", wheel)

    succeed(repo, programs / "holdwater", "init", "--ci", "github")
    succeed(repo, programs / "holdwater", "report", "--format", "html", "--output", "site")
    repo.write("README.md", CLAIM)
    result = repo.run(programs / "holdwater", "check")
    assert (result.returncode, result.stdout.count("unsupported_quantity")) == (1, 1)
    for extra in ("serve", "mcp"):
        result = repo.run(programs / "holdwater", extra)
        assert (result.returncode, f"[{extra}]" in result.stderr) == (2, True)


class PreCommit:
    """pre-commit in `repo`, with a hook that it installs from the git URL of `published`."""

    def __init__(self, repo, published, home):
        self.repo = repo
        self.published = published
        self.env = {"PRE_COMMIT_HOME": str(home)}

    def install(self, **hook):
        url, rev = self.published.root.as_uri(), self.published.git("rev-parse", "HEAD")
        config = {"repos": [{"repo": url, "rev": rev, "hooks": [hook]}]}
        self.repo.write(".pre-commit-config.yaml", json.dumps(config))
        succeed(self.repo, "pre-commit", "install", "--install-hooks", env=self.env)

    def refusal(self):
        """Try to commit everything. Return the output if that is refused, and else None."""
        self.repo.git("add", "-A")
        result = self.repo.run("git", "commit", "--allow-empty", "-m", "try", env=self.env)
        if result.returncode:
            return result.stdout + result.stderr
        return None


@pytest.fixture(params=["system", "newest"])
def python(request, repo):
    """The system's own Python, or the newest of conda-forge, which `.ci/run` installs."""
    if request.param == "newest":
        if "HOLDWATER_NEWEST_PYTHON" not in os.environ:
            pytest.skip("needs the path of the newest Python in HOLDWATER_NEWEST_PYTHON")
        return os.environ["HOLDWATER_NEWEST_PYTHON"]
    path = program("/usr/bin/python3")
    if repo.run(path, "-c", "import tomllib").returncode:
        pytest.skip(f"{path} is older than 3.11")
    return path


def test_on_other_pythons_a_commit_is_refused_then_backed(repo, published, tmp_path, python):
    hook = PreCommit(repo, published, tmp_path / "pre-commit")
    hook.install(id="holdwater", language_version=python)
    (marker,) = tmp_path.glob("pre-commit/repo*/py_env-*/**/pyvenv.cfg")
    programs = marker.parent / "bin"
    version = ("-c", "import sys; print(sys.version)")
    assert succeed(repo, programs / "python", *version) == succeed(repo, python, *version)

    repo.write("README.md", "It is 2.6x faster.\n")
    assert "README.md:1:7: unsupported_quantity" in hook.refusal()
    assert any((repo.root / ".git/holdwater").iterdir()), "the next check must find a cache"
    assert "README.md:1:7: unsupported_quantity" in hook.refusal()

    repo.write("src/times.json", json.dumps({"old": around(26), "new": around(10)}))
    repo.write(
        "evidence/methodology.yaml",
        """
        version: 1
        suites:
          - {id: speed, kind: benchmark, freshness_inputs: [src], format: json,
             command: cat src/times.json}
        metrics:
          - {id: speedup, suite: speed, control: /old, treatment: /new, unit: ms}
        """,
    )
    repo.write("README.md", "It is [2.6x](EVIDENCE.md#speedup) faster.\n")
    repo.git("add", "-A")
    succeed(repo, programs / "holdwater", "record")
    succeed(repo, programs / "holdwater", "report")
    assert hook.refusal() is None
    # Now the cache holds the evidence and a clean answer too.
    assert hook.refusal() is None
    repo.write("README.md", "It is [9x](EVIDENCE.md#speedup) faster.\n")
    assert "quantity_mismatch" in hook.refusal()
    assert "[2.6x]" in repo.git("show", "HEAD:README.md")


def test_pre_commit_installs_the_hooks_and_they_stop_real_commits(repo, published, tmp_path):
    repo.measure(
        {"old": around(26), "new": around(10)},
        ["id: speedup, control: /old, treatment: /new, unit: ms"],
        more="claims: [{claim: fast, metric: speedup}]\n",
    )
    hook = PreCommit(repo, published, tmp_path / "pre-commit")
    hook.install(id="holdwater")
    repo.write("CLAIMS.yaml", "claims: [{id: fast, claim: It is faster, status: guaranteed}]\n")
    repo.write("README.md", "Plain prose.\n")
    assert hook.refusal() is None

    repo.write("README.md", CLAIM)
    assert "README.md:1:10: unsupported_quantity" in hook.refusal()
    repo.git("reset", "--hard")

    repo.git("rm", "-r", "evidence/runs")
    assert "claim_unsupported" in hook.refusal()
    repo.git("reset", "--hard")

    repo.write("src/code.py", "changed\n")
    assert "src/code.py" in hook.refusal()
    repo.record()
    assert hook.refusal() is None

    hook.install(id="holdwater-fix")
    repo.write("README.md", "It is [9x](EVIDENCE.md#speedup) faster.\n")
    assert "files were modified" in hook.refusal()
    assert hook.refusal() is None
    assert "[2.6x]" in repo.git("show", "HEAD:README.md")

    hook.install(id="holdwater-refresh", args=["speed"])
    repo.write("src/results.json", json.dumps({"old": around(26), "new": around(20)}))
    assert "git add evidence EVIDENCE.md README.md" in hook.refusal()
    assert hook.refusal() is None
    assert "[1.3x]" in repo.git("show", "HEAD:README.md")
    assert holdwater.check(repo.root, rev="HEAD").ok


@pytest.fixture
def play(repo, published, tmp_path):
    """Run a step of the action in a shell, with the inputs that are given and else the defaults."""
    runner = {
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_ACTION_PATH": str(published.root),
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md"),
    }

    def run(step, event="pull_request", **given):
        inputs = {name: entry["default"] for name, entry in ACTION["inputs"].items()} | given
        values = {f"${{{{ inputs.{name} }}}}": value for name, value in inputs.items()}
        values["${{ github.event_name }}"] = event
        assert "${{" not in step["run"]
        env = runner | {name: values[value] for name, value in step["env"].items()}
        return repo.run(
            "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"], env=env
        )

    return run


def test_the_steps_of_the_action(repo, play, tmp_path):
    for module in ("venv", "pip"):
        repo.write(f"{module}.py", "open('ran', 'w')\n")
    repo.write("README.md", CLAIM)
    repo.commit()
    base = "x;touch${IFS}ran"
    repo.git("branch", base)
    repo.write("docs/new page.md", "It is 5x faster.\n")
    repo.commit()

    install, check = ACTION["runs"]["steps"]
    installed = play(install)
    assert installed.returncode == 0, installed.stderr
    assert play(check).stdout.count("::error ") == 2
    assert "docs/new page.md:1" in (tmp_path / "summary.md").read_text()
    for given in ({"since": base}, {"paths": "docs/new page.md\n", "stale": "warn"}):
        result = play(check, **given)
        assert (result.returncode, result.stdout.count("::error ")) == (1, 1)
        assert "::error file=docs/new page.md,line=1,col=7" in result.stdout
    assert not (repo.root / "ran").exists()


@pytest.fixture
def action(play, tmp_path):
    """Run the action's last step, with the holdwater of these tests."""
    programs = tmp_path / "holdwater/bin"
    programs.mkdir(parents=True)
    (programs / "holdwater").symlink_to(program("holdwater"))
    return partial(play, ACTION["runs"]["steps"][-1])


def test_the_action_passes_on_block_and_strict(repo, action):
    repo.write("blog/2019-05-01-news.md", "It is 5x faster.\n")
    assert action().returncode == 1
    warned = action(block="sure")
    assert (warned.returncode, warned.stdout.count("::warning ")) == (0, 1)
    assert action(block="sure", strict="false").returncode == 0
    assert action(block="sure", strict="true").returncode == 1


def test_the_action_verifies_and_refreshes(repo, action, tmp_path):
    repo.write("README.md", "It is [118 bytes](EVIDENCE.md#size).\n")
    repo.measure({"size": 118}, ["id: size, series: /size, unit: B"], kind="exact")
    repo.git("switch", "-qc", "grow")
    repo.write("src/results.json", '{"size": 150}')
    repo.commit()

    refused = action(command="verify", since="main", suites="speed")
    assert (refused.returncode, "::error file=README.md" in refused.stdout) == (1, True)
    assert "holdwater verify" in (tmp_path / "summary.md").read_text()
    assert "`*`" in action(command="verify", suites="speed *").stderr
    assert action(command="refresh", event="push").returncode == 0
    assert "[150 bytes]" in repo.read("README.md")


@pytest.mark.parametrize(
    "given",
    [
        {"command": "record"},
        {"suites": "speed"},
        {"command": "verify", "paths": "docs"},
        {"command": "verify", "event": "pull_request_target"},
    ],
)
def test_the_action_refuses_what_does_not_go_together(action, given):
    result = action(**given)
    assert (result.returncode, result.stdout.count("::error::")) == (2, 1)


def test_the_action_finds_a_virtual_environment_laid_out_as_on_windows(repo, play, tmp_path):
    # A stand-in for Python on Windows. Its environment has `Scripts`, and no `bin`.
    python = repo.write(
        tmp_path / "python",
        """
        #!/bin/sh
        scripts=$RUNNER_TEMP/holdwater/Scripts
        case "$*" in
          *"-m venv"*) mkdir -p "$scripts" && cp "$0" "$scripts/python" ;;
          *"-m pip install"*) ln -s "$(command -v holdwater)" "$scripts/holdwater" ;;
        esac
        """,
    )
    python.chmod(0o755)
    repo.write("README.md", CLAIM)
    install, check = ACTION["runs"]["steps"]
    assert play(install, python=str(python)).returncode == 0
    assert play(check).stdout.count("::error ") == 1
