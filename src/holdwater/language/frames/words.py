"""The words around a figure. A name stays whole, and a figure is one word.

`go-json takes about 5 ms` has three: `go-json`, `takes` and `about 5 ms`.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from holdwater.language.frames import grammar
from holdwater.language.tags import UNKNOWN, LexiconEntry, Tag, Token
from holdwater.language.tokenizer import MASK

Span = tuple[int, int]

_JOINT = r"(?:[-‐‑./@:'’]|(?<=\d),(?=\d{3}))"
"""What may stand inside a word: `go-json`, `net/http`, `1,000`."""
_WORD = re.compile(
    rf"{MASK}+|(?:-{{1,2}}|[@.](?=[a-zA-Z]))?\w+(?:{_JOINT}\w+)*[+#]*|-+>?|=>|[^\w\s]"
)
_POSSESSIVE = re.compile(r"['’]s$")
_VERB_TAGS = frozenset([Tag.RESULT, Tag.WORK, Tag.KEEP, Tag.SUCCESS])


class Word(NamedTuple):
    text: str
    start: int
    end: int
    key: str = ""
    """In small letters. Empty for code and for a figure, which are never grammar."""
    entry: LexiconEntry = UNKNOWN
    """What the rule packs say of it, or of the phrase that it is part of."""
    is_figure: bool = False

    @property
    def is_content(self) -> bool:
        """Whether it may name something."""
        if self.is_figure or self.key in grammar.FUNCTION_WORDS:
            return False
        return any(character.isalnum() for character in self.text)

    @property
    def is_possessive(self) -> bool:
        return _POSSESSIVE.search(self.key) is not None

    @property
    def is_known_verb(self) -> bool:
        if self.key in grammar.AUXILIARIES or self.key in grammar.CONTESTS:
            return True
        if self.key in grammar.FUNCTION_WORDS or self.key.endswith("ing"):
            return False
        return not self.entry.tags.isdisjoint(_VERB_TAGS)

    @property
    def is_verb_of_result(self) -> bool:
        """Whether it is `takes` or the like, which is seldom a noun."""
        return self.key in grammar.RESULT_VERBS

    @property
    def is_preposition(self) -> bool:
        if self.key.isascii() and self.key in grammar.FUNCTION_WORDS | grammar.PREPOSITIONS:
            return self.key in grammar.PREPOSITIONS
        return self.entry.tags == {Tag.PREPOSITION}  # of a pack for another language


def words_in(
    visible: str, prose: str, span: Span, tokens: Sequence[Token], figures: Sequence[Span] = ()
) -> list[Word]:
    """Return the words of a span. `prose` is `visible` with its code masked."""
    words: list[Word] = []
    position, end = span
    for start, stop in figures:
        words += _plain_words(visible, prose, (position, start), tokens)
        words.append(Word(visible[start:stop], start, stop, is_figure=True))
        position = stop
    return [*words, *_plain_words(visible, prose, (position, end), tokens)]


def tokens_in(tokens: Sequence[Token], span: Span) -> range:
    """Return the indices of the tokens that overlap a span."""
    first = bisect_right(tokens, span[0], key=lambda token: token.end)
    return range(first, bisect_left(tokens, span[1], key=lambda token: token.start))


def _plain_words(visible: str, prose: str, span: Span, tokens: Sequence[Token]) -> Iterator[Word]:
    for match in _WORD.finditer(prose, *span):
        start, end = match.span()
        if match[0].startswith(MASK):
            yield Word(visible[start:end], start, end)
            continue
        # The `json` of `go-json` says nothing of the whole name.
        covering = tokens_in(tokens, (start, end))
        entry = tokens[covering[0]].entry if len(covering) == 1 else UNKNOWN
        yield Word(match[0], start, end, match[0].lower().replace("’", "'"), entry)
