"""The packs, merged into one table of phrases. It holds plain data, so it can be cached."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from holdwater.language.pack_patterns import Pattern
from holdwater.language.prefilter_words import Triggers
from holdwater.language.tags import LexiconEntry, Tag
from holdwater.language.tokenizer import Dictionary, keys_of

if TYPE_CHECKING:
    from holdwater.language.packs import Pack

Facts = dict[str, Any]


class Lexicon:
    def __init__(self, dictionary: Dictionary, selected: Sequence["Pack"], is_whole: bool) -> None:
        self.dictionary = dictionary
        self.triggers = Triggers(dictionary)
        self.topics = frozenset(pack.name for pack in selected)
        self.is_whole = is_whole
        """Whether every bundled topic is on, so that a claim need not show which it is of."""
        self.patterns = tuple(Pattern(p.name, text) for p in selected for text in p.patterns)
        self.exceptions = tuple(Pattern(p.name, text) for p in selected for text in p.exceptions)


def build_lexicon(packs: Sequence["Pack"]) -> Lexicon:
    """Merge the selected packs. The other bundled ones flag nothing, but still give meanings."""
    from holdwater.language.packs import BUNDLED, LANGUAGE, bundled_source, parse_pack

    def bundled(name: str) -> "Pack":
        return parse_pack(f"rules/{name}.yaml", bundled_source(name))

    others = [bundled(name) for name in BUNDLED if all(pack.name != name for pack in packs)]
    return Lexicon(_dictionary(bundled(LANGUAGE), [*others, *packs]), packs, is_whole=not others)


def _dictionary(language: "Pack", topics: Sequence["Pack"]) -> Dictionary:
    from holdwater.language.packs import phrases

    known: dict[str, Facts] = defaultdict(dict)
    for pack in (language, *topics):
        topic = frozenset(() if pack is language else [pack.name])
        for words, facts in _facts(pack, topic):
            for phrase in phrases(words):
                _merge(known[" ".join(keys_of(phrase))], facts)
    entries: dict[frozenset[Any], LexiconEntry] = {}
    shared = {
        phrase: entries.setdefault(frozenset(facts.items()), LexiconEntry(**facts))
        for phrase, facts in known.items()
        if phrase
    }
    return Dictionary(shared)


def _facts(pack: "Pack", topic: frozenset[str]) -> Iterator[tuple[str, Facts]]:
    for subjects in pack.subjects:
        yield subjects.words, {"subject": frozenset(subjects.measures), "topics": topic}
    for changes in pack.changes:
        measures = frozenset(changes.measures)
        yield changes.words, {"change": changes.way, "changes": measures, "topics": topic}
    for symbol, words in pack.units.items():
        yield words, {"unit": symbol, "topics": topic}
    for role, words in pack.roles.items():
        yield words, {"roles": frozenset([Tag(role)])}
    for qualifier, words in pack.qualifiers.items():
        yield words, {"qualifier": qualifier}
    for statistic, words in pack.statistics.items():
        yield words, {"statistic": statistic}
    for kind, values in pack.numbers.items():
        for value, words in values.items():
            yield words, {kind: value}


def _merge(known: Facts, more: Facts) -> None:
    """Sets add up; of two values, the later pack's stands."""
    for key, value in more.items():
        known[key] = known.get(key, value) | value if isinstance(value, frozenset) else value
