"""The answer of `runs`: one line for each record."""

from holdwater.model.formatting import amount
from holdwater.model.printable import counted
from holdwater.model.runs import RunList, RunView
from holdwater.report import wording
from holdwater.views.answers.parts import diagnostics
from holdwater.views.columns import Cell, Styled, columns, paragraphs
from holdwater.views.terminal import Palette


def runs_text(answer: RunList, paint: Palette) -> str:
    head = ("RUN", "SUITE", "SET", "RECORDED", "COMMIT", "SAMPLES", "TOKENS", "COST", "RESULT")
    return paragraphs(
        columns(paint, map(_run_row, answer.runs), (*head, "NOT USED")),
        [counted(answer.count, "run")],
        diagnostics(paint, answer.diagnostics),
    )


def _run_row(run: RunView) -> tuple[Cell, ...]:
    recorded = ""
    if run.recorded_at:
        recorded = wording.date_and_time(run.recorded_at)
    return (
        run.id,
        run.suite,
        run.set or "",
        recorded,
        (run.revision or "")[:10],
        wording.count_of(run.samples),
        _tokens(run),
        _cost(run),
        _result(run),
        run.unused or "",
    )


def _tokens(run: RunView) -> str:
    if run.usage:
        return f"{run.usage.total:,}"
    # Only a live run, which has a task, uses tokens.
    if run.task:
        return "unknown"
    return ""


def _cost(run: RunView) -> str:
    if not run.usage or run.usage.cost_microusd is None:
        return ""
    return amount(run.usage.cost_microusd / 1e6, "USD")


def _result(run: RunView) -> Cell:
    if run.completed:
        return "completed"
    failed = ", ".join(gate.id for gate in run.checks if not gate.passed)
    return Styled("red", f"failed {failed}")
