import shutil

import pytest

from tests.lint.bench import METRICS, RESULTS
from tests.support import Repo


def _measured(folder, metrics):
    repo = Repo(folder.resolve())
    repo.git("init", "-q", "-b", "main")
    repo.measure(RESULTS, metrics, more="statistics: {resamples: 1000}\n")
    assert repo.holdwater("report").returncode == 0
    repo.commit("report")
    return repo


@pytest.fixture(scope="session")
def bench(tmp_path_factory):
    """Every metric, verified and reported. Tests share it, and leave it as they found it."""
    return _measured(tmp_path_factory.mktemp("bench"), METRICS)


@pytest.fixture(scope="session")
def _small(tmp_path_factory):
    wanted = ("speedup", "slowdown", "memory", "latency", "few", "guess", "decode")
    metrics = [it for it in METRICS if it[4:].partition(",")[0] in wanted]
    return _measured(tmp_path_factory.mktemp("small"), metrics)


@pytest.fixture
def measured(_small, tmp_path):
    """A repository of the test's own with a few of those metrics, committed and clean."""
    return Repo(shutil.copytree(_small.root, tmp_path.resolve() / "measured"))
