"""Groups metrics for display, so that a family stands together under one heading."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from holdwater.model.answers import Family, SuiteView
from holdwater.model.formatting import compares_speed, headline, in_one_unit, short_headline
from holdwater.model.metrics import Metric
from holdwater.model.printable import counted
from holdwater.report import wording
from holdwater.report.states import State, state_of


class StateCount(NamedTuple):
    """A state, and how many of a family's members have it if not all do."""

    state: State
    share: str = ""
    """Such as `3 of 4`."""

    @property
    def text(self) -> str:
        if self.share:
            return f"{self.state.word} for {self.share}"
        return self.state.word

    def __str__(self) -> str:
        return f"{self.state.sign} {self.text}"


class Group(NamedTuple):
    """A single metric, or a family."""

    id: str
    main: Metric | None
    """The metric with the group's id. A family has one only if it is declared with `across`."""
    members: tuple[Metric, ...] = ()
    """Ranked, and shown in one unit."""
    family: Family | None = None

    @property
    def metrics(self) -> tuple[Metric, ...]:
        if self.main:
            return self.main, *self.members
        return self.members

    @property
    def ids(self) -> list[str]:
        """Its own id, and those of its members."""
        return [self.id, *(member.id for member in self.members)]

    @property
    def has_losses(self) -> bool:
        return any(metric.is_loss for metric in self.metrics)

    @property
    def suite(self) -> str:
        return self.metrics[0].suite

    @property
    def is_measured(self) -> bool:
        return any(metric.value is not None for metric in self.metrics)

    @property
    def heading(self) -> str:
        """The id, and the title unless it only repeats the id."""
        titled = self.main or self.family
        if titled and _words(titled.title) != _words(self.id):
            return f"`{self.id}`: {titled.title}"
        return f"`{self.id}`"

    @property
    def result(self) -> str:
        """The value, or a family's range, such as `3 members: 410 MB/s to 3,800 MB/s`."""
        if self.main:
            return headline(self.main)
        measured = [member for member in self.members if member.value is not None]
        measured.sort(key=lambda member: member.value or 0)
        size = counted(len(self.members), "member")
        if len({member.unit for member in measured}) != 1:
            return size
        lowest, highest = short_headline(measured[0]), short_headline(measured[-1])
        return f"{size}: {wording.range_text(lowest, highest)}"

    @property
    def direction(self) -> str:
        """Of a family, `lower is better` or the like; else nothing."""
        if not self.family or not self.family.better:
            return ""
        # A speed-up is shown as a factor, of which `lower is better` would be untrue.
        if compares_speed(self.members[0]):
            return "faster is better"
        return f"{self.family.better} is better"

    def remarks(self, suite: SuiteView) -> list[str]:
        """Return the remarks of all its metrics, such as `p95` and `worse in 1 of 3`."""
        remarks = []
        if self.main:
            remarks += wording.remarks(self.main, suite)
        if self.direction:
            remarks.append(self.direction)
        counts: Counter[str] = Counter()
        for member in self.members:
            counts.update(wording.remarks(member, suite))
        for remark, count in counts.items():
            if count == len(self.members):
                remarks.append(remark)
            else:
                remarks.append(f"{remark} in {count:,} of {len(self.members):,}")
        return list(dict.fromkeys(remarks))

    def member_remarks(self, member: Metric) -> list[str]:
        """Return the notes of a member's row: `best`, `worse` or `no clear change`."""
        remarks = []
        if self.family and self.family.best == member.id and not member.is_loss:
            remarks.append("best")
        if remark := wording.no_gain_remark(member):
            remarks.append(remark)
        return remarks

    def states(self, suite: SuiteView) -> list[State]:
        """Return each state that one of its metrics has, the best first."""
        found = {state_of(metric, suite) for metric in self.metrics}
        return [state for state in State if state in found]

    def weakest_state(self, suite: SuiteView) -> State:
        return self.states(suite)[-1]

    def is_mixed(self, suite: SuiteView) -> bool:
        """Whether some of its metrics stand, and some do not."""
        states = self.states(suite)
        return states[0].stands and not states[-1].stands

    def state_counts(self, suite: SuiteView) -> list[StateCount]:
        """Return the main metric's state and, where they differ from it, the members' states."""
        states = self.states(suite)
        if len(states) == 1:
            return [StateCount(states[0])]
        found = []
        if self.main:
            found.append(StateCount(state_of(self.main, suite)))
        counts = Counter(state_of(member, suite) for member in self.members)
        for state in states:
            if counts[state]:
                found.append(StateCount(state, f"{counts[state]:,} of {len(self.members):,}"))
        return found


def groups_of(metrics: Iterable[Metric], families: Iterable[Family]) -> list[Group]:
    """Return the groups in the order of their first metrics."""
    by_id = {metric.id: metric for metric in metrics}
    families_by_id = {family.id: family for family in families}
    names = []
    for metric in by_id.values():
        if metric.member and metric.member.family in families_by_id:
            names.append(metric.member.family)
        else:
            names.append(metric.id)

    groups = []
    for name in dict.fromkeys(names):
        family = families_by_id.get(name)
        members: list[Metric] = []
        if family:
            members = [by_id[member_id] for member_id in family.ranking]
        groups.append(Group(name, by_id.get(name), in_one_unit(members), family))
    return groups


def _words(name: str) -> list[str]:
    return re.split(r"[-_.: ]+", name.lower())
