"""The result of a scan: the sentences and rows that assert or cite something.

`It is about [3x](EVIDENCE.md#speedup) faster.` is a Statement with one Figure. The figure has a
Quantity (about 3, as a multiplier), a Meaning (time gets better), a Frame (it is said of `It`) and
a Citation (`speedup`).
"""

from enum import StrEnum
from typing import NamedTuple

from holdwater.model.findings import Location
from holdwater.model.terms import Measures
from holdwater.model.units import Unit


class Form(StrEnum):
    """The way in which a quantity is written."""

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
    """How a quantity is hedged or bounded: `about 3x`, `under 5 ms`."""

    EXACT = "exact"
    ABOUT = "about"
    OVER = "over"
    UNDER = "under"
    UP_TO = "up to"
    WITHIN = "within"


class Number(NamedTuple):
    """One number, with enough of its spelling to write another in the same style."""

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
    """A number or range with its form, unit and qualifier."""

    text: str
    """As a person sees it, without its qualifier: `3x`, `30–50%`."""
    location: Location
    form: Form
    numbers: tuple[Number, ...]
    """One, or the two ends of a range."""
    unit: Unit | None = None
    qualifier: Qualifier = Qualifier.EXACT
    spread: Number | None = None
    """The `3` of `500 ± 3 ms`, with a scale that puts it in the quantity's unit."""
    tally: tuple[int, int] | None = None
    """The two counts of `7 of 12`."""
    is_order_of_magnitude: bool = False
    is_ceiling: bool = False
    """Whether its bound is one that nothing passes: `at most 5 ms`, but not `under 5 ms`."""
    is_strict: bool = False
    """Whether its bound leaves out the number itself: `under 5 ms`, but not `at most 5 ms`."""
    neighbour: "Quantity | None" = None
    """Of a bare number, the quantity whose unit it may borrow: the `7.5 h` of `3 or 7.5 h`."""


class Change(StrEnum):
    """The direction in which something is said to move: `faster` is better, `fewer` is lower."""

    BETTER = "better"
    WORSE = "worse"
    LOWER = "lower"
    HIGHER = "higher"


class Level(StrEnum):
    """The part played by a figure that is a value, and not the size of a change."""

    FROM = "from"
    """The first figure of `from 30 ms to 12 ms`."""
    TO = "to"
    """The second one."""
    AT = "at"
    """`takes 12 ms`"""
    ADDED = "added"
    """`adds 12 ms`: the value of a part, or the increase of the whole."""


class Meaning(NamedTuple):
    """What the words around a figure, or a promise, say."""

    subjects: frozenset[Measures] = frozenset()
    """A metric that measures any of these may back it. Empty where no subject is named."""
    change: Change | None = None
    """For a figure, only where it is the size of a change: `by 12 ms`, but not `to 12 ms`."""
    remains: bool = False
    """Whether the figure is treatment over control: `to a quarter`, `in 40% of the time`."""
    statistic: str | None = None
    """`median`, `mean`, `pNN`, `min` or `max`, where one is named."""
    level: Level | None = None

    @property
    def is_gain(self) -> bool:
        """Whether it may be an improvement. Quality may gain by more recall, or by fewer errors."""
        if self.change is Change.LOWER:
            return self.subjects != {Measures.THROUGHPUT}
        if self.change is Change.HIGHER:
            return not self.subjects.isdisjoint((Measures.THROUGHPUT, Measures.QUALITY))
        return self.change is Change.BETTER


class Role(StrEnum):
    """The part that some words play in what is said of a figure."""

    WHO = "who"
    """The subject: `plumjson`."""
    DOES = "does"
    """The verb and its object: `parses logs`."""
    WHAT = "what"
    """What follows the figure: the `queries` of `3x fewer queries`."""
    AGAINST = "against"
    """The other side: `than oakparse`."""
    ON = "on"
    """A case or condition: `on riscv`, `with literal keys`."""
    PER = "per"
    """The denominator: `per step`."""
    COUNTED = "counted"
    """What a rate counts: the `rows` of `9k rows/s`."""
    COLUMN = "column"
    ROW = "row"
    ABOVE = "above"
    """The heading, or the sentence that introduces a table or list."""


class Slot(NamedTuple):
    """A phrase that is said of a figure."""

    role: Role
    words: tuple[str, ...]
    """As typed, without those that name nothing, such as `the`."""
    preposition: str = ""
    is_name: bool = False
    """Whether it has the shape of a proper name."""
    is_every: bool = False
    """Whether it has `all`, `every` or `any`."""
    is_shared: bool = False
    """Whether it stands outside the figure's own clause, and so may be said of another."""
    is_list: bool = False
    """Whether `and` joins its words: `encoding and decoding`."""

    @property
    def text(self) -> str:
        return " ".join(self.words)


class Scope(StrEnum):
    """In which cases a figure is said to hold."""

    ALWAYS = "always"
    EVERY = "every"
    """`on every platform`, `than all other parsers`"""
    USUALLY = "usually"
    """`typically`, `on average`"""
    SOME = "some"


