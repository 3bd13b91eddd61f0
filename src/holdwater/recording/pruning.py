"""Deletes a suite's old sets of records, for the setting `keep`."""

from contextlib import suppress

from holdwater.calculator.record_selection import RecordSelector
from holdwater.evidence.inputs import take_inputs
from holdwater.evidence.record_files import load_evidence
from holdwater.model.declarations import Methodology, Suite
from holdwater.repo.project import Project
from holdwater.repo.sparse import is_outside_checkout
from holdwater.repo.writing import inside


def prune(project: Project, methodology: Methodology, suite: Suite, keep: int) -> list[str]:
    """Keep the set in use and the latest others, `keep` in all. Return the deleted folders."""
    evidence = load_evidence(project, suite, take_inputs(project, methodology, suite))
    selector = RecordSelector(methodology, {suite.id: evidence})
    in_use = selector.set_in_use(suite)
    # Without all of the records, nobody can tell which sets are the latest.
    if in_use is None or evidence.unreadable:
        return []
    newest_first = reversed(selector.all_sets(suite))
    others = [other for other in newest_first if other.record_set is not in_use.record_set]

    deleted = []
    for selection in others[keep - 1 :]:
        folder = selection.record_set.folder
        paths = [path for path in project.record_paths(suite.id) if path.startswith(f"{folder}/")]
        # A run that `outliers` names must stay, or the methodology would name nothing.
        if selection.exclusions or any(is_outside_checkout(project, path) for path in paths):
            continue
        for path in paths:
            inside(project.root, path).unlink(missing_ok=True)
        # Any other file in the folder is somebody's, and keeps the folder.
        with suppress(OSError):
            inside(project.root, folder).rmdir()
        deleted.append(folder)
    return deleted
