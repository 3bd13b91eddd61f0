"""Cuts names and prose into stems, so that `BenchmarkDecoder` and `it decodes` share a word."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from holdwater.language.frames.grammar import FUNCTION_WORDS
from holdwater.language.statements import Role, Slot

NEGATIONS = frozenset(["no", "not", "non", "without", "off", "disabled"])
"""With one of these, a name says what its series goes without: `no-cache`."""

_PART = re.compile(r"\d+(?:\.\d+)*|[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*\+*")
_POSSESSIVE = re.compile(r"['’]s\b")
_GROUP_MARK = re.compile(r"(?<=\d),(?=\d{3})")
_ENDINGS = ("ations", "ation", "ings", "ions", "ing", "ion", "ers", "ors", "er", "or", "ed", "es")
_SHORTEST_STEM = 3
_SHORTEST_ABBREVIATION = 0.4
"""As a share of the whole word."""
_MOST_JOINED = 3
_IRREGULAR = {"built": "build", "written": "write", "wrote": "write", "ran": "run", "sent": "send"}


def parts_of(text: str) -> list[str]:
    """`parseJSON_v2` gives `parse`, `json`, `v` and `2`."""
    text = _GROUP_MARK.sub("", _POSSESSIVE.sub("", text))
    return [part.lower() for part in _PART.findall(text)]


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """`encode`, `encodes`, `encoder` and `encoding` all give `encod`."""
    word = _IRREGULAR.get(word, word).replace("isation", "ization")
    word = re.sub(r"(?<=...)ie[sd]$", "y", word)
    for ending in (*_ENDINGS, "e", "s"):
        rest = word.removesuffix(ending)
        if rest != word and len(rest) >= _SHORTEST_STEM and not word.endswith("ss"):
            word = rest
            break
    # `logging` and `log`
    if len(word) > _SHORTEST_STEM and word[-1] == word[-2] and word[-1].isalpha():
        return word[:-1]
    return word


@lru_cache(maxsize=4096)
def stems_of(name: str) -> frozenset[str]:
    """Return the stems of a name's words: `vs-largeFiles` gives `larg` and `fil`."""
    parts = parts_of(name)
    # A series may well be called `with` or `off`.
    telling = [part for part in parts if part not in FUNCTION_WORDS] or parts
    return frozenset(map(stem, telling))


def joined_stem(name: str) -> str:
    """Return one stem for all spellings of a name: `SimdJSON`, `simd-json` and `simdjson`."""
    return stem("".join(parts_of(name)))


@lru_cache(maxsize=1024)
def stems_said(text: str) -> frozenset[str]:
    """Return the stems of a text's words, and of each two or three that may be one name."""
    parts = parts_of(text)
    stems = set()
    for start in range(len(parts)):
        for length in range(1, _MOST_JOINED + 1):
            stems.add(stem("".join(parts[start : start + length])))
    return frozenset(stems)


def said_in(slots: Sequence[Slot]) -> frozenset[str]:
    return frozenset().union(*(stems_said(slot.text) for slot in slots))


def is_abbreviation(one: str, other: str) -> bool:
    """Whether one stem begins the other, as `std` does `stdlib`."""
    short, long = sorted((one, other), key=len)
    is_long_enough = len(short) >= max(_SHORTEST_STEM, _SHORTEST_ABBREVIATION * len(long))
    return is_long_enough and short.isalpha() and long.startswith(short)


def is_among(word: str, stems: Iterable[str]) -> bool:
    """Whether a stem is one of these, in full or abbreviated."""
    return any(word == other or is_abbreviation(word, other) for other in stems)


def stem_set(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


def without_participles(slot: Slot, names: Iterable[str] = ()) -> Slot:
    """Drop the `compressed` of `compressed data`, which names an input and not the task.

    A participle stays if it is spelled so in one of the `names`, as `sorted` may be.
    """
    spelled = {part for name in names for part in parts_of(name)}
    # In `encoded logs`, as the verb and its object, the first word is the task.
    first = 1 if slot.role is Role.DOES else 0
    dropped = {word for word in slot.words[first:-1] if word.endswith("ed")}
    kept = [word for word in slot.words if word not in dropped or spelled >= set(parts_of(word))]
    return slot._replace(words=tuple(kept))
