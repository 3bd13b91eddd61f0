"""The cues for and against a claim that a sentence gives to any kind of quantity."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from holdwater.detector import amounts, ratios
from holdwater.detector.quantity_context import QuantityContext
from holdwater.detector.weights import Cue, first, of_context, of_kind
from holdwater.language.labels import Context
from holdwater.language.meanings import is_negated
from holdwater.language.mentions import YEARS
from holdwater.language.sentences import roles_of
from holdwater.language.statements import Form, Qualifier
from holdwater.language.tags import Tag, names_metric
from holdwater.model.terms import Measures

_LESS = frozenset(["<", "<=", "≤"])
_GREATER = frozenset([">", ">=", "≥"])
_LABEL_ENDS = frozenset(":=—–-")


def cues(seen: QuantityContext, context: Context) -> list[Cue]:
    mention, sentence = seen.mention, seen.sentence
    if mention.form is Form.BARE:
        own = _of_score(seen) or _of_bare_pair(seen)
    else:
        own = amounts.cues(seen) if mention.form is Form.AMOUNT else ratios.cues(seen)
    if not own:
        return []
    is_set_apart = _is_set_apart(seen)
    is_guide = context.is_guide and len(sentence.words) < 12
    return [
        *of_kind(mention, sentence),
        *own,
        _of_bound(seen),
        *_of_digits(seen),
        first(("set apart", 1, is_set_apart), ("in brackets", 1, _is_bracketed(seen))),
        *_of_tone(seen),
        *_of_choice(seen),
        *_of_mood(seen),
        ("time to follow a guide", -3, mention.unit_word.unit == "min" and is_guide),
        *of_context(context, 2 if is_set_apart else 0.5),
    ]


def _of_score(seen: QuantityContext) -> list[Cue]:
    """A bare number may be a claim if it has decimals, and the name of a score beside it."""
    mention, near = seen.mention, seen.near
    is_named = near.has(Tag.SCORE) if mention.is_paired else near.has(Tag.SCORE, 7, 3)
    is_version = near.has(Tag.IN, 1, 0) or near.has(Tag.LABEL, 1, 0)
    if is_version or not (is_named and mention.numerals[0].number.decimals):
        return []
    return [("bare score", 3, True), ("cut-off", -3, mention.is_over_or_under)]


def _of_bare_pair(seen: QuantityContext) -> list[Cue]:
    """`Tool calls fell from 40 to 3` has its unit in its subject."""
    mention, reading, _, near, _ = seen
    is_of_metric = reading.measures - {Measures.QUALITY} and names_metric(near.before[:6])
    if not (mention.is_paired and is_of_metric and (reading.change or near.has(Tag.ARROW, 1, 1))):
        return []
    number = mention.numerals[0].number
    is_version = number.scale == 1 and (number.decimals or number.value in YEARS)
    return [("bare pair", 1, True), ("versions", -4, is_version)]


def _of_bound(seen: QuantityContext) -> Cue:
    """`about` and `under` go with results; `>` and `larger than` with conditions."""
    mention, _, _, near, sentence = seen
    lead, qualifier = sentence.words[mention.outer[0]], mention.qualifier
    is_range, is_bound = len(mention.numerals) > 1, qualifier is not Qualifier.EXACT
    is_sign = lead.text in _LESS or lead.text in _GREATER
    is_formula = is_sign and lead.end < sentence.words[mention.first].start
    is_compared = is_bound and lead.entry.change and not lead.entry.qualifier
    is_merit = mention.form is Form.MULTIPLIER or mention.is_rate or near.has(Tag.SCORE, 2, 2)
    return first(
        ("rule", -4, is_sign and near.has(Tag.ARROW, 0, 1)),
        ("inequality", -1, is_formula and names_metric(near.before[:1])),
        ("threshold", -1, is_compared or Tag.SETTING in lead.entry.roles),
        ("threshold", -1 if mention.is_ratio else -2, lead.text in _GREATER and not is_merit),
        ("estimate", 2, qualifier is Qualifier.ABOUT),
        ("sub-", 2.5, qualifier is Qualifier.UNDER and Tag.VAGUE in lead.entry.roles),
        ("under", 1.5, qualifier is Qualifier.UNDER),
        ("range of ratios", 2.5, is_range and mention.is_ratio),
        ("bound", 1, is_range or is_bound),
    )


def _of_digits(seen: QuantityContext) -> Iterator[Cue]:
    mention, words = seen.mention, seen.sentence.words
    is_slashed = mention.tally and words[mention.first + 1].text == "/"
    yield first(
        ("zero", -3, not mention.value and not mention.tally),
        ("precise ratio", 2.5, mention.is_precise and mention.is_ratio and mention.value < 100),
        ("precise", 2, mention.is_precise),
        ("tally", 3 if is_slashed else 2, mention.tally and _is_tally(*mention.tally)),
    )
    yield "in a series", -3, _is_in_series(seen)
    yield "a scale", -6, mention.is_scale
    is_vague = Tag.VAGUE in words[mention.first].entry.roles
    yield "vague", -1.5, is_vague and mention.qualifier is not Qualifier.UNDER


def _is_tally(part: int, whole: int) -> bool:
    """`13/15` counts successes; `1/12`, `32/64`, `30/70` and `2024/2025` do not."""
    return whole >= 10 and part not in (1, whole / 2, 100 - whole) and part not in YEARS


def _quantities_before(seen: QuantityContext) -> int:
    return bisect_left(seen.sentence.quantities, seen.mention.first, key=lambda it: it.first)


def _is_in_series(seen: QuantityContext) -> bool:
    """`1 kB, 2 kB, 4 kB, 8 kB` are the values that something was tried with."""
    at = _quantities_before(seen)
    run = seen.sentence.quantities[max(at - 3, 0) : at + 4]
    steps = sum(b.first - a.stop == 1 and a.kind == b.kind for a, b in pairwise(run))
    return steps >= 3 and not any(it.is_precise for it in run)


def _is_set_apart(seen: QuantityContext) -> bool:
    """Whether it follows a label, or opens its line, as in a list of results."""
    mention, words = seen.mention, seen.sentence.words
    start, stop = mention.outer
    before = words[max(start - 3, 0) : start]
    if before and before[-1].text[-1] in _LABEL_ENDS:
        return len(words) - mention.stop < 6 or words[stop].text in "(,"
    if stop == len(words) and start <= 4 and mention.form is Form.AMOUNT:
        return True
    return start < 3 and not any(word.text[0].isalnum() for word in before)


def _is_bracketed(seen: QuantityContext) -> bool:
    """`a smaller (5 kB) parser`"""
    start, stop = seen.mention.outer
    around = [word.text for word in seen.sentence.words[max(start - 1, 0) : stop + 1]]
    return around[0] == "(" and around[-1] == ")" and seen.mention.is_in("B", "tokens", "s")


def _of_tone(seen: QuantityContext) -> Iterator[Cue]:
    """The company that results keep."""
    mention, _, _, near, sentence = seen
    yield first(
        ("before and after", 3, mention.is_paired),
        ("what it becomes", 3, near.has(Tag.ARROW, 2, 0) and _follows_its_like(seen)),
        ("after an arrow", 1, near.has(Tag.ARROW, 1, 0)),
        ("comparison", 1.5, near.has(Tag.COMPARISON, 6, 8)),
    )
    yield first(("only", 2, near.has(Tag.BOAST, 1, 0)), ("boast", 1, near.has(Tag.BOAST, 5, 5)))
    yield "measured", 1.5, Tag.MEASURED in sentence.roles
    statistics = (entry for entry in near.within(5, 3) if entry.statistic)
    yield "statistic", 2, any(Tag.SETTING not in entry.roles for entry in statistics)


def _follows_its_like(seen: QuantityContext) -> bool:
    """`a 500-token log becomes 90 tokens`"""
    at = _quantities_before(seen)
    return at > 0 and seen.sentence.quantities[at - 1].kind == seen.mention.kind


def _of_choice(seen: QuantityContext) -> Iterator[Cue]:
    """A number that someone chose: a setting, or a target."""
    _, _, clause, near, sentence = seen
    yield first(
        ("is a setting", -4.5, clause.has(Tag.SETTING, 2, 0)),
        ("setting", -3, clause.has(Tag.SETTING, 6, 0 if clause.has(Tag.BY, 1, 0) else 4)),
        ("setting nearby", -1.5, near.has(Tag.SETTING, after=6)),
    )
    yield "among settings", -1.5, near.tally(Tag.SETTING) > 1
    colon = next((at for at, word in enumerate(sentence.words[:4]) if word.text == ":"), 0)
    yield first(
        ("labelled a target", -6, Tag.TARGET in roles_of(sentence.entries[:colon])),
        ("is a target", -4.5, clause.has(Tag.TARGET, 3, 0)),
        ("target", -3, clause.has(Tag.TARGET, after=3)),
        ("target nearby", -2, near.has(Tag.TARGET, 6, 0)),
    )


def _of_mood(seen: QuantityContext) -> Iterator[Cue]:
    """A sentence that supposes, defines, asks, orders or denies asserts no result."""
    mention, _, clause, near, sentence = seen
    words, start = sentence.words, mention.outer[0]
    yield first(
        ("opens a supposition", -4, Tag.SUPPOSITION in roles_of(clause.before[-1:])),
        ("condition", -4, mention.is_over_or_under and clause.has(Tag.CONDITION, 6, 0)),
        ("supposition", -2.5, clause.has(Tag.SUPPOSITION, after=0)),
        ("supposition nearby", -1.5, near.has(Tag.SUPPOSITION, after=0)),
    )
    is_of_change = any(entry.changes for entry in clause.before)
    yield "definition", -4, clause.has(Tag.DEFINITION, 6, 1) and not is_of_change
    signs = {word.text for word in words[max(mention.first - 9, 0) : mention.stop + 9]}
    yield (
        "arithmetic",
        -2,
        not (signs.isdisjoint("=≈") or signs.isdisjoint("×*+/" if mention.tally else "×*+")),
    )
    yield "quoted", -1.5, start and words[start - 1].text in '"“'
    yield "question", -2, words[-1].text == "?"
    yield "instruction", -2, Tag.INSTRUCTION in sentence.entries[0].roles
    yield "a survey", -3, near.has(Tag.SURVEY) and not mention.is_in("s", "B")
    yield first(("denial", -20, near.has(Tag.DENIAL, after=0)), ("negation", -2, is_negated(near)))
