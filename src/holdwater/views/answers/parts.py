"""The tables and sections that the answers of `summary`, `explain` and `runs` share."""

from collections.abc import Iterable, Sequence

from holdwater.model.answers import CitedBy, HistoryPoint, SuiteView
from holdwater.model.formatting import headline
from holdwater.model.metrics import Metric
from holdwater.model.printable import listed, printable
from holdwater.report import wording
from holdwater.report.facts import Facts
from holdwater.report.groups import Group
from holdwater.report.states import state_of
from holdwater.views.columns import Cell, Styled, columns
from holdwater.views.terminal import Palette

INDENT = "  "
NO_METHODOLOGY = "declare what to measure: holdwater init"

_STYLES = {"good": "green", "weak": "yellow", "bad": "red", "none": "dim"}
_LATEST_POINTS = 10


def metric_table(
    paint: Palette,
    groups: Sequence[Group],
    suites: Iterable[SuiteView],
    cited_by: Iterable[CitedBy],
) -> list[str]:
    suites_by_id = {suite.id: suite for suite in suites}
    uses: dict[str, list[CitedBy]] = {}
    for use in cited_by:
        uses.setdefault(use.metric, []).append(use)
    rows = []
    for group in groups:
        for metric in group.metrics:
            *cells, note = _metric_row(metric, suites_by_id[metric.suite])
            rows.append((*cells, _citation_count(uses.get(metric.id)), note))
    interval = wording.interval_column(metric for group in groups for metric in group.metrics)
    head = ("METRIC", "STATUS", "RESULT", interval.upper(), "N", "CLASS", "CITED", "NOTE")
    return columns(paint, rows, head)


def _citation_count(uses: Sequence[CitedBy] | None) -> Cell:
    if not uses:
        return ""
    style = "" if all(use.stands for use in uses) else "red"
    return Styled(style, wording.citation_count(uses))


def _metric_row(metric: Metric, suite: SuiteView) -> tuple[Cell, ...]:
    state = state_of(metric, suite)
    result = ""
    if metric.value is not None:
        result = headline(metric)
    return (
        metric.id,
        Styled(_STYLES[state.tone], state.word),
        result,
        wording.interval_ends(metric),
        f"{metric.n:,}",
        metric.class_,
        ", ".join(wording.remarks(metric, suite)),
    )


def family_facts(groups: Iterable[Group]) -> Facts:
    """Return a line for each family: its title, its direction, and its best member."""
    found = []
    for group in groups:
        if group.family is None:
            continue
        sentences = []
        if group.family.title != group.id:
            sentences.append(f"{group.family.title}.")
        if group.direction:
            sentences.append(f"{group.direction.capitalize()}.")
        if group.family.statement:
            sentences.append(group.family.statement)
        if sentences:
            found.append((group.id, " ".join(sentences)))
    return found


def history_table(paint: Palette, metric: Metric, history: Iterable[HistoryPoint]) -> list[str]:
    """Return a metric's latest values, and the one in use however old it is."""
    points = [point for point in history if point.metric == metric.id]
    if len(points) < 2:
        return []
    shown = [point for point in points[:-_LATEST_POINTS] if point.in_use]
    shown += points[-_LATEST_POINTS:]
    rows = []
    for index, point in enumerate(shown):
        value = wording.value_text(metric, point.value)
        notes = [wording.history_break(shown[max(index - 1, 0)], point)]
        if point.in_use:
            notes.insert(0, "in use")
        rows.append(
            (
                wording.date_and_time(point.at),
                wording.commit_of(point),
                Styled("bold" if point.in_use else "", value),
                ", ".join(note for note in notes if note),
                point.machine or "",
            )
        )
    title = f"History of {metric.id}"
    if len(shown) < len(points):
        title += f", {len(shown)} of {len(points):,} sets"
    head = ("RECORDED", "COMMIT", "VALUE", "", "MACHINE")
    return titled(paint, title, columns(paint, rows, head, INDENT))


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
        differences.append(f"not staged: {listed(suite.unclean)}")
    return "; ".join(differences)


def hints(paint: Palette, steps: Iterable[str]) -> list[str]:
    """Return a `help:` line for each step, with its commands bare so that they can be pasted."""
    return [f"{paint('cyan', 'help:')} {printable(step).replace('`', '')}" for step in steps]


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
