"""What a metric is of: the names in its id, title, series, label and aliases."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from holdwater.language.frames.grammar import FUNCTION_WORDS
from holdwater.language.tags import UNKNOWN, LexiconEntry, Tag
from holdwater.language.tokenizer import Dictionary
from holdwater.lint.citations.name_words import (
    is_among,
    joined_stem,
    parts_of,
    stem,
    stem_set,
    stems_of,
)
from holdwater.lint.citations.parameters import Parameter, parameters_in
from holdwater.lint.counted_things import is_counted_thing
from holdwater.model.declarations import Aliases
from holdwater.model.metrics import Metric, declared_id
from holdwater.model.terms import Measures

EARLIER = stem_set("old before previous previously prior baseline original legacy former control")
LATER = stem_set("new after now current latest our ours this we us treatment optimized")
COMMONPLACE = (EARLIER | LATER) | stem_set("""
    bench benchmark test result run value total metric data case main default base standard
    version release implementation library lib package tool code program approach method way
    solution alternative other competitor rival naive plain pure regular normal typical usual
    equivalent traditional existing same overall general practice real world average op operation
    call iteration iter item sample gain lead rel relative diff delta change stat measurement
    single one my i v x n use mode perform reference example repo machine project
    one ready done finish complete need condition situation scenario system comparable similar
