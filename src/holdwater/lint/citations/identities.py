"""The identities of all metrics, and the search for a sibling by a word of its name."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from holdwater.language.statements import Frame, Role
from holdwater.language.tags import UNKNOWN, Tag
from holdwater.language.tokenizer import Dictionary
from holdwater.lint.citations.identity import COMMONPLACE, Identity, Name
from holdwater.lint.citations.name_words import joined_stem, parts_of, said_in, stem
from holdwater.lint.citations.siblings import only_difference
from holdwater.model.declarations import Aliases
from holdwater.model.metrics import Metric, declared_id

_MOST_SIBLINGS = 50
"""How many siblings of one word are tried. In a large grid, the nearest say all that is to say."""


class Identities:
    def __init__(
        self, metrics: Sequence[Metric], aliases: Mapping[str, Aliases], dictionary: Dictionary
    ) -> None:
        """`aliases` holds those of each declared id."""
        self._dictionary = dictionary
        labels: dict[str, dict[str, str]] = defaultdict(dict)
        for metric in metrics:
            if metric.member and metric.member.label:
                labels[metric.suite][metric.member.match] = metric.member.label
        self._by_id: dict[str, Identity] = {}
        for metric in metrics:
            own_aliases = aliases.get(declared_id(metric), ())
            self._by_id[metric.id] = Identity(metric, own_aliases, labels[metric.suite], dictionary)

    def of(self, metric: Metric) -> Identity:
        return self._by_id[metric.id]

    @cached_property
    def stems_by_id(self) -> Mapping[str, set[str]]:
        """The words of each metric. A family has those of all its members."""
        stems: dict[str, set[str]] = defaultdict(set)
        for identity in self._by_id.values():
            for metric_id in (*identity.metric.ids, declared_id(identity.metric)):
                stems[metric_id] |= identity.stems
        return dict(stems)

    def siblings_named(self, identity: Identity, said: frozenset[str]) -> list[Identity]:
        """Return the metrics of its kind that have one of these stems, where it has not."""
        found: dict[Identity, None] = {}
        for word in sorted(said - identity.stems):
            found.update(self._by_word.get((_kind(identity.metric), word), {}))
        nearest_first = sorted(found, key=lambda sibling: len(sibling.stems ^ identity.stems))
        return nearest_first[:_MOST_SIBLINGS]

    def of_same_kind(self, metric: Metric) -> Sequence[Identity]:
        """Return the metrics that could be taken for this one, and itself."""
        return self._by_kind[_kind(metric)]

    def members_in(self, members: Sequence[Metric], frame: Frame) -> list[Metric]:
        """Return the members of a family that a frame names, as `faster than xz` does."""
        slots = [slot for slot in frame.slots if slot.role is not Role.ABOVE]
        if not members[0].compare:
            slots = [slot for slot in slots if slot.role is not Role.AGAINST]
        said = said_in(slots)
        named = []
        for member in members:
            name = self.of(member).member
            is_named = any(joined_stem(spelling) in said for spelling in name.spellings)
            if is_named and name.stems - COMMONPLACE:
                named.append(member)
        return named

    def peers(self, identity: Identity, side: Name) -> list[Name]:
        """Return the members of each family of the suite that has one side of a comparison."""
        peers = []
        for match in side.spellings[:1]:
            for members in self._families_with.get((identity.metric.suite, match), ()):
                peers += [each.member for each in members[:_MOST_SIBLINGS]]
        return peers

    def has_alternative(self, identity: Identity, name: Name) -> bool:
        """Whether a name is part of the metric's series, and a sibling goes without it."""
        if not any(name in path for path in identity.paths):
            return False
        siblings = self.of_same_kind(identity.metric)
        return any(name not in sibling.names for sibling in siblings)

    def has_other_case(self, identity: Identity, name: Name) -> bool:
        """Whether a sibling's series differ from the metric's in this name alone."""
        siblings = self.of_same_kind(identity.metric)[:_MOST_SIBLINGS]
        differences = (only_difference(identity, sibling) for sibling in siblings)
        return any(each and each.ours == name and not each.is_of_control for each in differences)

    def has_tag(self, text: str, tag: Tag) -> bool:
        """Whether the rule packs give the tag to any word of a text."""
        words = re.findall(r"[^\W_]+", text)
        spellings = [*words, *map(str.lower, words), *map(str.upper, words)]
        return any(tag in self._dictionary.entries.get(word, UNKNOWN).tags for word in spellings)

    def names_machine(self, text: str) -> bool:
        return self.has_tag(text, Tag.HARDWARE)

    def names_task(self, text: str) -> bool:
        """Whether a word of it names some work, as `decoding` and `parser` do."""
        return not self._tasks.isdisjoint(map(stem, parts_of(text)))

    @cached_property
    def _tasks(self) -> frozenset[str]:
        entries = self._dictionary.entries.items()
        return (
            frozenset(stem(key) for key, entry in entries if Tag.WORK in entry.tags) - COMMONPLACE
        )

    @cached_property
    def _families_with(self) -> Mapping[tuple[str, str], list[list[Identity]]]:
        """The families that have a member, by its suite and name."""
        families: dict[str, list[Identity]] = defaultdict(list)
        by_member = defaultdict(list)
        for identity in self._by_id.values():
            if member := identity.metric.member:
                families[member.family].append(identity)
                by_member[identity.metric.suite, member.match].append(families[member.family])
        return by_member

    @cached_property
    def _by_kind(self) -> Mapping[object, list[Identity]]:
        by_kind = defaultdict(list)
        for identity in self._by_id.values():
            by_kind[_kind(identity.metric)].append(identity)
        return by_kind

    @cached_property
    def _by_word(self) -> Mapping[tuple[object, str], dict[Identity, None]]:
        by_word: dict[tuple[object, str], dict[Identity, None]] = defaultdict(dict)
        for identity in self._by_id.values():
            for name in (*identity.names, identity.described):
                for word in (*name.stems, *map(joined_stem, name.spellings)):
                    by_word[_kind(identity.metric), word][identity] = None
        return by_word


def _kind(metric: Metric) -> object:
    """Only metrics of one kind can be taken for each other."""
    return metric.unit, metric.compare, metric.measures
