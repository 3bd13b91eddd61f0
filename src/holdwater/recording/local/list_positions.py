"""Finds the entries of a JSON list that have moved, where their position is relied on.

Say that `/0/size` was the size of `core`, and that `addon` is now first in the list. If that were
recorded, `--fix` would give `core` the size of `addon`.
"""

import re
from collections.abc import Iterable
from functools import cache, partial

from holdwater.calculator.declared.series_catalog import star_pattern
from holdwater.evidence.record_files import load_evidence
from holdwater.model.declarations import CommandSuite, MetricDeclaration
from holdwater.model.records import SeriesRecord
from holdwater.model.result_formats import RESULT_FORMATS
from holdwater.recording.workdir import Workdir
from holdwater.repo.project import Project
from holdwater.repo.prose_files import documents


def moved_entries(workdir: Workdir, suite: CommandSuite, record: SeriesRecord) -> list[str]:
    """Return a message for each position that is in use, and has another name than before."""
    if not RESULT_FORMATS[suite.format].names_are_pointers:
        return []
    names_before = _names_by_position(_earlier_records(workdir))
    citing_texts = cache(partial(_citing_texts, workdir.project))
    messages = []
    for position, name in _names_by_position([record]).items():
        old_name = names_before.get(position, position)
        # A record of release 0.1.0 has only the position.
        if old_name in (position, name):
            continue
        for metric in workdir.methodology.metrics_of(suite):
            if remedy := _remedy(metric, position, old_name, citing_texts()):
                messages.append(
                    f"metric `{metric.id}`: `{position}` was `{old_name}`, and is now `{name}`;"
                    f" {remedy}"
                )
    return messages


def _earlier_records(workdir: Workdir) -> list[SeriesRecord]:
    """Return the records of all sets, oldest first."""
    sets = load_evidence(workdir.project, workdir.suite, workdir.inputs).sets
    records = [record for record_set in sets for record in record_set.records]
    records.sort(key=lambda record: record.recorded_at)
    return [record for record in records if isinstance(record, SeriesRecord)]


def _names_by_position(records: Iterable[SeriesRecord]) -> dict[str, str]:
    """Return the last name that each position had: `{"/0/size": "/core/size"}`."""
    names = {}
    for record in records:
        for name, series in record.series.items():
            for position in series.aliases or (name,):
                names[position] = name
    return names


def _remedy(
    metric: MetricDeclaration, position: str, old_name: str, texts: dict[str, str]
) -> str | None:
    """Say how to stop relying on a position. Return None if nothing relies on it."""
    for pattern in metric.series_names:
        if pattern == position:
            return f"write `{old_name}` in its place"
        by_position = star_pattern(pattern).fullmatch(position)
        if "*" not in pattern or not by_position or "/" in by_position[1]:
            continue
        by_name = star_pattern(pattern).fullmatch(old_name)
        if not by_name:
            return f"write the entry's name in place of its position in `{pattern}`"
        if by_position[1] in metric.labels:
            return f"write `{by_name[1]}` in place of `{by_position[1]}` in `labels`"
        member_id = f"{metric.id}.{by_position[1]}"
        mention = re.compile(rf"(?<![\w.-]){re.escape(member_id)}(?![\w-]|\.\w)")
        for path, text in texts.items():
            if mention.search(text):
                return f"in {path}, cite the member `{by_name[1]}` by name, not as `{member_id}`"
    return None


def _citing_texts(project: Project) -> dict[str, str]:
    """Return the text of each file that may name a metric, but for the report, which names all."""
    settings = project.settings
    paths = [*documents(project), settings.methodology, *settings.claims_files]
    return {
        path: project.snapshot.read(path).decode(errors="replace")
        for path in paths
        if path != settings.report and path in project.snapshot
    }
