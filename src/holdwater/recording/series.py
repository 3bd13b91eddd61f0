"""Measures a benchmark or exact suite."""

from dataclasses import replace

from holdwater.calculator.series import problems_with
from holdwater.calculator.wording import listed
from holdwater.model.declarations import CommandSuite, ExactSuite
from holdwater.model.errors import RecordingFailed, Unreadable
from holdwater.model.records import SeriesRecord
from holdwater.recording.formats import pointers
from holdwater.recording.formats.catalog import IMPORTERS
from holdwater.recording.formats.imported import Reading, Results, collected
from holdwater.recording.outputs import result_of
from holdwater.recording.privacy import Redactor
from holdwater.recording.progress import say
from holdwater.recording.store import Store
from holdwater.recording.workdir import Site


def measure_series(site: Site, suite: CommandSuite, store: Store) -> list[SeriesRecord]:
    if not isinstance(suite, ExactSuite):
        return [_one_run(site, suite, store, "running")]
    first, second = (_one_run(site, suite, store, f"run {n} of 2") for n in (1, 2))
    names = sorted(first.series.keys() | second.series.keys())
    if differing := [f"`{n}`" for n in names if first.series.get(n) != second.series.get(n)]:
        say(
            f"{suite.id}: warning: the two runs disagree on {listed(differing)}, so a metric of "
            "those stays preliminary; a figure that varies needs `kind: benchmark`"
        )
    return [first, second]


def _one_run(site: Site, suite: CommandSuite, store: Store, doing: str) -> SeriesRecord:
    say(f"{suite.id}: {doing}: {suite.command}")
    results = collected(_readings(site, suite))
    site.confirm_unchanged()
    record = SeriesRecord(**store.common_fields(), series=results.series, unusable=results.unusable)
    if problems := _problems(site, suite, record, results):
        raise RecordingFailed("\n  ".join(["the result is not recorded:", *problems]))
    return record


def _readings(site: Site, suite: CommandSuite) -> list[Reading]:
    with result_of(suite, site.root) as files:
        try:
            readings = list(IMPORTERS[suite.format].read(files))
        except Unreadable as error:
            raise RecordingFailed(f"{error}{_likely_cause(suite)}") from None
    metrics = [metric for metric in site.methodology.metrics if metric.suite == suite.id]
    wanted = [name for metric in metrics for name in metric.series_names]
    if suite.format == "json":
        readings += list(pointers.elements(readings, wanted))
    return Redactor(site.root).readings(readings, wanted, as_pointers=suite.format == "json")


def _likely_cause(suite: CommandSuite) -> str:
    if "{output}" in suite.command or suite.output:
        return ""
    return "\n  to hand over a file instead, put `{output}` in the command, or name it in `output`"


def _problems(site: Site, suite: CommandSuite, record: SeriesRecord, results: Results) -> list[str]:
    if not results.series:
        reasons = [f"`{name}` has no samples: {why}" for name, why in results.unusable.items()]
        return reasons[:10] or [f"it holds no series in the format `{suite.format}`"]
    explained = replace(record, unusable=results.unusable | results.unusable_aliases)
    return problems_with(site.methodology, suite, explained)
