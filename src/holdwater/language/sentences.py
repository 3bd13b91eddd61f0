"""Splits text into sentences, and holds one sentence's tokens and quantities."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from holdwater.language.mentions import NOT_CITED, Cited, Mention
from holdwater.language.quantity_parser import parse_mentions
from holdwater.language.statements import Form
from holdwater.language.tags import DIGITS, UNKNOWN, LexiconEntry, Tag, Token, is_per, tags_of
from holdwater.language.tokenizer import Dictionary
from holdwater.language.window import QUANTITY, REACH, Window
from holdwater.model.terms import Measures

SENTENCE_LIMIT = 100_000
"""The most characters of a sentence that is read. Only generated text comes near it."""

_PUNCTUATION = LexiconEntry(tags=frozenset([Tag.BREAK]))
_RATE = LexiconEntry(subject=frozenset([Measures.THROUGHPUT]))
_CLAUSE_BREAKS = frozenset([*",;()[]—–·•|，；（）、", "--", "---", "-"])
_SENTENCE_END = re.compile(r"""[.!?](?<![.!?]{2})[.!?]*+["'”’)\]]*+\s++|[。！？]\s*""")
_LONGEST_ABBREVIATION = 8
_FARTHEST_UNIT = 4
"""How many tokens may part a bare number from the amount whose unit it borrows."""


class SentenceTooLong(Exception):
    """A sentence that has to be read is over SENTENCE_LIMIT."""

    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line


class Sentence:
    def __init__(self, tokens: Sequence[Token], cited: Cited = NOT_CITED) -> None:
        self.tokens = tokens
        self.mentions = self.parse(cited)
        """Every number in it, even a bare one or part of a name."""
        self.quantities = [
            mention
            for mention in self.mentions
            if mention.form is not Form.BARE and not mention.is_name
        ]
        """The mentions that have a unit or another form of their own."""

    def parse(self, cited: Cited) -> list[Mention]:
        return parse_mentions(self.tokens, cited)

    @cached_property
    def entries(self) -> tuple[LexiconEntry, ...]:
        """The entry of each token, with punctuation and quantities marked as clause breaks."""
        entries = [token.entry for token in self.tokens]
        for index, token in enumerate(self.tokens):
            if token.text in _CLAUSE_BREAKS:
                entries[index] = _PUNCTUATION
        for index, (previous, token) in enumerate(pairwise(self.tokens), 1):
            if token.text == "-" and previous.end == token.start:
                entries[index] = DIGITS  # The hyphen of `GPT-4` breaks no clause.
            elif token.entry.unit in ("s", "min") and is_per(previous.entry):
                entries[index - 1] = entries[index] = _RATE  # `per second` names a throughput.
        if entries and self.tokens[-1].text in (".", "!", "?"):
            entries[-1] = _PUNCTUATION
        for mention in self.quantities:
            first, stop = mention.outer
            entries[first:stop] = [QUANTITY] * (stop - first)
        return tuple(entries)

    @cached_property
    def tags(self) -> frozenset[Tag]:
        return tags_of(self.entries)

    def window(self, first: int, stop: int) -> Window:
        """Return the words around `tokens[first:stop]`."""
        before = self.entries[max(first - REACH, 0) : first]
        return Window(before[::-1], self.entries[stop : stop + REACH])

    def window_of(self, mention: Mention) -> Window:
        """Return the words around a quantity. A change inside it follows it: `16 fewer bytes`."""
        before, after = self.window(*mention.outer)
        inside = self.tokens[mention.first : mention.stop]
        changes = [token.entry for token in inside if token.entry.change]
        return Window(before, (*changes, *after))

    def amount_beside(self, mention: Mention) -> Mention | None:
        """Return the amount that stands nearest to a bare number, if only a few words part them."""
        # An unknown word after the number may be a unit of its own.
        following = self.tokens[mention.stop : mention.stop + 1]
        if following and following[0].entry is UNKNOWN and following[0].text.isalpha():
            return None
        index = bisect_left(self.quantities, mention.first, key=lambda other: other.first)
        beside = self.quantities[max(index - 1, 0) : index + 1]

        def gap(other: Mention) -> int:
            return max(other.outer[0] - mention.outer[1], mention.outer[0] - other.outer[1])

        amounts = [other for other in beside if other.unit and gap(other) <= _FARTHEST_UNIT]
        return min(amounts, key=gap, default=None)

    def span_of(self, mention: Mention) -> tuple[int, int]:
        """Return where a quantity starts and ends in the visible text, without its qualifier."""
        return self.tokens[mention.first].start, self.tokens[mention.stop - 1].end


def sentence_spans(
    text: str, dictionary: Dictionary, known_starts: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """Yield where each sentence starts and ends, without the white space around it."""
    boundaries = {0, len(text), *known_starts}
    for match in _SENTENCE_END.finditer(text):
        if not _ends_abbreviation(text, match, dictionary):
            boundaries.add(match.end())
    for start, end in pairwise(sorted(boundaries)):
        if sentence := text[start:end].lstrip():
            first = end - len(sentence)
            yield first, first + len(sentence.rstrip())


def _ends_abbreviation(text: str, full_stop: re.Match[str], dictionary: Dictionary) -> bool:
    """Whether a full stop belongs to a word such as `e.g.`, and so ends no sentence."""
    before = text[max(full_stop.start() - _LONGEST_ABBREVIATION, 0) : full_stop.start()]
    word = before.rpartition(" ")[2].lstrip("([").lower()
    tags = dictionary.entries.get(word.replace(".", " . "), UNKNOWN).tags
    if Tag.ABBREVIATION not in tags:
        return False
    if Tag.AMBIGUOUS in tags:
        # `etc.` ends its sentence if a capital follows.
        return not text[full_stop.end() : full_stop.end() + 1].isupper()
    return True
