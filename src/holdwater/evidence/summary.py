"""The calculator's summary of a snapshot, worked out only when its evidence has changed."""

from collections.abc import Mapping
from typing import NamedTuple

from holdwater.evidence.inputs import inputs_of_suites
from holdwater.evidence.methodology import load_methodology
from holdwater.model.answers import Summary
from holdwater.model.errors import Unreadable
from holdwater.repo.project import Project


class Assessment(NamedTuple):
    """A snapshot's summary, with what the checks and the report need to know beside it."""

    summary: Summary
    as_if_clean: Summary
    """The summary as if every input were staged. The report shows this one, to stay stable."""
    broken_declarations: Unreadable | None = None
    broken_records: tuple[Unreadable, ...] = ()
    current_sets: Mapping[str, str] = {}
    """By suite id, the folder where records of today's digests belong."""

    @property
    def unreadable(self) -> tuple[Unreadable, ...]:
        """The declarations and records that the summary had to do without."""
        if self.broken_declarations:
            return self.broken_declarations, *self.broken_records
        return self.broken_records


def assess(project: Project) -> Assessment:
    """Return the summary of the project's snapshot. What cannot be read is part of the answer."""
    try:
        methodology = load_methodology(project)
        today = inputs_of_suites(project, methodology)
    except Unreadable as error:
        from holdwater.calculator.summarize import unreadable_summary

        summary = unreadable_summary(error)
        return Assessment(summary, summary, broken_declarations=error)

    def on_cache_miss() -> tuple[Summary, Summary, tuple[Unreadable, ...]]:
        from holdwater.evidence.calculation import calculate

        return calculate(project, methodology, today)

    record_paths = [path for suite_id in today for path in project.record_paths(suite_id)]
    record_stamps = [(path, project.snapshot.stamp(path)) for path in record_paths]
    key = (methodology, today, record_stamps, project.settings)
    summary, as_if_clean, broken_records = project.cache.remember("summary", key, on_cache_miss)
    current_sets = {
        suite_id: f"{project.settings.runs}/{suite_id}/{inputs.set_id}"
        for suite_id, inputs in today.items()
    }
    return Assessment(
        summary, as_if_clean, broken_records=broken_records, current_sets=current_sets
    )
