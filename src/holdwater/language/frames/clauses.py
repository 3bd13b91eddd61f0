"""Cuts a sentence into clauses, so that each figure keeps the words that are said of it.

`v3 builds in 2 s, and v2 in 5 s` has two. In `faster than grep and ack`, `and` joins a list and
ends no clause.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from holdwater.language.frames import grammar
from holdwater.language.frames.words import Word

_LONGEST_LIST_ITEM = 4


@dataclass
class Clause:
    opener: str = ""
    """The conjunction or sign before it."""
    words: list[Word] = field(default_factory=list)
    asides: list[list[Word]] = field(default_factory=list)
    """What stands in its brackets, where that holds no figure."""

    @property
    def has_figure(self) -> bool:
        return any(word.is_figure for word in self.words)

    @property
    def lead(self) -> list[Word]:
        """Its words before the first figure."""
        return list(takewhile(lambda word: not word.is_figure, self.words))

    @property
    def has_verb(self) -> bool:
        return any(word.is_known_verb for word in self.words)

    @property
    def is_side_phrase(self) -> bool:
        """Whether it only adds to another clause: `on Linux`, `compared to grep`."""
        if self.has_figure or not self.words:
            return False
        if self.words[0].key in grammar.WHATEVER or is_no_matter(self.words, 0):
            return True
        first = 1 if len(self.words) > 1 and self.words[0].key in grammar.EMPHASES else 0
        return self.words[first].is_preposition or marker_length(self.words, first) > 0

    @property
    def is_noun_phrase(self) -> bool:
        return not (self.has_figure or self.has_verb or self.is_side_phrase)


def marker_length(words: Sequence[Word], index: int) -> int:
    """Return how many words at `index` announce the other side: 2 for `compared to`, or 0."""
    if words[index].key in grammar.AGAINST:
        return 1
    if tuple(word.key for word in words[index : index + 2]) in grammar.AGAINST_PAIRS:
        return 2
    return 0


def is_no_matter(words: Sequence[Word], index: int) -> bool:
    """Whether `no matter` begins at `index`. It says what `whatever` does."""
    return [word.key for word in words[index : index + 2]] == ["no", "matter"]


def split_clauses(words: Sequence[Word], focus: Word) -> list[Clause]:
    """Return the clauses as the figure `focus` sees them: its own brackets open one."""
    clauses = [Clause()]
    for item in _with_brackets_grouped(words, focus):
        if isinstance(item, list):
            _add_brackets(clauses[-1], item)
        elif not _is_boundary(item):
            clauses[-1].words.append(item)
        elif clauses[-1].words:
            clauses.append(Clause(item.key))
        elif item.key not in grammar.CLOSING_BRACKETS and clauses[-1].opener != "(":
            clauses[-1].opener = item.key  # `, and`
    return _with_lists_joined([clause for clause in clauses if clause.words])


def without_counterparts(words: Sequence[Word], focus: Word) -> Sequence[Word]:
    """Make `A is 2x faster` of `A and B are 2x and 3x faster, respectively`, for the `2x`."""
    figures = [word for word in words if word.is_figure]
    if len(figures) != 2 or all(word.key != "respectively" for word in words):
        return words
    step = 1 if focus == figures[0] else -1
    dropped = set()
    for index in range(1, len(words) - 1):
        if words[index].key == "and" and words[index + step] != focus:
            dropped |= {index, index + step}
    return [word for index, word in enumerate(words) if index not in dropped]


def _is_boundary(word: Word) -> bool:
    if word.key in grammar.PUNCTUATION or word.key in grammar.CONJUNCTIONS:
        return True
    return word.key in grammar.OPENING_BRACKETS or word.key in grammar.CLOSING_BRACKETS


def _with_brackets_grouped(words: Sequence[Word], focus: Word) -> Iterator[Word | list[Word]]:
    """Yield each word, but what brackets hold as one list unless the figure is among it."""
    group: list[Word] = []
    depth = 0
    for word in words:
        if word.key in grammar.OPENING_BRACKETS:
            depth += 1
        if depth == 0:
            yield word
            continue
        group.append(word)
        if word.key in grammar.CLOSING_BRACKETS:
            depth -= 1
        if depth == 0:
            if focus in group:
                yield from group
            else:
                yield group[1:-1]
            group = []
    yield from group  # A bracket that is never closed.


def _add_brackets(clause: Clause, inside: list[Word]) -> None:
    figures = [word for word in inside if word.is_figure]
    if not figures:
        clause.asides.append(inside)
    elif not clause.has_figure:
        clause.words.append(figures[0])  # `lz4 (500 MB/s)` has a figure of its own.


def _with_lists_joined(clauses: Sequence[Clause]) -> list[Clause]:
    joined: list[Clause] = []
    for clause, following in zip(clauses, [*clauses[1:], Clause()], strict=False):
        if joined and _continues_list(joined[-1], clause, following):
            joint = Word(clause.opener, clause.words[0].start, clause.words[0].start, "and")
            joined[-1].words += [joint, *clause.words]
            joined[-1].asides += clause.asides
        else:
            joined.append(clause)
    return joined


def _continues_list(previous: Clause, clause: Clause, following: Clause) -> bool:
    if clause.opener not in grammar.LIST_JOINTS:
        return False
    is_item = clause.is_noun_phrase and len(clause.words) <= _LONGEST_LIST_ITEM
    # `…, and simpler than ack` is a comparison of its own.
    is_item = is_item and all(word.key != "than" for word in clause.words[1:])
    if clause.opener == ",":
        return is_item and following.opener in ("and", "or", "&")
    # `encoding and decoding are 2x faster`, `it reads and writes at 2 GB/s`
    is_unfinished = previous.is_noun_phrase or previous.words[-1].is_known_verb
    is_unfinished = is_unfinished or _adds_rival(previous, clause)
    return is_item or (is_unfinished and not previous.has_figure)


def _adds_rival(previous: Clause, clause: Clause) -> bool:
    """`it beats grep and ack by 3x`"""
    is_contest = any(word.key in grammar.CONTESTS for word in previous.words)
    lead = Clause(words=clause.lead)
    return is_contest and not lead.has_verb and [word.key for word in lead.words[-1:]] == ["by"]
