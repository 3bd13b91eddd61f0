"""Pairs the control and treatment runs of each task and repetition, and says which pairs count."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from holdwater.calculator.live.usage import total_cost, total_tokens
from holdwater.model.declarations import LiveSuite, Task
from holdwater.model.pairs import Pair, PairCounts, PairStatus
from holdwater.model.publication import Exclusion
from holdwater.model.records import LiveRecord

ROLES = ("control", "treatment")

RunsByRole = Mapping[str, LiveRecord]
"""The runs of one pair. A role that is not recorded is absent."""

RunCount = Callable[[LiveRecord], int | None]
"""Counts something in a run, such as its tokens. None means that it is unknown."""


class PairedRuns(NamedTuple):
    """A pair as answers show it, with the records behind it."""

    pair: Pair
    runs: RunsByRole


def reduction(runs: RunsByRole, count: RunCount) -> float | None:
    """Return `1 - treatment / control`: 0.4 for 600 against 1,000. None where there is no ratio."""
    control = count(runs["control"])
    treatment = count(runs["treatment"])
    if not control or treatment is None:
        return None
    return 1 - treatment / control


def last_attempts(records: Iterable[LiveRecord]) -> dict[tuple[str, int, str], LiveRecord]:
    """Return the last attempt at each run, by task, repetition and variant."""
    ordered = sorted(records, key=lambda run: (run.attempt, run.recorded_at, run.id))
    return {(run.task, run.repetition, run.variant): run for run in ordered}


def pair_runs(
    suite: LiveSuite,
    tasks: Sequence[Task],
    records: Iterable[LiveRecord],
    exclusions: Mapping[str, Exclusion],
) -> list[PairedRuns]:
    """Return every pair that is declared or was attempted, in order of task and repetition."""
    attempts = last_attempts(records)
    categories = {task.id: task.category for task in tasks}
    session_counts = {task.id: len(task.prompts) for task in tasks}
    slots = {(task.id, number) for task in tasks for number in range(1, suite.repetitions + 1)}
    # A recorded run may be of a task that has since been changed or removed.
    for run in attempts.values():
        categories[run.task] = run.category
        session_counts[run.task] = run.planned_sessions
        slots.add((run.task, run.repetition))

    paired = []
    for task_id, repetition in sorted(slots):
        runs = {}
        for role, variant in (("control", suite.control), ("treatment", suite.treatment)):
            if attempt := attempts.get((task_id, repetition, variant)):
                runs[role] = attempt
        status, reasons = _status(suite, runs, exclusions)
        pair = Pair(
            suite=suite.id,
            task=task_id,
            category=categories[task_id],
            sessions=session_counts[task_id],
            repetition=repetition,
            status=status,
            reasons=tuple(reasons),
        )
        paired.append(PairedRuns(_with_results(pair, runs), runs))
    return paired


def count_pairs(declared: int, paired: Sequence[PairedRuns]) -> PairCounts:
    """Count the pairs that have at least one run, by status."""
    statuses = Counter(pair.status for pair, runs in paired if runs)
    attempted = statuses.total()
    valid = statuses[PairStatus.VALID]
    control_failed = statuses[PairStatus.CONTROL_FAILED]
    treatment_failed = statuses[PairStatus.TREATMENT_FAILED]
    both_failed = statuses[PairStatus.BOTH_FAILED]
    return PairCounts(
        declared=declared,
        attempted=attempted,
        valid=valid,
        control_failed=control_failed,
        treatment_failed=treatment_failed,
        both_failed=both_failed,
        other=attempted - valid - control_failed - treatment_failed - both_failed,
    )


def _with_results(pair: Pair, runs: RunsByRole) -> Pair:
    if control := runs.get("control"):
        pair = replace(pair, control=control.id, control_tokens=total_tokens(control))
    if treatment := runs.get("treatment"):
        pair = replace(pair, treatment=treatment.id, treatment_tokens=total_tokens(treatment))
    if pair.status is not PairStatus.VALID:
        return pair
    return replace(
        pair,
        token_reduction=reduction(runs, total_tokens),
        cost_reduction=reduction(runs, total_cost),
    )


def _status(
    suite: LiveSuite, runs: RunsByRole, exclusions: Mapping[str, Exclusion]
) -> tuple[PairStatus, list[str]]:
    """Return the first status that applies to a pair, and the reasons for it."""
    missing = [f"no {role} run recorded" for role in ROLES if role not in runs]
    if missing:
        return PairStatus.MISSING, missing

    excluded = [
        f"{run.id} is excluded: {exclusions[run.id].reason}"
        for run in runs.values()
        if run.id in exclusions
    ]
    if excluded:
        return PairStatus.EXCLUDED, excluded

    control, treatment = runs["control"], runs["treatment"]
    differences = list(_differences(suite, control, treatment))
    if differences:
        return PairStatus.INCOMPARABLE, differences

    control_failures = _failures("control", control)
    treatment_failures = _failures("treatment", treatment)
    if control_failures and treatment_failures:
        return PairStatus.BOTH_FAILED, control_failures + treatment_failures
    if control_failures:
        return PairStatus.CONTROL_FAILED, control_failures
    if treatment_failures:
        return PairStatus.TREATMENT_FAILED, treatment_failures

    unknown = [
        f"the {role} run reported no usage" for role in ROLES if not total_tokens(runs[role])
    ]
    if unknown:
        return PairStatus.USAGE_UNAVAILABLE, unknown
    return PairStatus.VALID, []


def _differences(suite: LiveSuite, control: LiveRecord, treatment: LiveRecord) -> Iterator[str]:
    """Yield how two runs differ in their model, harness or harness version."""
    # A run that broke off before it named its model has the declared one, and no harness version.
    # It failed; it is not known to differ.
    broken = [run for run in (control, treatment) if _broke_off(run)]
    values_if_unreported = {"model": suite.model, "harness": None, "harness_version": None}
    for field, unreported in values_if_unreported.items():
        if any(getattr(run, field) == unreported for run in broken):
            continue
        in_control = getattr(control, field) or "unknown"
        in_treatment = getattr(treatment, field) or "unknown"
        if in_control != in_treatment:
            name = field.replace("_", " ")
            values = f"{in_control} in the control, {in_treatment} in the treatment"
            yield f"the {name} differs: {values}"


def _broke_off(run: LiveRecord) -> bool:
    return not run.completed and total_tokens(run) is None


def _failures(role: str, run: LiveRecord) -> list[str]:
    """Return why a run did not complete its task; nothing if it did."""
    if not run.gates:
        return [f"the {role} run has no gates"]
    failed = [gate for gate in run.gates if not gate.passed]
    # A gate's detail may be empty.
    return [f"the {role} failed {gate.id}: {gate.detail}".removesuffix(": ") for gate in failed]
