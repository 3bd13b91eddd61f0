import compileall
import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support import PROJECT, Repo

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def pytest_configure():
    """Keep the developer's own git set-up, and a commit that runs these tests, out of them."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        del os.environ[name]
    for name in ("NO_COLOR", "FORCE_COLOR", "GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "PRE_COMMIT"):
        os.environ.pop(name, None)
    os.environ.update(
        GIT_CONFIG_GLOBAL=os.devnull,
        GIT_CONFIG_NOSYSTEM="1",
        GIT_AUTHOR_NAME="test",
        GIT_AUTHOR_EMAIL="test@example.com",
        GIT_COMMITTER_NAME="test",
        GIT_COMMITTER_EMAIL="test@example.com",
        PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    )


def pytest_sessionstart():
    """Compile the source once: under PYTHONDONTWRITEBYTECODE, each process would do it again."""
    compileall.compile_dir(PROJECT / "src", quiet=1)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("HOLDWATER_NO_SKIP"):
        report.outcome = "failed"
        report.longrepr = f"no test may skip here: {report.longrepr[2]}"
    return report


@pytest.fixture
def repo(tmp_path):
    """An empty git repository with no commit."""
    scratch = Repo(tmp_path.resolve() / "repo")
    scratch.root.mkdir()
    scratch.git("init", "-q", "-b", "main")
    return scratch
