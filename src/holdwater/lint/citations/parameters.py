"""The numbers in a name, each with its word: `threads_8` and `eight threads` both set `thread`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from holdwater.lint.citations.name_words import parts_of, stem

_NUMBER = re.compile(r"\d+(?:\.\d+)*")
_SPELLED = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER_WORDS = {word: str(value) for value, word in enumerate(_SPELLED, 1)} | {"single": "1"}
_SCALES = {
    **dict.fromkeys(("k", "thousand"), 1e3),
    **dict.fromkeys(("m", "million"), 1e6),
    **dict.fromkeys(("b", "billion"), 1e9),
}
_SAME_SIZE = 0.05
"""`1k` may stand for 1024."""


class Parameter(NamedTuple):
    word: str
    """The stem of a word beside the number."""
    digits: str
    scale: float = 1
    parts: tuple[str, ...] = ()
    """The number as it was typed: `two`, `billion`."""

    @property
    def is_spelled(self) -> bool:
        return self.parts[0] in _NUMBER_WORDS

    def has_value_of(self, other: "Parameter") -> bool:
        """`3.12.1` is `3.12`, which a name may also spell `312`; `1k` is `1024`."""
        if "." in self.digits + other.digits and self.scale == other.scale == 1:
            short, long = sorted((self.digits, other.digits), key=len)
            return long.startswith(f"{short}.") or short.replace(".", "") == long.replace(".", "")
        if self.digits.count(".") > 1 or other.digits.count(".") > 1:
            return False
        one, another = float(self.digits) * self.scale, float(other.digits) * other.scale
        if self.scale == other.scale:
            return one == another
        return abs(one - another) <= _SAME_SIZE * one

    def is_comparable(self, other: "Parameter") -> bool:
        """The `1.5` of `zstd 1.5` is a version, and says nothing of the level in `zstd_3`."""
        if not self.word.isalpha() or self.word != other.word:
            return False
        return ("." in self.digits) == ("." in other.digits)


@lru_cache(maxsize=1024)
def parameters_in(text: str) -> tuple[Parameter, ...]:
    """Return each number once for the word before it, and once for the word after."""
    return tuple(_parameters(parts_of(text)))


def _parameters(parts: list[str]) -> Iterator[Parameter]:
    padded = ["", *parts, "", ""]
    for index, part in enumerate(parts):
        digits = _NUMBER_WORDS.get(part, part)
        if not _NUMBER.fullmatch(digits):
            continue
        before, _, after, next_after = padded[index : index + 4]
        scale = _SCALES.get(after, 1)
        typed = [part]
        if after in _SCALES:
            typed.append(after)
            after = next_after
        # The `x` of `4x` is not that of `x86`.
        for word in (before, after if len(after) > 1 else ""):
            yield Parameter(stem(word), digits, scale, tuple(typed))
