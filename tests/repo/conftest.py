import pytest

import holdwater

SOURCES = {
    "working tree": {},
    "tracked": {"tracked": True},
    "staged": {"staged": True},
    "commit": {"rev": "HEAD"},
}


@pytest.fixture
def found():
    """Return a function that checks a repository, and gives each finding's kind and path."""

    def found(repo, **options):
        report = holdwater.check(repo.root, **options)
        return [(finding.kind, finding.path) for finding in report.findings]

    return found


@pytest.fixture
def found_everywhere(found):
    """Like `found`, after a commit, and sure that every source gives the same answer."""

    def found_everywhere(repo, **options):
        repo.commit()
        answers = {name: found(repo, **source, **options) for name, source in SOURCES.items()}
        assert answers == dict.fromkeys(SOURCES, answers["commit"])
        return answers["commit"]

    return found_everywhere
