"""Warns of files that a result depends on and that would not make its evidence stale."""

from collections.abc import Iterator
from contextlib import closing
from os.path import realpath, relpath
from pathlib import Path

from holdwater.model.declarations import Methodology, Suite
from holdwater.model.inputs import Inputs
from holdwater.model.printable import listed
from holdwater.recording.inputs.input_files import repository_at
from holdwater.recording.inputs.scripts import commands_of, scripts_run_by
from holdwater.repo.worktree import WorkingTree


def link_warnings(root: Path, inputs: Inputs) -> Iterator[str]:
    """Warn of links whose targets are no inputs. A link's digest covers only the path in it."""
    links = [path for path in inputs.files if (root / path).is_symlink()]
    uncovered = [link for link in links if not _target_is_input(root, link, inputs)]
    if uncovered:
        yield (
            "the evidence will not go stale when the targets of these "
            f"links change: {listed(uncovered)}; add the targets to `freshness_inputs`"
        )


def _target_is_input(root: Path, link: str, inputs: Inputs) -> bool:
    target = relpath(realpath(root / link), realpath(root))
    return any(path == target or path.startswith(f"{target}/") for path in inputs.files)


def script_warnings(
    root: Path, methodology: Methodology, suite: Suite, inputs: Inputs
) -> Iterator[str]:
    """Warn of each script of the repository that a command runs and that is no input."""
    git = repository_at(root)
    if git is None:
        return
    with closing(WorkingTree(git, untracked=True)) as tree:
        left_out = set(tree.paths) - inputs.files.keys()
    for command in commands_of(methodology, suite, inputs.tasks):
        for script in scripts_run_by(command, root, left_out):
            left_out.remove(script)
            yield (
                f"{command.key} runs {script}, which `freshness_inputs` leaves out, so the "
                "evidence will not go stale when it changes; add it there "
                f"(the command is: {command.line})"
            )
