"""The first half of `refresh`: records the suites that are due, and deletes old sets."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from holdwater.evidence.methodology import load_methodology
from holdwater.evidence.named_suites import load_suite, suites_named
from holdwater.model.declarations import LiveSuite, Methodology
from holdwater.model.errors import HoldwaterError
from holdwater.recording.due import why_not_due
from holdwater.recording.local.local_suite import record_local_suite
from holdwater.recording.machine import belongs_elsewhere
from holdwater.recording.processes.interruption import interruptible
from holdwater.recording.pruning import prune
from holdwater.recording.workdir import open_for_recording


@dataclass
class Refreshed:
    recorded: list[str] = field(default_factory=list)
    """The ids of the suites that have new records."""
    failures: dict[str, str] = field(default_factory=dict)
    """Why a suite could not be recorded, by its id."""
    notes: list[str] = field(default_factory=list)


def refresh_suites(root: Path, names: Sequence[str]) -> Refreshed:
    """Take the named suites or, with no name, all. A suite that fails stops no other."""
    with open_for_recording(root) as project:
        methodology = load_methodology(project) or Methodology(version=1)
    refreshed = Refreshed()
    with interruptible():
        for suite in suites_named(methodology, names) or methodology.suites:
            try:
                _refresh_one(root, suite.id, refreshed)
            except (HoldwaterError, OSError) as error:
                refreshed.failures[suite.id] = str(error)
    return refreshed


def _refresh_one(root: Path, name: str, refreshed: Refreshed) -> None:
    """Each step takes a snapshot of its own, since the one before may have changed files."""
    with open_for_recording(root) as project:
        methodology, suite = load_suite(project, name)
        if reason := belongs_elsewhere(suite):
            refreshed.notes.append(f"{name}: skipped, since {reason}")
            return
        if isinstance(suite, LiveSuite):
            remedy = f"`holdwater record {name}` runs it"
            refreshed.notes.append(f"{name}: skipped, since a live suite can cost money; {remedy}")
            return
        if reason := why_not_due(project, methodology, suite):
            refreshed.notes.append(f"{name}: {reason}")
        else:
            record_local_suite(project, methodology, suite, only_if_new=True)
            refreshed.recorded.append(name)

    if keep := project.settings.keep:
        with open_for_recording(root) as project:
            for folder in prune(project, methodology, suite, keep):
                refreshed.notes.append(f"{name}: deleted {folder}, since `keep` is {keep}")
