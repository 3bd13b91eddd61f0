"""Groups metrics for display, so that a family stands together under one heading."""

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
    """A single metric, or a family."""

    id: str
    main: Metric | None
    """The metric with the group's id. A family has one only if it is declared with `across`."""
    members: tuple[Metric, ...] = ()

    @property
    def metrics(self) -> tuple[Metric, ...]:
        if self.main:
            return self.main, *self.members
        return self.members

    @property
    def suite(self) -> str:
        return self.metrics[0].suite

    @property
    def is_measured(self) -> bool:
        return any(metric.value is not None for metric in self.metrics)

    @property
    def heading(self) -> str:
        """The id, and the title unless it only repeats the id."""
        if self.main and _words(self.main.title) != _words(self.id):
            return f"`{self.id}`: {self.main.title}"
        return f"`{self.id}`"

    @property
    def result(self) -> str:
        """The value, or a family's range, such as `3 members: 410 MB/s to 3.8 GB/s`."""
        if self.main:
            return headline(self.main)
        measured = [member for member in self.members if member.value is not None]
        measured.sort(key=lambda member: member.value or 0)
        size = wording.counted(len(self.members), "member")
        if len({member.unit for member in measured}) != 1:
            return size
        return f"{size}: {wording.range_text(headline(measured[0]), headline(measured[-1]))}"

    def remarks(self, suite: SuiteView) -> list[str]:
        """Return the remarks of all its metrics, such as `p95` and `worse in 1 of 3`."""
        remarks = []
        if self.main:
            remarks += wording.remarks(self.main, suite)
        counts: Counter[str] = Counter()
        for member in self.members:
            counts.update(wording.remarks(member, suite))
        for remark, count in counts.items():
            if count == len(self.members):
                remarks.append(remark)
            else:
                remarks.append(f"{remark} in {count:,} of {len(self.members):,}")
        return list(dict.fromkeys(remarks))

    def states(self, suite: SuiteView) -> list[State]:
        """Return each state that one of its metrics has, the best first."""
        found = {state_of(metric, suite) for metric in self.metrics}
        return [state for state in State if state in found]


def groups_of(metrics: Iterable[Metric]) -> list[Group]:
    """Return the groups in the order of their first metrics."""
    mains: dict[str, Metric] = {}
    members: dict[str, list[Metric]] = {}
    for metric in metrics:
        if metric.member:
            members.setdefault(metric.member.family, []).append(metric)
        else:
            members.setdefault(metric.id, [])
            mains[metric.id] = metric
    return [Group(name, mains.get(name), tuple(found)) for name, found in members.items()]


def _words(name: str) -> list[str]:
    return re.split(r"[-_.: ]+", name.lower())
