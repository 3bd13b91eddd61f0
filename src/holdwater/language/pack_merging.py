"""Merges rule packs into one dictionary, with an entry for each phrase."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from holdwater.language.packs import BUNDLED, LANGUAGE, UNSPACED, Pack, bundled_pack, phrases
from holdwater.language.tags import LexiconEntry, Tag, measured_in, scaled_unit
from holdwater.language.tokenizer import Dictionary, lookup_key
from holdwater.model.terms import Measures

Fields = dict[str, Any]
"""Some fields of a LexiconEntry, by name."""

_TOPIC_OF_MEASURE = {
    Measures.TIME: "speed",
    Measures.THROUGHPUT: "speed",
    Measures.SIZE: "size",
    Measures.MEMORY: "size",
    Measures.QUALITY: "quality",
}
"""Any other measure is one of economics."""


def unselected_packs(selected: Sequence[Pack]) -> list[Pack]:
    """Return the bundled packs that are not among `selected`."""
    names = {pack.name for pack in selected}
    return [bundled_pack(name) for name in BUNDLED if name not in names]


def merge_packs(packs: Sequence[Pack]) -> Dictionary:
    """Return the words of `rules/language.yaml` and of `packs`. A later pack wins a conflict."""
    word_lists = list(_word_lists(bundled_pack(LANGUAGE), topics=frozenset()))
    for pack in packs:
        word_lists += _word_lists(pack, topics=frozenset([pack.name]))
    return Dictionary(_entries(word_lists))


def unspaced_entries() -> dict[str, LexiconEntry]:
    """Return the words of Chinese and Japanese, each with the topics of what it measures."""
    word_lists = []
    for name in UNSPACED:
        for words, fields in _word_lists(bundled_pack(name), topics=frozenset()):
            word_lists.append((words, fields | {"topics": _topics_of(fields)}))
    return _entries(word_lists)


def _topics_of(fields: Fields) -> frozenset[str]:
    measures = fields.get("subject") or fields.get("change_measures") or frozenset()
    if "unit" in fields:
        measures = measured_in(scaled_unit(fields["unit"]))
    # A word such as `smaller` fits tokens too, but is one of size.
    topics = frozenset(_TOPIC_OF_MEASURE[each] for each in measures if each in _TOPIC_OF_MEASURE)
    if measures and not topics:
        return frozenset(["economics"])
    return topics


def _entries(word_lists: Sequence[tuple[str, Fields]]) -> dict[str, LexiconEntry]:
    fields_by_phrase: dict[str, Fields] = defaultdict(dict)
    for words, fields in word_lists:
        for phrase in phrases(words):
            if key := lookup_key(phrase):
                _add_fields(fields_by_phrase[key], fields)

    # Phrases that mean the same share one entry, which keeps the cached lexicon small.
    shared: dict[frozenset[Any], LexiconEntry] = {}
    entries = {}
    for key, fields in fields_by_phrase.items():
        entries[key] = shared.setdefault(frozenset(fields.items()), LexiconEntry(**fields))
    return entries


def _word_lists(pack: Pack, topics: frozenset[str]) -> Iterator[tuple[str, Fields]]:
    """Yield each list of words in a pack, with what it says of them."""
    for subjects in pack.subjects:
        yield subjects.words, {"subject": frozenset(subjects.measures), "topics": topics}
    for changes in pack.changes:
        measures = frozenset(changes.measures)
        yield changes.words, {"change": changes.way, "change_measures": measures, "topics": topics}
    for symbol, words in pack.units.items():
        yield words, {"unit": symbol, "topics": topics}
    for tag, words in pack.roles.items():
        yield words, {"tags": frozenset([Tag(tag)])}
    for qualifier, words in pack.qualifiers.items():
        yield words, {"qualifier": qualifier}
    for statistic, words in pack.statistics.items():
        yield words, {"statistic": statistic}
    for kind, words_by_value in pack.numbers.items():
        for value, words in words_by_value.items():
            yield words, {kind: value}


def _add_fields(known: Fields, more: Fields) -> None:
    """Sets add up, and any other value replaces the earlier one."""
    for name, value in more.items():
        if isinstance(value, frozenset) and name in known:
            known[name] |= value
        else:
            known[name] = value
