"""Leaves out the words that stand near a figure, and do not say what it measures."""

from collections.abc import Sequence

from holdwater.language.frames.words import Word, tokens_in
from holdwater.language.keywords import Keywords
from holdwater.language.labels import NO_LABEL, BlockLabels, CellLabels
from holdwater.language.mentions import Mention
from holdwater.language.sentences import Sentence
from holdwater.language.statements import Change, Form
from holdwater.language.tags import UNKNOWN, LexiconEntry, Tag, tags_of
from holdwater.language.window import QUANTITY, Window
from holdwater.model.terms import Measures

_SPEED = frozenset({Measures.TIME, Measures.THROUGHPUT})


def without_stray_words(sentence: Sentence, mention: Mention, stray: Sequence[Word]) -> Window:
    """Return a quantity's window, with each stray subject, change or statistic made unknown."""
    before, after = (list(side) for side in sentence.window_of(mention))
    first, stop = mention.outer
    # A change inside the quantity, as in `16 fewer bytes`, comes first in `after`.
    inside = len(after) - len(sentence.window(first, stop).after)
    for word in stray:
        for index in tokens_in(sentence.tokens, (word.start, word.end)):
            if not _says_what_is_measured(sentence.entries[index]):
                continue
            if 0 <= first - 1 - index < len(before):
                before[first - 1 - index] = UNKNOWN
            elif 0 <= index - stop < len(after) - inside:
                after[inside + index - stop] = UNKNOWN
    if mention.form is Form.MULTIPLIER and _is_ratio_that_moves(mention, before):
        before[:2] = [UNKNOWN, UNKNOWN]
    # The `down` of `slows it down by 3%` belongs to the verb.
    changes = [index for index, entry in enumerate(before) if entry.change]
    if len(changes) > 1 and changes[0] <= 1 and Tag.WEAK in before[changes[0]].tags:
        particle, verb = changes[:2]
        before[particle] = before[verb] if before[verb].change_measures else UNKNOWN
    if mention.form is Form.PERCENT:
        before = _without_frequency(before)
    # `640 bytes shrink to 160` gives two levels, and not the size of a change.
    is_subject_of_verb = len(after) > 1 and after[0].change and Tag.TO in after[1].tags
    if mention.form is Form.AMOUNT and is_subject_of_verb and not after[0].change_measures:
        after[0] = UNKNOWN
    return Window(tuple(before), tuple(after))


def _is_ratio_that_moves(mention: Mention, before: Sequence[LexiconEntry]) -> bool:
    """In `the speedup shrinks to 1.4x`, the figure is still a speedup."""
    if len(before) < 3 or Tag.TO not in before[0].tags or not before[1].change:
        return False
    # Only a ratio can fall to more than 1x.
    if before[1].change is Change.LOWER and mention.value > 1:
        return True
    return any(entry.change and Tag.RATIO in entry.tags for entry in before[2:4])


def _without_frequency(before: list[LexiconEntry]) -> list[LexiconEntry]:
    """In `A is right 80% of the time, and B 84%`, the second figure is no time either."""
    if QUANTITY not in before:
        return before
    distance = before.index(QUANTITY)
    earlier = [entry for entry in before[distance:] if entry is not QUANTITY]
    if Tag.SUCCESS in tags_of(earlier[:1]):
        return [UNKNOWN] * distance + before[distance:]
    return before


def _says_what_is_measured(entry: LexiconEntry) -> bool:
    return entry.subject is not None or bool(entry.change or entry.statistic)


def without_stray_subject(keywords: Keywords) -> Keywords:
    """`3x faster` is about speed whatever else is named, and `performance loss` is no score."""
    change = keywords.change
    if change and change.change_measures == _SPEED:
        return keywords._replace(subject=())
    firm = tuple(entry for entry in keywords.subject if Tag.WEAK not in entry.tags)
    if any(entry.subject for entry in firm):
        return keywords._replace(subject=firm)
    return keywords


def without_stray_header(cell: CellLabels) -> CellLabels:
    """Over the row `Exam score`, the header `Token Thrift` is a name, and not about tokens."""
    words = [token for token in cell.header.tokens if token.text[0].isalpha()]
    if words and words[-1].entry is UNKNOWN and cell.row.subject:
        return cell._replace(header=NO_LABEL)
    return cell


def without_stray_lead_in(block: BlockLabels) -> BlockLabels:
    """`It costs $5.` before a table is a statement of its own, and not the table's caption."""
    lead_in = block.lead_in
    if lead_in.quantities and lead_in.tokens[-1].text == ".":
        return block._replace(lead_in=NO_LABEL)
    return block
