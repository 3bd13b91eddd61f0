"""Prepares the folder in which a suite is measured, and checks that its inputs stay as they are."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from holdwater.evidence.digests import digests_of
from holdwater.evidence.inputs import take_inputs
from holdwater.evidence.methodology import load_methodology
from holdwater.model.declarations import Methodology, Suite
from holdwater.model.errors import RecordingFailed, Unreadable
from holdwater.model.git_commands import path_argument
from holdwater.model.inputs import Inputs
from holdwater.model.printable import listed
from holdwater.recording.checkout import blob_ids_on_disk, temporary_checkout
from holdwater.recording.environment import environment_of
from holdwater.recording.inputs.input_changes import InputChanges, watching
from holdwater.recording.inputs.input_files import find_input_files, require_present
from holdwater.recording.inputs.undeclared_inputs import link_warnings, script_warnings
from holdwater.recording.processes import shell
from holdwater.recording.progress import say, warn
from holdwater.recording.store import Store
from holdwater.repo.project import Project, open_project


class Workdir:
    """The folder in which a suite's commands run, with the inputs that they must find there."""

    def __init__(
        self, project: Project, methodology: Methodology, suite: Suite, inputs: Inputs, root: Path
    ) -> None:
        self.project = project
        self.methodology = methodology
        self.suite = suite
        self.inputs = inputs
        self.root = root
        """The repository's own root, or that of the temporary checkout of `as_of`."""
        self._blob_ids: Mapping[str, str] = inputs.files
        if suite.as_of:
            self._blob_ids = blob_ids_on_disk(root, inputs.files)
        self._changes: InputChanges | None = None
        self._warned_of: set[str] = set()
        self._warnings: set[str] = set()

    def warn_once(self, message: str) -> None:
        """Warn of something that each run of the command may show again."""
        if message not in self._warnings:
            self._warnings.add(message)
            warn(self.suite.id, message)

    def new_store(self) -> Store:
        """Run the `environment` commands, and return a store. That alone writes nothing."""
        environment = environment_of(self.suite, self.root)
        return Store(self.project, self.methodology, self.suite, self.inputs, environment)

    def open_store(self) -> Store:
        """Return the store for this suite's records, unless git would ignore them.

        Call it before measuring, so that no work is lost.
        """
        store = self.new_store()
        record = f"{store.folder}/run.json"
        if self.project.git and self.project.git.ask("check-ignore", "--", record):
            raise RecordingFailed(
                "git ignores new records, so they would back nothing; see "
                f"`git check-ignore -v {path_argument(record)}`,"
                " and take that rule out of .gitignore"
            )
        return store

    def confirm_unchanged(self) -> None:
        """Raise RecordingFailed if the inputs or the declaration changed, even for a while.

        Call it after each run, before its record is written. Any thread may call it.
        """
        self._confirm_same_digests()
        if self._changes:
            self._changes.refuse_if_switched()
            self._changes.refuse_if_edited()
            self._warn_of_rewrites(self._changes)

    @contextmanager
    def prepared(self) -> Iterator[None]:
        """Run the build, check that the inputs are there, and watch them until the block ends."""
        # Inputs are required only after the build, since it may be what fetches them.
        if self.suite.build:
            self._build(self.suite.build)
        self._require_inputs()
        with self._watching() as self._changes:
            if self.suite.build:
                self._confirm_same_digests()
            yield

    def _build(self, command: str) -> None:
        with self._watching() as changes:
            self._run_build(command)
        inputs = self.inputs
        if not self.suite.as_of:
            inputs = _current_inputs(self.project.root, self.suite)
        if inputs.files == self.inputs.files:
            changes.refuse_if_switched()
            if not changes.watch.edited():
                self._warn_of_rewrites(changes)
                return

        # A build may write inputs, but someone's edit in the middle of it looks the same.
        say(f"{self.suite.id}: inputs changed during the build, so it runs once more")
        if inputs.files != self.inputs.files:
            self.inputs = inputs
            self._blob_ids = inputs.files
        with self._watching() as changes:
            self._run_build(command)
        self._confirm_same_digests()
        changes.refuse_if_switched()
        self._warn_of_rewrites(changes)

    def _run_build(self, command: str) -> None:
        say(f"{self.suite.id}: building: {command}")
        failure = shell.run(command, self.root).failure
        if failure:
            # A missing input is the likelier cause, and has the better remedy.
            self._require_inputs()
            raise RecordingFailed(f"`build` {failure}, so nothing was measured; mend it: {command}")

    def _require_inputs(self) -> None:
        require_present(find_input_files(self.root, self.inputs.files), self.suite.as_of)

    def _watching(self) -> AbstractContextManager[InputChanges]:
        return watching(self.suite, self.inputs, find_input_files(self.root, self.inputs.files))

    def _confirm_same_digests(self) -> None:
        current = _current_inputs(self.project.root, self.suite)
        if self.suite.as_of:
            blob_ids: Mapping[str, str] = blob_ids_on_disk(self.root, self._blob_ids)
            remedy = f"a run must leave the files of `{self.suite.as_of}` as they are"
        else:
            blob_ids = current.files
            remedy = (
                "put what the build or the command makes in .gitignore, "
                "or leave it out of `freshness_inputs`, and record again"
            )

        paths = sorted(blob_ids.keys() | self._blob_ids.keys())
        changed = [path for path in paths if blob_ids.get(path) != self._blob_ids.get(path)]
        if changed:
            raise RecordingFailed(
                f"inputs changed during the run, so it is not recorded: {listed(changed)}; {remedy}"
            )
        if current.digests != digests_of(self.methodology, self.suite, self.inputs.files):
            raise RecordingFailed(
                "the suite's declaration changed during the run, so it is not recorded; "
                "record again"
            )

    def _warn_of_rewrites(self, changes: InputChanges) -> None:
        rewritten = [path for path in changes.watch.touched() if path not in self._warned_of]
        if rewritten:
            self._warned_of.update(rewritten)
            warn(
                self.suite.id,
                f"inputs were rewritten during the run, with the same bytes: {listed(rewritten)}; "
                "if they held anything else in between, delete the new record and record again",
            )


