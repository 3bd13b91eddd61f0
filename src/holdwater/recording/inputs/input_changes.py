"""Judges what happened to a suite's inputs during a build or a run that left them as they were."""

from collections.abc import Iterator
from contextlib import contextmanager

from holdwater.model.declarations import ContextSuite, LiveSuite, Suite
from holdwater.model.errors import RecordingFailed
from holdwater.model.inputs import Inputs
from holdwater.model.printable import listed
from holdwater.recording.inputs.head_moves import HeadMoves
from holdwater.recording.inputs.input_files import InputFiles
from holdwater.recording.inputs.input_watch import InputWatch
from holdwater.repo.patterns import matching


class InputChanges:
    """The changes to a suite's inputs since this object was made. Threads may share it."""

    def __init__(self, suite: Suite, inputs: Inputs, found: InputFiles) -> None:
        self._suite = suite
        self._inputs = inputs
        self._found = found
        self._heads = [HeadMoves(found.root, folder) for folder in ("", *found.submodules)]
        self.watch = InputWatch(found.root, found.files)

    def refuse_if_switched(self) -> None:
        """Raise RecordingFailed if git put other versions of the inputs in place for a while."""
        switched = self._switched_inputs()
        if switched:
            raise RecordingFailed(
                "git switched to another branch or commit and back during the run, or stashed "
                f"changes, so it is not recorded: {listed(switched)}; record again, and do other "
                "work in a second checkout (`git worktree add`)"
            )

    def refuse_if_edited(self) -> None:
        """Raise RecordingFailed if an input had other content for a while."""
        edited = self.watch.edited()
        if edited:
            raise RecordingFailed(
                "inputs were changed and changed back during the run, so it is not recorded: "
                f"{listed(edited)}; leave them alone while it runs, and record again"
            )

    def _switched_inputs(self) -> list[str]:
        moved = [head for head in self._heads if head.since_start()]
        if not moved:
            return []
        differing = set().union(*(head.paths_changed() for head in moved))
        # `git stash` resets to the same commit, and so replaces only the files that had edits.
        replaced = (differing | set(self._inputs.unclean)).intersection(self.watch.touched())
        # Inputs that only the other commit has came and went, so the watch never knew them.
        gone = [path for path in differing if not (self._found.root / path).exists()]
        return sorted(replaced.union(self._would_be_inputs(gone)))

    def _would_be_inputs(self, paths: list[str]) -> list[str]:
        inputs = matching(self._suite.freshness_inputs, paths)
        folders = list(self._found.submodules)
        if isinstance(self._suite, ContextSuite):
            inputs += matching(self._suite.seeds, paths)
        elif isinstance(self._suite, LiveSuite):
            for task in self._inputs.tasks:
                folders += [task.fixture, task.acceptance]
        prefixes = tuple(f"{folder}/" for folder in folders)
        return inputs + [path for path in paths if path.startswith(prefixes)]


@contextmanager
def watching(suite: Suite, inputs: Inputs, found: InputFiles) -> Iterator[InputChanges]:
    changes = InputChanges(suite, inputs, found)
    with changes.watch.polling():
        yield changes
