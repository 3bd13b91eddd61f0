"""A suite's inputs as an earlier commit has them."""

from holdwater.evidence.digests import digests_of
from holdwater.evidence.inputs import take_inputs
from holdwater.evidence.methodology import load_methodology
from holdwater.model.declarations import Methodology, Suite
from holdwater.model.errors import Unreadable
from holdwater.model.inputs import Inputs
from holdwater.repo.project import Project


def changes_since(
    old: Project, methodology: Methodology, suite: Suite, inputs: Inputs
) -> tuple[str, ...]:
    """Return the files by which today's `inputs` of a suite differ from those of the commit `old`.

    The methodology is among them where the commit declares the suite in another way, or not at all.
    """
    old_inputs = _inputs_of(old, suite.id)
    if old_inputs:
        under_todays_declaration = digests_of(methodology, suite, old_inputs.files)
        if under_todays_declaration.inputs == old_inputs.digests.inputs:
            paths = sorted(old_inputs.files.keys() | inputs.files.keys())
            return tuple(p for p in paths if old_inputs.files.get(p) != inputs.files.get(p))

    old_files = old.snapshot.blob_ids([path for path in inputs.files if path in old.snapshot])
    changed = [path for path, blob in inputs.files.items() if old_files.get(path) != blob]
    return (*changed, old.settings.methodology)


def _inputs_of(project: Project, suite_id: str) -> Inputs | None:
    """Return a suite's inputs under the project's own methodology, if that has the suite."""
    try:
        methodology = load_methodology(project)
        if methodology and (suite := methodology.suite_with_id(suite_id)):
            return take_inputs(project, methodology, suite)
    except Unreadable:
        pass
    return None
