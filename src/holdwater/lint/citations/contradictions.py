"""Refuses words that rule the metric out, though no sibling has them.

For the series `/threads_8/encode`, these are `with 4 threads` and `it decodes`. For `/cache`,
beside `/plain`, it is `without the cache`.
"""

from collections.abc import Sequence

from holdwater.language.statements import Frame, Role, Slot, Statement
from holdwater.lint.citations.identities import Identities
from holdwater.lint.citations.identity import COMMONPLACE, Identity
from holdwater.lint.citations.name_words import (
    NEGATIONS,
    joined_stem,
    parts_of,
    stem_set,
    stems_of,
    stems_said,
)
from holdwater.lint.citations.names import without_cited_figures
from holdwater.lint.citations.parameters import Parameter, parameters_in
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.metrics import declared_id

ELSEWHERE = ("without", "instead", "from", "before", "after")
"""After these, a name need not be whose the figure is: `before v2, it took 5 s`."""

_OPPOSITES = [
    (stem_set(one), stem_set(other))
    for one, other in (
        ("encode compress pack serialize marshal encrypt",
         "decode decompress unpack deserialize unmarshal decrypt"),
        ("write", "read"),
        ("insert", "delete"),
        ("upload", "download"),
        ("train finetune", "inference predict"),
        ("sync synchronous synchronously", "async asynchronous asynchronously"),
        ("cold", "warm"),
        ("keep kept retain", "remove discard"),
    )
]  # fmt: skip
_SIZE_UNITS = stem_set("bit byte kb mb gb kib mib gib")
_SAME_TASKS = (stem_set("encode compress pack"), stem_set("decode decompress unpack"))


def check_contradiction(
    identity: Identity, frame: Frame, statement: Statement, identities: Identities
) -> Objection | None:
    own = [slot for slot in frame.slots if not slot.is_shared]
    slots = [slot for slot in own if slot.preposition not in (*ELSEWHERE, "unlike")]
    sentence = without_cited_figures(statement.text, statement)
    text = "\n".join([sentence, *(slot.text for slot in own)])
    for slot in slots:
        has_other_number = _has_other_number(identity, slot, text, identities)
        if has_other_number or _is_opposite(identity, slot, text):
            return _objection(identity, slot.text)
    for slot in slots:
        if _names_other_series(identity, slot, statement, identities):
            return _objection(identity, slot.text)
    for slot in own:
        if slot.preposition == "without" and _leaves_out_series(identity, slot, identities):
            return _objection(identity, f"without {slot.text}")
    return None


def same_tasks(stems: frozenset[str]) -> frozenset[str]:
    """Return the other names of a task: a codec `decodes` and `decompresses` alike."""
    return frozenset().union(*(names for names in _SAME_TASKS if names & stems))


def _is_opposite(identity: Identity, slot: Slot, text: str) -> bool:
    if slot.role in (Role.AGAINST, Role.PER):
        return False
    # `A new bit reader` is a thing, and `written in Rust` a state. Neither is the task.
    words = [word for word in slot.words if not word.endswith(("er", "ers", "ed", "en"))]
    named = frozenset().union(*map(stems_of, words))
    for pair in _OPPOSITES:
        for ours, theirs in (pair, pair[::-1]):
            is_one_sided = ours & identity.stems and not theirs & identity.stems
            if is_one_sided and theirs & named and ours.isdisjoint(stems_said(text)):
                return True
    return False


def _names_other_series(
    identity: Identity, slot: Slot, statement: Statement, identities: Identities
) -> bool:
    """Whether the slot names a series that the suite measures too, in the place of a side.

    `than ack` does, where the control is `grep` and some family has both as members.
    """
    if slot.role not in (Role.WHO, Role.AGAINST):
        return False
    side = identity.control if slot.role is Role.AGAINST else identity.treatment
    for other in identities.peers(identity, side):
        names = {joined_stem(name) for name in other.spellings} - COMMONPLACE - identity.stems
        if names & stems_said(slot.text):
            said = stems_said(statement.surroundings or statement.text)
            return not side.is_said(said, besides=other.stems)
    return False


def _has_other_number(identity: Identity, slot: Slot, text: str, identities: Identities) -> bool:
    """Whether the slot gives a word of the metric another number, and its own stands nowhere."""
    said = [parameter for line in text.splitlines() for parameter in parameters_in(line)]
    for typed in parameters_in(slot.text):
        own = [each for each in identity.parameters if each.is_comparable(typed)]
        if not own or _any_is_said(own, said):
            continue
        if not typed.is_spelled:
            return True
        # `one call` may be any one of a thousand, unless a sibling measures just one.
        for sibling in identities.of_same_kind(identity.metric):
            alike = [each for each in sibling.parameters if each.is_comparable(typed)]
            if any(each.has_value_of(typed) for each in alike):
                return True
    return False


def _any_is_said(own: Sequence[Parameter], said: Sequence[Parameter]) -> bool:
    """The `8` of `8 byte keys` is a size, and does not say `threads_8`."""
    sizes = {other.parts for other in said if other.word in _SIZE_UNITS}
    return any(
        each.has_value_of(other) and (each.is_comparable(other) or other.parts not in sizes)
        for each in own
        for other in said
    )


def _leaves_out_series(identity: Identity, slot: Slot, identities: Identities) -> bool:
    """Whether a level is said to be without the very thing that tells it from a sibling."""
    if identity.metric.compare or not slot.words:
        return False
    # `no-cache` is what `without the cache` describes.
    own_words = parts_of(" ".join([*identity.spellings, *identity.described.spellings]))
    if not NEGATIONS.isdisjoint(own_words):
        return False
    words = stems_of(slot.text) - COMMONPLACE
    for name in identity.names:
        is_whole_name = bool(words) and words == name.stems
        if is_whole_name and identities.has_alternative(identity, name):
            return True
    return False


def _objection(identity: Identity, words: str) -> Objection:
    metric = identity.metric
    series = " and ".join(f"`{arm.name}`" for arm in metric.arms or ()) or "something else"
    remedy = (
        f'cite another metric; if it is the same thing, add "{words}" to the `aliases` of '
        f"`{declared_id(metric)}`"
    )
    return Objection(f'is said of "{words}", and `{metric.id}` measures {series}', remedy)
