"""Measures a benchmark suite: repeats its command until the rule is met, into one record."""

from collections.abc import Callable, Sequence
from time import monotonic

from holdwater.calculator.suite_metrics import metrics_of_records, needs_more_data
from holdwater.model.declarations import BenchmarkSuite
from holdwater.model.errors import RecordingFailed
from holdwater.model.printable import counted
from holdwater.model.records import Record, SeriesRecord
from holdwater.model.repetitions import ENOUGH_REPETITIONS, Result, joined, without_replays
from holdwater.recording.local.command_suite import run_once
from holdwater.recording.local.thinning import thinned
from holdwater.recording.progress import say
from holdwater.recording.store import Store
from holdwater.recording.workdir import Workdir

MOST_REPETITIONS = 20
_LONGEST_REPEATED_RUN_S = 120


def measure_benchmark(
    workdir: Workdir,
    suite: BenchmarkSuite,
    store: Store,
    repetitions: int | None = None,
    earlier: Sequence[Record] = (),
    before_each: Callable[[int | None], None] | None = None,
) -> SeriesRecord:
    """Return a record of several runs of the command. Nothing is written.

    `repetitions`, or else the suite's own, fixes their number. Otherwise it depends on the rule,
    towards which the `earlier` records of the same set count.
    `before_each` is called before each run, with the planned number, to measure something in turn.
    """
    fixed = repetitions or suite.repetitions
    recording = Recording(workdir, suite, store, fixed or MOST_REPETITIONS, before_each)
    if fixed:
        for _ in range(fixed):
            recording.repeat(planned=fixed)
    else:
        _repeat_as_needed(recording, earlier)

    record = recording.record()
    if record.replays:
        say(
            f"{suite.id}: {counted(record.replays, 'run')} gave the very result of an earlier one;"
            " identical results count as one repetition"
        )
    return record


class Recording:
    """The runs of a benchmark's command that will make one record."""

    def __init__(
        self,
        workdir: Workdir,
        suite: BenchmarkSuite,
        store: Store,
        most: int,
        before_each: Callable[[int | None], None] | None = None,
    ) -> None:
        """`most` is the largest number of runs that there may be, for which room is kept."""
        self.workdir = workdir
        self.suite = suite
        self.runs = 0
        self.seconds = 0.0
        self._before_each = before_each
        self._store = store
        self._most = most
        self._results: list[Result] = []
        self._unusable: dict[str, str] = {}

    @property
    def repetitions(self) -> list[Result]:
        return without_replays(self._results)

    def repeat(self, planned: int | None) -> None:
        """Run the command once more. `planned` is the total to show, if that is known."""
        if self._before_each:
            self._before_each(planned)
        started = monotonic()
        run = run_once(self.workdir, self.suite, self._store, self._progress(planned))
        self.seconds += monotonic() - started
        self.runs += 1
        self._refuse_other_units(run)
        self._unusable |= run.unusable
        self._results.append(Result.of(run.series))
        # Thinning as they come saves memory. A result that stays alone gets all the room.
        if len(self.repetitions) > 1:
            self._results = thinned(self._results, self._most)

    def record(self) -> SeriesRecord:
        results = self.repetitions
        results = thinned(results, len(results))
        return SeriesRecord(
            **self._store.common_fields(),
            series=joined(results),
            unusable=self._unusable,
            repetitions=tuple(result.digest for result in results),
            replays=(self.runs - len(results)) or None,
        )

    def _progress(self, planned: int | None) -> str:
        """Return a label such as `repetition 3 of 6, about 40 s left`."""
        total = planned or self._most
        bound = "" if planned else "at most "
        label = f"repetition {self.runs + 1} of {bound}{total}"
        if not self.runs:
            return label
        seconds_left = (total - self.runs) * self.seconds / self.runs
        return f"{label}, {bound}about {_duration(seconds_left)} left"

    def _refuse_other_units(self, run: SeriesRecord) -> None:
        for result in self._results:
            for name in result.series.keys() & run.series.keys():
                before, now = result.series[name], run.series[name]
                if (before.unit, before.summary) != (now.unit, now.summary):
                    raise RecordingFailed(
                        f"`{name}` changed its unit or statistic from one repetition to the next;"
                        " make the command report it in one way"
                    )


def _repeat_as_needed(recording: Recording, earlier: Sequence[Record]) -> None:
    """Make six repetitions, and more while the rule's counts or width are unmet.

    Nothing here may look at the size or sign of an effect: whoever stops when a difference shows
    will find one in any noise.
    """
    suite = recording.suite
    recording.repeat(planned=ENOUGH_REPETITIONS)
    if recording.seconds > _LONGEST_REPEATED_RUN_S:
        say(
            f"{suite.id}: the first run took {_duration(recording.seconds)}, so it is not repeated;"
            f" to repeat it all the same, declare `repetitions: {ENOUGH_REPETITIONS}`"
        )
        return

    while recording.runs < ENOUGH_REPETITIONS:
        recording.repeat(planned=ENOUGH_REPETITIONS)
        if _is_replaying(recording):
            return
    while recording.runs < MOST_REPETITIONS and _needs_more_repetitions(recording, earlier):
        recording.repeat(planned=None)


def _is_replaying(recording: Recording) -> bool:
    """Whether every run so far gave one result, too often for that to be chance."""
    first, *others = recording.repetitions
    if others:
        return False
    return recording.runs >= ENOUGH_REPETITIONS or not first.can_recur_by_chance


def _needs_more_repetitions(recording: Recording, earlier: Sequence[Record]) -> bool:
    if len(recording.repetitions) < ENOUGH_REPETITIONS:
        return True
    workdir = recording.workdir
    records = [*earlier, recording.record()]
    metrics = metrics_of_records(workdir.methodology, recording.suite, workdir.inputs, records)
    # A member of a family may be missing from some results, and so have fewer than the others.
    counts = [metric.repetitions for metric in metrics if metric.repetitions]
    return needs_more_data(metrics) or any(count < ENOUGH_REPETITIONS for count in counts)


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    return f"{seconds / 60:.0f} min"
