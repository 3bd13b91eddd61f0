"""A block's text to sentences, and a sentence to the words around each of its quantities."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from holdwater.language.mentions import Mention
from holdwater.language.quantities import mentions_in
from holdwater.language.statements import Form
from holdwater.language.tags import DIGITS, UNKNOWN, LexiconEntry, Tag, Token
from holdwater.language.tokenizer import Dictionary
from holdwater.model.terms import Measures

REACH = 14
"""How many words on each side of a quantity are its own."""
_ALL = 2 * REACH
LONGEST = 10_000
"""No person writes a sentence of more characters."""
_OVERLAP = 200
_RUN = 6
_ANY_DIGIT = str.maketrans("123456789", "0" * 9)

QUANTITY = LexiconEntry(roles=frozenset([Tag.BREAK]))
"""Stands for another quantity in a window."""

_PUNCTUATION = LexiconEntry(roles=frozenset([Tag.BREAK]))
_RATE = LexiconEntry(subject=frozenset([Measures.THROUGHPUT]))
_BREAKS = frozenset([*",;()[]—–·•|，；（）、", "--", "---", "-"])
_END = re.compile(r"""[.!?](?<![.!?]{2})[.!?]*+["'”’)\]]*+\s++|[。！？]\s*""")


def split(text: str, dictionary: Dictionary, starts: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Yield where each sentence starts and ends. `starts` are places known to start one."""
    ends = (end.end() for end in _END.finditer(text) if not _is_abbreviation(text, end, dictionary))
    for start, end in pairwise(sorted({0, *starts, *ends, len(text)})):
        if sentence := text[start:end].lstrip():
            yield end - len(sentence), end - len(sentence) + len(sentence.rstrip())


def pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cut a long sentence at spaces, with an overlap so that no figure is parted from its words."""
    while end - start > LONGEST:
        cut = text.rfind(" ", start + LONGEST // 2, start + LONGEST)
        cut = cut if cut > 0 else start + LONGEST
        yield start, cut
        start = text.find(" ", cut - _OVERLAP, cut) + 1 or cut - _OVERLAP
    yield start, end


def wordings(piece: str) -> set[tuple[str, ...]]:
    """Return its runs of a few words, digits aside, to know a piece that says nothing new."""
    words = piece.translate(_ANY_DIGIT).split()
    return {tuple(words[at : at + _RUN]) for at in range(max(len(words) - _RUN + 1, 1))}


def _is_abbreviation(text: str, end: re.Match[str], dictionary: Dictionary) -> bool:
    word = text[max(end.start() - 8, 0) : end.start()].rpartition(" ")[2].lstrip("([").lower()
    roles = dictionary.entries.get(word.replace(".", " . "), UNKNOWN).roles
    if Tag.ABBREVIATION not in roles:
        return False
    # `etc.` may also end its sentence.
    return Tag.AMBIGUOUS not in roles or not text[end.end() : end.end() + 1].isupper()


class Window(NamedTuple):
    """The words on each side of something, nearest first."""

    before: tuple[LexiconEntry, ...]
    after: tuple[LexiconEntry, ...]

    def within(self, before: int = _ALL, after: int = _ALL) -> tuple[LexiconEntry, ...]:
        return self.before[:before] + self.after[:after]

    def has(self, role: Tag, before: int = _ALL, after: int = _ALL) -> bool:
        for entry in self.before[:before] + self.after[:after]:  # noqa: SIM110 (twice as fast)
            if role in entry.roles:
                return True
        return False

    def tally(self, role: Tag) -> int:
        return sum(role in entry.roles for entry in self.within())

    def clause(self) -> "Window":
        return Window(tuple(until(self.before, Tag.BREAK)), tuple(until(self.after, Tag.BREAK)))


class Sentence:
    def __init__(self, words: Sequence[Token]) -> None:
        self.words = words
        self.mentions = mentions_in(words)
        self.quantities = [
            it for it in self.mentions if it.form is not Form.BARE and not it.is_name
        ]

    @cached_property
    def entries(self) -> tuple[LexiconEntry, ...]:
        """For each word what it is, as seen from a quantity."""
        entries = [_PUNCTUATION if word.text in _BREAKS else word.entry for word in self.words]
        for index, (last, word) in enumerate(pairwise(self.words), 1):
            if word.text == "-" and last.end == word.start:
                entries[index] = DIGITS
            elif word.entry.unit in ("s", "min") and is_per(last.entry):
                entries[index - 1 : index + 1] = _RATE, _RATE
        if entries and self.words[-1].text in ".!?":
            entries[-1] = _PUNCTUATION
        for mention in self.quantities:
            first, stop = mention.outer
            entries[first:stop] = [QUANTITY] * (stop - first)
        return tuple(entries)

    @cached_property
    def roles(self) -> frozenset[Tag]:
        return roles_of(self.entries)

    def window(self, first: int, stop: int) -> Window:
        before = self.entries[max(first - REACH, 0) : first]
        return Window(before[::-1], self.entries[stop : stop + REACH])

    def around(self, mention: Mention) -> Window:
        """Return a quantity's window. Words inside it count too: `16 fewer bytes`, `halves`."""
        before, after = self.window(*mention.outer)
        inside = (word.entry for word in self.words[mention.first : mention.stop])
        return Window(before, (*(entry for entry in inside if entry.change), *after))


def is_per(entry: LexiconEntry) -> bool:
    return Tag.PER in entry.roles and Tag.ARTICLE not in entry.roles


def roles_of(entries: Sequence[LexiconEntry]) -> frozenset[Tag]:
    return frozenset().union(*[entry.roles for entry in set(entries)])


def until(entries: Sequence[LexiconEntry], *roles: Tag) -> Sequence[LexiconEntry]:
    """Return the entries before the first that has one of `roles`."""
    for index, entry in enumerate(entries):
        if not entry.roles.isdisjoint(roles):
            return entries[:index]
    return entries
