"""Which side of a comparison a figure is said of: `grep is 3x slower` is said of the control."""

from collections.abc import Collection, Sequence

from holdwater.language.statements import Change, Frame, Meaning, Role, Slot
from holdwater.lint.citations.direction import is_improvement, is_regression
from holdwater.lint.citations.identity import COMMONPLACE, EARLIER, LATER, Identity, Name
from holdwater.lint.citations.name_words import (
    NEGATIONS,
    joined_stem,
    parts_of,
    said_in,
    stem_set,
    stems_of,
    stems_said,
)
from holdwater.lint.citations.names import normalize

_SAME_PRODUCT = stem_set("""
    one version release implementation library package variant checkpoint tool engine binary
    baseline standard stock default original
""")
"""With these, a name still names the same thing: `the stock grep binary` is grep."""
_RIVALS = stem_set("other competitor rival")
_MEANS = ("with", "using", "via", "when", "after", "if", "through", "under")


def is_said_of_control(
    identity: Identity, frame: Frame, meaning: Meaning, row_labels: Collection[str]
) -> bool:
    """Whether the control is the one that is said to change."""
    control, treatment = identity.control, identity.treatment
    if meaning.change is None or not control.spellings or not treatment.spellings:
        return False
    is_loss = meaning.change in (Change.WORSE, Change.HIGHER) and not meaning.is_gain
    rivals, subjects = frame.with_role(Role.AGAINST), frame.with_role(Role.WHO)
    is_title = any(not rival.preposition for rival in rivals)  # `old vs. new: 3x faster`
    if is_title or _names(control, treatment, rivals):
        return False
    if _names(treatment, control, rivals):
        return not _names(treatment, control, subjects)

    # Only a loss is the row's own. Under `Speedup`, the control's row may give our gain.
    if meaning.change is Change.WORSE and _is_row_of_control(identity, frame, row_labels):
        return True
    conditions = frame.with_role(Role.ON)
    if _leaves_treatment(identity, conditions, subjects):
        return True
    if is_loss and any(_puts_back_control(identity, slot) for slot in conditions):
        return not _names(treatment, control, subjects)
    if _describes_control(identity, frame) and _is_true_of_control(identity, is_loss):
        return True
    # In `raw: 986 kB, 94% saved`, the label is that of the first figure alone.
    has_own_subject = any(not slot.is_shared for slot in subjects)
    if not (is_loss or has_own_subject or frame.with_role(Role.DOES, Role.AGAINST)):
        return False
    return _has_control_as_subject(identity, frame)


def _describes_control(identity: Identity, frame: Frame) -> bool:
    """`A handwritten parser`, `other parsers` and `with grep` may each be the control."""
    slots = frame.with_role(Role.WHO, Role.DOES, Role.ON, Role.ROW, Role.COLUMN)
    if _names(identity.treatment, identity.control, slots):
        return False
    subjects = frame.with_role(Role.WHO)
    negated = {f"un{word}" for word in identity.treatment.stems}  # uncached
    if not (_RIVALS | negated).isdisjoint(said_in(subjects)):
        return True
    if not LATER.isdisjoint(said_in(subjects)):
        return False
    means = [slot for slot in frame.with_role(Role.ON) if slot.preposition in ("with", "using")]
    named = [slot for slot in (*subjects, *means) if not slot.is_shared or slot in means]
    besides = identity.treatment.stems | COMMONPLACE
    return identity.control.is_spelled_out(said_in(named), besides=besides)


def _is_true_of_control(identity: Identity, is_loss: bool) -> bool:
    """Words that may be said of either side are taken in the way that makes them true."""
    if is_loss:
        return is_improvement(identity.metric)
    return is_regression(identity.metric)


def _names(side: Name, other: Name, slots: Sequence[Slot]) -> bool:
    return side.is_spelled_out(said_in(slots), besides=other.stems)


def _is_exactly(side: Name, slot: Slot) -> bool:
    """`The old one` is the series `old`. `Old builds` may be anything."""
    words = stems_of(slot.text)
    # `The previous release` is the series `before`.
    if words & EARLIER and side.stems & EARLIER and words - _SAME_PRODUCT <= EARLIER:
        return True
    if not words or not side.is_spelled_out(stems_said(slot.text)):
        return False
    name = " ".join(word for word in slot.words if not stems_of(word) <= _SAME_PRODUCT)
    spellings = {joined_stem(spelling) for spelling in side.spellings}
    is_one_name = joined_stem(slot.text) in spellings or joined_stem(name) in spellings
    return is_one_name or words - _SAME_PRODUCT <= side.stems


def _is_row_of_control(identity: Identity, frame: Frame, row_labels: Collection[str]) -> bool:
    """With no row for the treatment, a row named `grep` may as well mean `against grep`."""
    has_own_row = any(normalize(name) in row_labels for name in identity.treatment.spellings)
    rows = frame.with_role(Role.ROW)
    return has_own_row and any(_is_exactly(identity.control, row) for row in rows)


def _leaves_treatment(
    identity: Identity, conditions: Sequence[Slot], subjects: Sequence[Slot]
) -> bool:
    """`without the cache` and `from the cache to the disk`, where `cache` is the treatment."""
    control, treatment = identity.control, identity.treatment
    if _names(treatment, control, subjects) or _is_negative(treatment):
        return False
    left = {slot.preposition for slot in conditions if _is_exactly(treatment, slot)}
    reached = {slot.preposition for slot in conditions if _is_exactly(control, slot)}
    return not left.isdisjoint(("without", "instead")) or ("from" in left and "to" in reached)


def _is_negative(side: Name) -> bool:
    """`no-cache` is what `without the cache` describes."""
    return any(not NEGATIONS.isdisjoint(parts_of(spelling)) for spelling in side.spellings)


def _puts_back_control(identity: Identity, condition: Slot) -> bool:
    """`3x slower without the cache`, `3x slower with grep`."""
    if condition.preposition == "without":
        return _names(identity.treatment, identity.control, [condition])
    return condition.preposition in _MEANS and _is_exactly(identity.control, condition)


def _has_control_as_subject(identity: Identity, frame: Frame) -> bool:
    """`grep is 3x slower`, but not `pytest is 3x faster with this plugin`, or `… than before`."""
    if not any(_is_exactly(identity.control, slot) for slot in frame.with_role(Role.WHO)):
        return False
    rivals = frame.with_role(Role.AGAINST)
    if any(slot.is_name and stems_of(slot.text) - COMMONPLACE for slot in rivals):
        return True
    if not LATER.isdisjoint(said_in(rivals)):
        return True
    others = [slot for slot in frame.slots if slot.role not in (Role.WHO, Role.ABOVE)]
    if rivals or any(slot.preposition in _MEANS for slot in others):
        return False
    said = said_in(others)
    return LATER.isdisjoint(said) and not identity.treatment.is_spelled_out(said)
