"""Names the files that must be staged for a check of the working tree to hold for the commit."""

from collections.abc import Iterable

from holdwater.evidence.summary import assess
from holdwater.model.findings import Standing
from holdwater.repo.project import Project

_MOST_INPUTS_LISTED = 8


def files_to_add(project: Project, standings: Iterable[Standing]) -> tuple[str, ...]:
    """Return the unstaged evidence, report, citing documents and inputs."""
    settings, snapshot = project.settings, project.snapshot
    paths = []

    in_evidence = snapshot.under(settings.evidence)
    deleted = [path for path in snapshot.deleted if path.startswith(f"{settings.evidence}/")]
    if deleted or snapshot.unclean(snapshot.blob_ids(in_evidence)):
        paths.append(settings.evidence)

    written = [settings.report, *sorted({standing.path for standing in standings})]
    real_paths = [snapshot.resolve(path) for path in written if path in snapshot]
    others = [path for path in real_paths if path not in in_evidence]
    paths += snapshot.unclean(snapshot.blob_ids(others))

    inputs = sorted({path for suite in assess(project).summary.suites for path in suite.unclean})
    if len(inputs) > _MOST_INPUTS_LISTED:
        inputs = [path.partition("/")[0] for path in inputs]
    return tuple(dict.fromkeys([*paths, *inputs]))
