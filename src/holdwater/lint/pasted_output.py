"""Turns a cited block of output into rows that cite, as if its comment were a column's header."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from holdwater.language.statements import (
    Citation,
    CitedOutput,
    Figure,
    Form,
    OutputFigure,
    OutputLine,
    Statement,
)
from holdwater.lint.citations.citation_checker import CitationChecker
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.name_words import stem_set, stems_of
from holdwater.lint.citations.names import normalize
from holdwater.lint.citations.verdicts import Objection, Verdict
from holdwater.lint.subjects import Refusal
from holdwater.markup.blocks import collapsed
from holdwater.model.findings import Location
from holdwater.model.metrics import Metric
from holdwater.model.printable import listed

# Criterion prints `[low estimate high]`.
_INTERVAL = re.compile(r"\[[0-9.]+ \S+ [0-9.]+ \S+ [0-9.]+ \S+\]")
_TITLES_OF_A_RESULT = stem_set("score result value")


class _Place(NamedTuple):
    """A figure, and its line."""

    line: OutputLine
    pasted: OutputFigure

    @property
    def is_bare(self) -> bool:
        return self.pasted.figure.quantity.form is Form.BARE


class PastedBlock:
    """One code block with the `metric:` comments over it."""

    def __init__(self, path: str, output: CitedOutput, metrics: MetricIndex) -> None:
        self.rows: list[Statement] = []
        """A statement for each comment, and then one for each figure that it covers."""
        self.refusals: list[Refusal] = []
        """Of the comments that cover no figure, and the lines whose figure is unclear."""
        self.lines_accounted_for: set[int] = set()
        """The lines that a comment covers. If one covers none, its finding speaks for all."""
        self._path = path
        self._output = output
        self._metrics = metrics
        self._surroundings = "\n".join([*(line.text for line in output.lines), *output.headings])
        for citation in output.citations:
            self._add_comment(citation)

    def _add_comment(self, citation: Citation) -> None:
        header = self._statement(citation.location.source, citation)
        self._checker = CitationChecker(self._metrics, header)
        family = self._metrics.families.get(citation.metric)
        members = family or self._metrics.lookup(citation.metric)
        measured = [metric for metric in members if metric.value is not None]
        refused_before = len(self.refusals)
        rows = list(self._rows(citation, measured))
        self.rows += [header._replace(citations=(citation,)), *rows]
        self.lines_accounted_for |= {row.location.line for row in rows or self._output.lines}

        # The header's own check says that a metric is unknown, or not recorded.
        if measured and not rows and len(self.refusals) == refused_before:
            objection = _covers_nothing(citation.metric, measured)
            self._refuse(header, citation.location, citation.metric, objection)

    def _statement(self, text: str, citation: Citation) -> Statement:
        return Statement(collapsed(text), citation.location, surroundings=self._surroundings)

    def _rows(self, citation: Citation, metrics: Sequence[Metric]) -> Iterator[Statement]:
        entries = _entries(self._output.lines, self._ids_by_name(metrics))
        for metric in metrics:
            places = [self._figure_of(metric, entry) for entry in entries[metric.id]]
            found = list(filter(None, places))
            if not found and citation.metric not in self._metrics.families:
                found = self._only_figure_of(metric)
            if not found:
                found = self._misfits(citation, metric, entries[metric.id])
            for line, pasted in found:
                figures = (self._with_group_mark(pasted.figure)._replace(citation=citation),)
                yield self._statement(line.text, citation)._replace(
                    location=line.location,
                    figures=figures,
                    all_figures=figures,
                    cells=(metric.member.match,) if metric.member else (),
                )

    def _ids_by_name(self, metrics: Sequence[Metric]) -> dict[str, str]:
        """Return what a tool's output may call each metric. A comparison has no series' name."""
        ids: dict[str, str] = {}
        for metric in metrics:
            names = [*self._metrics.identities.of(metric).member.spellings] or [metric.id]
            if metric.arms and not metric.compare:
                series = metric.arms[0].name
                names.append(series)
                if not metric.member:
                    names.append(series.rpartition("/")[2])
            ids |= {normalize(name): metric.id for name in names if name}
        return ids

    def _figure_of(self, metric: Metric, places: Sequence[_Place]) -> _Place | None:
        """Choose among a line's figures: by their unit, then their statistic, else the first."""
        fitting = [place for place in places if self._has_unit_of(metric, place)]
        if not fitting:
            fitting = self._bare_figures_of(metric, places)
        for place in fitting:
            if _has_statistic_of(metric, place):
                return place
        if len(fitting) >= 3 and _INTERVAL.search(fitting[0].line.text):
            return fitting[1]
        return next(iter(fitting), None)

    def _bare_figures_of(self, metric: Metric, places: Sequence[_Place]) -> list[_Place]:
        """A bare number may count rounds or threads, so it must be alone, or its title must fit."""
        bare = [place for place in places if place.is_bare]
        if len(bare) == 1 and (len(places) == 1 or not metric.measures):
            return bare
        names = self._metrics.identities.of(metric).stems | _TITLES_OF_A_RESULT
        titled = [place for place in bare if names & stems_of(place.pasted.figure.header)]
        return titled or [place for place in bare if place.pasted.figure.meaning.statistic]

    def _misfits(
        self, citation: Citation, metric: Metric, entries: Sequence[Sequence[_Place]]
    ) -> list[_Place]:
        """Where no figure fits, return one in a wrong unit, or else refuse the line."""
        places = [place for entry in entries for place in entry]
        with_units = [place for place in places if not place.is_bare]
        if places and not with_units:
            line = places[0].line
            self._refuse(
                self._statement(line.text, citation), line.location, metric.id, _unclear(metric)
            )
            self.lines_accounted_for.add(line.location.line)
        return with_units[:1]

    def _refuse(
        self, statement: Statement, location: Location, metric_id: str, objection: Objection
    ) -> None:
        verdict = Verdict(metric_id, objection)
        self.refusals.append(
            Refusal(self._path, statement, verdict, objection, location, statement.text)
        )

    def _only_figure_of(self, metric: Metric) -> list[_Place]:
        """A metric that is no family needs no name, if only one line has its unit."""
        by_line = (_places(line, 0) for line in self._output.lines)
        lines = [row for row in by_line if any(self._has_unit_of(metric, each) for each in row)]
        if len(lines) != 1:
            return []
        return list(filter(None, [self._figure_of(metric, lines[0])]))

    def _has_unit_of(self, metric: Metric, place: _Place) -> bool:
        line, pasted = place
        if not place.is_bare:
            return self._checker.could_measure(metric.id, pasted.figure)
        # A unit that no pack knows: `3 allocs/op`.
        return bool(metric.unit) and metric.unit in line.text[pasted.start : pasted.end]

    def _with_group_mark(self, figure: Figure) -> Figure:
        """Let `998` grow into `1,204` where the block's other numbers are written so."""
        quantities = (each.figure.quantity for line in self._output.lines for each in line.figures)
        marks = (quantity.numbers[0].group_mark for quantity in quantities)
        number = figure.quantity.numbers[0]
        if number.value >= 1000:
            return figure
        number = number._replace(group_mark=next(filter(None, marks), ""))
        return figure._replace(quantity=figure.quantity._replace(numbers=(number,)))


