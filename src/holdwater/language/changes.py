"""Finds the changes that a sentence asserts or denies, with or without a figure.

`It lowers latency and cost` asserts two, and `it is never slower` denies one.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from holdwater.language.keywords import Keywords, Subject, leading_phrase, subject_in
from holdwater.language.meanings import OPPOSITE
from holdwater.language.sentences import Sentence
from holdwater.language.statements import Change, Meaning
from holdwater.language.statistics import named_statistic
from holdwater.language.tags import LexiconEntry, Tag, names_metric, tags_of, until
from holdwater.language.window import QUANTITY, Window

_LONGEST_LIST_ITEM = 3


class StatedChange(NamedTuple):
    token_index: int
    meaning: Meaning
    is_denied: bool


def find_changes(sentence: Sentence) -> list[StatedChange]:
    """Return each change of something measurable, in order."""
    changes: list[StatedChange] = []
    for index, token in enumerate(sentence.tokens):
        if token.entry.change and Tag.AMBIGUOUS not in token.entry.tags:
            changes += _changes_of_word(sentence, index)
    return changes


def changes_in_span(
    sentence: Sentence, changes: Sequence[StatedChange], start: int, end: int
) -> tuple[Meaning, ...]:
    """Return what some visible text, such as a link's, asserts. `wins` needs no subject there."""
    meanings: list[Meaning] = []
    for index, token in enumerate(sentence.tokens):
        if not (token.entry.change and start < token.end and token.start < end):
            continue
        if stated := [change for change in changes if change.token_index == index]:
            meanings += [change.meaning for change in stated if not change.is_denied]
        elif token.entry.change in (Change.BETTER, Change.WORSE):
            is_negated = sentence.window(index, index + 1).is_negated()
            if not is_negated:
                meanings.append(Meaning(change=token.entry.change))
    return tuple(dict.fromkeys(meanings))


def _changes_of_word(sentence: Sentence, index: int) -> Iterator[StatedChange]:
    word = sentence.tokens[index].entry
    window = sentence.window(index, index + 1)
    if window.has_before(Tag.DENIAL):
        return  # we never claimed that it is faster
    is_negated = window.is_negated() or _has_negated_subject(window)
    if Tag.INCIDENTAL in word.tags and not is_negated:
        return
    # `as fast as` denies `slower`, but `twice as fast as` and `not as fast as` assert a change.
    is_parity = Tag.EQUATIVE in word.tags and QUANTITY not in window.before[:1]
    is_denied = is_negated != is_parity
    for subject in _subjects_of(word, window):
        keywords = Keywords(word, subject)
        direction = keywords.direction
        if direction and _is_measurable(word, subject):
            if is_parity:
                direction = OPPOSITE[direction]
            meaning = Meaning(keywords.measures, direction, statistic=named_statistic(window))
            yield StatedChange(index, meaning, is_denied)


def _has_negated_subject(window: Window) -> bool:
    """Whether the word is the `savings` of `No token savings are claimed`."""
    opening = until(window.before, Tag.BREAK, Tag.PREPOSITION)
    return Tag.NEGATION in tags_of(opening[-1:]) and subject_in(opening) == tuple(opening[:-1])


def _is_measurable(change: LexiconEntry, subject: Subject) -> bool:
    if change.change_measures or Tag.MERIT in change.tags:
        return True  # `faster` and `outperforms` need no subject.
    if names_metric(subject):
        return True
    # A weak subject will do for a firm change: `lowers usage`, but not `more usage`.
    return bool(subject) and Tag.WEAK not in change.tags


def _subjects_of(change: LexiconEntry, window: Window) -> Iterator[Subject]:
    """Yield what a change is of: two things, in `lowers latency and cost`."""
    after = [entry for entry in window.after if entry is not QUANTITY]
    if after and after[0].tags & {Tag.OF, Tag.IN, Tag.ON}:
        after = after[1:]  # a reduction in latency
    phrase: Sequence[LexiconEntry] = ()
    if Tag.COMPARISON not in change.tags:
        phrase = leading_phrase(after)
    subject = subject_in(phrase)
    if not subject:
        yield _subject_before_change(change, window, phrase)
        return
    yield subject
    if not change.change_measures:
        yield from _further_subjects(after[len(phrase) :])


def _subject_before_change(
    change: LexiconEntry, window: Window, phrase: Sequence[LexiconEntry]
) -> Subject:
    """Return the subject of `memory use drops`. `The cache drops the file` has none."""
    neighbours = tags_of((*phrase[:1], *window.before[:1]))
    reach = 1 if neighbours & {Tag.ARTICLE, Tag.DETERMINER} else 6
    before = until(window.before[:reach], Tag.BREAK, Tag.AND)
    # The change may be part of its own subject: `token savings`.
    return subject_in([*reversed(before), change])


def _further_subjects(words: Sequence[LexiconEntry]) -> Iterator[Subject]:
    """Yield the subjects in the rest of a list: `, cost and memory use`."""
    while len(words) > 1 and words[0].tags & {Tag.AND, Tag.BREAK}:
        item = leading_phrase(words[1:])
        if len(item) > _LONGEST_LIST_ITEM or any(entry.change for entry in item):
            return
        if item and item[-1].subject:
            yield subject_in(item)
        words = words[1 + len(item) :]
