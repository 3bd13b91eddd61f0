"""Finds the other metrics that a figure speaks for, besides the one that it cites.

`12x faster on every input` speaks for the cited metric's whole family, and `encoding and decoding
are 2x faster` for two metrics. The figure must hold for each.
"""

from collections.abc import Sequence

from holdwater.language.statements import Figure, Frame, Qualifier, Role, Scope, Slot, Statement
from holdwater.lint.citations.identity import COMMONPLACE, Identity
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.name_words import said_in, stems_said
from holdwater.lint.citations.names import without_cited_figures
from holdwater.lint.citations.quantifiers import quantified_slots
from holdwater.lint.citations.siblings import only_difference
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.metrics import Metric, declared_id
from holdwater.model.terms import Comparison

_ALL_RIVALS = ("alternatives", "competitors", "competition", "rivals", "others", "rest")


def others_spoken_for(
    metric: Metric, figure: Figure, statement: Statement, index: MetricIndex
) -> Sequence[Metric]:
    if figure.quantity.qualifier is Qualifier.UP_TO:
        return ()
    identity, frame = index.identities.of(metric), figure.frame
    if metric.member and _speaks_for_family(identity, frame):
        return index.families[metric.member.family]
    # `Typically 12x faster` is not the best case.
    if frame.scope is Scope.USUALLY and is_best_member(metric, index):
        said = stems_said(without_cited_figures(statement.surroundings, statement))
        if not identity.member.is_said(said):
            return index.families[declared_id(metric)]
    listing = _listing_slots(frame, statement)
    if not listing and frame.scope not in (Scope.ALWAYS, Scope.EVERY):
        return ()
    siblings = index.identities.of_same_kind(metric)
    return [each.metric for each in siblings if _speaks_for(identity, each, frame, listing)]


def is_best_member(metric: Metric, index: MetricIndex) -> bool:
    """Whether it is the comparison with the largest gain of its family."""
    if metric.member is None or metric.compare is not Comparison.RATIO:
        return False
    members = index.families[metric.member.family]
    return len(members) > 1 and metric is max(members, key=lambda member: member.value or 0)


def is_said_of_each_member(figure: Figure, aggregate: Metric | None) -> bool:
    """`Every image shrinks by 22%` is not said of the mean over all images."""
    if aggregate is None or aggregate.across != "mean" or figure.meaning.statistic:
        return False
    subjects = [slot for slot in quantified_slots(figure.frame) if slot.role is Role.WHO]
    return bool(subjects) or figure.frame.scope is Scope.ALWAYS


def one_for_all(metric: Metric, other: Metric) -> Objection:
    detail = f"it does not hold for `{other.id}`"
    if metric.member is None:
        problem = f"is said of more than `{metric.id}` measures"
        return Objection(problem, "name the one case, or give each its own figure", detail)
    family = metric.member.family
    problem = f"is said of every case, and `{metric.id}` is one member of `{family}`"
    return Objection(problem, f"name the case, or cite `{family}` with a range or `up to`", detail)


def _speaks_for_family(member: Identity, frame: Frame) -> bool:
    """Whether a figure that cites one member is said of all: `always 12x faster`."""
    # `On large files it is always 12x faster` is said of large files.
    if member.member.is_said(said_in(frame.slots), besides=COMMONPLACE):
        return False
    if frame.scope is Scope.ALWAYS:
        return True
    if frame.scope is Scope.EVERY and quantified_slots(frame):
        return True
    is_rival = member.member.stems <= member.control.stems
    return is_rival and any(slot.text in _ALL_RIVALS for slot in frame.with_role(Role.AGAINST))


def _listing_slots(frame: Frame, statement: Statement) -> list[Slot]:
    """Return the slots that may name several cases: `lz4 and xz`, `than grep and ack`."""
    slots = quantified_slots(frame)
    # With a figure for each, a list may be shared out among them.
    if len(statement.all_figures) > 1 or statement.cells or frame.scope is Scope.SOME:
        return slots
    own = [slot for slot in frame.slots if not slot.is_shared]
    rivals = [slot for slot in own if slot.role is Role.AGAINST and slot.preposition == "than"]
    if len(rivals) > 1:
        slots += rivals
    return slots + [slot for slot in own if slot.is_list and slot.role is Role.WHO]


def _speaks_for(
    identity: Identity, sibling: Identity, frame: Frame, listing: Sequence[Slot]
) -> bool:
    contrast = only_difference(identity, sibling)
    if contrast is None:
        return False
    slots = [slot for slot in listing if (slot.role is Role.AGAINST) == contrast.is_of_control]
    besides = identity.stems | COMMONPLACE
    if contrast.theirs.is_spelled_out(said_in(slots), besides=besides):
        return True
    # Of two levels, the other may be a rival's. Of two comparisons, it is another case.
    if not identity.metric.compare or contrast.ours.is_said(said_in(frame.slots), sibling.stems):
        return False
    return any(slot.is_every for slot in slots)
