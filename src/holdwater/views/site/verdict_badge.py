"""Picks the verdict's badge and colour. Only a verdict with no reservation is green."""

from collections.abc import Sequence
from typing import NamedTuple

from holdwater.model.answers import Summary
from holdwater.model.printable import counted
from holdwater.report.groups import Group
from holdwater.report.states import state_of


class Badge(NamedTuple):
    tone: str
    """A class of the style sheet: `good`, `mixed`, `weak`, `bad` or `none`."""
    text: str


def verdict_badge(summary: Summary, groups: Sequence[Group]) -> Badge:
    if summary.is_unreadable:
        return Badge("bad", "✗ cannot be read")
    group = _primary_group(summary, groups)
    if group is None:
        return Badge("none", "○ no verified claim")
    suite = next(suite for suite in summary.suites if suite.id == group.suite)
    state = state_of(group.main, suite) if group.main else group.weakest_state(suite)
    if not group.main and group.is_mixed(suite):
        return Badge("weak", f"△ {group.state_counts(suite)[0].text} members")
    if not state.stands:
        return Badge(state.tone, str(state))

    verdict = summary.verdict
    if verdict.losses:
        losses = len(verdict.losses)
        return Badge("mixed", f"{state}, with {counted(losses, 'loss', 'losses')}")
    if verdict.warnings:
        return Badge("mixed", f"{state}, with {counted(len(verdict.warnings), 'warning')}")
    return Badge("good", str(state))


def _primary_group(summary: Summary, groups: Sequence[Group]) -> Group | None:
    for group in groups:
        if group.id == summary.verdict_subject:
            return group
        for member in group.members:
            if summary.verdict_subject in member.ids:
                return Group(member.id, member)
    return None
