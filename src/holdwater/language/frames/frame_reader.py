"""Gathers the phrases that are said of one figure into its frame."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from holdwater.language.frames import grammar
from holdwater.language.frames.clauses import Clause, split_clauses, without_counterparts
from holdwater.language.frames.phrases import Phrase, phrases_after, phrases_before
from holdwater.language.frames.words import Word, words_in
from holdwater.language.statements import Change, Frame, Role, Scope, Slot
from holdwater.language.tags import Tag

_LONGEST_LABEL = 6
"""How many words may stand before a colon, or in brackets, and still label a figure."""
_LABEL_LENGTH = 300
_ARROWS = ("→", "->", "=>", "⇒")
_WAYS_FROM = {"down from": Change.LOWER, "up from": Change.HIGHER}
_OPENERS_OF_LABELLED = (":", "(", "[", "—", "–", "-", "--", "：", "（")
_COMMON_NOUN = re.compile(r"(?:[^ius]s|ing|ion)$")
_SHAPE_OF_A_NAME = re.compile(r"[A-Z\d_./]")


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
    is_reference = _is_reference(words, focus, before)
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

    slots = [*_slots(own), *(slot._replace(is_shared=True) for slot in _slots(shared))]
    frame = Frame(
        slots=tuple(slots),
        scope=_scope([*own, *shared]),
        noun=_noun(tail),
        has_reference=_has_reference(words, focus),
        way_from=_way_from(words, focus),
    )
    return Reading(frame, list(_stray_words(clauses, position, before, after)))


@lru_cache(maxsize=256)
def slots_of_label(text: str, role: Role) -> tuple[Slot, ...]:
    """Return the slots of a header or heading: `Time vs. grep` has a LABEL and an AGAINST."""
    text = text[-_LABEL_LENGTH:]
    words = words_in(text, text, (0, len(text)), ())
    # Alone, even `Before` or `With` is a name.
    if len(words) == 1:
        return (Slot(role, (words[0].text,), is_name=True, is_shared=role is Role.ABOVE),)
    slots = []
    for slot in _slots(phrases_after(words)):
        if slot.role is Role.AGAINST:
            slots.append(slot._replace(is_shared=role is Role.ABOVE))
        else:
            slots.append(slot._replace(role=role, is_shared=role is Role.ABOVE))
    return tuple(slots)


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


def _has_reference(words: Sequence[Word], focus: Word) -> bool:
    later = [word for word in words[words.index(focus) + 1 :] if word.is_figure]
    return bool(later) and _is_reference(words, later[0], ())


def _way_from(words: Sequence[Word], focus: Word) -> Change | None:
    position = words.index(focus)
    previous = " ".join(word.key for word in words[max(position - 2, 0) : position])
    return _WAYS_FROM.get(previous)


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
        lead = list(_until_figure(previous.words))
        phrases = [phrase for phrase in phrases_before(lead) if phrase.role not in roles]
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


def _until_figure(words: Iterable[Word]) -> Iterator[Word]:
    for word in words:
        if word.is_figure:
            return
        yield word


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
        introduces_another = any(each.has_figure or each.has_verb for each in later[index + 1 :])
        if not clause.is_side_phrase or (introduces_another and clause.opener != ","):
            break
        if clause.opener in grammar.CONJUNCTIONS | {";"}:
            break
        phrases += phrases_after(clause.words)
    return phrases


def _fronted(earlier: Sequence[Clause]) -> list[Phrase]:
    """Return the nearest side phrases that stand before a clause: `On Linux, …`."""
    phrases: list[Phrase] = []
    for clause in reversed(earlier):
        if clause.is_side_phrase:
            phrases += phrases_after(clause.words)
        elif phrases:
            break
        if clause.opener in (";", "but", "while", "whereas"):
            break
    return phrases


def _is_overridden(fronted: Phrase, own: Sequence[Phrase]) -> bool:
    """`Unlike ack, it is 3x faster than grep` has one rival."""
    return fronted.role is Role.AGAINST and any(phrase.role is Role.AGAINST for phrase in own)


def _slots(phrases: Iterable[Phrase]) -> Iterator[Slot]:
    for phrase in phrases:
        words = [word for word in phrase.words if _is_kept(word, phrase.role)]
        if phrase.has_any(grammar.STAND_INS) and phrase.role is not Role.AGAINST:
            words = []
        is_every = phrase.has_any(grammar.EVERY)
        if words or is_every or phrase.role is Role.ON:
            yield Slot(
                phrase.role,
                tuple(word.text for word in words),
                phrase.preposition,
                is_name=_is_name(phrase),
                is_every=is_every,
            )


def _is_kept(word: Word, role: Role) -> bool:
    """Keep what may name something. The `smaller` of `3x smaller` does not name `small`."""
    if word.entry.change and role in (Role.WHAT, Role.DOES) and Tag.WORK not in word.entry.tags:
        return word.entry.subject is not None
    if word.key == "other" or word.key in grammar.NONE:
        return role is Role.WHO  # other parsers are slower; no call takes longer
    if word.key == "this":
        return role is Role.AGAINST  # than this library
    return word.is_content or word.key in grammar.OURSELVES or word.key == "now"


def _is_name(phrase: Phrase) -> bool:
    """Whether a phrase has the shape of a proper name: `arm64`, `the JVM`, or a lone `grep`."""
    content = [word for word in phrase.words if word.is_content]
    if len(phrase.words) == len(content) == 1 and not _COMMON_NOUN.search(content[0].key):
        return True
    # A subject's capital may only be that of the sentence.
    skipped = 1 if phrase.role is Role.WHO else 0
    return any(not word.key or _SHAPE_OF_A_NAME.search(word.text, skipped) for word in content)


def _scope(phrases: Sequence[Phrase]) -> Scope | None:
    for subject, verb in pairwise(phrases):
        is_sentence = subject.role is Role.WHO and verb.role is Role.DOES
        if is_sentence and subject.words and subject.words[0].key in grammar.NONE:
            return Scope.ALWAYS
    for phrase in phrases:
        if phrase.role in (Role.ON, Role.WHO) and phrase.has_any(grammar.SOME):
            return Scope.SOME
        if phrase.has_any(grammar.SOMETIMES):
            return Scope.SOME
    for phrase in phrases:
        if phrase.has_any(grammar.ALWAYS):
            return Scope.ALWAYS
    for phrase in phrases:
        if phrase.role in (Role.ON, Role.WHO, Role.AGAINST) and phrase.has_any(grammar.EVERY):
            return Scope.EVERY
    return None


def _noun(tail: Sequence[Word]) -> str:
    """Return the word that follows the figure, if it may be a unit or what is counted."""
    if tail and tail[0].is_content and not tail[0].entry.change:
        return tail[0].text.lstrip("-")
    return ""


def _stray_words(
    clauses: Sequence[Clause], position: int, before: Sequence[Phrase], after: Sequence[Phrase]
) -> Iterator[Word]:
    """Yield the words of other clauses, of rivals' names, and those that only describe a case."""
    subjects = [phrase for phrase in before if phrase.role is Role.WHO]
    has_verb = any(phrase.role is Role.DOES for phrase in before)
    has_named_subject = any(phrase.has_content for phrase in subjects)
    for index, clause in enumerate(clauses):
        if index == position or not has_verb:
            continue
        if clause.is_side_phrase:
            yield from _describing_words(phrases_after(clause.words))
        elif index > position or (has_named_subject and not clause.is_noun_phrase):
            yield from clause.words
        else:
            yield from _describing_words(phrases_before(list(_until_figure(clause.words))))
    yield from _describing_words(before)
    yield from _comparatives_of_things([word for phrase in before for word in phrase.words])
    # `saves 40% on your bill` and `a 40% cut in memory use` do name what is measured.
    for index, phrase in enumerate(after):
        if index > 1 or phrase.role is Role.AGAINST:
            yield from _describing_words([phrase])


def _comparatives_of_things(words: Sequence[Word]) -> Iterator[Word]:
    """Yield `larger`, of `a larger model scores`. That of `a larger heap` says what is measured."""
    for article, adjective, noun in zip(words, words[1:], words[2:], strict=False):
        is_thing = noun.is_content and noun.entry.subject is None and not noun.entry.change
        if article.key in grammar.DETERMINERS and adjective.key.endswith("er") and is_thing:
            yield adjective


def _describing_words(phrases: Iterable[Phrase]) -> Iterator[Word]:
    """Yield `fastest`, of `in its fastest mode`. `For memory` has none, as that is its noun."""
    for phrase in phrases:
        if phrase.role is Role.AGAINST:
            yield from phrase.words
        elif phrase.role is Role.ON and phrase.words and phrase.preposition != "to":
            noun = phrase.words[-1]
            if noun.is_content and noun.entry.subject is None and not noun.entry.change:
                yield from phrase.words
