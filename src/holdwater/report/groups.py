"""Metrics as every view arranges them: a family together, under one heading."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from holdwater.model.answers import SuiteView
from holdwater.model.formatting import headline
from holdwater.model.metrics import Metric
from holdwater.report import wording
from holdwater.report.states import State, state_of


class Group(NamedTuple):
    """One metric alone, or a family with the metric across it where that is declared."""

    id: str
    whole: Metric | None
    members: tuple[Metric, ...] = ()

    @property
    def metrics(self) -> tuple[Metric, ...]:
        return (self.whole, *self.members) if self.whole else self.members

    @property
    def suite(self) -> str:
        return self.metrics[0].suite

    @property
    def is_measured(self) -> bool:
        return any(metric.value is not None for metric in self.metrics)

    @property
    def heading(self) -> str:
        """The id, and the title where it says more than the id."""
        title = self.whole.title if self.whole else self.id
        return f"`{self.id}`" + f": {title}" * (_words(title) != _words(self.id))

    @property
    def result(self) -> str:
        """The whole's value, or else those of the lowest and the highest member."""
        if self.whole:
            return headline(self.whole)
        valued = [member for member in self.members if member.value is not None]
        valued.sort(key=lambda member: member.value or 0)
        size = f"{len(self.members):,} member{'s' * (len(self.members) != 1)}"
        if len({member.unit for member in valued}) != 1:
            return size
        ends = dict.fromkeys(map(headline, (valued[0], valued[-1])))
        return f"{size}: {' to '.join(ends)}"

    def remarks(self, suite: SuiteView) -> list[str]:
        """The whole's remarks, then the members', counted where they hold for only some."""
        own = wording.remarks(self.whole, suite) if self.whole else []
        found = Counter(it for member in self.members for it in wording.remarks(member, suite))
        size = len(self.members)
        of_members = (it if n == size else f"{it} in {n:,} of {size:,}" for it, n in found.items())
        return list(dict.fromkeys([*own, *of_members]))

    def states(self, suite: SuiteView) -> list[State]:
        found = {state_of(metric, suite) for metric in self.metrics}
        return [state for state in State if state in found]


def groups_of(metrics: Iterable[Metric]) -> list[Group]:
    wholes: dict[str, Metric] = {}
    members: dict[str, list[Metric]] = {}
    for metric in metrics:
        if metric.member:
            members.setdefault(metric.member.family, []).append(metric)
        else:
            members.setdefault(metric.id, [])
            wholes[metric.id] = metric
    return [Group(name, wholes.get(name), tuple(found)) for name, found in members.items()]


def _words(name: str) -> list[str]:
    return re.split(r"[-_.: ]+", name.lower())
