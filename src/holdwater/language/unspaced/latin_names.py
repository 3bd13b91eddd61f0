"""Reads a figure's frame from the names in Latin letters, which a translation leaves as they are.

In `plum 在 riscv 上比 grep 快 3 倍`, it is said of `plum`, on `riscv` and against `grep`.
"""

import re
from collections.abc import Iterator

from holdwater.language.frames.frame_reader import Reading
from holdwater.language.frames.in_sentence import SentenceFrames
from holdwater.language.frames.words import tokens_in
from holdwater.language.mentions import Mention, TokenView
from holdwater.language.statements import Frame, Role, Slot
from holdwater.language.tags import UNKNOWN, Tag, Token
from holdwater.language.unspaced.script import is_unspaced

_NAME = re.compile(r"[A-Za-z]\w*(?:[-./]\w+)*", re.ASCII)
_ROLE_OF_TAG = {Tag.COMPARISON: Role.AGAINST, Tag.IN: Role.ON}
_PREPOSITION_OF_ROLE = {Role.AGAINST: "than", Role.ON: "on"}
"""The checks of a frame know each role by its English preposition."""


class UnspacedFrames(SentenceFrames):
    def _read(self, focus: tuple[int, int], mention: Mention | None) -> Reading:
        view = TokenView(self._sentence.tokens)
        slots = (*self._names_before(view, focus[0]), *filter(_is_latin, self._labels))
        following = view.at(focus[1])
        noun = following.text if _may_be_unit(following) else ""
        return Reading(Frame(slots, noun=noun), stray=())

    def _counted(self, mention: Mention) -> list[Slot]:
        return list(filter(_is_latin, super()._counted(mention)))

    def _names_before(self, view: TokenView, focus: int) -> Iterator[Slot]:
        """Yield the names in the figure's clause whose role a particle or their place gives."""
        first = focus - len(self._sentence.window(focus, focus).clause().before)
        span = view.at(first).start, view.at(focus).start
        for name in _NAME.finditer(self._passage.text.visible, *span):
            indexes = tokens_in(view.tokens, name.span())
            if not indexes or view.at(indexes[0]).entry.subject is not None:
                continue
            role = _role_between(view.at(indexes[0] - 1), view.at(indexes[-1] + 1))
            if role is None and indexes[0] == 0:
                role = Role.WHO
            if role:
                yield Slot(role, (name[0],), _PREPOSITION_OF_ROLE.get(role, ""), is_name=True)


def _is_latin(slot: Slot) -> bool:
    """A translated word cannot be looked for among a metric's names."""
    return not is_unspaced(slot.text)


def _role_between(before: Token, after: Token) -> Role | None:
    """Chinese puts the particle before a name, `比 grep`, and Japanese after it, `grep より`."""
    for tag, role in _ROLE_OF_TAG.items():
        if tag in before.entry.tags and Tag.POSTPOSED not in before.entry.tags:
            return role
        if after.entry.tags >= {tag, Tag.POSTPOSED}:
            return role
    return None


def _may_be_unit(token: Token) -> bool:
    is_noun = token.entry is UNKNOWN or bool(token.entry.tags & {Tag.INPUT, Tag.PLAIN})
    return is_noun and token.text.isalpha()
