"""Runs a suite's command and turns the result into a record; twice, for an exact suite."""

from dataclasses import replace

from holdwater.calculator.declared.usability import problems_with
from holdwater.model.declarations import CommandSuite, ExactSuite
from holdwater.model.errors import RecordingFailed, Unreadable
from holdwater.model.printable import listed
from holdwater.model.records import SeriesRecord
from holdwater.model.result_formats import RESULT_FORMATS
from holdwater.recording.formats import json_pointers
from holdwater.recording.formats.catalog import read_result
from holdwater.recording.formats.collection import CollectedSeries, collect_series
from holdwater.recording.formats.importer import RawSeries
from holdwater.recording.local.list_positions import moved_entries
from holdwater.recording.local.missing_members import missing_members
from holdwater.recording.local.outputs import run_for_result
from holdwater.recording.privacy import Redactor
from holdwater.recording.progress import say, warn
from holdwater.recording.store import Store
from holdwater.recording.workdir import Workdir

_MOST_REASONS = 10


def measure_exact_suite(workdir: Workdir, suite: ExactSuite, store: Store) -> list[SeriesRecord]:
    """Return the records of two runs, which should agree."""
    first = run_once(workdir, suite, store, "run 1 of 2")
    second = run_once(workdir, suite, store, "run 2 of 2")
    names = sorted(first.series.keys() | second.series.keys())
    differing = [f"`{name}`" for name in names if first.series.get(name) != second.series.get(name)]
    if differing:
        warn(
            suite.id,
            f"the two runs disagree on {listed(differing)}, so a metric of "
            "those stays preliminary; a figure that varies needs `kind: benchmark`",
        )
    return [first, second]


def run_once(workdir: Workdir, suite: CommandSuite, store: Store, label: str) -> SeriesRecord:
    """Return a record of one run, which progress calls `label`. Raises RecordingFailed."""
    say(f"{suite.id}: {label}: {suite.command}")
    results = collect_series(_run_and_import(workdir, suite))
    workdir.confirm_unchanged()
    record = SeriesRecord(**store.common_fields(), series=results.series, unusable=results.unusable)
    problems = _reasons_to_refuse(workdir, suite, record, results)
    if problems:
        raise RecordingFailed("\n  ".join(["the result is not recorded:", *problems]))
    return record


def _run_and_import(workdir: Workdir, suite: CommandSuite) -> list[RawSeries]:
    """Run the command, and return the series in its result, with this machine's paths removed."""
    metrics = workdir.methodology.metrics_of(suite)
    with run_for_result(suite, workdir.root) as files:
        try:
            imported = read_result(suite.format, files, suite.patterns)
        except Unreadable as error:
            raise RecordingFailed(f"{error}{_hint_about_output(suite)}") from None
        for warning in missing_members(suite.format, files, metrics):
            workdir.warn_once(warning)

    declared_names = [name for metric in metrics for name in metric.series_names]
    names_are_pointers = RESULT_FORMATS[suite.format].names_are_pointers
    if names_are_pointers:
        imported += list(json_pointers.requested_elements(imported, declared_names))
    redactor = Redactor(workdir.root)
    return redactor.series(imported, declared_names, as_pointers=names_are_pointers)


def _hint_about_output(suite: CommandSuite) -> str:
    """Standard output that cannot be read is often just progress, with the result in a file."""
    if "{output}" in suite.command or suite.output:
        return ""
    return "\n  to hand over a file instead, put `{output}` in the command, or name it in `output`"


def _reasons_to_refuse(
    workdir: Workdir, suite: CommandSuite, record: SeriesRecord, results: CollectedSeries
) -> list[str]:
    """Say why a result is of no use: it has no series, or not the one that a metric needs."""
    if results.series:
        with_aliases = replace(record, unusable=results.unusable | results.unusable_aliases)
        problems = problems_with(workdir.methodology, suite, with_aliases)
        return problems or moved_entries(workdir, suite, record)[:_MOST_REASONS]
    if not results.unusable:
        return [f"it holds no series in the format `{suite.format}`"]
    reasons = [f"`{name}` has no samples: {reason}" for name, reason in results.unusable.items()]
    return reasons[:_MOST_REASONS]