def open_for_recording(
    start: Path = Path(), *, cache: bool = True
) -> AbstractContextManager[Project]:
    """Open the repository with its clean filters on, so an input has the id `git add` gives it."""
    return open_project(start, cache=cache, run_filters=True)


@contextmanager
def open_workdir(project: Project, methodology: Methodology, suite: Suite) -> Iterator[Workdir]:
    """Yield a folder that is ready to measure in: `as_of` is checked out, and `build` has run."""
    inputs = take_inputs(project, methodology, suite)
    with ExitStack() as stack:
        if suite.as_of and project.git:
            say(f"{suite.id}: checking out {suite.as_of} in a temporary folder")
            tag = f"refs/tags/{suite.as_of}"
            root = stack.enter_context(temporary_checkout(project.git, tag, inputs.files))
        else:
            root = project.root
            for warning in link_warnings(root, inputs):
                warn(suite.id, warning)
        for warning in script_warnings(root, methodology, suite, inputs):
            warn(suite.id, warning)

        workdir = Workdir(project, methodology, suite, inputs, root)
        with workdir.prepared():
            yield workdir


def _current_inputs(root: Path, suite: Suite) -> Inputs:
    """Take the suite's inputs from a fresh snapshot, under the declaration that is there now."""
    try:
        with open_for_recording(root, cache=False) as project:
            methodology = load_methodology(project)
            if methodology and (declared := methodology.suite_with_id(suite.id)):
                return take_inputs(project, methodology, declared)
    except Unreadable as error:
        raise RecordingFailed(f"inputs changed during the run: {error}") from None
    raise RecordingFailed("the suite left the methodology during the run, so it is not recorded")
