"""Declarations and records in memory, as the calculator is given them."""

from dataclasses import replace
from itertools import count

from holdwater.calculator.summarize import summarize
from holdwater.model.declarations import Methodology, Task
from holdwater.model.evidence import RecordSet, SuiteEvidence
from holdwater.model.inputs import Digests, Inputs
from holdwater.model.metrics import Tokenizer
from holdwater.model.records import (
    ContextRecord,
    Gate,
    LiveRecord,
    Machine,
    RawUsage,
    SeedCount,
    Series,
    SeriesRecord,
    Session,
    live_run_id,
)
from holdwater.model.repetitions import Result, joined
from holdwater.repo.validation import validated

TODAY = Digests(scheme=1, inputs="today", rule="rule")
EARLIER = Digests(scheme=1, inputs="earlier", rule="rule")
FILES = {"src/a.c": "1", "src/b.c": "2"}
RULE = {
    "min_valid_pairs": 30,
    "min_categories": 2,
    "min_pairs_per_category": 5,
    "min_repetitions": 3,
    "min_valid_pair_rate_bp": 8000,
    "max_interval_width_bp": 2000,
    "require_current": True,
}
WITHIN_ONE_RUN = (
    "the interval covers only the noise within 1 run of the command,"
    " so another run may fall outside it"
)

_ticks = count()


def stamp(**changes):
    """Return the fields that every record has. Each call is later than the one before."""
    tick = next(_ticks)
    return {
        "id": f"run{tick}",
        "suite": "s",
        "methodology": 1,
        "revision": "abc123",
        "recorded_at": f"2026-01-01T00:00:00.{tick:06}Z",
        "machine": Machine(os="Linux", cpu="one"),
        "digests": TODAY,
    } | changes


def declare(*metrics, suite=None, **more):
    """Return a methodology with the one suite `s`, by default a benchmark in the json format."""
    suite = {"id": "s", "kind": "benchmark", "freshness_inputs": ["src"]} | (suite or {})
    if suite["kind"] in ("benchmark", "exact"):
        suite = {"command": "bench", "format": "json"} | suite
    metrics = [{"id": "m", "suite": "s"} | metric for metric in metrics]
    data = {"version": 1, "suites": [suite], "metrics": metrics} | more
    return validated("methodology.yaml", data, Methodology)


def record(series, **changes):
    series = {
        name: it if isinstance(it, Series) else Series(samples=tuple(it))
        for name, it in series.items()
    }
    return SeriesRecord(series=series, **stamp(**changes))


def repeated(*runs, **changes):
    """Return a record with a repetition for each run, which is given as `record` takes it."""
    results = [Result.of(record(run).series) for run in runs]
    digests = tuple(result.digest for result in results)
    return SeriesRecord(series=joined(results), repetitions=digests, **stamp(**changes))


def evidence(*records, files=FILES, unreadable=(), **today):
    """Return the evidence of the suite `s`, with a set for each pair of digests."""
    sets = {}
    for it in records:
        sets.setdefault(f"{it.digests.inputs}-{it.digests.rule}", []).append(it)
    return {
        "s": SuiteEvidence(
            today=Inputs(digests=TODAY, set_id="today-rule", files=FILES, **today),
            sets=tuple(
                RecordSet(id=name, folder=f"evidence/runs/s/{name}", records=tuple(it), files=files)
                for name, it in sets.items()
            ),
            unreadable=unreadable,
        )
    }


def measure(metric, series, **options):
    """Return the first metric that one declaration gives over one record."""
    return summarize(declare(metric, **options), evidence(record(series))).metrics[0]


def sampled(metric, value, low, high):
    """Return a sampled metric with another value and interval."""
    return replace(metric, value=value, interval=replace(metric.interval, low=low, high=high))


def by_id(summary):
    return {metric.id: metric for metric in summary.metrics}


def declare_live(rule=None, suite=None, **more):
    live = {"kind": "live", "harness": "command", "command": "agent", "tasks": "tasks"}
    live |= {"control": "plain", "treatment": "tool", "repetitions": 3} | (suite or {})
    variants = [
        {"id": "plain", "role": "control", "title": "Without", "description": "As it is"},
        {"id": "tool", "role": "treatment", "title": "With", "description": "Installed"},
    ]
    return declare(suite=live, variants=variants, publication=RULE | (rule or {}), **more)


def tasks(n=10):
    paths = {"fixture": "f", "prompts": ("p",), "acceptance": "a", "reference": "r", "verify": "v"}
    return tuple(Task(id=f"t{i}", category=f"c{i % 2}", **paths) for i in range(n))


def session(total, **usage):
    raw = None if total is None else RawUsage(input_uncached=total - 10, output=10, **usage)
    return Session(ending="completed", usage=raw)


def run(task, variant, repetition, *sessions, passed=True, attempt=1, **changes):
    """Return a live run. A session may be given as its total of tokens."""
    sessions = tuple(it if isinstance(it, Session) else session(it) for it in sessions)
    fields = stamp(id=live_run_id(f"t{task}", variant, repetition, attempt))
    fields |= {"harness": "command", "model": "small"} | changes
    return LiveRecord(
        task=f"t{task}",
        category=f"c{task % 2}",
        variant=variant,
        repetition=repetition,
        attempt=attempt,
        sessions=sessions,
        planned_sessions=len(sessions),
        gates=(Gate(id="acceptance_tests", passed=passed, detail="2 of 3 pass"),),
        **fields,
    )


def paired_runs(treatment=600, n=10):
    """Return three repetitions of `n` tasks, by run id. The control takes 1,000 tokens."""
    runs = [
        run(task, variant, repetition, total)
        for task in range(n)
        for repetition in (1, 2, 3)
        for variant, total in (
            ("plain", 1000),
            ("tool", treatment + 4 * task - 18 + repetition - 2),
        )
    ]
    return {it.id: it for it in runs}


def declare_context(**suite):
    return declare(suite={"kind": "context", "seeds": ["samples"], "selector": "pick"} | suite)


def counts(*seeds, **changes):
    """Return a context record. A seed is its candidate and selected tokens, and other fields."""
    seeds = tuple(
        SeedCount(
            seed=f"seed{i}",
            candidate_tokens=candidate,
            selected_tokens=selected,
            considered_tokens=2 * candidate,
            **(more[0] if more else {}),
        )
        for i, (candidate, selected, *more) in enumerate(seeds)
    )
    tokenizer = Tokenizer(encoding="o200k_base", implementation="tiktoken 0.9.0")
    return ContextRecord(tokenizer=tokenizer, seeds=seeds, **stamp(**changes))
