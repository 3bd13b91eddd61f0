"""Gathers the phrases that are said of one figure into its frame."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from holdwater.language.frames import grammar
from holdwater.language.frames.clauses import Clause, split_clauses, without_counterparts
from holdwater.language.frames.nearby import nearby_words
from holdwater.language.frames.phrases import Phrase, phrases_after, phrases_before
from holdwater.language.frames.slots import scope_of, slots_of
from holdwater.language.frames.words import Word
from holdwater.language.statements import Change, Frame, Role

_LONGEST_LABEL = 6
"""How many words may stand before a colon, or in brackets, and still label a figure."""
_ARROWS = ("→", "->", "=>", "⇒")
_WAYS_FROM = {"down from": Change.LOWER, "up from": Change.HIGHER}
_OPENERS_OF_LABELLED = (":", "(", "[", "—", "–", "-", "--", "：", "（")


class Reading(NamedTuple):
    frame: Frame
    stray: Sequence[Word]
    """The words that merely stand nearby. They do not say what is measured, or how it moves."""


def read_frame(words: Sequence[Word], focus: Word) -> Reading:
    """Return the frame of `focus`, which is the figure among the `words` of a sentence."""
    words = without_counterparts(words, focus)
    clauses = split_clauses(words, focus)
    position = next(index for index, clause in enumerate(clauses) if focus in clause.words)
    earlier, clause, later = clauses[:position], clauses[position], clauses[position + 1 :]

    lead, tail = _around(clause, focus)
    before, after = phrases_before(lead), phrases_after(tail)
    if _repeats_contest(earlier, before):
        before = [Phrase(Role.AGAINST, "than", before[0].words)]
    is_reference = _is_reference(words, focus, before) or _is_object_with_the(lead, before)
    has_other_figure = any(word.is_figure for word in clause.words[: clause.words.index(focus)])
    own, shared = list(after), []
    if is_reference:
        own += _owner(before)
    elif has_other_figure:
        shared += before
    else:
        own += before + _label(earlier, clause, before)
        shared += _inherited(earlier, clause, own)
    own += _asides(clause) + _trailing(later)
    fronted = [phrase for phrase in _fronted(earlier) if not _is_overridden(phrase, own)]
    if is_reference or any(word.is_figure for word in words[: words.index(focus)]):
        shared += fronted
    else:
        own += fronted

    slots = [*slots_of(own), *(slot._replace(is_shared=True) for slot in slots_of(shared))]
    frame = Frame(
        slots=tuple(slots),
        scope=scope_of([*own, *shared]),
        noun=_noun(tail),
        has_reference=_has_reference(words, focus),
        way_from=_way_from(words, focus),
        way_of_verb=_way_of_verb(lead, before),
        has_own_change=_has_own_change(earlier, clause, focus),
        is_part=[word.key for word in tail[:1]] == ["of"],
    )
    return Reading(frame, list(nearby_words(clauses, position, before, after)))


def _around(clause: Clause, focus: Word) -> tuple[list[Word], list[Word]]:
    """Return the words before a clause's first figure, and from `focus` to the next figure."""
    figures = [index for index, word in enumerate(clause.words) if word.is_figure]
    position = clause.words.index(focus)
    end = next((index for index in figures if index > position), len(clause.words))
    return clause.words[: figures[0]], clause.words[position + 1 : end]


def _is_reference(words: Sequence[Word], focus: Word, before: Sequence[Phrase]) -> bool:
    """Whether the figure is what another is set against: `from 5 s`, `vs. 5 s`, `5 s → 2 s`."""
    position = words.index(focus)
    if any(word.key in _ARROWS for word in words[position + 1 : position + 2]):
        return True
    previous = [word.key for word in words[max(position - 3, 0) : position] if word.key != "."]
    if previous[-1:] == ["from"] or tuple(previous[-2:]) in grammar.AGAINST_PAIRS:
        return True
    if not grammar.AGAINST.isdisjoint(previous[-1:]):
        return True
    return bool(_owner(before))


