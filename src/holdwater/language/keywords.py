"""Finds the words that say what a quantity is about: its change and its subject.

In `it cuts token cost by 40%`, the change is `cuts` and the subject is `token cost`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from holdwater.language.statements import Change
from holdwater.language.tags import LexiconEntry, Tag, is_per, tags_of, until
from holdwater.language.window import Window
from holdwater.model.terms import Measures

PHRASE_ENDS = (Tag.BREAK, Tag.AND, Tag.PREPOSITION, Tag.COMPARISON, Tag.PER)
_LONGEST_PHRASE = 6
_DIRECTION_OF_MERIT = {Change.HIGHER: Change.BETTER, Change.LOWER: Change.WORSE}

Subject = tuple[LexiconEntry, ...]
"""The words of a compound, in the order written: `token cost`."""


class Keywords(NamedTuple):
    change: LexiconEntry | None = None
    subject: Subject = ()
    change_follows: bool = False
    """Whether the change stands after the quantity, as in `3x faster`."""

    @property
    def measures(self) -> frozenset[Measures]:
        """`token usage` is about tokens, `token cost` about cost, `faster tokens` about time."""
        named: frozenset[Measures] = frozenset()
        for entry in self.subject:
            if entry.subject:
                named = narrowed(entry.subject, by=named)
        if self.change and self.change.change_measures:
            return narrowed(self.change.change_measures, by=named)
        return named

    @property
    def direction(self) -> Change | None:
        if self.change is None or self.change.change is None:
            return None
        if self.change.change_measures:
            return self.change.change
        return self.direction_for_subject(self.change.change)

    def direction_for_subject(self, direction: Change) -> Change:
        """More `speed` is better, whether it was measured as a time or as a rate."""
        if self.subject and Tag.MERIT in self.subject[-1].tags:
            return _DIRECTION_OF_MERIT.get(direction, direction)
        return direction

    @property
    def topics(self) -> frozenset[str]:
        """The names of the packs whose words gave the measures."""
        words = list(self.subject)
        if measures := self.measures:
            words = [entry for entry in words if entry.subject and entry.subject & measures]
        if self.change and (self.change.change_measures or not words):
            words.append(self.change)
        return frozenset().union(*(entry.topics for entry in words))


def narrowed(measures: frozenset[Measures], by: frozenset[Measures]) -> frozenset[Measures]:
    """Return the measures that are also in `by`, or all of them where none is."""
    return (measures & by) or measures


def find_keywords(window: Window) -> Keywords:
    """Return the change and subject that follow a quantity, or else the nearest before it."""
    window = _without_divisor(window)
    phrase = leading_phrase(window.after)
    subject = subject_in(phrase)
    following = next((entry for entry in phrase if entry.change), None)
    preceding = _change_before(window)
    if following and preceding and Tag.INCIDENTAL in following.tags:
        following = None  # cuts 40% overhead

    change = following or preceding
    if not following and preceding and preceding.change_measures and _is_specific(subject):
        is_same_phrase = preceding in until(window.before, *PHRASE_ENDS)
        if not is_same_phrase:
            change = None  # faster, with 95% accuracy

    has_specific_noun = _is_specific(subject[-1:])
    has_comparative = following is not None and bool(following.change_measures)
    if not (has_specific_noun or has_comparative):
        subject = _subject_outside(window, phrase) or subject
    elif not subject:
        subject = _subject_before(window.before)
    elif not change and window.has_before(Tag.SUCCESS, 2):
        subject = _subject_before(window.before) or subject  # is right 92% of the time
    return Keywords(change, subject, change_follows=following is not None)


def leading_phrase(words: Sequence[LexiconEntry]) -> Sequence[LexiconEntry]:
    """Return the phrase that `words` start with: `fewer input tokens`, `of the time`."""
    for index, entry in enumerate(words[:_LONGEST_PHRASE]):
        if index == 0 and (entry.change or Tag.OF in entry.tags):
            if Tag.COMPARISON in entry.tags:
                return words[:1]
        elif not entry.tags.isdisjoint(PHRASE_ENDS):
            if entry.change and Tag.COMPARISON in entry.tags:  # `less than` is part of it.
                return words[: index + 1]
            return words[:index]
    return words[:_LONGEST_PHRASE]


def subject_in(phrase: Sequence[LexiconEntry]) -> Subject:
    return tuple(entry for entry in phrase if entry.subject is not None)


def _is_specific(words: Sequence[LexiconEntry]) -> bool:
    """Whether a word says what is measured: `memory` does, and `usage` does not."""
    return any(entry.subject for entry in words)


def _without_divisor(window: Window) -> Window:
    """`$400/month saved` says what `$400 saved` does."""
    if window.after and is_per(window.after[0]):
        return Window(window.before, window.after[2:])
    return window


def _subject_outside(window: Window, phrase: Sequence[LexiconEntry]) -> Subject:
    """Return the subject of a quantity whose own phrase names none."""
    earlier = _subject_before(window.before)
    if not phrase and _is_specific(earlier):
        return earlier  # cuts memory by 40% in short runs
    return _subject_after(window.after, phrase) or earlier


def _subject_after(after: Sequence[LexiconEntry], phrase: Sequence[LexiconEntry]) -> Subject:
    """Return the subject of `a 40% reduction in token usage` or `saves 40% on your bill`."""
    rest = after[len(phrase) :]
    if not rest or rest[0].tags.isdisjoint((Tag.OF, Tag.IN, Tag.ON)):
        return ()
    if phrase and not phrase[-1].change and phrase[-1].subject is None:
        return ()  # The preposition belongs to some other noun.
    return subject_in(until(rest[1:_LONGEST_PHRASE], *PHRASE_ENDS))


def _subject_before(before: Sequence[LexiconEntry]) -> Subject:
    """Return the nearest compound that says what is measured."""
    found: list[LexiconEntry] = []
    for index, entry in enumerate(before):
        if entry.subject is not None and (found or not _narrows_another(before[index + 1 :])):
            found.insert(0, entry)
        elif _is_specific(found):
            break
    return tuple(found)


def _narrows_another(before: Sequence[LexiconEntry]) -> bool:
    """Whether the noun after these words is the second in `cost per token`, `memory at startup`."""
    if not before:
        return False
    if is_per(before[0]):
        return True
    if Tag.PREPOSITION not in before[0].tags or Tag.OF in before[0].tags:
        return False
    return _is_specific(until(before[1:3], Tag.BREAK, Tag.AND))


def _change_before(window: Window) -> LexiconEntry | None:
    """Return the nearest change, unless another verb stands between: `is faster and uses 40%`.

    An incidental change such as `adds` counts only where there is no other.
    """
    incidental = None
    follows_by = window.has_before(Tag.BY, 1)
    adjacent = 1 if follows_by else 0
    for distance, entry in enumerate(window.before):
        if distance > adjacent and Tag.AMBIGUOUS in entry.tags:
            continue  # `is up 40%`, but not `sign up and get 40%`
        if distance > 0 and _describes_input(entry, window.before[distance + 1 : distance + 2]):
            continue
        if entry.change:
            if Tag.INCIDENTAL not in entry.tags:
                return entry
            incidental = incidental or entry
        if Tag.RESULT in entry.tags and entry.subject is None and not follows_by:
            break
    return incidental


def _describes_input(word: LexiconEntry, word_before: Sequence[LexiconEntry]) -> bool:
    """Whether a word is a comparative like that of `on smaller files`."""
    if not word.change_measures:
        return False
    tags = tags_of(word_before)
    return Tag.PREPOSITION in tags and tags.isdisjoint((Tag.TO, Tag.IN, Tag.BE))