def _entries(
    lines: Sequence[OutputLine], ids_by_name: Mapping[str, str]
) -> dict[str, list[list[_Place]]]:
    """Return, by metric, the figures of each line that names it, and of those indented below."""
    named = _lines_that_name(lines, ids_by_name)
    entries: dict[str, list[list[_Place]]] = defaultdict(list)
    for index, (metric_id, name_end) in sorted(named.items()):
        places = _places(lines[index], name_end)
        for below in range(index + 1, len(lines)):
            if below in named or lines[below].indent <= lines[index].indent:
                break
            places += _places(lines[below], 0)
        entries[metric_id].append(places)
    return entries


def _lines_that_name(
    lines: Sequence[OutputLine], ids_by_name: Mapping[str, str]
) -> dict[int, tuple[str, int]]:
    """Return, by a line's index, the metric that it names and where that name ends."""
    named = {}
    for index, line in enumerate(lines):
        # The longest name wins: `zstd 19` over `zstd`.
        for name, end in sorted(line.names, key=lambda name: len(name[0])):
            if normalize(name) in ids_by_name:
                named[index] = ids_by_name[normalize(name)], end

    # Among other words, as in `lz4 v1.9`, a name counts only if nothing else could be meant.
    found = {metric_id for metric_id, _ in named.values()}
    mentions: dict[int, dict[str, int]] = defaultdict(dict)
    for name, metric_id in ids_by_name.items():
        if metric_id in found:
            continue
        matches = [(index, _find_name(name, line.text)) for index, line in enumerate(lines)]
        ends = [(index, match.end()) for index, match in matches if match and index not in named]
        if len(ends) == 1:
            index, end = ends[0]
            mentions[index][metric_id] = end
    return named | {index: only.popitem() for index, only in mentions.items() if len(only) == 1}


def _find_name(name: str, text: str) -> re.Match[str] | None:
    """Find a whole name, so not the `grep` of `git-grep`, or the `uid` of `uid/secure`."""
    return re.search(rf"(?<![\w/-]){re.escape(name)}(?![\w/-])", text, re.IGNORECASE)


def _places(line: OutputLine, start: int) -> list[_Place]:
    return [_Place(line, pasted) for pasted in line.figures if pasted.start >= start]


def _has_statistic_of(metric: Metric, place: _Place) -> bool:
    return place.pasted.figure.meaning.statistic in (*metric.summaries, metric.statistic or "")


def _unclear(metric: Metric) -> Objection:
    problem = f"has several numbers, and nothing says which one is `{metric.id}`"
    remedy = "put the unit after it or over its column, or add the column's title to `aliases`"
    return Objection(problem, remedy)


def _covers_nothing(metric_id: str, metrics: Sequence[Metric]) -> Objection:
    problem = f"stands over a block in which no line gives `{metric_id}`"
    names = listed([metric.member.match if metric.member else metric.id for metric in metrics])
    remedy = "paste the output again, or give the names that it uses as `labels`"
    return Objection(problem, remedy, f"a line needs a figure, and one of the names {names}")
