"""The documented sessions are played: titled blocks are saved, and commands give what is shown."""

import doctest
import re
from pathlib import Path

import pytest

from tests.docs.pages import fences
from tests.support import PROJECT


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/citing.md",
        "docs/claims.md",
        "docs/copies.md",
        "docs/tutorial.md",
        "docs/method.md",
        "docs/adding.md",
        "docs/adopting.md",
        "docs/keeping-true.md",
        "docs/ci.md",
        "docs/formats.md",
        "docs/surfaces.md",
    ],
)
def test_each_command_prints_what_the_page_shows(repo, tmp_path, page):
    env = {"HOLDWATER": str(PROJECT), "PRE_COMMIT_HOME": str(tmp_path / "pre-commit")}
    folder, played = repo.root, 0
    for fence in fences(PROJECT / page):
        if fence.title:
            repo.write(folder / fence.title, fence.text)
        for step in re.split(r"(?m)^\$ ", fence.text)[1:] if fence.language == "console" else ():
            command, _, shown = step.partition("\n")
            result = repo.run("sh", "-c", f"{{ {command}\n}} 2>&1; pwd >&2", cwd=folder, env=env)
            assert matches(shown, result.stdout), f"$ {command}\n{result.stdout}"
            folder, played = Path(result.stderr.strip()), played + 1
    assert played


def matches(shown, printed):
    """`...` stands for any text."""
    return doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS)
