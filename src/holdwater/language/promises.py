"""Finds the word that promises an improvement: `guaranteed to lower your bill`, `always faster`."""

from collections.abc import Iterator, Sequence

from holdwater.language.changes import StatedChange
from holdwater.language.sentences import Sentence
from holdwater.language.tags import Tag, Token, until

_REACH_BEFORE = 5
_REACH_AFTER = 10


def find_promise(sentence: Sentence, changes: Sequence[StatedChange]) -> Token | None:
    """Return the first word that promises one of `changes`, if that is for the better."""
    for change in changes:
        if change.meaning.is_gain and not change.is_denied:
            for index in _indexes_near(sentence, change.token_index):
                if _is_firm_promise(sentence, index):
                    return sentence.tokens[index]
    return None


def _indexes_near(sentence: Sentence, change_index: int) -> Iterator[int]:
    """Yield the words that lead up to a change, and the last word of a short sentence."""
    window = sentence.window(change_index, change_index)
    before = until(window.before[:_REACH_BEFORE], Tag.BREAK, Tag.AND)
    # Only one word before `to` counts: `proven to cut`, but not `always welcome ideas to cut`.
    before = before[: len(until(before, Tag.TO)) + 2]
    yield from range(change_index - len(before), change_index)

    last = len(sentence.tokens) - 1
    if not sentence.tokens[last].text[0].isalnum():
        last -= 1
    is_near = change_index < last <= change_index + _REACH_AFTER
    if is_near and Tag.AMBIGUOUS not in sentence.entries[last].tags:
        yield last  # Lower latency, guaranteed.


def _is_firm_promise(sentence: Sentence, index: int) -> bool:
    if Tag.PROMISE not in sentence.entries[index].tags:
        return False
    window = sentence.window(index, index + 1)
    if window.is_negated() or window.has(Tag.HEDGE, before=2, after=1):
        return False  # not always; almost always
    if window.clause().has_before(Tag.SUPPOSITION):
        return False  # if it is always faster
    is_advice = index == 0 and window.has_after(Tag.INSTRUCTION, 1)  # Always use a faster linker.
    return not is_advice
