"""What a scan gives: the sentences and rows that assert or cite something, and what they mean."""

from enum import StrEnum
from typing import NamedTuple

from holdwater.model.findings import Location
from holdwater.model.terms import Measures
from holdwater.model.units import Unit


class Form(StrEnum):
    MULTIPLIER = "multiplier"
    """3x, twice, ten times, an order of magnitude."""
    PERCENT = "percent"
    POINTS = "points"
    FRACTION = "fraction"
    """half, a third, 2/3."""
    AMOUNT = "amount"
    """A number with a unit, its own or its column's."""
    BARE = "bare"


class Qualifier(StrEnum):
    EXACT = "exact"
    ABOUT = "about"
    OVER = "over"
    UNDER = "under"
    UP_TO = "up to"
    WITHIN = "within"


class Number(NamedTuple):
    value: float
    """As typed, with its sign and before its scale: 1.5 in `1.5k`, 40 in `40%`, 0.5 in `half`."""
    decimals: int = 0
    scale: float = 1.0
    """What `k`, `M` or `million` multiplies it by."""
    digits: Location | None = None
    """Where a fix may write, sign left out. Absent for a word, or digits that markup splits."""
    decimal_mark: str = "."
    group_mark: str = ""


class Quantity(NamedTuple):
    text: str
    """As a person sees it, without its qualifier: `3x`, `30–50%`."""
    location: Location
    form: Form
    numbers: tuple[Number, ...]
    """One, or the two ends of a range."""
    unit: Unit | None = None
    qualifier: Qualifier = Qualifier.EXACT


class Change(StrEnum):
    """Which way words say that something moves: `faster` is better, `fewer` is lower."""

    BETTER = "better"
    WORSE = "worse"
    LOWER = "lower"
    HIGHER = "higher"


class Level(StrEnum):
    """How words say that a figure is a value of something, and not the size of its change."""

    FROM = "from"
    TO = "to"
    AT = "at"
    """`takes 12 ms`"""
    ADDED = "added"
    """`adds 12 ms`: the value of a part, or the increase of the whole."""


class Meaning(NamedTuple):
    """What the words around a figure, or a promise, say."""

    subjects: frozenset[Measures] = frozenset()
    """Any of these may back it; none where no subject is named."""
    change: Change | None = None
    """For a figure, only where it is the size of a change: `by 12 ms`, but not `to 12 ms`."""
    remains: bool = False
    """Whether the figure is treatment over control: `to a quarter`, `in 40% of the time`."""
    statistic: str | None = None
    """`median`, `mean`, `pNN`, `min` or `max`, where one is named."""
    level: Level | None = None

    @property
    def is_gain(self) -> bool:
        """Whether it is a change for the better. Quality gains either way: recall, or errors."""
        if self.change is Change.LOWER:
            return self.subjects != {Measures.THROUGHPUT}
        if self.change is Change.HIGHER:
            return not self.subjects.isdisjoint((Measures.THROUGHPUT, Measures.QUALITY))
        return self.change is Change.BETTER


class Citation(NamedTuple):
    metric: str
    location: Location
    from_header: bool = False
    """Whether it stands in the header of the figure's column."""
    is_link: bool = True
    changes: tuple[Meaning, ...] = ()
    """Where it covers no figure: what its own words assert, or the word that a comment touches."""


class Figure(NamedTuple):
    """A quantity that is a claim, or is cited."""

    quantity: Quantity
    phrase: str
    """With the few words that make it a claim, to quote: `3x faster`."""
    meaning: Meaning
    citation: Citation | None = None
    cues: tuple[str, ...] = ()
    header: str = ""
    """Where it is cited in a table: the header of its column."""


class Statement(NamedTuple):
    """A sentence, heading or table row."""

    text: str
    """Its visible text, with white space collapsed; a row's cells are joined by ` | `."""
    location: Location
    figures: tuple[Figure, ...] = ()
    changes: tuple[Meaning, ...] = ()
    """Each change of something measurable that it asserts, with or without a figure."""
    promise: Location | None = None
    """Where it says `guaranteed to`, `always` or the like of such a change."""
    citations: tuple[Citation, ...] = ()
    """Those that cover no figure, and so cover its changes."""
    cells: tuple[str, ...] = ()
    surroundings: str = ""
    """Where it cites: its block, its table's header and caption, and the enclosing headings."""
    table: str = ""
    """Where a row cites: its whole table, a line for each row and a tab between cells."""
    suppressed: bool = False
    field: int | None = None
    """In a scan of YAML values: the index of its value."""
    denials: tuple[Meaning, ...] = ()
    """Each change that it says does not happen: `never slower` and `as fast as C` deny WORSE."""
    asides: tuple[Figure, ...] = ()
    """In a scan of YAML values: its quantities that were judged to be no claims."""

    @property
    def matters(self) -> bool:
        return bool(self.figures or self.promise or self.citations)


class BadSuppression(NamedTuple):
    location: Location
    problem: str
    remedy: str


class Scan(NamedTuple):
    statements: tuple[Statement, ...] = ()
    bad_suppressions: tuple[BadSuppression, ...] = ()