def _is_object_with_the(lead: Sequence[Word], before: Sequence[Phrase]) -> bool:
    """In `v2 removes the 2 s delay`, the figure is not that of the subject."""
    if not lead or lead[-1].key != "the":
        return False
    return before[-1].role is Role.DOES and before[-1].words[0].key not in grammar.AUXILIARIES


def _repeats_contest(earlier: Sequence[Clause], before: Sequence[Phrase]) -> bool:
    """In `it beats grep by 2x and ack by 3x`, `ack` is a rival and no subject."""
    if not earlier or [phrase.role for phrase in before] != [Role.WHO]:
        return False
    return earlier[-1].has_figure and any(word.key in grammar.CONTESTS for word in earlier[-1].lead)


def _has_reference(words: Sequence[Word], focus: Word) -> bool:
    later = [word for word in words[words.index(focus) + 1 :] if word.is_figure]
    return bool(later) and _is_reference(words, later[0], ())


def _way_from(words: Sequence[Word], focus: Word) -> Change | None:
    position = words.index(focus)
    previous = " ".join(word.key for word in words[max(position - 2, 0) : position])
    return _WAYS_FROM.get(previous)


def _way_of_verb(lead: Sequence[Word], before: Sequence[Phrase]) -> Change | None:
    """Return higher, for the first figure of `it grows the image from 2 GB to 3 GB`."""
    if not lead or lead[-1].key not in ("from", "to"):
        return None
    # In `the saving shrinks to 20%`, what moves is itself a change.
    if lead[-1].key == "to" and len([word for word in lead if word.entry.change]) > 1:
        return None
    words = [word for phrase in before if phrase.role is Role.DOES for word in phrase.words]
    return next((word.entry.change for word in words if word.entry.change), None)


def _has_own_change(earlier: Sequence[Clause], clause: Clause, focus: Word) -> bool:
    """Whether a word such as `saves` is said of the figure, and not only of something near it."""
    position = clause.words.index(focus)
    _, tail = _around(clause, focus)
    backwards = list(takewhile(lambda word: not word.is_figure, reversed(clause.words[:position])))
    if not backwards and earlier and clause.opener not in grammar.OPENING_BRACKETS:
        backwards = earlier[-1].words[:-3:-1]  # `Memory saved: 24 GB`
    keys = [word.key for word in backwards]
    if keys[:1] == ["by"]:
        return True
    if keys[:1] == ["the"]:
        return any(word.entry.change for word in tail[:1])  # `cuts the 2 s delay`
    # A phrase after `with` speaks for itself: `it improves on BERT with a score of 88%`.
    if "with" in keys:
        backwards = backwards[: keys.index("with")]
    return any(word.entry.change for word in (*backwards, *tail))


def _owner(before: Sequence[Phrase]) -> list[Phrase]:
    """Return `grep's`, where the figure follows `compared to grep's`."""
    if not before or before[-1].role is not Role.AGAINST:
        return []
    rival = before[-1].words
    if rival and rival[-1].is_possessive:
        return [Phrase(Role.WHO, words=rival)]
    return []


def _label(earlier: Sequence[Clause], clause: Clause, before: Sequence[Phrase]) -> list[Phrase]:
    """Return the `lz4` of `lz4: 500 MB/s` or `lz4 (500 MB/s)`."""
    if before or not earlier or clause.opener not in _OPENERS_OF_LABELLED:
        return []
    host = earlier[-1]
    if host.has_figure or len(host.words) > _LONGEST_LABEL:
        return []
    if any(word.is_known_verb for word in host.words[1:]):
        return []
    phrases = phrases_before(host.words)
    # In `Block operations`, the plural is no verb.
    if [phrase.role for phrase in phrases] == [Role.WHO, Role.DOES]:
        phrases = [Phrase(Role.WHO, words=host.words)]
    for phrase in phrases:
        # The title `old vs. new` does not say which of the two the figure is said of.
        if phrase.preposition in ("vs", "versus") and phrase is not phrases[0]:
            phrase.preposition = ""
    return phrases + _asides(host)


