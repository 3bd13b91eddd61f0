"""Which statistic a figure is said to be: a median, a mean, a percentile or an extreme."""

from collections.abc import Sequence
from itertools import pairwise

from holdwater.language.meanings import is_negated
from holdwater.language.mentions import Mention
from holdwater.language.sentences import QUANTITY, Sentence, Window, roles_of, until
from holdwater.language.statements import Form, Qualifier
from holdwater.language.tags import UNKNOWN, LexiconEntry, Tag

PERCENTILES = (50, 75, 90, 95, 99, 99.9)


def implied_statistic(mention: Mention, window: Window, sentence: Sentence) -> str | None:
    """`never more than 5 ms` speaks of the maximum, `99% of calls take 5 ms` of a percentile."""
    if not mention.is_in("s", "B"):
        return None
    is_always = mention.qualifier is Qualifier.UNDER and _is_of_all(window.clause())
    if is_always or (mention.qualifier is Qualifier.OVER and is_negated(window)):
        return "max"
    first = sentence.quantities[0] if sentence.quantities else mention
    is_share = first.form is Form.PERCENT and sentence.around(first).has(Tag.OF, 0, 1)
    is_next = sentence.quantities[1:2] == [mention] and mention.is_in("s")
    return f"p{first.value:g}" if is_share and is_next and first.value in PERCENTILES else None


def _is_of_all(clause: Window) -> bool:
    return clause.has(Tag.PROMISE, after=0) or Tag.ALL in roles_of(clause.before[-1:])


def statistic_of(window: Window) -> str | None:
    """The one in its own clause; else a later one that no figure claims; else an earlier one."""
    window = window._replace(after=_without_settings(window.after))
    before, after = window
    onward = () if QUANTITY in after else after
    bracketed = after[1:2] if len(until(after[1:], Tag.BREAK)) == 1 else ()
    own_before, own_after = (until(side, Tag.BREAK, Tag.AND) for side in window)
    if _is_object_of_work(own_before):
        before = own_before = ()
    ends_before_figure = after[len(own_after) : len(own_after) + 1] == (QUANTITY,)
    own_after = () if ends_before_figure else own_after
    for words in (own_after[:2], own_before, own_after, bracketed, onward, before):
        if found := next((entry.statistic for entry in words if entry.statistic), None):
            return found
    return None


def _without_settings(after: tuple[LexiconEntry, ...]) -> tuple[LexiconEntry, ...]:
    """`at max compression` names a setting, where `5 ms max` and `max latency` name a statistic."""
    kept = list(after)
    for index, (entry, noun) in enumerate(pairwise(after)):
        is_led = Tag.PREPOSITION in roles_of(after[max(index - 2, 0) : index])
        is_extreme = entry.statistic and Tag.SETTING in entry.roles
        if is_extreme and is_led and Tag.BREAK not in noun.roles:
            kept[index] = UNKNOWN
    return tuple(kept)


def _is_object_of_work(before: Sequence[LexiconEntry]) -> bool:
    """`finds the maximum in 12 ms` names no statistic of the time."""
    if len(before) < 3:
        return False
    lead, word, determiner = before[:3]
    return bool(Tag.IN in lead.roles and word.statistic and Tag.DETERMINER in determiner.roles)
