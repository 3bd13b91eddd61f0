"""The header of a table that a program prints: each column's title, and the unit that it gives."""

import re
from typing import NamedTuple

CELL = re.compile(r"[^\s|│]++(?: [^\s|│]++)*+")

_STATISTIC = re.compile(r"\b(?:mean|avg|average|median|p[0-9]{2}(?:\.[0-9]+)?)\b", re.IGNORECASE)
# `Mean [ms]`, `Latency avg (ns)`, `ops/sec` or `decode MB/s`.
_UNIT_IN_TITLE = re.compile(r"[(\[](?P<in_brackets>[^\W\d_][\w/]*+)[)\]]|(?P<last>[\w/]++)$")
# pytest-benchmark gives one unit for all of its columns.
_UNIT_OF_TABLE = re.compile(r"\(time in (\w+)\)")


class Header(NamedTuple):
    """A line without figures, which stands over lines that have some."""

    text: str = ""

    @property
    def width(self) -> int:
        """How many of its cells have a word. A rule such as `|--|--|` has none."""
        return len([cell for cell in CELL.findall(self.text) if re.search(r"[^\W\d_]", cell)])

    def title_over(self, figure: re.Match[str]) -> str:
        """Return the title of a figure's column: by counting cells if they match, else by place."""
        titles = list(CELL.finditer(self.text))
        cells = list(CELL.finditer(figure.string))
        if len(titles) == len(cells):
            pairs = zip(titles, cells, strict=True)
            return next((title[0] for title, cell in pairs if _overlap(cell, figure)), "")
        return next((title[0] for title in titles if _overlap(title, figure)), "")

    def statistic_over(self, figure: re.Match[str]) -> str | None:
        """Titles may stand only one space apart, so this goes by the place of the word."""
        for word in _STATISTIC.finditer(self.text):
            if _overlap(word, figure):
                return statistic_in(word[0])
        return None

    def unit_over(self, figure: re.Match[str]) -> str:
        """Return the word of a column's title that may be the unit of its numbers."""
        title = self.title_over(figure)
        if statistic_in(title) and (of_table := _UNIT_OF_TABLE.search(self.text)):
            return of_table[1]
        match = _UNIT_IN_TITLE.search(title)
        word = (match["in_brackets"] or match["last"]) if match else ""
        # Over a column, `min` is no minute.
        return {"min": "", "hz": "ops/s"}.get(word.lower(), word)


def statistic_in(label: str) -> str | None:
    """Return `mean` for `Time (mean ± σ):`, and for `avg=`."""
    named = _STATISTIC.search(label)
    if named is None:
        return None
    word = named[0].lower()
    if word in ("avg", "average"):
        return "mean"
    return word


def _overlap(one: re.Match[str], other: re.Match[str]) -> bool:
    return one.start() < other.end() and other.start() < one.end()
