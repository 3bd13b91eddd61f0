"""What is stored under evidence/runs: raw facts, and nothing derived from them."""

from dataclasses import field
from itertools import accumulate
from typing import Annotated, Literal

from holdwater.model.inputs import Digests
from holdwater.model.metrics import Tokenizer
from holdwater.model.shapes import ByKind, Count, Limits, Positive, Shape
from holdwater.model.terms import Better, Measures

RECORD_FORMAT = 2
MANIFEST_FORMAT = 1
MANIFEST_NAME = "manifest.json"
_NUMBER = r"-?[0-9]+(\.[0-9]+)?(e[-+][0-9]+)?"

RECORD_KIND_OF_SUITE = {
    "benchmark": "series",
    "exact": "series",
    "context": "context",
    "live": "live",
}


class Manifest(Shape):
    """The blob id of each input of a set, to name the changed files without git's history."""

    format: Positive = MANIFEST_FORMAT
    files: dict[str, str]


class Machine(Shape):
    os: str
    cpu: str
    label: str | None = None
    """The suite's `machine`, where it names one."""

    def __str__(self) -> str:
        if self.label:
            return f"{self.label}: {self.os}, {self.cpu}"
        return f"{self.os}, {self.cpu}"


class BaseRecord(Shape):
    """What every record says: which suite ran, when, where, and on which inputs."""

    format: Positive = RECORD_FORMAT
    id: str
    suite: str
    methodology: Positive
    revision: str | None = None
    """The commit that was checked out; absent in a repository that has none yet."""
    edited: tuple[str, ...] | None = None
    """The inputs that differed from that commit. Absent where unknown, as in release 0.1.0."""
    recorded_at: str
    """UTC, as 2026-09-24T10:00:00.000000Z, so that text order is time order."""
    machine: Machine
    environment: dict[str, str] | None = None
    """What each of the suite's `environment` commands printed."""
    digests: Digests


class Sketch(Shape):
    """Stands for many samples. Those between two of its points lie near the line between them."""

    mean: float
    sd: Annotated[float, Limits(ge=0)]
    exponent: Annotated[int, Limits(ge=-330, le=308)]
    """The power of ten by which the values of `points` are multiplied."""
    points: Annotated[str, Limits(pattern=f"^0:{_NUMBER}( [1-9][0-9]{{0,7}}:{_NUMBER})*$")]
    """Sorted samples, each after its distance in rank from the one before.

    In `0:1.5 49:2 50:7`, the least of 100 samples is 1.5, the 50th is 2, and the greatest is 7.
    """

    @property
    def ranks(self) -> list[int]:
        return list(accumulate(int(point.partition(":")[0]) for point in self.points.split()))

    @property
    def values(self) -> list[float]:
        scale = float(f"1e{self.exponent}")
        scaled = (float(point.partition(":")[2]) * scale for point in self.points.split())
        # The product of 1.1 and 100 is 110.00000000000001.
        return [float(f"{value:.15g}") for value in scaled]

    @property
    def count(self) -> int:
        return self.ranks[-1] + 1


class Series(Shape):
    """The samples of one measure of one benchmark."""

    samples: tuple[float, ...]
    """Those of each repetition in turn. Empty where `sketches` stand for them."""
    counts: tuple[Count, ...] | None = None
    """How many samples each of the record's repetitions gave."""
    sketches: tuple[Sketch, ...] | None = None
    """One for each cluster or, without clusters, for each repetition that gave samples."""
    unit: str | None = None
    """A base unit. Absent where the format does not say: the metric's declaration then does."""
    better: Better | None = None
    measures: Measures | None = None
    clusters: tuple[Positive, ...] | None = None
    """How many samples in a row each process or fork gave; absent where all are independent."""
    aliases: tuple[str, ...] = ()
    """Other names that pick this series, such as `NAME:real_time` for `NAME`."""
    summary: str | None = None
    """Where the tool gave only a summary of each run, its statistic, such as `mean`."""

    @property
    def count(self) -> int:
        """The number of samples that were measured, whether or not each is kept."""
        return len(self.samples) + sum(sketch.count for sketch in self.sketches or ())


class SeriesRecord(BaseRecord):
    """One recording of a benchmark suite, or one run of an exact suite."""

    kind: Literal["series"] = "series"
    series: dict[str, Series]
    unusable: dict[str, str] = field(default_factory=dict)
    """Why a series that the result named has no samples."""
    repetitions: tuple[str, ...] | None = None
    """A digest of each repetition's result. Absent where the record holds a single run."""
    replays: Positive | None = None
    """How many further runs only gave the result of one of those again."""

    @property
    def runs(self) -> int:
        """How often the command ran, replays included."""
        if not self.repetitions:
            return 1
        return len(self.repetitions) + (self.replays or 0)


class SeedCount(Shape):
    """The tokens counted for one seed: a file from which the selection of context starts."""

    seed: str
    candidate_tokens: Count
    selected_tokens: Count
    considered_tokens: Count
    excluded_tokens: dict[str, Count] = field(default_factory=dict)
    """The tokens left out, by the reason that the selector gave."""
    estimated_tokens: Count | None = None
    budget_tokens: Count | None = None


class ContextRecord(BaseRecord):
    """One measurement of a context suite."""

    kind: Literal["context"] = "context"
    tokenizer: Tokenizer
    seeds: tuple[SeedCount, ...]


class RawUsage(Shape):
    """What a harness reported for one session. The three inputs do not overlap."""

    input_uncached: Count
    cache_write: Count = 0
    cache_read: Count = 0
    output: Count
    reasoning: Count | None = None
    """A part of `output`."""
    requests: Count | None = None
    tool_calls: Count | None = None
    cost_microusd: Count | None = None
    first_request_input: Count | None = None
    last_request_input: Count | None = None


Ending = Literal["completed", "failed", "timeout", "budget", "fault"]
"""Only a `fault`, of the harness or the provider, earns the run another attempt."""


class Session(Shape):
    """One conversation with the agent. A task has one for each of its prompts."""

    ending: Ending
    usage: RawUsage | None = None
    """Absent where it is unknown, which is never zero."""


class Gate(Shape):
    id: str
    passed: bool
    detail: str


class LiveRecord(BaseRecord):
    """One attempt at one run: `<task>--<variant>--r<N>`, with `--a<N>` from the second on."""

    kind: Literal["live"] = "live"
    task: str
    category: str
    variant: str
    repetition: Positive
    attempt: Positive = 1
    harness: str
    harness_version: str | None = None
    model: str | None = None
    """As the harness reported it, else as declared."""
    sessions: tuple[Session, ...]
    """The sessions that were started, which may be fewer than were planned."""
    planned_sessions: Positive
    gates: tuple[Gate, ...]

    @property
    def completed(self) -> bool:
        """Whether the run did its task: it has gates, and passed them all."""
        return bool(self.gates) and all(gate.passed for gate in self.gates)

    @property
    def faulted(self) -> bool:
        """Whether the harness or the provider broke a session off."""
        return any(session.ending == "fault" for session in self.sessions)


Record = Annotated[SeriesRecord | ContextRecord | LiveRecord, ByKind()]


def live_run_id(task: str, variant: str, repetition: int, attempt: int = 1) -> str:
    """Return `parser--tool--r2` for a first attempt, and `parser--tool--r2--a3` for a third."""
    run_id = f"{task}--{variant}--r{repetition}"
    if attempt > 1:
        run_id += f"--a{attempt}"
    return run_id
