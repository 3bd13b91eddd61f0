"""What a word can be to the detector. Which words are what is said by the packs."""

from collections.abc import Iterable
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
    PREPOSITION = "preposition"
    AND = "and"
    BREAK = "break"
    NEGATION = "negation"
    ABBREVIATION = "abbreviation"
    ALL = "all"
    PROMISE = "promise"
    HEDGE = "hedge"
    PLAIN = "plain"
    # Shades of a subject or a change.
    MERIT = "merit"
    INCIDENTAL = "incidental"
    SCORE = "score"
    WEAK = "weak"
    RATIO = "ratio"
    KEEP = "keep"
    GAP = "gap"
    EQUATIVE = "equative"
    # For a claim.
    RESULT = "result"
    WORK = "work"
    SUCCESS = "success"
    COMPARISON = "comparison"
    MEASURED = "measured"
    BOAST = "boast"
    COLUMN = "column"
    ARTIFACT = "artifact"
    # Against one.
    SETTING = "setting"
    CAPACITY = "capacity"
    SCHEDULE = "schedule"
    SUPPOSITION = "supposition"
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
    SURVEY = "survey"
    OFF_TOPIC = "off_topic"


@dataclass(frozen=True, slots=True, eq=False)
class LexiconEntry:
    """All that the packs say of one word or phrase."""

    roles: frozenset[Tag] = frozenset()
    subject: frozenset[Measures] | None = None
    """What it names. Empty for something measurable that is none of these: `usage`."""
    change: Change | None = None
    changes: frozenset[Measures] = frozenset()
    """What its change is of, where the word itself says so: `faster`, but not `lower`."""
    number: float | None = None
    scale: float | None = None
    fraction: float | None = None
    multiple: float | None = None
    unit: str | None = None
    qualifier: Qualifier | None = None
    statistic: str | None = None
    topics: frozenset[str] = frozenset()
    """The packs that know it as a subject, change or unit."""

    @property
    def is_suffix(self) -> bool:
        """Whether it makes a quantity of the number before it."""
        return bool(self.unit or self.roles & {Tag.TIMES, Tag.PERCENT, Tag.POINTS})


class Token(NamedTuple):
    """A word, phrase, run of digits or sign, by its place in the visible text."""

    start: int
    end: int
    text: str
    entry: LexiconEntry


UNKNOWN = LexiconEntry()
DIGITS = LexiconEntry()

_MEASURED_IN = {
    "s": frozenset({Measures.TIME}),
    "1/s": frozenset({Measures.THROUGHPUT}),
    "B/s": frozenset({Measures.THROUGHPUT}),
    "B": frozenset({Measures.SIZE, Measures.MEMORY}),
    "tokens": frozenset({Measures.TOKENS, Measures.CONTEXT}),
    "USD": frozenset({Measures.COST}),
    "USD/s": frozenset({Measures.COST}),
}


def scaled_unit(symbol: str) -> Unit:
    """Read a key of a pack's `units`: a symbol, perhaps after a factor, as in `1000 ops/s`."""
    factor, _, symbol = symbol.rpartition(" ")
    unit = unit_of(symbol)
    return unit._replace(factor=unit.factor * float(factor)) if factor else unit


def measured_in(unit: Unit | None) -> frozenset[Measures]:
    """Return what a figure in `unit` can be about, where the unit says so."""
    return _MEASURED_IN.get(unit.base if unit else "", frozenset())


def names_metric(entries: Iterable[LexiconEntry]) -> bool:
    return any(
        (entry.subject is not None or entry.changes) and Tag.WEAK not in entry.roles
        for entry in entries
    )


def names_result(entry: LexiconEntry) -> bool:
    """Whether a word could head a column of results: `latency`, `saved`, `p99`."""
    is_statistic = entry.statistic and Tag.SETTING not in entry.roles
    is_telling = entry.subject is not None or entry.change or is_statistic
    return bool(is_telling) and Tag.WEAK not in entry.roles
