import shutil

import pytest

from tests.compatibility import release
from tests.support import Repo


@pytest.fixture(scope="session")
def restored(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("restored").resolve())
    repo.git("init", "-q", "-b", "main")
    return release.restore(repo)


@pytest.fixture
def old_repo(restored, tmp_path):
    """A copy of the clean repository that 0.1.0 wrote."""
    return Repo(shutil.copytree(restored.root, tmp_path.resolve() / "repo"))


@pytest.fixture(scope="session")
def edited_repo(restored, tmp_path_factory):
    """The same with two findings, as it was when 0.1.0 answered. Tests only read it."""
    repo = Repo(
        shutil.copytree(restored.root, tmp_path_factory.mktemp("edited").resolve() / "repo")
    )
    repo.write("docs/new.md", release.NEW_CLAIMS)
    return repo
