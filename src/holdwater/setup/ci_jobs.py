"""The CI jobs that `init --ci` writes: the templates, filled in for one repository."""

import json
import re
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

from holdwater.repo.git import Git
from holdwater.repo.project import Project
from holdwater.setup.user_files import existing

GITLAB_FILE = ".gitlab-ci.yml"
GITLAB_INCLUDED_FILE = ".gitlab/holdwater.yml"
UNKNOWN_REQUIREMENT = "git+HOLDWATER_URL@REV"

_TEMPLATES = Path(__file__).with_name("templates")
# The job that may write has a file of its own, which no pull request can start.
_GITHUB_TEMPLATES = {
    ".github/workflows/holdwater.yml": "github_check.yml",
    ".github/workflows/holdwater-refresh.yml": "github_refresh.yml",
}
_BLANK = re.compile(r"<<(\w+)>>")


def ci_files(project: Project, service: str) -> dict[str, bytes]:
    """Return the files of the jobs by path, for the service `github` or `gitlab`."""
    templates = _GITHUB_TEMPLATES
    if service == "gitlab":
        templates = {_gitlab_path(project): "gitlab.yml"}
    values = {
        "requirement": own_requirement(),
        "branch": _main_branch(project.git),
        "evidence": project.settings.evidence,
        "report": project.settings.report,
    }
    files = {}
    for path, name in templates.items():
        template = (_TEMPLATES / name).read_text(encoding="utf-8")
        # A string in JSON is one in YAML too.
        filled = _BLANK.sub(
            lambda blank: json.dumps(values[blank[1]], ensure_ascii=False), template
        )
        files[path] = filled.encode()
    return files


def own_requirement() -> str:
    """Return what pip needs to install this very copy of holdwater on another machine."""
    try:
        distribution = metadata.distribution("holdwater")
    except metadata.PackageNotFoundError:
        return UNKNOWN_REQUIREMENT
    return requirement_from(distribution.read_text("direct_url.json"))


def requirement_from(direct_url: str | None) -> str:
    """Read pip's note of where a package came from (PEP 610). Only a git URL is sure to be ours."""
    origin = json.loads(direct_url or "{}")
    url = urlsplit(origin.get("url", ""))
    checkout = origin.get("vcs_info", {})
    if checkout.get("vcs") != "git" or url.scheme != "https":
        return UNKNOWN_REQUIREMENT
    host_without_login = url.netloc.rpartition("@")[2]
    return f"git+https://{host_without_login}{url.path}@{checkout['commit_id']}"


def _gitlab_path(project: Project) -> str:
    """GitLab reads one file. Beside a pipeline of the user's, the jobs go into one to include."""
    pipeline = existing(project, GITLAB_FILE)
    if pipeline is None or b"holdwater verify" in pipeline:
        return GITLAB_FILE
    return GITLAB_INCLUDED_FILE


def _main_branch(git: Git | None) -> str:
    """Return the remote's default branch, else `main` or `master`, else the current branch."""
    if git is None:
        return "main"
    if default := git.ask("symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"):
        return default.removeprefix("refs/remotes/origin/")
    for name in ("main", "master"):
        if git.commit_of(f"refs/heads/{name}"):
            return name
    return git.ask("branch", "--show-current") or "main"
