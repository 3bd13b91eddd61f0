"""What several answers show alike."""

from collections.abc import Iterable, Sequence

from holdwater.model.answers import SuiteView
from holdwater.model.formatting import headline
from holdwater.model.metrics import Metric
from holdwater.model.printable import printable
from holdwater.report import wording
from holdwater.report.facts import Facts
from holdwater.report.groups import Group
from holdwater.report.states import State, state_of
from holdwater.views.columns import Styled, columns
from holdwater.views.terminal import Palette

INDENT = "  "
NO_METHODOLOGY = "declare what to measure: holdwater init"

_STYLES = {"✓": "green", "△": "yellow", "✗": "red", "○": "dim"}


def metric_table(
    paint: Palette, metrics: Sequence[Metric], suites: Iterable[SuiteView]
) -> list[str]:
    by_id = {suite.id: suite for suite in suites}
    rows = (
        (
            metric.id,
            _state(state_of(metric, by_id[metric.suite])),
            headline(metric) if metric.value is not None else "",
            wording.interval_ends(metric),
            f"{metric.n:,}",
            metric.class_,
            ", ".join(wording.remarks(metric, by_id[metric.suite])),
        )
        for metric in metrics
    )
    interval = wording.interval_column(metrics).upper()
    return columns(paint, rows, ("METRIC", "STATUS", "RESULT", interval, "N", "CLASS", "NOTE"))


def how_to_cite(group: Group, suites: Iterable[SuiteView], report: str) -> list[str]:
    suite = next(suite for suite in suites if suite.id == group.suite)
    stands = all(state.stands for state in group.states(suite))
    if not stands or group.metrics[0].backs_nothing:
        return []
    return [f"cite a figure with a link around it: [FIGURE]({report}#{group.id})"]


def drift(suite: SuiteView) -> str:
    """Say how today's files differ from the measured and from the staged ones."""
    unstaged = f"not staged: {wording.first_few(suite.unclean)}" if suite.unclean else None
    return "; ".join(filter(None, (suite.freshness_detail, unstaged)))


def hints(paint: Palette, steps: Iterable[str]) -> list[str]:
    return [f"{paint('cyan', 'help:')} {printable(step)}" for step in steps]


def diagnostics(paint: Palette, found: Iterable[str]) -> list[str]:
    return titled(paint, "Diagnostics", [INDENT + printable(said) for said in found])


def section(paint: Palette, title: str, pairs: Facts) -> list[str]:
    return titled(paint, title, labelled(paint, pairs))


def labelled(paint: Palette, pairs: Facts) -> list[str]:
    return columns(paint, ((Styled("dim", name), said) for name, said in pairs), indent=INDENT)


def titled(paint: Palette, title: str, lines: Sequence[str]) -> list[str]:
    return [paint("bold", title), *lines] if lines else []


def _state(state: State) -> Styled:
    return Styled(_STYLES[state.sign], state.word)