def _inherited(earlier: Sequence[Clause], clause: Clause, own: Sequence[Phrase]) -> list[Phrase]:
    """Return what a clause leaves to an earlier one: the subject of `…, and is 3x faster`."""
    roles = {phrase.role for phrase in own if phrase.has_content or phrase.role is Role.WHO}
    if Role.WHO in roles or clause.opener in grammar.RELATIVES:
        return _topic(earlier, clause)
    inherited: list[Phrase] = []
    for previous in reversed(earlier):
        if previous.is_side_phrase:
            continue
        phrases = [phrase for phrase in phrases_before(previous.lead) if phrase.role not in roles]
        inherited += phrases
        roles.update(phrase.role for phrase in phrases)
        if Role.WHO in roles:
            break
    return inherited


def _topic(earlier: Sequence[Clause], clause: Clause) -> list[Phrase]:
    """Return the `huff0` of `huff0: tables are built 3x faster`."""
    if len(earlier) == 1 and clause.opener == ":" and earlier[0].is_noun_phrase:
        return _as_conditions(phrases_after(earlier[0].words[-_LONGEST_LABEL:]))
    return []


def _asides(clause: Clause) -> list[Phrase]:
    """Return the phrases of short remarks in brackets: `(cold)`, `(vs. grep)`."""
    short = [aside for aside in clause.asides if len(aside) <= _LONGEST_LABEL]
    return _as_conditions([phrase for aside in short for phrase in phrases_after(aside)])


def _as_conditions(phrases: list[Phrase]) -> list[Phrase]:
    for phrase in phrases:
        if phrase.role is Role.WHAT:
            phrase.role = Role.ON
    return phrases


def _trailing(later: Sequence[Clause]) -> list[Phrase]:
    """Return the side phrases that end a sentence: `…, compared to grep`."""
    phrases: list[Phrase] = []
    for index, clause in enumerate(later):
        if clause.opener == "," and (conditions := _after_participle(clause)):
            phrases += conditions
            continue
        introduces_another = any(each.has_figure or each.has_verb for each in later[index + 1 :])
        if not clause.is_side_phrase or (introduces_another and clause.opener != ","):
            break
        if clause.opener in grammar.CONJUNCTIONS | {";"}:
            break
        phrases += phrases_after(clause.words)
    return phrases


def _after_participle(clause: Clause) -> list[Phrase]:
    """Return the `on 8 threads` of `…, sustained on 8 threads`."""
    first = clause.words[0].key
    if clause.has_figure or not (first.endswith("ed") or first in ("kept", "run", "built")):
        return []
    return [phrase for phrase in phrases_after(clause.words) if phrase.preposition == "on"]


def _fronted(earlier: Sequence[Clause]) -> list[Phrase]:
    """Return the nearest side phrases that stand before a clause: `On Linux, …`."""
    phrases: list[Phrase] = []
    for clause in reversed(earlier):
        if clause.is_side_phrase:
            phrases += phrases_after(clause.words)
        elif clause is earlier[0] and _is_participle(clause):
            phrases.append(Phrase(Role.ON, words=clause.words))
        elif clause is earlier[0] and clause.words[0].key == "given":
            phrases += _as_conditions(phrases_after(clause.words[1:]))
        elif phrases:
            break
        if clause.opener in (";", "but", "while", "whereas"):
            break
    for phrase in phrases:
        # `Over HTTP, it is 3x faster` names no rival.
        if phrase.preposition == "over":
            phrase.role = Role.ON
    return phrases


def _is_participle(clause: Clause) -> bool:
    """Whether it only describes a state: `Single-threaded`, `Minified and gzipped`."""
    return all(word.key.endswith("ed") or word.key == "and" for word in clause.words)


def _is_overridden(fronted: Phrase, own: Sequence[Phrase]) -> bool:
    """`Unlike ack, it is 3x faster than grep` has one rival."""
    return fronted.role is Role.AGAINST and any(phrase.role is Role.AGAINST for phrase in own)


def _noun(tail: Sequence[Word]) -> str:
    """Return the word that follows the figure, if it may be a unit or what is counted."""
    if tail and tail[0].is_content and not tail[0].entry.change:
        return tail[0].text.lstrip("-")
    return ""
