"""Doubts a figure whose unit or subject no rule pack knows: `21 KT`, `7x fewer queries`."""

from collections.abc import Sequence

from holdwater.language.statements import Change, Figure, Form, Role, Slot
from holdwater.language.tags import Tag
from holdwater.lint.citations.identities import Identities
from holdwater.lint.citations.identity import Identity
from holdwater.lint.citations.name_words import is_among, stems_of
from holdwater.lint.citations.unknown_names import unknown_name
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.terms import Measures

_UNITS_WITH_SYMBOLS = ("s", "B", "B/s", "1/s", "tokens", "USD", "%", "ratio")
_LONGEST_SYMBOL = 3


def doubt_of_unit(identity: Identity, figure: Figure) -> Objection | None:
    """Doubt `300 lines` where the metric is in tokens, or in any other unit that has a symbol."""
    noun, metric = figure.frame.noun, identity.metric
    if figure.quantity.form is not Form.BARE or metric.unit not in _UNITS_WITH_SYMBOLS:
        return None
    is_sign = len(noun) == 1 and not noun.isalnum()
    if not (is_sign or identity.telling_stems(noun)) or _is_known(identity, noun):
        return None
    problem = f'is in "{noun}", and `{metric.id}` is in {metric.unit}'
    remedy = f'use a unit that a rule pack knows, or add "{noun}" to the `units` of a pack'
    return Objection(problem, remedy, is_doubt=True)


def is_unit_symbol(noun: str) -> bool:
    """Whether a word looks like `KT`, which may scale its number in any way."""
    return len(noun) <= _LONGEST_SYMBOL


def doubt_of_subject(
    identity: Identity, figure: Figure, identities: Identities
) -> Objection | None:
    """Doubt `7x fewer queries` or `improves entropy by 86%`, where the metric is a time."""
    meaning, frame = figure.meaning, figure.frame
    if identity.metric.measures is Measures.MEMORY and Measures.SIZE in meaning.subjects:
        # `Output size` may be a size in memory, but only the author can tell.
        sizes = [slot for slot in frame.with_role(Role.COLUMN, Role.WHO) if "size" in slot.words]
        return _first_unknown(identity, sizes, identities)
    if meaning.subjects or meaning.change is None or not identity.metric.measures:
        return None
    slots = frame.with_role(Role.WHAT)
    if not slots and meaning.change in (Change.LOWER, Change.HIGHER, Change.BETTER):
        slots = [slot for slot in frame.with_role(Role.DOES) if not slot.is_shared]
    return _first_unknown(identity, slots, identities)


def _first_unknown(
    identity: Identity, slots: Sequence[Slot], identities: Identities
) -> Objection | None:
    for slot in slots:
        is_task = slot.role is Role.WHAT and identities.has_tag(slot.text, Tag.WORK)
        if (is_task or identity.telling_stems(slot.text)) and not _is_known(identity, slot.text):
            return unknown_name(identity, slot)
    return None


def _is_known(identity: Identity, text: str) -> bool:
    return any(is_among(word, identity.stems) for word in stems_of(text))
