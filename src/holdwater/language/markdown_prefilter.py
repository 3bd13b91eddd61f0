"""The prefilter's search in Markdown, where far less can hide a figure than in any markup.

In most pages it is sure where the code is, that a blank line ends a sentence, and that a link shows
only its text. A search that knows this spares most blocks their reading.
"""

import re
from collections.abc import Iterator

from holdwater.language.prefilter import ProseSearch
from holdwater.language.prefilter_words import Triggers, folded
from holdwater.language.source_prefilter import (
    ALWAYS_CANDIDATES,
    SourceSearch,
    candidates_in_source,
)
from holdwater.markup.markdown.plain_source import BLANK_LINE, STOP, PlainSource, plain_source

# The last digit of a number in a program's output, and the word that may be its unit.
_WORD_AFTER_DIGIT = re.compile(rb"[0-9] ?(?=([a-z?\xaa-\xff][\w/?\xaa-\xff]{0,99}+))")
_LETTERS = re.compile(rb"[a-z\xb5\xe0-\xff]+|/")
_FIRST_CELL = rb"\n\x00?(?=[^\n|0-9]{0,60}+[0-9][^\n|]{0,400}+\|)"
_MARKUP_WITH_WORDS = re.compile(rb"[<\[\]{\\&$]|-->")
_LONGEST_PLAIN = 2000


def candidates_in_markdown(source: str, triggers: Triggers) -> list[int]:
    """Return sorted offsets into a page of Markdown: `[8]` for `It is **3x** faster`."""
    plain = plain_source(source, folded(source))
    if plain is None:
        return candidates_in_source(source, triggers)
    return _MarkdownSearch(source, triggers, plain).candidates()


class _MarkdownSearch(SourceSearch):
    always_candidates = ALWAYS_CANDIDATES
    paragraph_end = BLANK_LINE

    def __init__(self, original: str, triggers: Triggers, plain: PlainSource) -> None:
        super().__init__(original, triggers)
        self.with_code = self.text
        self.text = plain.text
        self.body_start = plain.body_start

    def candidates(self) -> list[int]:
        return sorted({*super().candidates(), *self.amounts_in_code()})

    def amounts_in_code(self) -> Iterator[int]:
        """Code claims something only as a benchmark's output, in a time or a rate: `231 ns/op`."""
        for amount in _WORD_AFTER_DIGIT.finditer(self.with_code):
            at = amount.start()
            is_code = self.text[at] in STOP + b"?"
            if is_code and not self.triggers.suffixes.isdisjoint(_LETTERS.findall(amount[1])):
                yield at

    def cell_starts(self) -> Iterator[int]:
        if b"|" in self.text:
            for pattern in (rb"\|", _FIRST_CELL):
                for match in re.finditer(pattern, self.text):
                    yield match.end()

    def drawn_tables(self) -> Iterator[int]:
        """Markdown has none."""
        return iter(())

    # Where a paragraph has only the words that a reader sees, they can be counted as in prose.

    def is_said_of_subject(self, start: int) -> bool:
        if self.is_in_plain_paragraph(start):
            return ProseSearch.is_said_of_subject(self, start)
        return super().is_said_of_subject(start)

    def has_subject(self, start: int) -> bool:
        if self.is_in_plain_paragraph(start):
            return ProseSearch.has_subject(self, start)
        return super().has_subject(start)

    def has_change(self, start: int, end: int) -> bool:
        if self.is_in_plain_paragraph(start):
            return ProseSearch.has_change(self, start, end)
        return super().has_change(start, end)

    def is_in_plain_paragraph(self, at: int) -> bool:
        paragraph = self.before(at) + self.after(at)
        if len(paragraph) >= _LONGEST_PLAIN or at < self.body_start:
            return False
        return not _MARKUP_WITH_WORDS.search(paragraph)

    def before(self, at: int) -> bytes:
        return self.text[max(at - _LONGEST_PLAIN, 0) : at].rpartition(BLANK_LINE)[2]

    def after(self, at: int) -> bytes:
        return self.text[at : at + _LONGEST_PLAIN].partition(BLANK_LINE)[0]
