"""The repository that a release wrote, and the questions that were put to that release."""

import contextlib
import io
import json
import shlex
import shutil
from pathlib import Path

import holdwater
from holdwater.cli import main

FIXTURE = Path(__file__).parent / "fixtures/0.1.0"
WRITTEN = ("evidence/runs", "EVIDENCE.md", ".holdwater-baseline.json")
"""What the release wrote. The other files of the repository are its input."""

API = "/api/v1/economics"
NEW_CLAIMS = "It uses 55% less energy.\n\nIt is [9x](EVIDENCE.md#speedup) faster than grep.\n"

# Each is asked of the repository with NEW_CLAIMS in an untracked `docs/new.md`.
JSON_COMMANDS = (
    "check --format json",
    "check --format json --tracked",
    "check --format json --staged",
    "check --format json --rev HEAD",
    "check --format json --since HEAD",
    "check --format json --no-cache --stale warn README.md",
    "check --format json --stale error docs",
    "check --format sarif",
    "check --format gitlab",
    "summary --format json",
    "explain speedup --format json",
    "explain decode --format json",
    "explain effective_token_reduction --format json",
    "runs --format json",
    "runs --format json --suite pilot --task task1 --variant plain",
    "rules --format json",
    "rules energy --format json",
    "rules quantity_mismatch --format json",
)


def commit_tagged_version(repo):
    """Commit and tag the project as it was at v1.0.0."""
    _copy("repository", repo.root, ignore=_written_files)
    _copy("tagged", repo.root)
    _commit(repo, "Release v1.0.0", "src")
    repo.git("tag", "v1.0.0")


def commit_present_version(repo):
    """Commit what is measured today."""
    _copy("repository/src", repo.root / "src")
    _commit(repo, "Shrink the bundle", "src", "samples", "evidence", ":!evidence/runs")


def restore(repo):
    """Rebuild the repository with its history, as the release left it."""
    commit_tagged_version(repo)
    commit_present_version(repo)
    _copy("repository", repo.root)
    _commit(repo, "Record the evidence", ".")
    return repo


def _copy(folder, target, ignore=None):
    # With its old modification time, git could take a changed file for an unchanged one.
    shutil.copytree(
        FIXTURE / folder, target, ignore=ignore, copy_function=shutil.copyfile, dirs_exist_ok=True
    )


def _written_files(folder, names):
    inside = Path(folder).relative_to(FIXTURE / "repository")
    return [name for name in names if (inside / name).as_posix() in WRITTEN]


def _commit(repo, message, *paths):
    """Commit under a fixed name and date, so that the commits that the records name exist."""
    identity = {}
    for role in ("AUTHOR", "COMMITTER"):
        identity[f"GIT_{role}_NAME"] = "test"
        identity[f"GIT_{role}_EMAIL"] = "test@example.com"
        identity[f"GIT_{role}_DATE"] = "2026-01-01T00:00:00Z"
    repo.git("add", "--", *paths)
    repo.git("commit", "-q", "-m", message, env=identity)


def run(repo, command):
    """Run a command line such as `check --staged`, and return its exit code and its output."""
    output = io.StringIO()
    with contextlib.chdir(repo.root), contextlib.redirect_stdout(output):
        try:
            code = main(shlex.split(command))
        except SystemExit as stop:
            code = stop.code
    return code, output.getvalue()


def json_answer(repo, command):
    code, output = run(repo, command)
    return {"exit_code": code, "output": json.loads(output)}


def python_answers(root):
    """Return the answers of the Python API, under the command lines that give the same."""
    return {
        "check --format json": holdwater.check(root),
        "summary --format json": holdwater.summarize(root),
        "explain speedup --format json": holdwater.explain("speedup", root),
        "explain decode --format json": holdwater.explain("decode", root),
        "runs --format json": holdwater.runs(root),
    }


def stored(name):
    """Return `answers` or `interface`, as the release gave them."""
    return json.loads((FIXTURE / f"{name}.json").read_text(encoding="utf-8"))
