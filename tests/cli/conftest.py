import pytest

from tests.cli.measured import Measured


@pytest.fixture
def project(repo, capfd, monkeypatch):
    monkeypatch.delenv("HOLDWATER_MACHINE", raising=False)
    monkeypatch.setenv("HOLDWATER_DEBUG", "1")
    return Measured(repo, capfd)
