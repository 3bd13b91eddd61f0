"""The place where a suite is measured: built, with known inputs that must stay as they are."""

import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os.path import realpath, relpath
from pathlib import Path
from typing import NamedTuple

from holdwater.calculator.wording import listed
from holdwater.evidence.digests import digests_of
from holdwater.evidence.inputs import take_inputs
from holdwater.evidence.methodology import load_methodology
from holdwater.model.declarations import Methodology, Suite
from holdwater.model.errors import RecordingFailed, Unreadable, UsageError
from holdwater.model.inputs import Inputs
from holdwater.recording import shell
from holdwater.recording.checkout import checkout_of, tracked_ids
from holdwater.recording.progress import say
from holdwater.recording.store import Store
from holdwater.repo.project import Project, open_project
from holdwater.repo.snapshot import LINK_MODE


class Site(NamedTuple):
    project: Project
    methodology: Methodology
    suite: Suite
    inputs: Inputs
    root: Path
    """Where commands run and inputs are read: the repository, or the checkout of `as_of`."""
    files: Mapping[str, str]
    """The blob ids of the inputs as they lie there."""

    def store(self) -> Store:
        """Ask for it before measuring: it refuses a place where records would go unseen."""
        store = Store(self.project, self.methodology, self.suite, self.inputs)
        record = f"{store.folder}/run.json"
        if self.project.git and self.project.git.ask("check-ignore", "--", record):
            raise RecordingFailed(
                "git ignores new records, so they would back nothing; see "
                f"`git check-ignore -v {shlex.quote(record)}`, and take that rule out of .gitignore"
            )
        return store

    def confirm_unchanged(self) -> None:
        """Raise RecordingFailed unless a fresh snapshot has the same inputs. For any thread."""
        inputs = _inputs_now(self.project.root, self.suite)
        now = tracked_ids(self.root, self.files) if self.suite.as_of else inputs.files
        if changed := sorted({path for path, _ in now.items() ^ self.files.items()}):
            raise RecordingFailed(
                f"inputs changed during the run, so it is not recorded: {listed(changed)}; "
                + self._remedy()
            )
        if inputs.digests != digests_of(self.methodology, self.suite, self.inputs.files):
            problem = "the suite's declaration changed during the run, so it is not recorded"
            raise RecordingFailed(f"{problem}; record again")

    def _remedy(self) -> str:
        if self.suite.as_of:
            return f"a run must leave the files of `{self.suite.as_of}` as they are"
        return (
            "put what the build or the command makes in .gitignore, "
            "or leave it out of `freshness_inputs`, and record again"
        )


def required_methodology(project: Project) -> Methodology:
    if methodology := load_methodology(project):
        return methodology
    path = project.settings.methodology
    raise UsageError(f"there is no {path}, so no suite to run; `holdwater init` writes one")


@contextmanager
def open_site(project: Project, methodology: Methodology, suite: Suite) -> Iterator[Site]:
    """Check out `as_of` if there is one, and run `build`."""
    inputs = take_inputs(project, methodology, suite)
    site = Site(project, methodology, suite, inputs, project.root, inputs.files)
    if suite.as_of is None or project.git is None:
        _warn_of_links(site)
        yield _built(site)
        return
    say(f"{suite.id}: checking out {suite.as_of} in a temporary folder")
    with checkout_of(project.git, suite.as_of, inputs.files) as root:
        yield _built(site._replace(root=root, files=tracked_ids(root, inputs.files)))


def _warn_of_links(site: Site) -> None:
    """A link is an input as the path that it holds, whatever lies at that path."""
    entries = site.project.snapshot.entries

    def is_watched(link: str) -> bool:
        target = relpath(realpath(site.root / link), realpath(site.root))
        return any(f"{path}/".startswith(f"{target}/") for path in site.files)

    links = [path for path in site.files if entries[path].mode == LINK_MODE]
    if blind := [link for link in links if not is_watched(link)]:
        say(
            f"{site.suite.id}: warning: the evidence will not go stale when the targets of these "
            f"links change: {listed(blind)}; add the targets to `freshness_inputs`"
        )


def _built(site: Site) -> Site:
    if site.suite.build is None:
        return site
    _build(site, site.suite.build)
    if not site.suite.as_of:
        inputs = _inputs_now(site.project.root, site.suite)
        # A build may make inputs, but an edit in the middle of one looks the same.
        if inputs.files != site.files:
            say(f"{site.suite.id}: inputs changed during the build, so it runs once more")
            _build(site, site.suite.build)
            site = site._replace(inputs=inputs, files=inputs.files)
    site.confirm_unchanged()
    return site


def _build(site: Site, command: str) -> None:
    say(f"{site.suite.id}: building: {command}")
    if failure := shell.run(command, site.root).failure:
        raise RecordingFailed(f"`build` {failure}, so nothing was measured; mend it: {command}")


def _inputs_now(root: Path, suite: Suite) -> Inputs:
    """Take the inputs from a fresh snapshot, under the declaration that is there now."""
    try:
        with open_project(root, cache=False) as project:
            methodology = load_methodology(project)
            for declared in methodology.suites if methodology else ():
                if methodology and declared.id == suite.id:
                    return take_inputs(project, methodology, declared)
    except Unreadable as error:
        raise RecordingFailed(f"inputs changed during the run: {error}") from None
    raise RecordingFailed("the suite left the methodology during the run, so it is not recorded")