""")
"""Words that a metric or a sentence may have without naming anything in particular."""

_TAGS_OF_MEASURING = frozenset([Tag.MEASURED, Tag.RESULT, Tag.KEEP, Tag.BOAST])
_VERSUS = re.compile(r"(?:^|[\W_])(?:vs|versus|than|against|over)[\W_]+", re.IGNORECASE)


class Name(NamedTuple):
    """One thing that a metric names, in each of its spellings: `zstd` and `Zstandard`."""

    spellings: tuple[str, ...] = ()

    @property
    def stems(self) -> frozenset[str]:
        return frozenset().union(*map(stems_of, self.spellings))

    def is_said(self, said: frozenset[str], besides: frozenset[str] = frozenset()) -> bool:
        """Whether the stems `said` hold any word of it that is not among `besides`."""
        if any(joined_stem(spelling) in said - besides for spelling in self.spellings):
            return True
        # `compress` abbreviates `compression`, unless it is a name in its own right.
        return any(is_among(word, said - besides) for word in self.stems - besides)

    def is_spelled_out(self, said: frozenset[str], besides: frozenset[str] = frozenset()) -> bool:
        """Whether `said` holds at least half of the words of one spelling, unabbreviated."""
        for spelling in self.spellings:
            # `In-memory` differs from `Memory-mapped` only as a whole.
            if len(parts_of(spelling)) > 1 and joined_stem(spelling) in said - besides:
                return True
            words = stems_of(spelling) - besides
            if len(words) > 1:
                words = (words - COMMONPLACE) or words
            # `JSON` is half of `parse-json`, but no part of the proper name `RapidJSON`.
            needed = len(words) if spelling.isalpha() else len(words) / 2
            # Nor is `files` enough for `files_500`.
            numbers = {word for word in words if word[0].isdigit()}
            if numbers and numbers.isdisjoint(said) and joined_stem(spelling) not in said:
                continue
            if words and (joined_stem(spelling) in said or len(words & said) >= needed):
                return True
        return False


class Identity:
    """For `{id: lead, control: /riscv/scalar, treatment: /riscv/vector}`:

    `paths` is riscv, scalar and riscv, vector; `control` is scalar; `treatment` is vector.
    """

    def __init__(
        self, metric: Metric, aliases: Aliases, labels: Mapping[str, str], dictionary: Dictionary
    ) -> None:
        """`labels` holds those of all families in the metric's suite."""
        self._labels = labels
        self.metric = metric
        self._dictionary = dictionary
        self._other_names: dict[str, Sequence[str]] = {}
        self._aliases: Sequence[str] = ()
        if isinstance(aliases, Mapping):
            self._other_names = {key.strip("/"): names for key, names in aliases.items()}
        else:
            self._aliases = aliases

    @cached_property
    def paths(self) -> tuple[tuple[Name, ...], ...]:
        """The parts of each series' name."""
        return tuple(
            tuple(self._name_of(part) for part in arm.name.split("/") if part)
            for arm in self.metric.arms or ()
        )

    @cached_property
    def member(self) -> Name:
        if self.metric.member is None:
            return Name()
        return self._name_of(self.metric.member.match)

    @cached_property
    def subjects_of_member(self) -> frozenset[Measures] | None:
        """What its member's name suggests to a rule pack: quality, for the benchmark `gsm8k`."""
        for spelling in self.member.spellings:
            for token in self._dictionary.tokenize(spelling.upper()):
                if token.entry.subject:
                    return token.entry.subject
        return None

    @cached_property
    def declared(self) -> Name:
        """The words of its id that its series do not have."""
        in_series = Name(tuple(_spellings(part for path in self.paths for part in path))).stems
        parts = parts_of(declared_id(self.metric))
        return Name((" ".join(part for part in parts if stem(part) not in in_series),))

    @cached_property
    def described(self) -> Name:
        """Its title, aliases and what it counts. They accuse no sentence, only a header."""
        title = self.metric.title
        if self.metric.member:
            title = title.rpartition(": ")[0]
        if title == declared_id(self.metric):
            title = ""
        if is_counted_thing(self.metric.unit):
            return Name((title, self.metric.unit, *self._aliases))
        return Name((title, *self._aliases))

    @cached_property
    def names(self) -> tuple[Name, ...]:
        """Each part of its series once, its member, and the rest of its id."""
        parts = [part for path in self.paths for part in path]
        return tuple(dict.fromkeys([*parts, self.member, self.declared]))

    @cached_property
    def spellings(self) -> list[str]:
        """Its id, and each part of its series as the result file spells it."""
        parts = [part.spellings[0] for path in self.paths for part in path]
        return [declared_id(self.metric), *parts]

    @cached_property
    def stems(self) -> frozenset[str]:
        """Every word that it has, and each name as one word."""
        names = (*self.names, self.described)
        joined = {joined_stem(spelling) for spelling in _spellings(names)}
        return frozenset(joined).union(*(name.stems for name in names)) - {""}

    @cached_property
    def parameters(self) -> list[Parameter]:
        """The numbers in its names: 8, for `threads_8`."""
        spellings = [declared_id(self.metric), *_spellings((*self.names, self.described))]
        return [parameter for text in spellings for parameter in parameters_in(text)]

    def stems_of_numbers(self, text: str) -> frozenset[str]:
        """Return its numbers that a text has in any spelling, and the text's words for them.

        `eight` and `1,000,000` say `threads_8` and `rows_1m`.
        """
        stems: set[str] = set()
        for typed in parameters_in(text):
            for own in self.parameters:
                if own.has_value_of(typed):
                    stems |= {own.digits, typed.digits, *map(stem, typed.parts)}
        return frozenset(stems)

    @cached_property
    def control(self) -> Name:
        """What only the control is called, with the `grep` of an id or title `vs-grep`."""
        spellings = list(self._side(0).spellings)
        for text in (declared_id(self.metric), *self.described.spellings[:1]):
            _, *rivals = _VERSUS.split(text, maxsplit=1)
            if spellings and rivals and stems_of(rivals[0]).isdisjoint(self.treatment.stems):
                spellings += rivals
        return Name(tuple(spellings))

    @cached_property
    def treatment(self) -> Name:
        return self._side(1)

    @cached_property
    def _telling(self) -> Mapping[Name, frozenset[str]]:
        return {name: self.telling_stems(" ".join(name.spellings)) for name in self.names}

    def unsaid(self, said: frozenset[str]) -> list[Name]:
        """Return its names that are no commonplace, and that a text with these stems lacks."""
        unsaid = []
        for name, telling in self._telling.items():
            if telling and not name.is_said(said, besides=name.stems - telling):
                unsaid.append(name)
        return unsaid

    def telling_stems(self, text: str) -> frozenset[str]:
        """Return the stems that tell one thing from another: not `result`, `latency` or `ms`."""
        parts = [part for part in parts_of(text) if not self._is_measuring_word(part)]
        return (frozenset(map(stem, parts)) & stems_of(text)) - COMMONPLACE

    def entries_of(self, text: str) -> list[LexiconEntry]:
        """Return what the rule packs say of each word that a text shares with the metric."""
        shared = [part for part in parts_of(text) if stem(part) in self.stems]
        return [self._dictionary.entries.get(part, UNKNOWN) for part in shared]

    def _is_measuring_word(self, word: str) -> bool:
        entry = self._dictionary.entries.get(word, UNKNOWN)
        if word in FUNCTION_WORDS:
            return True
        if Tag.WORK in entry.tags:
            return False
        is_keyword = entry.subject is not None or entry.change or entry.statistic
        return bool(is_keyword or entry.unit or entry.tags & _TAGS_OF_MEASURING)

    def _name_of(self, part: str) -> Name:
        spellings = [part, *self._other_names.get(part, ())]
        member = self.metric.member
        if member and member.match in part:
            spellings += self._other_names.get(member.match, ())
        if member and member.label and member.match in part:
            spellings.append(member.label)
        elif part in self._labels:
            spellings.append(self._labels[part])
        return Name(tuple(dict.fromkeys(spellings)))

    def _side(self, index: int) -> Name:
        if not self.metric.compare or len(self.paths) != 2:
            return Name()
        own, other = self.paths[index], self.paths[1 - index]
        return Name(tuple(_spellings(part for part in own if part not in other)))


def _spellings(names: Iterable[Name]) -> list[str]:
    return [spelling for name in names for spelling in name.spellings]
