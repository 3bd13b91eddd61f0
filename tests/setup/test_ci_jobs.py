"""`init --ci` writes the routine, and the shell steps of its jobs do their work in a real clone."""

import json
import os

import pytest
from ruamel.yaml import YAML

from holdwater.cli import main
from holdwater.setup.ci_jobs import UNKNOWN_REQUIREMENT, requirement_from
from holdwater.setup.scaffold import init
from tests.support import Repo, program

CHECK, REFRESH = ".github/workflows/holdwater.yml", ".github/workflows/holdwater-refresh.yml"
GITLAB = ".gitlab-ci.yml"
PROPOSAL = "holdwater/refresh"


def load(repo, path):
    return YAML(typ="safe", pure=True).load(repo.read(path))


class Runner:
    """Runs a job in a fresh clone of `origin`. `pipx` does nothing, and `gh` takes notes."""

    def __init__(self, service, origin, folder):
        self.service, self.origin, self.folder = service, origin, folder
        self.clones = 0
        self.env = {"PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"}
        self.summary = folder / "summary.md"
        notes = f'echo "$*" >>{folder}/gh.log; if [ "$2" = list ]; then echo "${{OPEN_PR:-}}"; fi'
        for name, body in {"pipx": "", "gh": notes}.items():
            origin.write(folder / "bin" / name, f"#!/bin/sh\n{body}\n").chmod(0o755)

    def pull_request(self, branch):
        clone = self._clone(branch)
        if self.service == "github":
            return self._github(clone, CHECK, "figures")
        self.summary = clone.root / "holdwater.md"
        self.env["CI_MERGE_REQUEST_DIFF_BASE_SHA"] = clone.git("merge-base", "origin/main", "HEAD")
        return self._gitlab(clone, "holdwater")

    def push_to_main(self):
        clone = self._clone("main")
        if self.service == "github":
            return self._github(clone, REFRESH, "refresh")
        self.env["HOLDWATER_TOKEN"] = "made-up"
        return self._gitlab(clone, "holdwater-refresh")

    def _clone(self, branch):
        self.clones += 1
        clone = Repo(self.folder / f"clone{self.clones}")
        self.origin.git("clone", "-q", "--branch", branch, ".", clone.root)
        return clone

    def _github(self, clone, path, name):
        job = load(clone, path)["jobs"][name]
        context = {"${{ github.token }}": "made-up", "origin/${{ github.base_ref }}": "origin/main"}
        runner = {
            "GITHUB_STEP_SUMMARY": str(self.summary),
            "GITHUB_REF_NAME": "main",
            "RUNNER_TEMP": str(self.folder),
        }
        codes = []
        for step in job["steps"]:
            if "run" in step and ("if" in step or not any(codes)):
                declared = job.get("env", {}) | step.get("env", {})
                env = {key: context.get(value, value) for key, value in declared.items()}
                codes.append(self._shell(clone, step["run"], runner | env))
        return max(codes)

    def _gitlab(self, clone, name):
        job = load(clone, GITLAB)[name]
        runner = {
            "CI_PROJECT_URL": f"{self.origin.root}/",
            "CI_SERVER_HOST": "example.com",
            "CI_DEFAULT_BRANCH": "main",
        }
        return self._shell(clone, "\n".join(job["script"]), runner | job.get("variables", {}))

    def _shell(self, clone, script, env):
        assert "${{" not in script
        result = clone.run("bash", "-eo", "pipefail", "-c", script, env=self.env | env)
        print(result.stdout, result.stderr)
        return result.returncode


@pytest.fixture(params=["github", "gitlab"])
def runner(request, repo, tmp_path):
    repo.write("README.md", "It is [118 bytes](EVIDENCE.md#size).\n")
    repo.measure({"size": 118}, ["id: size, series: /size, unit: B"], kind="exact")
    repo.holdwater("report")
    init(repo.root, ci=request.param)
    repo.commit()
    repo.git("config", "receive.advertisePushOptions", "true")
    return Runner(request.param, repo, tmp_path)


def branch_with(repo, name, path, content):
    repo.git("switch", "-qc", name, "main")
    repo.write(path, content)
    repo.commit()
    return name


def test_a_pull_request_is_stopped_only_by_a_regression_or_a_new_figure(repo, runner):
    assert runner.pull_request(branch_with(repo, "tidy", "src/code.py", "# tidied\n")) == 0
    assert runner.pull_request(branch_with(repo, "boast", "README.md", "It is 3x faster.\n")) == 1
    assert runner.pull_request(branch_with(repo, "grow", "src/results.json", '{"size": 150}')) == 1
    assert "now flatters" in runner.summary.read_text()


