"""The packs' words in the form that the prefilter needs: as bytes, and grouped by their use."""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from functools import cache
from itertools import pairwise

from holdwater.language.mentions import EVERYDAY_MULTIPLE
from holdwater.language.statements import Qualifier
from holdwater.language.tags import LexiconEntry, Tag
from holdwater.language.tokenizer import Dictionary

_LETTERS_AND_SPACES = bytes(
    ord(char.lower() if char.isalnum() else " ") for char in map(chr, range(256))
)


class Needs(Enum):
    """What must stand near a word for it to matter."""

    NOTHING = auto()
    """`tenfold`"""
    UNIT = auto()
    """`three`, as in `three seconds`"""
    SUBJECT = auto()
    """`half`, as in `half the memory`"""
    CHANGE = auto()
    """`always`, as in `always faster`"""
    NUMBER = auto()
    """`factor`, as in `a factor of 3`"""
    DECIMALS = auto()
    """`accuracy`, as in `accuracy is 0.91`"""


def folded(text: str) -> bytes:
    """Return one lower-case byte for each character: offsets stay, and searches are faster."""
    return text.encode("latin-1", "replace").lower()


def spaced(text: bytes) -> bytes:
    """Return the text with a space for everything but letters and digits."""
    return text.translate(_LETTERS_AND_SPACES)


def words_of(text: bytes) -> list[bytes]:
    return spaced(text).split()


class Phrases:
    """Tells quickly whether some words might hold one of these phrases, by its first two words."""

    def __init__(self, phrases: Iterable[str]) -> None:
        split = [words_of(folded(phrase)) for phrase in phrases]
        self.singles = frozenset(words[0] for words in split if len(words) == 1)
        self.pairs = frozenset((words[0], words[1]) for words in split if len(words) > 1)
        self._first_words = frozenset(first for first, _ in self.pairs)

    def among(self, words: list[bytes]) -> bool:
        return not self.singles.isdisjoint(words) or not self.pairs.isdisjoint(pairwise(words))

    def scattered_among(self, words: set[bytes]) -> bool:
        """Like `among`, but the words of a phrase need not stand side by side."""
        if not self.singles.isdisjoint(words):
            return True
        return not self._first_words.isdisjoint(words) and any(map(words.issuperset, self.pairs))


