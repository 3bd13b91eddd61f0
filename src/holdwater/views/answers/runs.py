"""The answer of `runs`: one line a record."""

from holdwater.model.formatting import amount
from holdwater.model.runs import RunList, RunView
from holdwater.report import wording
from holdwater.views.answers.parts import diagnostics
from holdwater.views.columns import Cell, Styled, columns, paragraphs
from holdwater.views.terminal import Palette


def runs_text(answer: RunList, paint: Palette) -> str:
    head = ("RUN", "SUITE", "SET", "RECORDED", "COMMIT", "SAMPLES", "TOKENS", "COST", "RESULT")
    return paragraphs(
        columns(paint, map(_run_row, answer.runs), (*head, "NOT USED")),
        [f"{answer.count:,} run{'s' * (answer.count != 1)}"],
        diagnostics(paint, answer.diagnostics),
    )


def _run_row(run: RunView) -> tuple[Cell, ...]:
    cost = run.usage.cost_microusd if run.usage else None
    failed = ", ".join(gate.id for gate in run.checks if not gate.passed)
    tokens = f"{run.usage.total:,}" if run.usage else "unknown" * bool(run.task)
    return (
        run.id,
        run.suite,
        run.set or "",
        wording.moment(run.recorded_at) if run.recorded_at else "",
        (run.revision or "")[:10],
        wording.count_of(run.samples),
        tokens,
        "" if cost is None else amount(cost / 1e6, "USD"),
        "completed" if run.completed else Styled("red", f"failed {failed}"),
        run.unused or "",
    )
