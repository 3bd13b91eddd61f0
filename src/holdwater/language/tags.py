"""The tags that a word can have, and the lexicon entry that holds them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from holdwater.language.statements import Change, Qualifier
from holdwater.model.terms import Measures
from holdwater.model.units import Unit, unit_of


class Tag(StrEnum):
    """The keys of a pack's `roles`. docs/packs.md explains each."""

    # What a quantity is made of.
    TIMES = "times"
    FACTOR = "factor"
    MAGNITUDE = "magnitude"
    PERCENT = "percent"
    POINTS = "points"
    CURRENCY = "currency"
    PER = "per"
    RANGE = "range"
    BETWEEN = "between"
    OUT_OF = "out_of"
    OR_MORE = "or_more"
    OR_LESS = "or_less"
    AMBIGUOUS = "ambiguous"
    VAGUE = "vague"
    TENTHS = "tenths"
    HUNDREDTHS = "hundredths"
    PARTS = "parts"
    POSTPOSED = "postposed"
    # How a sentence is built.
    ARTICLE = "article"
    DETERMINER = "determiner"
    FROM = "from"
    TO = "to"
    ARROW = "arrow"
    THAN = "than"
    BY = "by"
    OF = "of"
    IN = "in"
    ON = "on"
    BE = "be"
    PREPOSITION = "preposition"
    PARTICLE = "particle"
    AND = "and"
    BREAK = "break"
    NEGATION = "negation"
    ABBREVIATION = "abbreviation"
    ALL = "all"
    PROMISE = "promise"
    HEDGE = "hedge"
    PLAIN = "plain"
    # More about a subject or a change.
    MERIT = "merit"
    INCIDENTAL = "incidental"
    SCORE = "score"
    WEAK = "weak"
    RATIO = "ratio"
    KEEP = "keep"
    GAP = "gap"
    EQUATIVE = "equative"
    # Words that suggest a measured result.
    RESULT = "result"
    WORK = "work"
    SUCCESS = "success"
    COMPARISON = "comparison"
    MEASURED = "measured"
    BOAST = "boast"
    COLUMN = "column"
    ARTIFACT = "artifact"
    # Words that suggest something else.
    SETTING = "setting"
    CAPACITY = "capacity"
    SCHEDULE = "schedule"
    SUPPOSITION = "supposition"
    EXAMPLE = "example"
    CONDITION = "condition"
    DEFINITION = "definition"
    TARGET = "target"
    INSTRUCTION = "instruction"
    INPUT = "input"
    DATASET = "dataset"
    GUIDE = "guide"
    FORMAT = "format"
    HARDWARE = "hardware"
    LAYOUT = "layout"
    PRICE = "price"
    TARIFF = "tariff"
    LABEL = "label"
    DENIAL = "denial"
    ATTRIBUTION = "attribution"
    SURVEY = "survey"
    OFF_TOPIC = "off_topic"


# Without slots, the cache loads hundreds of these with no call into Python.
@dataclass(frozen=True, eq=False)
class LexiconEntry:
    """All that the packs say of one word or phrase. Entries are compared by identity."""

    tags: frozenset[Tag] = frozenset()
    subject: frozenset[Measures] | None = None
    """What it names: time, for `latency`. Empty for a vague subject such as `usage`."""
    change: Change | None = None
    """The direction that it states: lower, for `fewer`."""
    change_measures: frozenset[Measures] = frozenset()
    """What changes, where the word itself says so: `faster` does, and `lower` does not."""
    number: float | None = None
    """3, for `three`."""
    scale: float | None = None
    """1000, for `k`."""
    fraction: float | None = None
    """0.5, for `half`."""
    multiple: float | None = None
    """2, for `twice`."""
    unit: str | None = None
    """`ms`, for `milliseconds`."""
    qualifier: Qualifier | None = None
    statistic: str | None = None
    topics: frozenset[str] = frozenset()
    """The names of the packs that list it as a subject, change or unit."""

    @property
    def is_suffix(self) -> bool:
        """Whether it makes a quantity of the number before it: `ms`, `x`, `%`."""
        return bool(self.unit or self.tags & {Tag.TIMES, Tag.PERCENT, Tag.POINTS})


class Token(NamedTuple):
    """A word, known phrase, run of digits or sign, with its offsets in the visible text."""

    start: int
    end: int
    text: str
    entry: LexiconEntry


UNKNOWN = LexiconEntry()
"""The entry of every word that no pack lists."""
DIGITS = LexiconEntry()
"""The entry of every run of digits."""

_MEASURES_OF_BASE_UNIT = {
    "s": frozenset({Measures.TIME}),
    "1/s": frozenset({Measures.THROUGHPUT}),
    "B/s": frozenset({Measures.THROUGHPUT}),
    "B": frozenset({Measures.SIZE, Measures.MEMORY}),
    "tokens": frozenset({Measures.TOKENS, Measures.CONTEXT}),
    "USD": frozenset({Measures.COST}),
    "USD/s": frozenset({Measures.COST}),
}


def scaled_unit(key: str) -> Unit:
    """Read a key of a pack's `units`: a symbol, perhaps after a factor, as in `1000 ops/s`."""
    factor, _, symbol = key.rpartition(" ")
    unit = unit_of(symbol)
    if not factor:
        return unit
    return unit._replace(factor=unit.factor * float(factor))


def measured_in(unit: Unit | None) -> frozenset[Measures]:
    """Return what a figure in `unit` can be about: size or memory, for `kB`."""
    if unit is None:
        return frozenset()
    return _MEASURES_OF_BASE_UNIT.get(unit.base, frozenset())


def tags_of(entries: Sequence[LexiconEntry]) -> frozenset[Tag]:
    """Return every tag that any of the entries has."""
    return frozenset().union(*[entry.tags for entry in set(entries)])


def until(entries: Sequence[LexiconEntry], *tags: Tag) -> Sequence[LexiconEntry]:
    """Return the entries before the first that has one of `tags`."""
    for index, entry in enumerate(entries):
        if not entry.tags.isdisjoint(tags):
            return entries[:index]
    return entries


def is_per(entry: LexiconEntry) -> bool:
    """Whether a word surely divides: `per` and `/` do, but the `a` of `$5 a day` may not."""
    return Tag.PER in entry.tags and Tag.ARTICLE not in entry.tags


def names_metric(entries: Iterable[LexiconEntry]) -> bool:
    """Whether any word firmly names something measurable: `latency` or `faster`, not `usage`."""
    for entry in entries:
        if (entry.subject is not None or entry.change_measures) and Tag.WEAK not in entry.tags:
            return True
    return False


def names_result(entry: LexiconEntry) -> bool:
    """Whether a word could head a column of results: `latency`, `saved`, `p99`."""
    if Tag.WEAK in entry.tags:
        return False
    if entry.subject is not None or entry.change:
        return True
    return entry.statistic is not None and Tag.SETTING not in entry.tags
