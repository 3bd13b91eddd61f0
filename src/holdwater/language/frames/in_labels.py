"""Reads the slots that a figure has from the text around it: its header, its row and a heading."""

import re
from collections.abc import Sequence
from functools import lru_cache

from holdwater.language.frames.phrases import phrases_after
from holdwater.language.frames.slots import slots_of
from holdwater.language.frames.words import words_in
from holdwater.language.statements import Role, Slot
from holdwater.markup.blocks import Block

_MOST_ROW_LABELS = 4
_LONGEST_LABEL = 4
"""How many words a later cell may have, and still label its row."""
_LABEL_LENGTH = 300
_RATE = re.compile(r"(?P<counted>\b[A-Za-z]{3,}s)(?: per |/)s(?:ec(?:ond)?)?\b")
_STARTS_WITH_NUMBER = re.compile(r"\W{0,3}\d")


def slots_in_table(row: Block, header: str, cells: Sequence[str], index: int) -> list[Slot]:
    """Return the slots of all that labels the cell at `index`."""
    slots = _slots_of_cell(header, cells, index)
    for label in row.second_header[index : index + 1]:
        slots += slots_of_label(label, Role.COLUMN)
    # The header in the corner may be the table's title.
    corner = [text.visible for text in row.header[:1] if index > 0]
    for label in (*row.group, *corner):
        slots += slots_of_label(label, Role.ABOVE)
    return [*slots, *slots_above(row.headings, row.lead_in)]


def _slots_of_cell(header: str, cells: Sequence[str], index: int) -> list[Slot]:
    """Return the slots of a cell's header, and of the other cells that label its row."""
    slots = list(slots_of_label(header, Role.COLUMN))
    others = [
        cell for place, cell in enumerate(cells[:_MOST_ROW_LABELS]) if cell and place != index
    ]
    for place, cell in enumerate(others):
        # The first cell is a label whatever it holds, but a later one may be a result or a remark.
        is_first = place == 0 and index > 0
        if not is_first and (_STARTS_WITH_NUMBER.match(cell) or len(cell.split()) > _LONGEST_LABEL):
            break
        slots += slots_of_label(cell, Role.ROW)
    return slots


def slots_above(headings: Sequence[str], lead_in: str) -> tuple[Slot, ...]:
    """Return the slots of a block's heading, and of the sentence that introduces it."""
    texts = [*headings[-1:], lead_in.rpartition(". ")[2]]
    return tuple(slot for text in texts for slot in slots_of_label(text, Role.ABOVE))


@lru_cache(maxsize=256)
def slots_of_label(text: str, role: Role) -> tuple[Slot, ...]:
    """Return the slots of a header or heading: `Time vs. grep` has a COLUMN and an AGAINST."""
    text = text[-_LABEL_LENGTH:]
    words = words_in(text, text, (0, len(text)), ())
    is_shared = role is Role.ABOVE
    # Alone, even `Before` or `With` is a name.
    if len(words) == 1:
        return (Slot(role, (words[0].text,), is_name=True, is_shared=is_shared),)
    slots = []
    for slot in slots_of(phrases_after(words)):
        own_role = Role.AGAINST if slot.role is Role.AGAINST else role
        slots.append(slot._replace(role=own_role, is_shared=is_shared))
    if role is Role.COLUMN and (rate := _RATE.search(text)):
        slots.append(Slot(Role.COUNTED, (rate["counted"],)))
    return tuple(slots)
