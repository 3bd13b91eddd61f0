"""Finds the words that stand near a figure, and are not said of it. `stray` leaves them out.

In `In its fastest mode, it uses 40% less memory`, `fastest` does not make the figure a speed.
"""

from collections.abc import Iterable, Iterator, Sequence

from holdwater.language.frames import grammar
from holdwater.language.frames.clauses import Clause
from holdwater.language.frames.phrases import Phrase, phrases_after, phrases_before
from holdwater.language.frames.words import Word
from holdwater.language.statements import Role


def nearby_words(
    clauses: Sequence[Clause], position: int, before: Sequence[Phrase], after: Sequence[Phrase]
) -> Iterator[Word]:
    """Yield the words of other clauses, of rivals' names, and those that only describe a case.

    The figure is in the clause at `position`, between the phrases `before` and `after`.
    """
    if any(phrase.role is Role.DOES for phrase in before):
        has_named_subject = any(phrase.role is Role.WHO and phrase.has_content for phrase in before)
        yield from _of_other_clauses(clauses, position, has_named_subject)
    if any(word.entry.subject for phrase in after[:1] for word in _what_follows(phrase)):
        yield from _of_other_measures(clauses[:position], before)
    # In `it averages 13 ms, peaking at 29 ms`, the second figure is no average.
    if clauses[position].words[0].key.endswith("ing"):
        earlier = [
            word for clause in clauses[:position] if clause.has_figure for word in clause.words
        ]
        yield from (word for word in earlier if word.entry.statistic)
    for clause in clauses:
        if clause.is_side_phrase and clause.words[0].key == "without":
            yield from clause.words  # `It shrinks images, without loss, by 22%`
    yield from _describing_words(before)
    yield from _comparatives_of_things([word for phrase in before for word in phrase.words])
    # `saves 40% on your bill` and `a 40% cut in memory use` do name what is measured.
    for index, phrase in enumerate(after):
        if index > 1 or phrase.role is Role.AGAINST:
            yield from _describing_words([phrase])


def _what_follows(phrase: Phrase) -> Sequence[Word]:
    return phrase.words if phrase.role is Role.WHAT else ()


def _of_other_measures(earlier: Sequence[Clause], before: Sequence[Phrase]) -> Iterator[Word]:
    """A figure that names its own measure takes none from its subject, or from another figure.

    `A binary tree has 3x the memory` is not about a binary, and in `9x lower p95 latency and 2x
    the throughput`, only the latency is a p95.
    """
    for phrase in before:
        if phrase.role is Role.WHO:
            yield from (word for word in phrase.words[:-1] if not word.entry.statistic)
    for clause in earlier:
        if clause.has_figure:
            yield from clause.words[len(clause.lead) :]


def _of_other_clauses(
    clauses: Sequence[Clause], position: int, has_named_subject: bool
) -> Iterator[Word]:
    """A clause with the subject `it` may go on from an earlier one, which then keeps its words."""
    for index, clause in enumerate(clauses):
        if index == position:
            continue
        is_concession = not grammar.CONCESSIONS.isdisjoint((clause.opener, clause.words[0].key))
        if clause.is_side_phrase:
            yield from _describing_words(phrases_after(clause.words))
        elif index > position or is_concession or (has_named_subject and not clause.is_noun_phrase):
            yield from clause.words
        else:
            yield from _describing_words(phrases_before(clause.lead))


def _comparatives_of_things(words: Sequence[Word]) -> Iterator[Word]:
    """Yield `larger`, of `a larger model scores`. That of `a larger heap` says what is measured."""
    for article, adjective, noun in zip(words, words[1:], words[2:], strict=False):
        if article.key in grammar.DETERMINERS and adjective.key.endswith("er") and _is_thing(noun):
            yield adjective


def _describing_words(phrases: Iterable[Phrase]) -> Iterator[Word]:
    """Yield `fastest`, of `in its fastest mode`. `For memory` has none, as that is its noun."""
    for phrase in phrases:
        # `By sending fewer tokens, it saves 40%` does not say what is saved.
        is_means = phrase.preposition == "by" and any(w.key.endswith("ing") for w in phrase.words)
        if phrase.role is Role.AGAINST or is_means:
            yield from phrase.words
        elif phrase.role is Role.ON and phrase.words and phrase.preposition != "to":
            noun = phrase.words[-1]
            # `in the worst case` is said of the figure.
            if _is_thing(noun) and noun.entry.statistic not in ("min", "max"):
                yield from phrase.words


def _is_thing(noun: Word) -> bool:
    """Whether a word names something other than a measure or a change."""
    return noun.is_content and noun.entry.subject is None and not noun.entry.change