class Frame(NamedTuple):
    """Whose figure it is, against whom, doing what, and on what. `language/frames` reads it."""

    slots: tuple[Slot, ...] = ()
    scope: Scope | None = None
    noun: str = ""
    """The word after the figure, which may be a unit that no pack knows, or what it counts."""
    has_reference: bool = False
    """Whether the next figure is set against it, as in `2 s vs. 5 s`."""
    way_from: Change | None = None
    """Which way another figure has moved from this one: lower, for `down from 5 s`."""
    way_of_verb: Change | None = None
    """Which way the verb moves from or to this figure: higher, for `grows from 5 s`."""
    has_own_change: bool = True
    """Whether a word such as `faster` is said of the figure itself."""
    is_part: bool = False
    """Whether `of` follows it, as in `58% of what grep needs`."""

    def with_role(self, *roles: Role) -> list[Slot]:
        return [slot for slot in self.slots if slot.role in roles]


class Citation(NamedTuple):
    """A link to a metric in the report, or a `<!--metric:ID-->` comment."""

    metric: str
    location: Location
    from_header: bool = False
    """Whether it stands in the header of the figure's column."""
    is_link: bool = True
    changes: tuple[Meaning, ...] = ()
    """Where it covers no figure: what its own words assert, or the word that a comment touches."""
    address: str = ""
    """A link's target, without its query and fragment: `../EVIDENCE.md`."""
    address_location: Location | None = None
    """Where a fix may write another. Absent where it is typed in pieces, or with escapes."""
    frame: Frame | None = None
    """The frame of those words, where they assert a change."""


class Figure(NamedTuple):
    """A quantity with what the words around it say."""

    quantity: Quantity
    phrase: str
    """With the few words that make it a claim, to quote: `3x faster`."""
    meaning: Meaning
    citation: Citation | None = None
    cues: tuple[str, ...] = ()
    """Where the detector took it for a result: the features that held, as `comparative +5`."""
    header: str = ""
    """Where it is cited in a table: the header of its column."""
    is_sure: bool = True
    """Where it is uncited: whether the detector is sure that the project claims it today."""
    only_warns: bool = False
    """Where it is uncited: whether it is reported as a warning under every `block` setting."""
    frame: Frame = Frame()
    own_meaning: Meaning | None = None
    """What it means without the words that merely stand nearby, where that differs."""
    plural: str = ""
    """Of a bare number: the plural noun after it, such as the `themes` of `42 dark themes`."""
    counts: str = ""
    """Where it is a claim only because a metric counts the same thing: that thing."""
    is_pasted: bool = False
    """Whether it stands uncited in a program's output."""


class Statement(NamedTuple):
    """A sentence, heading or table row."""

    text: str
    """Its visible text, with white space collapsed; a row's cells are joined by ` | `."""
    location: Location
    figures: tuple[Figure, ...] = ()
    """Its cited figures, and the uncited ones that the detector took for measured results."""
    changes: tuple[Meaning, ...] = ()
    """Each change of something measurable that it asserts, with or without a figure."""
    promise: Location | None = None
    """Where it says `guaranteed to`, `always` or the like of such a change."""
    citations: tuple[Citation, ...] = ()
    """The citations that cover no figure. They stand for its changes."""
    cells: tuple[str, ...] = ()
    surroundings: str = ""
    """Where it cites: its block, its table's header and caption, and the enclosing headings."""
    title: str = ""
    """Where it cites: the outermost heading, which mostly names the project."""
    table: str = ""
    """Where a row cites: its whole table, a line for each row and a tab between cells."""
    suppressed: bool = False
    """Whether a `holdwater:` comment excuses its uncited figures and its promise."""
    field: int | None = None
    """In a scan of YAML values: the index of its value."""
    denials: tuple[Meaning, ...] = ()
    """Each change that it says does not happen: `never slower` and `as fast as C` deny WORSE."""
    frame: Frame = Frame()
    """Where it cites, or is a YAML value: the frame of the first change that it asserts."""
    all_figures: tuple[Figure, ...] = ()
    """Where it cites, or is a YAML value: every quantity, cited or not, but uncited bare numbers.

    The detector has no say in these, so a citation is judged by them and not by `figures`.
    """
    bare_counts: tuple[Figure, ...] = ()
    """Where it is a YAML value: each uncited number before a plural, as in `42 languages`."""

    @property
    def cites(self) -> bool:
        return bool(self.citations) or any(figure.citation for figure in self.figures)

    @property
    def matters(self) -> bool:
        """Whether it holds anything to check."""
        return bool(self.figures or self.promise or self.citations)


class BadSuppression(NamedTuple):
    """A `holdwater:` comment that is malformed, or suppresses nothing."""

    location: Location
    problem: str
    remedy: str
    is_idle: bool = False
    """Whether it is well formed, and only suppresses nothing."""


class OutputFigure(NamedTuple):
    """A figure of a program's output, with its span in the line's text."""

    figure: Figure
    start: int
    end: int


class OutputLine(NamedTuple):
    """A line of a code block, read as a program's output."""

    text: str
    location: Location
    indent: int
    names: tuple[tuple[str, int], ...]
    """Each name that it may have, with the index in the text at which that ends."""
    figures: tuple[OutputFigure, ...]


class CitedOutput(NamedTuple):
    """A code block with `metric:` comments over it."""

    citations: tuple[Citation, ...]
    lines: tuple[OutputLine, ...]
    headings: tuple[str, ...]


class Scan(NamedTuple):
    """All that one file gives to check. Plain data, so that it can be cached."""

    statements: tuple[Statement, ...] = ()
    bad_suppressions: tuple[BadSuppression, ...] = ()
    outputs: tuple[CitedOutput, ...] = ()
    idle_citations: tuple[Citation, ...] = ()
    """The `metric:` comments that have neither a figure before them nor a code block after."""
