"""The packs' words as the cheap search wants them: bytes, by what else it demands of each."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from itertools import groupby, pairwise

from holdwater.language.mentions import EVERYDAY_MULTIPLE
from holdwater.language.statements import Qualifier
from holdwater.language.tags import LexiconEntry, Tag
from holdwater.language.tokenizer import Dictionary

LETTERS = bytes(ord(c.lower()) if c.isalnum() else 32 for c in map(chr, range(256)))
"""For `bytes.translate`: all but letters and digits become spaces."""


class Company(Enum):
    """What must stand near a word for it to matter."""

    NONE = auto()
    UNIT = auto()
    SUBJECT = auto()
    CHANGE = auto()
    NUMBER = auto()
    DECIMALS = auto()


_NEEDS: dict[Company, Callable[[LexiconEntry], object]] = {
    Company.DECIMALS: lambda entry: Tag.SCORE in entry.roles,
    Company.NUMBER: lambda entry: entry.roles & {Tag.FACTOR, Tag.CURRENCY},
    Company.CHANGE: lambda entry: Tag.PROMISE in entry.roles,
    Company.SUBJECT: lambda entry: entry.fraction or entry.multiple,
    Company.UNIT: lambda entry: (
        entry.number or (entry.scale and not entry.unit) or entry.qualifier is Qualifier.UNDER
    ),
    Company.NONE: lambda entry: (entry.multiple or 0) > EVERYDAY_MULTIPLE,
}


def folded(text: str) -> bytes:
    """One byte for each character, so that offsets stay, and searches are several times faster."""
    return text.encode("latin-1", "replace").lower()


class Phrases:
    """Tells quickly whether some words might hold one of these phrases."""

    def __init__(self, phrases: Iterable[str]) -> None:
        split = [folded(phrase).translate(LETTERS).split() for phrase in phrases]
        self.singles = frozenset(words[0] for words in split if len(words) == 1)
        self.pairs = frozenset((words[0], words[1]) for words in split if len(words) > 1)

    def among(self, words: list[bytes]) -> bool:
        return not (self.singles.isdisjoint(words) and self.pairs.isdisjoint(pairwise(words)))


class Triggers:
    def __init__(self, dictionary: Dictionary) -> None:
        def phrases(wanted: Callable[[LexiconEntry], object]) -> list[str]:
            entries = set(filter(wanted, set(dictionary.entries.values())))
            return [phrase for phrase, entry in dictionary.entries.items() if entry in entries]

        def firsts(wanted: Callable[[LexiconEntry], object]) -> frozenset[bytes]:
            return frozenset(folded(phrase.partition(" ")[0]) for phrase in phrases(wanted))

        self.suffixes = firsts(lambda entry: entry.is_suffix)
        self.scales = firsts(lambda it: it.scale or it.number or Tag.ARTICLE in it.roles)
        self.counted = firsts(lambda entry: entry.unit and entry.subject is not None)
        self.before_units = firsts(lambda entry: entry.change or Tag.PER in entry.roles)
        self.out_of = firsts(lambda entry: Tag.OUT_OF in entry.roles)
        self.leads = Phrases(phrases(lambda entry: entry.roles & {Tag.BY, Tag.TO, Tag.IN}))
        joints = {Tag.TO, Tag.ARROW, Tag.COMPARISON}
        self.joints = Phrases(phrases(lambda entry: entry.roles & joints))
        self.qualifiers = Phrases(phrases(lambda entry: entry.qualifier))
        self.changes = Phrases(phrases(lambda entry: entry.change))
        self.own_changes = Phrases(phrases(lambda entry: entry.changes))
        self.subjects = Phrases(phrases(lambda entry: entry.subject is not None))

        needs = {phrase: need for need, has in _NEEDS.items() for phrase in phrases(has)}
        self.needs = {
            b" ".join(folded(phrase).translate(LETTERS).split()): need
            for phrase, need in needs.items()
            if _is_latin(phrase) and phrase[-1].isalnum() and len(phrase) > 1
        }
        self.words = b" (?! )(" + _any_of(self.needs).replace(b" ", b" +") + b")(?= )"
        """A pattern for the keys of `needs`."""
        leading = phrases(lambda it: it.roles & {Tag.CURRENCY, Tag.TIMES})
        self.signs = {folded(it[-1]) for it in leading if _is_latin(it) and not it[-1].isalnum()}
        """Those that make something of the digits after them: `$`, `×`."""
        suffixes = phrases(lambda entry: entry.is_suffix)
        rare = {phrase.partition(" ")[0] for phrase in (*suffixes, *needs)}
        self.rare = {word: max(word) for word in rare if not _is_latin(word)}
        """The words that one byte a letter cannot hold, each with its rarest letter."""


def _is_latin(phrase: str) -> bool:
    return max(phrase) <= "\xff"


def _any_of(words: Iterable[bytes]) -> bytes:
    """Return a pattern that branches letter by letter, which `re` runs far faster than a list."""
    branches = []
    for first, group in groupby(sorted(words), key=lambda word: word[:1]):
        rests = [word[1:] for word in group]
        branches.append(first + (rests[0] if len(rests) == 1 else b"(?:" + _any_of(rests) + b")"))
    return b"|".join(reversed(branches))
