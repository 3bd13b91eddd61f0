"""Says which statistic a figure is said to be: a median, a mean, a percentile or an extreme."""

from collections.abc import Sequence
from itertools import pairwise

from holdwater.language.labels import CellLabels
from holdwater.language.mentions import Mention
from holdwater.language.sentences import Sentence
from holdwater.language.statements import Form, Qualifier
from holdwater.language.tags import UNKNOWN, LexiconEntry, Tag, tags_of, until
from holdwater.language.window import QUANTITY, Window

PERCENTILES = (50, 75, 90, 95, 99, 99.9)


def statistic_of(
    mention: Mention, window: Window, sentence: Sentence, cell: CellLabels
) -> str | None:
    """Return the statistic that a figure's sentence gives it, or else its column or its row."""
    # The `min` of `Time (min): 5` is the unit.
    if mention.unit_word.statistic and _follows_bracketed(mention.unit_word, mention, sentence):
        window = Window(window.before[3:], window.after)
    return (
        named_statistic(window)
        or _implied_statistic(mention, window, sentence)
        or cell.header.statistic_of(mention)
        or cell.row.statistic_of(mention)
    )


def named_statistic(window: Window) -> str | None:
    """Return the statistic that a word names: `median`, for `5 ms (median)`.

    One in the figure's own clause wins, then a later one that no other figure follows, then an
    earlier one.
    """
    before = window.before
    after = _without_settings(window.after)
    clause_before = until(before, Tag.BREAK, Tag.AND)
    clause_after = until(after, Tag.BREAK, Tag.AND)
    if _is_object_of_verb(clause_before):
        before = clause_before = ()
    if QUANTITY in after[: len(clause_after) + 1]:
        clause_after = ()  # In `5 ms with a p99 of 9 ms`, it belongs to the next figure.

    searched = [clause_after[:2], clause_before, clause_after]
    is_one_bracketed_word = len(until(after[1:], Tag.BREAK)) == 1
    if is_one_bracketed_word:
        searched.append(after[1:2])
    if QUANTITY not in after:
        searched.append(after)
    searched.append(before)
    for words in searched:
        for entry in words:
            if entry.statistic:
                return entry.statistic
    return None


def _implied_statistic(mention: Mention, window: Window, sentence: Sentence) -> str | None:
    """`never more than 5 ms` implies the maximum, and `99% of calls take 5 ms` a percentile."""
    if not mention.is_in("s", "B"):
        return None
    if mention.qualifier is Qualifier.UNDER and _is_said_of_every_case(window.clause()):
        return "max"
    if mention.qualifier is Qualifier.OVER and window.is_negated():
        return "max"
    if mention.is_in("s") and sentence.quantities[1:2] == [mention]:
        share = sentence.quantities[0]
        is_share = share.form is Form.PERCENT and sentence.window_of(share).has_after(Tag.OF, 1)
        if is_share and share.value in PERCENTILES:
            return f"p{share.value:g}"
    return None


def _follows_bracketed(word: LexiconEntry, mention: Mention, sentence: Sentence) -> bool:
    """Whether the figure stands after a label that ends in `(word):`."""
    label_end = sentence.tokens[: mention.outer[0]][-3:]
    return [token.text for token in label_end[1:]] == [")", ":"] and label_end[0].entry is word


def _is_said_of_every_case(clause: Window) -> bool:
    """Whether the clause has `always`, or opens with `every`."""
    return clause.has_before(Tag.PROMISE) or Tag.ALL in tags_of(clause.before[-1:])


def _without_settings(after: tuple[LexiconEntry, ...]) -> tuple[LexiconEntry, ...]:
    """Blank the `max` of `at max compression`, but not that of `5 ms max` or `max latency`."""
    kept = list(after)
    for index, (entry, following) in enumerate(pairwise(after)):
        if entry.statistic and Tag.SETTING in entry.tags and Tag.BREAK not in following.tags:
            follows_preposition = Tag.PREPOSITION in tags_of(after[max(index - 2, 0) : index])
            if follows_preposition:
                kept[index] = UNKNOWN
    return tuple(kept)


def _is_object_of_verb(before: Sequence[LexiconEntry]) -> bool:
    """`finds the maximum in 12 ms` names no statistic of the time."""
    if len(before) < 3:
        return False
    preposition, noun, determiner = before[:3]
    return Tag.IN in preposition.tags and bool(noun.statistic) and Tag.DETERMINER in determiner.tags
