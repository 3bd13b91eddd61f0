"""The tables and sections that the answers of `summary`, `explain` and `runs` share."""

from collections.abc import Iterable, Sequence

from holdwater.model.answers import SuiteView
from holdwater.model.formatting import headline
from holdwater.model.metrics import Metric
from holdwater.model.printable import printable
from holdwater.report import wording
from holdwater.report.facts import Facts
from holdwater.report.groups import Group
from holdwater.report.states import state_of
from holdwater.views.columns import Cell, Styled, columns
from holdwater.views.terminal import Palette

INDENT = "  "
NO_METHODOLOGY = "declare what to measure: holdwater init"

_STYLES = {"✓": "green", "△": "yellow", "✗": "red", "○": "dim"}


def metric_table(
    paint: Palette, metrics: Sequence[Metric], suites: Iterable[SuiteView]
) -> list[str]:
    suites_by_id = {suite.id: suite for suite in suites}
    rows = [_metric_row(metric, suites_by_id[metric.suite]) for metric in metrics]
    interval = wording.interval_column(metrics).upper()
    return columns(paint, rows, ("METRIC", "STATUS", "RESULT", interval, "N", "CLASS", "NOTE"))


def _metric_row(metric: Metric, suite: SuiteView) -> tuple[Cell, ...]:
    state = state_of(metric, suite)
    result = ""
    if metric.value is not None:
        result = headline(metric)
    return (
        metric.id,
        Styled(_STYLES[state.sign], state.word),
        result,
        wording.interval_ends(metric),
        f"{metric.n:,}",
        metric.class_,
        ", ".join(wording.remarks(metric, suite)),
    )


def how_to_cite(group: Group, suites: Iterable[SuiteView], report: str) -> list[str]:
    """Return a hint on how to cite a group, or none if it can back no claim."""
    suite = next(suite for suite in suites if suite.id == group.suite)
    stands = all(state.stands for state in group.states(suite))
    if not stands or group.metrics[0].backs_nothing:
        return []
    return [f"cite a figure with a link around it: [FIGURE]({report}#{group.id})"]


def drift(suite: SuiteView) -> str:
    """Say how today's files differ from the measured and from the staged ones."""
    differences = []
    if suite.freshness_detail:
        differences.append(suite.freshness_detail)
    if suite.unclean:
        differences.append(f"not staged: {wording.first_few(suite.unclean)}")
    return "; ".join(differences)


def hints(paint: Palette, steps: Iterable[str]) -> list[str]:
    return [f"{paint('cyan', 'help:')} {printable(step)}" for step in steps]


def diagnostics(paint: Palette, messages: Iterable[str]) -> list[str]:
    return titled(paint, "Diagnostics", [INDENT + printable(message) for message in messages])


def section(paint: Palette, title: str, facts: Facts) -> list[str]:
    return titled(paint, title, labelled(paint, facts))


def labelled(paint: Palette, facts: Facts) -> list[str]:
    rows = [(Styled("dim", label), text) for label, text in facts]
    return columns(paint, rows, indent=INDENT)


def titled(paint: Palette, title: str, lines: Sequence[str]) -> list[str]:
    """Put a title over the lines, if there are any."""
    if not lines:
        return []
    return [paint("bold", title), *lines]
