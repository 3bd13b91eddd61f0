"""A live suite's runs in pairs, and why each pair does or does not count."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from holdwater.calculator.live.usage import usage_of
from holdwater.calculator.stats.samples import distribution
from holdwater.model.declarations import LiveSuite, Task
from holdwater.model.pairs import Pair, PairCounts, PairStatus, Segment
from holdwater.model.publication import Exclusion
from holdwater.model.records import LiveRecord

Count = Callable[[LiveRecord], int | None]
"""Something counted in a run, where that is known."""


class Match(NamedTuple):
    """A pair with its runs, by role."""

    pair: Pair
    runs: Mapping[str, LiveRecord]

    @property
    def is_valid(self) -> bool:
        return self.pair.status is PairStatus.VALID


def tokens(run: LiveRecord) -> int | None:
    usage = usage_of(run.sessions)
    return usage.total if usage else None


def cost(run: LiveRecord) -> int | None:
    usage = usage_of(run.sessions)
    return usage.cost_microusd if usage else None


def reduction(runs: Mapping[str, LiveRecord], count: Count) -> float | None:
    control, treatment = count(runs["control"]), count(runs["treatment"])
    return 1 - treatment / control if control and treatment is not None else None


def last_attempts(records: Iterable[LiveRecord]) -> dict[tuple[str, int, str], LiveRecord]:
    ordered = sorted(records, key=lambda run: (run.attempt, run.recorded_at, run.id))
    return {(run.task, run.repetition, run.variant): run for run in ordered}


def matches(
    suite: LiveSuite,
    tasks: Sequence[Task],
    records: Iterable[LiveRecord],
    exclusions: Mapping[str, Exclusion],
) -> list[Match]:
    """Return every pair that is declared or was attempted, by task and repetition."""
    runs = last_attempts(records)
    traits = {task.id: (task.category, len(task.prompts)) for task in tasks}
    traits |= {run.task: (run.category, run.planned_sessions) for run in runs.values()}
    declared = {(task.id, n + 1) for task in tasks for n in range(suite.repetitions)}
    variants = {"control": suite.control, "treatment": suite.treatment}
    found = []
    for task, repetition in sorted(declared | {key[:2] for key in runs}):
        keys = {role: (task, repetition, variant) for role, variant in variants.items()}
        sides = {role: runs[key] for role, key in keys.items() if key in runs}
        status, reasons = _status(suite, sides, exclusions)
        control, treatment = sides.get("control"), sides.get("treatment")
        valid = status is PairStatus.VALID
        pair = Pair(
            suite=suite.id,
            task=task,
            category=traits[task][0],
            sessions=traits[task][1],
            repetition=repetition,
            control=control.id if control else None,
            treatment=treatment.id if treatment else None,
            status=status,
            reasons=tuple(reasons),
            control_tokens=tokens(control) if control else None,
            treatment_tokens=tokens(treatment) if treatment else None,
            token_reduction=reduction(sides, tokens) if valid else None,
            cost_reduction=reduction(sides, cost) if valid else None,
        )
        found.append(Match(pair, sides))
    return found


def pair_counts(declared: int, found: Sequence[Match]) -> PairCounts:
    statuses = Counter(match.pair.status for match in found if match.runs)
    return PairCounts(
        declared=declared,
        attempted=statuses.total(),
        valid=statuses.pop(PairStatus.VALID, 0),
        control_failed=statuses.pop(PairStatus.CONTROL_FAILED, 0),
        treatment_failed=statuses.pop(PairStatus.TREATMENT_FAILED, 0),
        both_failed=statuses.pop(PairStatus.BOTH_FAILED, 0),
        other=statuses.total(),
    )


def segments(pairs: Sequence[Pair]) -> Iterator[Segment]:
    for dimension in ("category", "task", "sessions"):
        groups: dict[str | int, list[float]] = {}
        for pair in pairs:
            group = groups.setdefault(getattr(pair, dimension), [])
            if pair.token_reduction is not None:
                group.append(pair.token_reduction)
        for value, reductions in sorted(groups.items()):
            yield Segment(
                suite=pairs[0].suite,
                dimension=dimension,
                value=str(value),
                n=len(reductions),
                token_reduction=distribution(reductions),
            )


def _status(
    suite: LiveSuite, runs: Mapping[str, LiveRecord], exclusions: Mapping[str, Exclusion]
) -> tuple[PairStatus, Sequence[str]]:
    if absent := [role for role in ("control", "treatment") if role not in runs]:
        return PairStatus.MISSING, [f"no {role} run recorded" for role in absent]
    if excluded := [exclusions[run.id] for run in runs.values() if run.id in exclusions]:
        return PairStatus.EXCLUDED, [f"{it.run} is excluded: {it.reason}" for it in excluded]
    if differences := list(_differences(suite, runs["control"], runs["treatment"])):
        return PairStatus.INCOMPARABLE, differences
    if failed := [role for role, run in runs.items() if not run.completed]:
        status = PairStatus(f"{failed[0] if len(failed) == 1 else 'both'}_failed")
        return status, [reason for role in failed for reason in _failures(role, runs[role])]
    if unknown := [role for role, run in runs.items() if not tokens(run)]:
        return PairStatus.USAGE_UNAVAILABLE, [f"the {it} run reported no usage" for it in unknown]
    return PairStatus.VALID, ()


def _differences(suite: LiveSuite, control: LiveRecord, treatment: LiveRecord) -> Iterator[str]:
    # A run that broke off before it named its model has the declared one. It failed; it is not
    # known to differ.
    broken = [run for run in (control, treatment) if not run.completed and tokens(run) is None]
    unreported = {"model": suite.model, "harness": None, "harness_version": None}
    for trait, blank in unreported.items():
        one, other = (getattr(run, trait) or "unknown" for run in (control, treatment))
        if one != other and all(getattr(run, trait) != blank for run in broken):
            name = trait.replace("_", " ")
            yield f"the {name} differs: {one} in the control, {other} in the treatment"


def _failures(role: str, run: LiveRecord) -> list[str]:
    failed = [gate for gate in run.gates if not gate.passed]
    reasons = [f"the {role} failed {gate.id}: {gate.detail}".removesuffix(": ") for gate in failed]
    return reasons or [f"the {role} run has no gates"]
