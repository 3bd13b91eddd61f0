"""Cuts the words before or after a figure into phrases, each with the part that it plays."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, pairwise, takewhile

from holdwater.language.frames import grammar
from holdwater.language.frames.clauses import is_no_matter, marker_length
from holdwater.language.frames.words import Word
from holdwater.language.statements import Role
from holdwater.language.tags import Tag

_PREPOSITIONS_OF_RIVAL = ("over", "behind")
_LONGEST_EQUATIVE = 6
"""How far the second `as` may be from the first: `as many requests per second as`."""


@dataclass
class Phrase:
    role: Role
    preposition: str = ""
    words: list[Word] = field(default_factory=list)

    @property
    def has_content(self) -> bool:
        return any(word.is_content for word in self.words)

    def has_any(self, keys: frozenset[str]) -> bool:
        return any(word.key in keys for word in self.words)

    def has_pair(self, first: str, second: str) -> bool:
        return (first, second) in pairwise(word.key for word in self.words)


def phrases_before(words: Sequence[Word]) -> list[Phrase]:
    """`On riscv the checksum runs` gives ON `riscv`, WHO `the checksum` and DOES `runs`."""
    verb = _main_verb(words)
    phrases = _split(words[:verb], Role.WHO)
    if phrases and phrases[0].role is not Role.WHO and verb < len(words):
        phrases += _subject_after_side_phrase(phrases[-1])
    return _in_active_voice(phrases + _split(words[verb:], Role.DOES))


def phrases_after(words: Sequence[Word]) -> list[Phrase]:
    """`fewer calls than grep on Linux` gives WHAT `fewer calls`, AGAINST `grep` and ON `Linux`."""
    # `8x grep's speed` and `8x our speed` name the other side too.
    if len(words) > 1 and (words[0].is_possessive or words[0].key == "our"):
        return [Phrase(Role.AGAINST, "than", [words[0]]), *_split(words[1:], Role.WHAT)]
    if _is_share_of_rival(words):
        return [Phrase(Role.AGAINST, "of", list(words[1:3])), *_split(words[3:], Role.WHAT)]
    return _split(words, Role.WHAT)


def _is_share_of_rival(words: Sequence[Word]) -> bool:
    """`58% of what grep needs`"""
    return [word.key for word in words[:2]] == ["of", "what"]


def _in_active_voice(phrases: list[Phrase]) -> list[Phrase]:
    """In `grep is outperformed by plum`, the subject is the other side."""
    if [phrase.role for phrase in phrases[:4]] != [Role.WHO, Role.DOES, Role.AGAINST, Role.ON]:
        return phrases
    loser, verb, rival, winner, *rest = phrases
    if rival.words or winner.preposition != "by" or not verb.has_any(grammar.AUXILIARIES):
        return phrases
    rival.words = loser.words
    return [Phrase(Role.WHO, words=winner.words), verb, rival, *rest]


def _main_verb(words: Sequence[Word]) -> int:
    """Return the index at which the subject ends."""
    if words and words[0].key in grammar.AUXILIARIES:
        return 0
    for index in range(1, len(words)):
        if _may_follow_subject(words[index - 1]) and _is_verb(words, index):
            return index
    # `Parses JSON at`, and the second half of `it encodes at … and decodes at`.
    if words and (words[0].is_known_verb or words[0].entry.change):
        return 0
    return len(words)


def _may_follow_subject(word: Word) -> bool:
    """A verb does not follow `the`, `on` or `grep's`."""
    if word.key in ("this", "these", "those"):
        return True
    is_inside_phrase = word.key in grammar.DETERMINERS or word.is_preposition or word.key == "of"
    return not is_inside_phrase and not word.is_possessive


def _is_verb(words: Sequence[Word], index: int) -> bool:
    word, later = words[index], words[index + 1 :]
    if word.key in grammar.AUXILIARIES or word.key in grammar.CONTESTS:
        return True
    # In `cold builds are` and `reading cached files is`, the subject runs up to the auxiliary.
    rest = list(dropwhile(lambda each: each.is_content or each.key in ("and", "all"), later))
    if rest and rest[0].key in grammar.AUXILIARIES:
        return False
    # So it does up to `takes`, in `inserting a million rows takes`.
    if any(each.is_verb_of_result for each in takewhile(_may_be_in_subject, later)):
        return False
    if word.is_known_verb:
        return True
    # `projects` is a noun in `your projects build`.
    if later and later[0].is_known_verb and not later[0].key.endswith(("s", "ed")):
        return False
    is_inflected = word.text.islower() and word.key.endswith(("s", "ed"))
    is_noun = word.entry.subject is not None or word.key.endswith("ss") or word.is_possessive
    return is_inflected and word.is_content and not is_noun and not words[0].is_known_verb


def _may_be_in_subject(word: Word) -> bool:
    return word.is_content or word.key in grammar.DETERMINERS


def _subject_after_side_phrase(phrase: Phrase) -> list[Phrase]:
    """Take `the checksum` off the end of `on riscv the checksum`."""
    for index in range(1, len(phrase.words)):
        key = phrase.words[index].key
        starts_subject = key in grammar.DETERMINERS | grammar.PRONOUNS | grammar.OURSELVES
        if starts_subject and phrase.words[index - 1].is_content:
            subject = Phrase(Role.WHO, words=phrase.words[index:])
            del phrase.words[index:]
            return [subject]
    return []


def _split(words: Sequence[Word], first_role: Role) -> list[Phrase]:
    phrases = [Phrase(first_role)]
    index = 0
    while index < len(words):
        word, current = words[index], phrases[-1]
        length = marker_length(words, index)
        if length or _announces_rival(words, index, current):
            phrases.append(Phrase(Role.AGAINST, word.key))
        elif word.key in grammar.CONTESTS:
            current.words.append(word)
            phrases.append(Phrase(Role.AGAINST, word.key))
        elif preposition := _implied_preposition(word, current):
            phrases.append(Phrase(Role.ON, preposition))
        elif word.key in grammar.WHATEVER or is_no_matter(words, index):
            phrases.append(Phrase(Role.ON, words=[word]))
        elif word.key in grammar.SWITCHED_OFF and _is_switched(current, words[index + 1 :]):
            phrases[-1:] = _switched_off(current, first_role)
        elif word.key == "per":
            phrases.append(Phrase(Role.PER, word.key))
        elif word.is_preposition and not _is_part_of(current, word):
            phrases.append(Phrase(Role.ON, word.key))
        elif word.key == "and" and current.role in (Role.AGAINST, Role.ON):
            phrases.append(Phrase(current.role, current.preposition))
        else:
            current.words.append(word)
        index += max(length, 1)
    return [phrase for phrase in phrases if phrase.words or phrase.role is Role.AGAINST]


def _implied_preposition(word: Word, current: Phrase) -> str:
    """`with no cache` is `without`. `Disabling the cache` and `an alternative to` are `instead`."""
    if word.key == "no" and current.preposition == "with" and not current.words:
        return "without"
    if word.key in ("to", "for") and current.words and current.words[-1].key in grammar.STAND_INS:
        return "instead"
    if word.key not in grammar.REMOVALS or current.has_content:
        return ""
    if current.role is Role.WHO or current.preposition in ("when", "if", "by", "after"):
        return "instead"
    return ""


def _is_switched(phrase: Phrase, later: Sequence[Word]) -> bool:
    """`With the cache off` and `turning the cache off` say `without the cache`."""
    if not phrase.has_content or phrase.role is Role.AGAINST:
        return False
    if phrase.words[0].key.startswith(grammar.SWITCHES):
        return True
    return phrase.preposition == "with" and not any(word.is_content for word in later[:1])


def _switched_off(phrase: Phrase, next_role: Role) -> list[Phrase]:
    """In `turning off the cache`, the name is still to come, so its phrase stays open."""
    name = [word for word in phrase.words if not word.key.startswith(grammar.SWITCHES)]
    without = Phrase(Role.ON, "without", name)
    return [without, Phrase(next_role)] if name else [without]


def _is_part_of(phrase: Phrase, preposition: Word) -> bool:
    """`than with grep` and `than the parser from oak` each name one rival."""
    if phrase.role is Role.WHO:
        return preposition.key == "from" and phrase.has_any(grammar.PRODUCTS)
    if phrase.role is not Role.AGAINST:
        return False
    if not phrase.words:
        return preposition.key != "by" or phrase.preposition in ("as", "than")
    # `than those made by oak`
    if phrase.words[0].key in ("those", "that"):
        return preposition.key in ("by", "from", "in", "with")
    return preposition.key in ("from", "in") and phrase.words[-1].key in grammar.PRODUCTS


def _announces_rival(words: Sequence[Word], index: int, current: Phrase) -> bool:
    """`a speed-up over grep`, `as fast as grep`, `half the size of grep`, or a pack's `than`."""
    word = words[index]
    if Tag.THAN in word.entry.tags:
        return True
    following = words[index + 1 : index + 2]
    if not following or following[0].text[0].isdigit():
        return False  # over 1,000 runs
    if word.key == "as":
        # `half as many bytes with grep as with ack` may have its first `as` inside the figure.
        if following[0].is_preposition and following[0].key == current.preposition:
            return True
        return any(
            earlier.key == "as" for earlier in words[max(index - _LONGEST_EQUATIVE, 0) : index]
        )
    if current.role is not Role.WHAT:
        return False
    if word.key in ("above", "below"):
        return not current.words  # `2 points below grep`, but not `3x faster below the limit`
    if word.key in _PREPOSITIONS_OF_RIVAL:
        return not current.words or any(each.entry.change for each in current.words)
    if word.key != "of" or len(current.words) < 2:
        return False
    opens_with_the = "the" in (each.key for each in current.words[:2])
    return opens_with_the and current.words[-1].entry.subject is not None
