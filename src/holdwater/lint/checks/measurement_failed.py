"""A suite could not be measured. `check` runs nothing, so it never gives this finding."""

from collections.abc import Iterator, Mapping

from holdwater.evidence.methodology import load_methodology, refusal
from holdwater.model.findings import Diagnostic, Kind, KindPage
from holdwater.repo.project import Project

ID = Kind.MEASUREMENT_FAILED

PAGE = KindPage(
    finds="`verify` or `refresh` could not measure a suite.",
    why="Nobody can tell whether the figures that rest on it still hold.",
    remedy="Mend its build or its command, whose output stands above the finding.",
)


def findings_of(
    project: Project, failures: Mapping[str, str], remedy: str = "see its output above"
) -> Iterator[Diagnostic]:
    """Yield a finding at the declaration of each suite that failed. `failures` say why, by id."""
    methodology = load_methodology(project) if failures else None
    if methodology is None:
        return
    for index, suite in enumerate(methodology.suites):
        if suite.id in failures:
            cause = " ".join(failures[suite.id].split())
            problem = f"the suite `{suite.id}` cannot be measured: {cause}"
            yield Diagnostic.of_unreadable(ID, refusal(project, ("suites", index), problem, remedy))
