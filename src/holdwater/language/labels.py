"""What stands over a figure and says what it is: a heading, a caption, a header, a row's label."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from holdwater.language.mentions import Mention
from holdwater.language.quantities import unit_in
from holdwater.language.sentences import Sentence, roles_of
from holdwater.language.statements import Form
from holdwater.language.tags import UNKNOWN, LexiconEntry, Tag, names_metric, names_result

NO_RESULT = frozenset([Tag.SETTING, Tag.TARGET, Tag.PRICE])
_AFTER_A_CHANGE = frozenset([Tag.PREPOSITION, Tag.COMPARISON, Tag.BREAK, Tag.PER, Tag.PERCENT])


class Label(Sentence):
    """Many figures share one, so what is asked of it is worked out once, and only if asked."""

    @cached_property
    def unit(self) -> Mention | None:
        return unit_in(self.words)

    @cached_property
    def is_share(self) -> bool:
        """Whether it says only that its figures are percentages, and not of what."""
        is_percent = self.unit and self.unit.form is Form.PERCENT
        return bool(is_percent) and not any(map(names_result, self.entries))

    @cached_property
    def names_metric(self) -> bool:
        return names_metric(self.entries)

    @cached_property
    def names_setting(self) -> bool:
        """`Max` is left out, as it may be a statistic."""
        roles = roles_of([entry for entry in self.entries if not entry.statistic])
        return bool(roles & NO_RESULT) or Tag.LAYOUT in roles

    @cached_property
    def speaks_of_results(self) -> bool:
        is_statistic = len(self.words) == 1 and names_result(self.entries[0])
        return self.names_metric or Tag.MEASURED in self.roles or is_statistic

    @cached_property
    def mentions_result(self) -> bool:
        has_role = self.roles & {Tag.COLUMN, Tag.MEASURED}
        return bool(self.unit or has_role) or any(map(names_result, self.entries))

    @cached_property
    def is_result(self) -> bool:
        """Whether it is the name of one, as `Peak memory` is and `Notes on memory use` is not."""
        words = [word for word in self.words if word.text[0].isalpha()]
        telling = sum(names_result(word.entry) for word in words)
        return bool(self.unit and self.unit.unit) or 0 < len(words) <= 3 * telling

    @cached_property
    def is_version(self) -> bool:
        """`3.11`, or `3.9 → 3.10`"""
        texts = [word.text for word in self.words]
        return any("." in text for text in texts) and not any(text[0].isalpha() for text in texts)

    @cached_property
    def subject(self) -> tuple[LexiconEntry, ...]:
        """`Cost per token` is about cost."""
        pairs = pairwise((UNKNOWN, *self.entries))
        return tuple(e for last, e in pairs if e.subject is not None and Tag.PER not in last.roles)

    @cached_property
    def change(self) -> LexiconEntry | None:
        """`Speedup` and `Tokens saved` have one; `faster-parser` and `Accuracy ↑` have none."""
        for word, after in zip(self.words, (*self.entries[1:], None), strict=False):
            ends = not after or after.subject is not None or after.roles & _AFTER_A_CHANGE
            if word.entry.change and word.text[0].isalpha() and ends:
                return word.entry
        return None

    @cached_property
    def statistic(self) -> str | None:
        return next((entry.statistic for entry in self.entries if entry.statistic), None)


class Context(NamedTuple):
    """What stands over a block."""

    heading: Label
    outer_headings: Label
    lead_in: Label
    is_task: bool
    is_header: bool
    """Whether the block is a table's header row."""

    @property
    def speaks_of_results(self) -> bool:
        return self.heading.speaks_of_results or self.lead_in.speaks_of_results

    @property
    def is_guide(self) -> bool:
        return Tag.GUIDE in self.heading.roles or Tag.GUIDE in self.outer_headings.roles


class Cell(NamedTuple):
    """What stands over, and beside, a table's cell."""

    header: Label
    row: Label
    all_headers: Label
    figures_in_row: int