class Triggers:
    """All that the prefilter knows of the packs. It is plain data, and cached with the lexicon."""

    def __init__(self, dictionary: Dictionary) -> None:
        def phrases(is_wanted: Callable[[LexiconEntry], object]) -> list[str]:
            return [phrase for phrase, entry in dictionary.entries.items() if is_wanted(entry)]

        def tagged(*tags: Tag) -> list[str]:
            return phrases(lambda entry: entry.tags.intersection(tags))

        suffixes = phrases(lambda entry: entry.is_suffix)
        changes = phrases(lambda entry: entry.change)
        measured_changes = phrases(lambda entry: entry.change_measures)
        subjects = phrases(lambda entry: entry.subject is not None)
        numbers = phrases(lambda entry: entry.scale or entry.number)

        self.suffixes = _first_words(suffixes)
        """What makes a quantity of the number before it: `ms`, `%`, `times`."""
        self.scales = _first_words(numbers + tagged(Tag.ARTICLE))
        """What may stand between a number and its unit: `million`."""
        self.counted = _first_words(phrases(lambda entry: entry.unit and entry.subject is not None))
        """The units that may stand some words after their number: `3k cached input tokens`."""
        self.before_units = _first_words(changes + tagged(Tag.PER))
        """What leads to a later unit: `9 requests per second`."""
        self.out_of = _first_words(tagged(Tag.OUT_OF)) | {b"/"}
        self.prepositions = Phrases(tagged(Tag.BY, Tag.TO, Tag.IN))
        self.joints = Phrases(tagged(Tag.TO, Tag.ARROW, Tag.COMPARISON))
        """What stands between a before and an after: `to`, `versus`."""
        self.qualifiers = Phrases(phrases(lambda entry: entry.qualifier))
        self.promises = Phrases(tagged(Tag.PROMISE))
        self.changes = Phrases(changes)
        self.measured_changes = Phrases(measured_changes)
        """The changes that name their own measure: `faster`, but not `less`."""
        self.subjects = Phrases(subjects)
        self.measures = Phrases(subjects + measured_changes)
        """Whatever names a measure: `memory`, `faster`."""

        self.needs: dict[bytes, Needs] = {}
        """The phrases that may be a statement without any digit, or with a bare number."""
        triggers = phrases(_needs_of)
        for phrase in triggers:
            needs = _needs_of(dictionary.entries[phrase])
            if needs and _is_latin(phrase) and phrase[-1].isalnum() and len(phrase) > 1:
                self.needs[b" ".join(words_of(folded(phrase)))] = needs
        self._by_first_word: dict[bytes, list[bytes]] = {}
        for key in self.needs:
            self._by_first_word.setdefault(key.partition(b" ")[0], []).append(key)
        self.leaders = _leaders(self.needs)
        """For each word of those phrases, the words that may go before it: `order` for `of`."""

        self.leading_signs = {
            folded(phrase[-1])
            for phrase in tagged(Tag.CURRENCY, Tag.TIMES)
            if _is_latin(phrase) and not phrase[-1].isalnum()
        }
        """What makes a quantity of the number after it: `$`, `×`."""
        first_words = {phrase.partition(" ")[0] for phrase in suffixes + triggers}
        self.non_latin = {word: max(word) for word in first_words if not _is_latin(word)}
        """The words that `folded` cannot hold, each with its rarest letter."""
        every_word = sorted(set(words_of(folded(" ".join(dictionary.entries)))))
        self._vocabulary = b" " + b" ".join(every_word) + b" "

    def phrases_in(self, text: bytes) -> Iterator[tuple[int, int, Needs]]:
        """Yield the start and end of each phrase of `needs` in folded text, in no order."""
        searched = spaced(text)
        words = searched.split()
        present, in_one_line = set(words), b" ".join(words)
        for first in self._by_first_word.keys() & present:
            for phrase in self._by_first_word[first]:
                if present.issuperset(phrase.split()) and phrase in in_one_line:
                    for match in _pattern_of(phrase).finditer(searched):
                        yield match.start(), match.end(), self.needs[phrase]

    def has_word_starting(self, letters: bytes) -> bool:
        return b" " + letters in self._vocabulary

    def has_word_longer_than(self, letters: bytes) -> bool:
        """Whether a word starts with these letters and goes on."""
        # The words are sorted, so the last one that starts so is no shorter one's beginning.
        last = self._vocabulary.rfind(b" " + letters)
        return last >= 0 and not self._vocabulary.startswith(b" " + letters + b" ", last)


def _needs_of(entry: LexiconEntry) -> Needs | None:
    if entry.multiple and entry.multiple > EVERYDAY_MULTIPLE:
        return Needs.NOTHING
    if entry.number or (entry.scale and not entry.unit) or entry.qualifier is Qualifier.UNDER:
        return Needs.UNIT
    if entry.fraction or entry.multiple:
        return Needs.SUBJECT
    if Tag.PROMISE in entry.tags:
        return Needs.CHANGE
    if Tag.FACTOR in entry.tags or Tag.CURRENCY in entry.tags:
        return Needs.NUMBER
    if Tag.SCORE in entry.tags:
        return Needs.DECIMALS
    return None


def _first_words(phrases: Iterable[str]) -> frozenset[bytes]:
    return frozenset(folded(phrase.partition(" ")[0]) for phrase in phrases)


def _leaders(phrases: Iterable[bytes]) -> dict[bytes, set[bytes]]:
    leaders: dict[bytes, set[bytes]] = {}
    for phrase in phrases:
        for word, following in pairwise(phrase.split()):
            leaders.setdefault(following, set()).add(word)
    return leaders


def _is_latin(phrase: str) -> bool:
    return max(phrase) <= "\xff"


@cache
def _pattern_of(phrase: bytes) -> re.Pattern[bytes]:
    """A text has few of the phrases, and one pattern for all would be slow to compile."""
    first, *others = phrase.split()
    # `re` searches far faster for a pattern that starts with letters, so it looks back after them.
    first_word = first + b"(?<![^ ]" + first + b")"
    return re.compile(b" +".join([first_word, *others]) + b"(?![^ ])")
