"""Finds the suites that a command line names."""

from collections.abc import Sequence

from holdwater.evidence.methodology import load_methodology
from holdwater.model.declarations import Methodology, Suite
from holdwater.model.errors import UsageError
from holdwater.repo.project import Project
from holdwater.repo.validation import did_you_mean


def suites_named(methodology: Methodology, names: Sequence[str]) -> list[Suite]:
    """Return each named suite once, in the order given. Raises UsageError for an unknown name."""
    suites = {suite.id: suite for suite in methodology.suites}
    for name in names:
        if name not in suites:
            raise UsageError(f"unknown suite `{name}`; {did_you_mean(name, suites)}")
    return [suites[name] for name in dict.fromkeys(names)]


def load_suite(project: Project, name: str) -> tuple[Methodology, Suite]:
    """Return a suite as this snapshot declares it. Raises UsageError or Unreadable."""
    methodology = load_methodology(project) or Methodology(version=1)
    (suite,) = suites_named(methodology, [name])
    return methodology, suite
