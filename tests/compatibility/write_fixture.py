"""Has the installed holdwater write the fixture. README.md says when, and how to run it."""

import json
import shutil
import tempfile
from pathlib import Path

from tests.compatibility import interface, release
from tests.conftest import pytest_configure
from tests.servers.running import serving
from tests.support import Repo


def new_repository(folder):
    folder.mkdir()
    repo = Repo(folder)
    repo.git("init", "-q", "-b", "main")
    return repo


def write_stored_files(repo):
    release.commit_tagged_version(repo)
    # This set goes stale with the next commit, and so becomes the history.
    repo.record("bundle")
    release.commit_present_version(repo)
    repo.record()
    repo.record("pilot", "--yes")
    for command in ("report", "baseline", "check"):
        result = repo.holdwater(command)
        assert result.returncode == 0, result.stdout + result.stderr
    target = release.FIXTURE / "repository"
    shutil.rmtree(target)
    shutil.copytree(repo.root, target, ignore=shutil.ignore_patterns(".git"))


def write_answers(repo):
    assert repo.findings() == []
    repo.write("docs/new.md", release.NEW_CLAIMS)
    answers = {command: release.json_answer(repo, command) for command in release.JSON_COMMANDS}
    lines = [f"{json.dumps(command)}: {json.dumps(answer)}" for command, answer in answers.items()]
    (release.FIXTURE / "answers.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    with serving(repo.root) as client:
        names = {
            "flags": sorted(set(interface.flags(repo))),
            "python": sorted(set(interface.python_names(repo))),
            "routes": sorted(set(interface.routes(client))),
            "tools": sorted(set(interface.tools(repo))),
        }
    (release.FIXTURE / "interface.json").write_text(json.dumps(names, indent=1) + "\n")


if __name__ == "__main__":
    pytest_configure()
    with tempfile.TemporaryDirectory() as scratch:
        write_stored_files(new_repository(Path(scratch, "recorded")))
        write_answers(release.restore(new_repository(Path(scratch, "restored"))))
