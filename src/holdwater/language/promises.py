"""Changes that a sentence asserts without a figure, and the words that promise them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from holdwater.language.meanings import (
    OPPOSITE,
    Reading,
    compound,
    is_negated,
    phrase_of,
)
from holdwater.language.sentences import QUANTITY, Sentence, Window, roles_of, until
from holdwater.language.statements import Change, Meaning
from holdwater.language.statistics import statistic_of
from holdwater.language.tags import LexiconEntry, Tag, Token, names_metric

_REACH = 5
_LONGEST_ITEM = 3
_OF_MERIT = (Change.BETTER, Change.WORSE)


class Said(NamedTuple):
    """A change of something measurable, by the index of its word."""

    at: int
    meaning: Meaning
    is_denied: bool


def changes_in(sentence: Sentence) -> Iterator[Said]:
    for index, word in enumerate(sentence.words):
        if word.entry.change and Tag.AMBIGUOUS not in word.entry.roles:
            window = sentence.window(index, index + 1)
            for meaning, is_denied in _meanings(word.entry, window):
                yield Said(index, meaning, is_denied)


def changes_within(
    sentence: Sentence, changes: Sequence[Said], start: int, end: int
) -> tuple[Meaning, ...]:
    """Return what the words from `start` to `end` assert, with or without a subject."""
    found: list[Meaning] = []
    for index, word in enumerate(sentence.words):
        if word.entry.change and start < word.end and word.start < end:
            own = [it for it in changes if it.at == index]
            is_bare = not own and not is_negated(sentence.window(index, index + 1))
            found += [it.meaning for it in own if not it.is_denied]
            if is_bare and word.entry.change in _OF_MERIT:
                found.append(Meaning(change=word.entry.change))
    return tuple(dict.fromkeys(found))


def _meanings(change: LexiconEntry, window: Window) -> Iterator[tuple[Meaning, bool]]:
    opening = until(window.before, Tag.BREAK, Tag.PREPOSITION)
    is_none = Tag.NEGATION in roles_of(opening[-1:]) and compound(opening) == tuple(opening[:-1])
    is_denied = is_negated(window) or is_none  # No token savings are…
    if window.has(Tag.DENIAL, after=0):
        return
    if Tag.INCIDENTAL in change.roles and not is_denied:
        return
    # `as fast as` denies `slower`; `twice as fast as` and `not as fast as` assert a change.
    is_parity = Tag.EQUATIVE in change.roles and QUANTITY not in window.before[:1]
    for subject in _objects(change, window):
        reading = Reading(change, subject)
        is_whole = change.changes or Tag.MERIT in change.roles  # `faster`, `outperforms`
        if reading.way and (is_whole or names_metric(subject) or _is_plain(change, subject)):
            way = OPPOSITE[reading.way] if is_parity else reading.way
            meaning = Meaning(reading.measures, way, False, statistic_of(window))
            yield meaning, is_denied != is_parity


def _is_plain(change: LexiconEntry, subject: Sequence[LexiconEntry]) -> bool:
    """A weak subject will do for a firm change: `lowers usage`, but not `more errors`."""
    return bool(subject) and Tag.WEAK not in change.roles


def _objects(change: LexiconEntry, window: Window) -> Iterator[tuple[LexiconEntry, ...]]:
    """Yield what a change is of: two things in `lowers latency and cost`."""
    after = [entry for entry in window.after if entry is not QUANTITY]
    if after and after[0].roles & {Tag.OF, Tag.IN, Tag.ON}:
        after = after[1:]
    phrase = () if Tag.COMPARISON in change.roles else phrase_of(after)
    subject = compound(phrase)
    if not subject:
        has_object = roles_of((*phrase[:1], *window.before[:1])) & {Tag.ARTICLE, Tag.DETERMINER}
        before = until(window.before[: 1 if has_object else 6], Tag.BREAK, Tag.AND)
        yield compound([*before[::-1], change] if change.subject is not None else before[::-1])
        return
    yield subject
    while len(after := after[len(phrase) :]) > 1 and after[0].roles & {Tag.AND, Tag.BREAK}:
        phrase = phrase_of(after := after[1:])
        if len(phrase) > _LONGEST_ITEM or change.changes or any(entry.change for entry in phrase):
            return
        if phrase and phrase[-1].subject:
            yield compound(phrase)


def promise_in(sentence: Sentence, changes: Sequence[Said]) -> Token | None:
    """Find `guaranteed to` or `always`, said without a hedge of a change for the better."""
    for index, meaning, is_denied in changes:
        if meaning.is_gain and not is_denied:
            for at in _may_promise(sentence, index):
                window = sentence.window(at, at + 1)
                is_hedged = is_negated(window) or window.has(Tag.HEDGE, 2, 1)
                is_hedged = is_hedged or window.clause().has(Tag.SUPPOSITION, after=0)
                is_advice = at == 0 and window.has(Tag.INSTRUCTION, 0, 1)  # Always use a faster…
                if Tag.PROMISE in sentence.entries[at].roles and not (is_hedged or is_advice):
                    return sentence.words[at]
    return None


def _may_promise(sentence: Sentence, change: int) -> Iterator[int]:
    """Yield the words that lead up to a change, and the one that ends a short sentence."""
    before = until(sentence.window(change, change).before[:_REACH], Tag.BREAK, Tag.AND)
    # `proven to cut`, but not `always welcome ideas to cut`
    before = before[: len(until(before, Tag.TO)) + 2]
    yield from range(change - len(before), change)
    last = len(sentence.words) - 1 - (not sentence.words[-1].text[0].isalnum())
    if change < last <= change + 2 * _REACH and Tag.AMBIGUOUS not in sentence.entries[last].roles:
        yield last
