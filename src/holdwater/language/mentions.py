"""A quantity as the parser finds it, and the words that it is found among."""

from collections.abc import Sequence
from dataclasses import dataclass

from holdwater.language.numerals import Numeral
from holdwater.language.statements import Form, Qualifier
from holdwater.language.tags import UNKNOWN, LexiconEntry, Tag, Token
from holdwater.model.units import Unit

EVERYDAY_MULTIPLE = 3
"""Up to `triple`, a multiple is a word that mostly measures nothing."""
YEARS = range(1900, 2100)
HYPHENS = frozenset("-‐‑")

_NOTHING = Token(-1, -1, "", UNKNOWN)


class Cursor:
    """The words of a sentence, safe to ask about past either end."""

    def __init__(self, words: Sequence[Token]) -> None:
        self.words = words

    def at(self, index: int) -> Token:
        return self.words[index] if 0 <= index < len(self.words) else _NOTHING

    def has(self, index: int, role: Tag) -> bool:
        return 0 <= index < len(self.words) and role in self.words[index].entry.roles

    def touches(self, index: int) -> bool:
        """Whether no space stands before the word."""
        return 0 < index < len(self.words) and self.words[index - 1].end == self.words[index].start


@dataclass(slots=True)
class Mention:
    """A quantity among the words of a sentence."""

    first: int
    stop: int
    """Its words, without the qualifier."""
    numerals: list[Numeral]
    form: Form = Form.BARE
    unit: Unit | None = None
    unit_word: LexiconEntry = UNKNOWN
    qualifier: Qualifier = Qualifier.EXACT
    outer: tuple[int, int] = (0, 0)
    """Its words, with the qualifier."""
    sign: int = 0
    is_sign: bool = False
    """Whether it can only be a ratio: `3x` and `a factor of 3`, but not `3 times`."""
    is_unit_lent: bool = False
    """Whether it is a bare number in a cell, which has only what its table gives it."""
    is_name: bool = False
    """Whether it is part of something else: `GPT-4`, `3rd`, `8x8`."""
    is_modifier: bool = False
    """Whether a hyphen makes an adjective of it: `30-second`."""
    tally: tuple[int, int] | None = None
    """The two numbers of `13/15` or `13 of 15`."""
    is_paired: bool = False
    """Whether it is one side of `from A to B`, `A → B` or `A vs B`."""

    @property
    def is_spelled(self) -> bool:
        return not any(numeral.digits for numeral in self.numerals) and len(self.numerals) == 1

    @property
    def is_counted(self) -> bool:
        """Whether a number stands in it: `2/3` and `ten times`, but not `a third` or `twice`."""
        if self.form is Form.FRACTION:
            return self.tally is not None
        is_one_word = self.stop - self.first == 1 and self.is_spelled
        return not is_one_word or self.value > EVERYDAY_MULTIPLE

    @property
    def is_precise(self) -> bool:
        """Whether it looks measured, not chosen: `2.6` and `1,783`, but not `30` or `4096`."""
        value = abs(self.numerals[0].number.value)
        if not value.is_integer() or self.numerals[0].number.decimals:
            return self.form is not Form.FRACTION
        is_round = value % (5 if value < 1000 else 50) == 0 or value % 64 == 0
        return value > 100 and not is_round

    @property
    def value(self) -> float:
        number = self.numerals[-1].number
        return number.value * number.scale

    @property
    def is_scale(self) -> bool:
        """Whether it gives the values that something may take: `0–100%`, `-1 to 1`."""
        low, high = self.numerals[0].number.value, self.numerals[-1].number.value
        return low <= 0 < high and high in (1, 10, 100) and not self.unit

    @property
    def is_over_or_under(self) -> bool:
        return self.qualifier in (Qualifier.OVER, Qualifier.UNDER)

    @property
    def is_money(self) -> bool:
        return Tag.CURRENCY in self.unit_word.roles

    @property
    def is_brief(self) -> bool:
        """Whether it is a time in a unit below the second."""
        return self.unit is not None and self.unit.base == "s" and self.unit.factor < 1

    @property
    def is_rate(self) -> bool:
        return self.is_in("1/s", "B/s")

    @property
    def is_ratio(self) -> bool:
        return self.form in (Form.PERCENT, Form.POINTS, Form.MULTIPLIER)

    @property
    def kind(self) -> tuple[Form, str | None]:
        return self.form, self.unit and self.unit.base

    def is_in(self, *bases: str) -> bool:
        return self.unit is not None and self.unit.base in bases

    def take_unit(self, other: "Mention") -> None:
        self.form, self.unit, self.unit_word = other.form, other.unit, other.unit_word
        self.is_sign = other.is_sign

    def renumber(self, index: int = -1, **changes: float) -> None:
        numeral = self.numerals[index]
        self.numerals[index] = numeral._replace(number=numeral.number._replace(**changes))  # type: ignore[arg-type]
