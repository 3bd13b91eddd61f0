"""Makes slots of phrases: keeps the words that may name something, and notes `all` or `always`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from holdwater.language.frames import grammar
from holdwater.language.frames.phrases import Phrase
from holdwater.language.frames.words import Word
from holdwater.language.statements import Role, Scope, Slot
from holdwater.language.tags import Tag

_COMMON_NOUN = re.compile(r"(?:[^ius]s|ing|ion)$")
_SHAPE_OF_A_NAME = re.compile(r"[A-Z\d_./]")
_CASE_ROLES = (Role.ON, Role.WHO, Role.AGAINST)


def slots_of(phrases: Iterable[Phrase]) -> Iterator[Slot]:
    for phrase in phrases:
        words = [word for word in phrase.words if _is_kept(word, phrase.role)]
        if _is_stand_in(phrase):
            words = []
        is_every = _is_every(phrase)
        if words or is_every or phrase.role is Role.ON:
            yield Slot(
                phrase.role,
                tuple(word.text for word in words),
                phrase.preposition,
                is_name=_is_name(phrase),
                is_every=is_every,
                is_list=any(word.key == "and" for word in phrase.words),
            )


def scope_of(phrases: Sequence[Phrase]) -> Scope | None:
    for subject, verb in pairwise(phrases):
        is_sentence = subject.role is Role.WHO and verb.role is Role.DOES
        if is_sentence and subject.words and subject.words[0].key in grammar.NONE:
            return Scope.ALWAYS
    for phrase in phrases:
        is_some = phrase.has_any(grammar.SOME) and not phrase.has_pair("how", "many")
        if is_some and phrase.role in (Role.ON, Role.WHO):
            return Scope.SOME
        if phrase.has_any(grammar.SOMETIMES):
            return Scope.SOME
    for phrase in phrases:
        if phrase.has_any(grammar.ALWAYS) or phrase.has_pair("every", "single"):
            return Scope.ALWAYS
    if any(phrase.role in _CASE_ROLES and _is_every(phrase) for phrase in phrases):
        is_guaranteed = any(phrase.has_any(grammar.GUARANTEES) for phrase in phrases)
        return Scope.ALWAYS if is_guaranteed else Scope.EVERY
    if any(phrase.has_any(grammar.USUALLY) for phrase in phrases):
        return Scope.USUALLY
    return None


def _is_every(phrase: Phrase) -> bool:
    if any(phrase.has_pair(*pair) for pair in grammar.EVERY_PAIRS):
        return True
    if any(phrase.has_pair(*pair) for pair in grammar.NOT_EVERY_PAIRS):
        return False
    # `Installing all packages` is one task, and `installing any package` is many.
    if phrase.role is Role.WHO and phrase.words and phrase.words[0].key.endswith("ing"):
        return phrase.words[0].key in grammar.EVERY or phrase.has_any(frozenset(["any"]))
    return phrase.has_any(grammar.EVERY)


def _is_stand_in(phrase: Phrase) -> bool:
    """`A grep replacement` is not grep, but `literal replacement` is a task."""
    if phrase.role is Role.AGAINST or not phrase.has_any(grammar.STAND_INS):
        return False
    if phrase.has_any(frozenset(["replacement"])):
        return phrase.has_any(grammar.DETERMINERS | {"drop-in"})
    return True


def _is_kept(word: Word, role: Role) -> bool:
    """Keep what may name something. The `smaller` of `3x smaller` does not name `small`."""
    if word.entry.change and role in (Role.WHAT, Role.DOES) and Tag.WORK not in word.entry.tags:
        return word.entry.subject is not None
    if word.key == "other" or word.key in grammar.NONE:
        return role is Role.WHO  # other parsers are slower; no call takes longer
    if word.key == "this":
        return role is Role.AGAINST  # than this library
    if word.key.endswith(grammar.LIKENESS):
        return False
    return word.is_content or word.key in grammar.OURSELVES or word.key in ("now", "one")


def _is_name(phrase: Phrase) -> bool:
    """Whether a phrase has the shape of a proper name: `arm64`, `the JVM`, or a lone `grep`."""
    words = [word for word in phrase.words if word.text not in ".!?"]
    content = [word for word in words if word.is_content]
    if len(words) == len(content) == 1 and not _COMMON_NOUN.search(content[0].key):
        return True
    # A subject's capital may only be that of the sentence.
    skipped = 1 if phrase.role is Role.WHO else 0
    return any(not word.key or _SHAPE_OF_A_NAME.search(word.text, skipped) for word in content)
