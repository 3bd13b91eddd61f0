"""The evidence that a summary needs: each suite's set in use whole, and its old sets in outline.

Old sets pile up. Each is read once, on its own, and the cache then keeps its outline and errors.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from holdwater.calculator.outlines import outline_key, outline_of
from holdwater.calculator.record_selection import RecordSelector
from holdwater.evidence.record_files import LoadedSet, SetFiles, as_evidence, load_set, set_files
from holdwater.model.declarations import Methodology, Suite
from holdwater.model.evidence import SuiteEvidence, T
from holdwater.model.inputs import Inputs
from holdwater.repo.project import Project
from holdwater.repo.snapshot import fingerprint


def evidence_for_summary(
    project: Project, methodology: Methodology | None, today: Mapping[str, Inputs]
) -> dict[str, SuiteEvidence]:
    """Return each declared suite's evidence, by its id."""
    if methodology is None:
        return {}
    suites = [_Sets(project, methodology, suite, today[suite.id]) for suite in methodology.suites]
    selector = RecordSelector(methodology, {sets.suite.id: sets.evidence() for sets in suites})
    for sets in suites:
        # Where nothing is recorded of today's inputs, the latest of the other sets is in use.
        in_use = selector.set_in_use(sets.suite)
        if in_use and in_use.record_set.remember is None:
            sets.load_whole(in_use.record_set.folder)
    return {sets.suite.id: sets.evidence() for sets in suites}


class _Sets:
    """The sets of one suite: at first today's whole, and the others in outline."""

    def __init__(
        self, project: Project, methodology: Methodology, suite: Suite, today: Inputs
    ) -> None:
        self.suite = suite
        self._project = project
        self._methodology = methodology
        self._today = today
        self._outline_key = fingerprint(outline_key(methodology, suite, today))
        self._files = {files.folder: files for files in set_files(project, suite)}
        self._loaded: dict[str, LoadedSet] = {}
        for folder, files in self._files.items():
            if files.id == today.set_id:
                self.load_whole(folder)
            else:
                self._loaded[folder] = self._cached_outline(files)

    def evidence(self) -> SuiteEvidence:
        return as_evidence(self._today, self._loaded.values())

    def load_whole(self, folder: str) -> None:
        """Load a set with its results, and let the calculator cache the intervals of those."""
        record_set, unreadable = load_set(self._project, self.suite, self._files[folder])
        if record_set:
            content = fingerprint(record_set.records)

            def remember(key: object, compute: Callable[[], T]) -> T:
                return self._project.cache.remember("intervals", (content, key), compute)

            record_set = replace(record_set, remember=remember)
        self._loaded[folder] = LoadedSet(record_set, unreadable)

    def _cached_outline(self, files: SetFiles) -> LoadedSet:
        snapshot = self._project.snapshot
        stamps = [(path, snapshot.stamp(path)) for path in files.paths]
        key = (self._outline_key, stamps, self._project.settings.runs)
        return self._project.cache.remember("outlines", key, lambda: self._outline(files))

    def _outline(self, files: SetFiles) -> LoadedSet:
        record_set, unreadable = load_set(self._project, self.suite, files, cached=False)
        if record_set:
            record_set = outline_of(self._methodology, self.suite, self._today, record_set)
        return LoadedSet(record_set, unreadable)
