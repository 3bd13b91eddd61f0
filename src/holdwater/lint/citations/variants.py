"""Finds a name that differs from a metric's own in one part: `serde_yaml` for `serde_json`."""

from collections.abc import Callable, Sequence
from itertools import pairwise, product

from holdwater.language.frames.grammar import FUNCTION_WORDS
from holdwater.language.statements import Slot
from holdwater.lint.citations.identity import COMMONPLACE, Identity
from holdwater.lint.citations.name_words import is_among, joined_stem, stems_of


def names_a_variant(
    identity: Identity,
    slot: Slot,
    said: frozenset[str],
    unknown_stems: Callable[[str], Sequence[str]],
) -> bool:
    """`said` has the stems of the whole text. `unknown_stems` gives those that the metric lacks."""
    for written in _written_names(slot.words):
        for name in identity.spellings:
            shares_a_word = not stems_of(written).isdisjoint(stems_of(name) - COMMONPLACE)
            if not shares_a_word or joined_stem(name) in said:
                continue
            if _are_alike(_missing_from(identity, name, written, said), unknown_stems(written)):
                return True
    return False


def varies_title(
    identity: Identity,
    slot: Slot,
    said: frozenset[str],
    unknown_stems: Callable[[str], Sequence[str]],
) -> bool:
    """`German Wikipedia` varies the title `Indexing English Wikipedia`, in the word beside a name.

    A word that follows counts only in a proper name: `PatchBench Verified` for `PatchBench Lite`.
    """
    title = identity.described.spellings[0].split()
    for own_pair, pair in product(pairwise(title), pairwise(slot.words)):
        for changed, kept in ((0, 1), (1, 0)):
            own, written = own_pair[changed], pair[changed]
            if joined_stem(own_pair[kept]) != joined_stem(pair[kept]):
                continue
            if not identity.telling_stems(pair[kept]) or own.lower() in FUNCTION_WORDS:
                continue
            is_name = own[0].isupper() and written[0].isupper()
            is_missing = not any(is_among(word, said) for word in stems_of(own))
            if (changed == 0 or is_name) and is_missing and unknown_stems(written):
                return True
    return False


def _missing_from(identity: Identity, name: str, written: str, said: frozenset[str]) -> list[str]:
    """Return the words of a name that the text lacks. A number counts only where it stood."""
    missing = []
    for word in identity.telling_stems(name):
        nearby = stems_of(written) if word[0].isdigit() else said
        if not is_among(word, nearby):
            missing.append(word)
    return missing


def _written_names(words: Sequence[str]) -> list[str]:
    """Return each word, and the pairs that may be one name: `git diff`, `Python 3.9`."""
    names = list(words)
    if len(words) == 2:
        return [*names, " ".join(words)]
    for first, second in pairwise(words):
        if first[0].isdigit() != second[0].isdigit():
            names.append(f"{first} {second}")
    return names


def _are_alike(missing: Sequence[str], unknown: Sequence[str]) -> bool:
    """Whether a number stands for a number, or a word for a word. `3.12.1` is still `3.12`."""
    for own in missing:
        for other in unknown:
            is_same_version = f"{own}.".startswith(f"{other}.") or other.startswith(f"{own}.")
            if own[0].isdigit() == other[0].isdigit() and not is_same_version:
                return True
    return False