def test_the_main_branch_proposes_new_figures_and_else_nothing(repo, runner, tmp_path):
    assert runner.push_to_main() == 0
    assert repo.git("branch", "--list", PROPOSAL) == ""

    for size, open_pr in ((100, ""), (90, "7")):
        repo.write("src/results.json", json.dumps({"size": size}))
        repo.commit()
        runner.env["OPEN_PR"] = open_pr
        assert runner.push_to_main() == 0
        assert f"[{size} bytes]" in repo.git("show", f"{PROPOSAL}:README.md")
    assert "[118 bytes]" in repo.git("show", "main:README.md")
    assert repo.holdwater("check", "--rev", PROPOSAL, "--stale", "error").returncode == 0
    if runner.service == "github":
        calls = (tmp_path / "gh.log").read_text()
        assert (calls.count(f"pr create --head {PROPOSAL}"), calls.count("pr edit 7")) == (1, 1)


def test_a_finding_that_is_left_fails_the_job_after_the_proposal(repo, runner):
    repo.write("src/results.json", '{"size": 100}')
    repo.write("README.md", repo.read("README.md") + "\nIt is 3x faster.\n")
    repo.commit()
    assert runner.push_to_main() == 1
    assert "[100 bytes]" in repo.git("show", f"{PROPOSAL}:README.md")


@pytest.mark.parametrize("runner", ["gitlab"], indirect=True)
def test_a_merge_request_that_can_see_the_token_measures_nothing(repo, runner):
    runner.env["HOLDWATER_TOKEN"] = "made-up"
    assert runner.pull_request(branch_with(repo, "tidy", "src/code.py", "# tidied\n")) == 1
    assert not runner.summary.exists()


def test_the_workflows_pass_actionlint_and_only_the_main_branch_may_write(repo):
    repo.git("switch", "-qc", "trunk")
    repo.write(".holdwater.toml", 'evidence = "it\'s: proof"\n')
    init(repo.root, ci="github")
    result = repo.run(program("actionlint"))
    assert result.returncode == 0, result.stdout + result.stderr

    check, refresh = load(repo, CHECK), load(repo, REFRESH)
    assert (check["on"], check["permissions"]) == ("pull_request", {"contents": "read"})
    (job,) = check["jobs"].values()
    assert "permissions" not in job
    assert job["steps"][0]["with"]["persist-credentials"] is False
    assert refresh["on"] == {"push": {"branches": ["trunk"]}}
    assert refresh["jobs"]["refresh"]["steps"][-1]["env"]["EVIDENCE"] == "it's: proof"


@pytest.mark.parametrize("service", ["github", "gitlab"])
def test_a_second_run_writes_nothing(repo, service):
    init(repo.root, ci=service)
    assert repo.read(".holdwater.toml") == 'block = "sure"\nstale = "warn"\n'
    assert init(repo.root, ci=service).written == ()


def test_files_and_settings_of_the_users_stay(repo, monkeypatch, capsys):
    own = {CHECK: "mine", GITLAB: "test: {script: make}\n"}
    for path, text in own.items():
        repo.write(path, text)
    repo.write(".holdwater.toml", 'stale = "error"\n')
    monkeypatch.chdir(repo.root)
    assert (main(["init", "--ci", "github"]), main(["init", "--ci", "gitlab"])) == (0, 0)
    assert {path: repo.read(path) for path in own} == own
    assert repo.read(".holdwater.toml") == 'stale = "error"\nblock = "sure"\n'
    assert "holdwater-refresh" in load(repo, ".gitlab/holdwater.yml")
    said = capsys.readouterr().out
    assert f"kept {CHECK}" in said
    assert "`- local: .gitlab/holdwater.yml`" in said


@pytest.mark.parametrize(
    ("url", "requirement"),
    [
        ("https://me:secret@example.com/a/b.git", "git+https://example.com/a/b.git@abc"),
        ("file:///home/me/holdwater", UNKNOWN_REQUIREMENT),
    ],
)
def test_the_jobs_install_the_commit_that_wrote_them(url, requirement):
    note = {"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    assert requirement_from(json.dumps(note)) == requirement
    assert requirement_from(None) == UNKNOWN_REQUIREMENT
