"""A quantity while it is being parsed, and a safe view of the tokens that it is parsed from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from holdwater.language.numerals import Numeral
from holdwater.language.statements import Form, Number, Qualifier
from holdwater.language.tags import UNKNOWN, LexiconEntry, Tag, Token
from holdwater.model.units import Unit

EVERYDAY_MULTIPLE = 3
"""Words up to `triple` are common in text that measures nothing."""
YEARS = range(1900, 2100)
HYPHENS = frozenset("-‐‑")

_NO_TOKEN = Token(-1, -1, "", UNKNOWN)


class Cited(NamedTuple):
    """Which parts of a sentence are cited."""

    spans: Sequence[tuple[int, int]] = ()
    """The span of visible text that each of its citations covers."""
    by_header: bool = False
    """Whether it stands in a cited column."""


NOT_CITED = Cited()


class TokenView:
    """The tokens of a sentence. An index past either end gives an empty token."""

    def __init__(self, tokens: Sequence[Token], cited: Cited = NOT_CITED) -> None:
        self.tokens = tokens
        self._cited = cited.spans
        self._is_in_cited_column = cited.by_header
        self.cites = bool(cited.spans) or cited.by_header

    def is_cited(self, first: int, stop: int) -> bool:
        """Whether a citation covers any of `tokens[first:stop]`."""
        return self._is_in_cited_column or any(map(self.citation_of, range(first, stop)))

    def citation_of(self, index: int) -> tuple[int, int] | None:
        """Return the span of the link around a token, or of the comment that touches it."""
        token = self.at(index)
        for start, end in self._cited:
            if start <= token.start < end or end == token.end:
                return start, end
        return None

    def at(self, index: int) -> Token:
        if 0 <= index < len(self.tokens):
            return self.tokens[index]
        return _NO_TOKEN

    def has(self, index: int, tag: Tag) -> bool:
        return 0 <= index < len(self.tokens) and tag in self.tokens[index].entry.tags

    def touches_previous(self, index: int) -> bool:
        """Whether no space stands before the token, as with the `x` of `3x`."""
        if not 0 < index < len(self.tokens):
            return False
        return self.tokens[index - 1].end == self.tokens[index].start


@dataclass(slots=True)
class Mention:
    """A number among the tokens of a sentence, with the unit and qualifier that belong to it."""

    first: int
    stop: int
    """It is `tokens[first:stop]`: the `3x` of `about 3x`."""
    numerals: list[Numeral]
    """One, or the two ends of a range."""
    form: Form = Form.BARE
    unit: Unit | None = None
    unit_word: LexiconEntry = UNKNOWN
    """The entry of the last word of its unit: `s`, for `MB/s`."""
    qualifier: Qualifier = Qualifier.EXACT
    outer: tuple[int, int] = (0, 0)
    """Like `first` and `stop`, but with the qualifier."""
    sign: int = 0
    """-1 or 1 where a sign is typed."""
    is_sure_ratio: bool = False
    """Whether it can only be a ratio: `3x` and `a factor of 3`, but not `3 times`."""
    is_bare_in_cell: bool = False
    """Whether it is a bare number in a table, so that any unit it has comes from a label."""
    is_name: bool = False
    """Whether it is part of something else: `GPT-4`, `3rd`, `8x8`."""
    is_modifier: bool = False
    """Whether a hyphen makes an adjective of it: `30-second`."""
    tally: tuple[int, int] | None = None
    """The two numbers of `13/15` or `13 of 15`."""
    spread: Numeral | None = None
    """The `3` of `500 ± 3 ms`, with a scale that puts it in the mention's unit."""
    is_paired: bool = False
    """Whether it is A or B in `from A to B`, `A → B` or `A vs B`."""

    @property
    def value(self) -> float:
        """Its number, scale included. Of a range, the second end."""
        number = self.numerals[-1].number
        return number.value * number.scale

    @property
    def first_number(self) -> Number:
        return self.numerals[0].number

    @property
    def kind(self) -> tuple[Form, str | None]:
        """What two comparable quantities share: `5 ms` and `2 s` are of one kind."""
        if self.unit is None:
            return self.form, None
        return self.form, self.unit.base

    @property
    def is_range(self) -> bool:
        return len(self.numerals) > 1

    @property
    def is_spelled(self) -> bool:
        """Whether it is one number with no digits for a fix to rewrite: `ten`, `half`."""
        return not self.is_range and self.numerals[0].digits is None

    @property
    def is_everyday_word(self) -> bool:
        """Whether it is a word like `twice` or `a third`, and not like `ten times` or `2/3`."""
        if self.form is Form.FRACTION:
            return self.tally is None
        is_one_word = self.stop - self.first == 1 and self.is_spelled
        return is_one_word and self.value <= EVERYDAY_MULTIPLE

    @property
    def is_over_or_under(self) -> bool:
        return self.qualifier in (Qualifier.OVER, Qualifier.UNDER)

    @property
    def is_money(self) -> bool:
        return Tag.CURRENCY in self.unit_word.tags

    @property
    def is_subsecond(self) -> bool:
        """Whether it is a time in a unit below the second."""
        return self.unit is not None and self.unit.base == "s" and self.unit.factor < 1

    @property
    def is_rate(self) -> bool:
        return self.is_in("1/s", "B/s")

    @property
    def is_ratio(self) -> bool:
        return self.form in (Form.PERCENT, Form.POINTS, Form.MULTIPLIER)

    def is_in(self, *base_units: str) -> bool:
        """Whether its unit is a multiple of one of these: `5 kB` is in `B`."""
        return self.unit is not None and self.unit.base in base_units

    def take_unit(self, other: "Mention") -> None:
        """Take the form and unit of another, as the `30` of `30–50%` does."""
        self.form = other.form
        self.unit = other.unit
        self.unit_word = other.unit_word
        self.is_sure_ratio = other.is_sure_ratio

    def take_unit_of_label(self, unit: "Mention") -> None:
        """Take a label's unit with its scale: under `k ops/s`, both of `50 ± 2` are thousands."""
        self.take_unit(unit)
        for index in range(len(self.numerals)):
            self.scale_by(unit.value, index)
        if self.spread:
            number = self.spread.number
            scaled = number._replace(scale=number.scale * unit.value)
            self.spread = self.spread._replace(number=scaled)

    def set_number(self, index: int, number: Number) -> None:
        self.numerals[index] = self.numerals[index]._replace(number=number)

    def scale_by(self, factor: float, index: int) -> None:
        """Multiply the scale of one of its numbers."""
        number = self.numerals[index].number
        self.set_number(index, number._replace(scale=number.scale * factor))
