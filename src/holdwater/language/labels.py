"""The text that stands over a figure: a heading, a caption, a column's header or a row's label."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from holdwater.language.keywords import Subject
from holdwater.language.mentions import Mention
from holdwater.language.quantity_parser import unit_in_label
from holdwater.language.sentences import Sentence
from holdwater.language.tags import UNKNOWN, LexiconEntry, Tag, names_metric, names_result

CHOSEN_VALUE_TAGS = frozenset([Tag.SETTING, Tag.TARGET, Tag.PRICE])
"""The tags of words for a value that somebody chose, and did not measure."""

_MAY_FOLLOW_CHANGE = frozenset([Tag.PREPOSITION, Tag.COMPARISON, Tag.BREAK, Tag.PER, Tag.PERCENT])


class Label(Sentence):
    """Many figures share one label, so each property is worked out once, and only if asked for."""

    @cached_property
    def unit(self) -> Mention | None:
        """1 ms, for `Time (ms)`."""
        return unit_in_label(self.tokens)

    @cached_property
    def subject(self) -> Subject:
        """`Cost per token` is about cost."""
        return tuple(
            entry
            for previous, entry in pairwise((UNKNOWN, *self.entries))
            if entry.subject is not None and Tag.PER not in previous.tags
        )

    @cached_property
    def change(self) -> LexiconEntry | None:
        """`Speedup` and `Tokens saved` have one. `faster-parser` and `Accuracy ↑` have none."""
        for index, token in enumerate(self.tokens):
            if token.entry.change and token.text[0].isalpha() and self._may_be_change(index):
                return token.entry
        return None

    def _may_be_change(self, index: int) -> bool:
        if index + 1 == len(self.tokens):
            return True
        following = self.entries[index + 1]
        return following.subject is not None or bool(following.tags & _MAY_FOLLOW_CHANGE)

    def statistic_of(self, mention: Mention) -> str | None:
        """`Time (min)` names the minimum of `5 ms`, but only the unit of `5` or `5 min`."""
        for index in self._statistic_indexes:
            is_its_unit = self.unit and self.unit.first == index and self.unit.unit == mention.unit
            if not is_its_unit:
                return self.entries[index].statistic
        return None

    @cached_property
    def _statistic_indexes(self) -> list[int]:
        return [index for index, entry in enumerate(self.entries) if entry.statistic]

    @cached_property
    def names_metric(self) -> bool:
        """Whether a word in it names something measurable: `Notes on memory use`."""
        return names_metric(self.entries)

    @cached_property
    def names_setting(self) -> bool:
        """`Default`, `Goal` and `Width` do. `Max` does not, as it may be a statistic."""
        return any(
            entry.tags & CHOSEN_VALUE_TAGS or Tag.LAYOUT in entry.tags
            for entry in self.entries
            if not entry.statistic
        )

    @cached_property
    def introduces_results(self) -> bool:
        """Whether, as a heading or caption, it announces results: `Benchmarks`, `Latency`."""
        if self.names_metric or Tag.MEASURED in self.tags:
            return True
        return len(self.tokens) == 1 and names_result(self.entries[0])

    @cached_property
    def mentions_result(self) -> bool:
        """Whether any word in it could head results: a unit, `baseline`, `latency`, `p99`."""
        if self.unit or Tag.COLUMN in self.tags or Tag.MEASURED in self.tags:
            return True
        return any(names_result(entry) for entry in self.entries)

    @cached_property
    def is_result(self) -> bool:
        """Whether it is the name of a result: `Peak memory`, but not `Some notes on memory`."""
        if self.unit and self.unit.unit:
            return True
        words = [token.entry for token in self.tokens if token.text[0].isalpha()]
        of_results = [entry for entry in words if names_result(entry)]
        return 0 < len(words) <= 3 * len(of_results)


NO_LABEL = Label([])


class BlockLabels(NamedTuple):
    """What stands over a block."""

    heading: Label
    outer_headings: Label
    lead_in: Label
    """The last sentence of the caption or paragraph that introduces a table or list."""
    is_task: bool
    """Whether the block is an item of a checklist."""
    is_header_row: bool

    @property
    def introduce_results(self) -> bool:
        return self.heading.introduces_results or self.lead_in.introduces_results


class CellLabels(NamedTuple):
    """What stands over and beside a table's cell."""

    header: Label
    row: Label
    """The first cell of its row that is not empty. That cell itself has no row label."""
    all_headers: Label
    figures_in_row: int
    """How many cells of its row start with a number, the first cell left out."""
    scores_in_row: int = 0
    """How many of those numbers are written as scores are: `0.91`, `84.3`."""


NO_CELL = CellLabels(NO_LABEL, NO_LABEL, NO_LABEL, 0)
"""The labels of a quantity that is not a cell's value."""
