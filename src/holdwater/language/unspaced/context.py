"""Says what a quantity means in a Chinese or Japanese sentence.

The change stands before the figure in `延迟降低了 40%`, and after in `遅延を40%削減`. Both put
the subject first. A particle tells the size of a change from its result: `降低到`, `に削減`.
"""

from collections.abc import Sequence
from itertools import takewhile

from holdwater.language.keywords import Keywords, Subject, subject_in
from holdwater.language.meanings import OPPOSITE, direction_of_sign, is_starting_level, measures_of
from holdwater.language.mentions import Mention
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.statements import Change, Form, Level, Meaning
from holdwater.language.tags import UNKNOWN, LexiconEntry, Tag, tags_of, until
from holdwater.language.window import Window
from holdwater.model.terms import Measures

_CHANGE_REACH = 6
_PARTICLES = frozenset([Tag.PARTICLE, Tag.OF, Tag.TO])


class UnspacedQuantity(QuantityContext):
    def find_keywords(self, window: Window) -> Keywords:
        clause = window.clause()
        before = until(clause.before, Tag.AND)
        phrase = _phrase_after(clause.after)
        following = next(filter(_is_firm_change, phrase), None)
        change = _adjacent_change(before) or following
        if change is None and self.mention.form is not Form.AMOUNT:
            change = _earlier_change(before, subject_in(phrase))
        if change is None and self.mention.is_everyday_word:
            own = self.sentence.tokens[self.mention.first].entry
            change = own if own.change else None  # 減半

        subject = subject_in(phrase)
        if not any(entry.subject for entry in subject):
            subject = _subject_before(before) or subject
        if change and change.change_measures and not _is_about(subject, change.change_measures):
            subject = ()
        return Keywords(change, subject, change_follows=change is not None and change is following)

    def find_meaning(self, window: Window, keywords: Keywords, statistic: str | None) -> Meaning:
        mention, clause = self.mention, window.clause()
        subjects = measures_of(mention, keywords)
        if _is_ratio_to_control(mention, clause, keywords):
            unchanged = 100 if mention.form is Form.PERCENT else 1
            is_less = mention.value < unchanged
            direction = keywords.direction_for_subject(Change.LOWER if is_less else Change.HIGHER)
            remains = is_less or mention.form is not Form.MULTIPLIER
            return Meaning(subjects, direction, remains, statistic)

        change = None
        if not (mention.is_paired or _gives_result(clause, keywords)):
            change = keywords.direction or direction_of_sign(mention, keywords)
        if change is None:
            return Meaning(subjects, statistic=statistic, level=_level(mention, window, keywords))
        if _is_negated(clause):
            change = OPPOSITE[change]
        return Meaning(subjects, change, statistic=statistic)


def _is_firm_change(entry: LexiconEntry) -> bool:
    """One character such as `高` is mostly part of another word, unless the figure follows it."""
    return entry.change is not None and Tag.AMBIGUOUS not in entry.tags


def _phrase_after(after: Sequence[LexiconEntry]) -> list[LexiconEntry]:
    """Return the words that belong to the figure before them: `のトークンを削減`, `的推理速度`."""
    phrase: list[LexiconEntry] = []
    for entry in after:
        is_modifier = bool(phrase) and Tag.OF in phrase[-1].tags
        is_keyword = entry.change or entry.subject is not None
        if not (is_keyword or is_modifier or entry.tags & _PARTICLES):
            break
        if Tag.PARTICLE in entry.tags and any(map(_is_firm_change, phrase)):
            break
        phrase.append(entry)
    return phrase


def _is_particle_or_bound(entry: LexiconEntry) -> bool:
    return bool(entry.qualifier or entry.tags & {Tag.PARTICLE, Tag.TO})


def _adjacent_change(before: Sequence[LexiconEntry]) -> LexiconEntry | None:
    """Return the `快` of `快了 3 倍`."""
    word = next((entry for entry in before if not _is_particle_or_bound(entry)), UNKNOWN)
    return word if word.change else None


def _earlier_change(before: Sequence[LexiconEntry], subject_after: Subject) -> LexiconEntry | None:
    """Return the `降低` of `降低内存占用 40%`. A figure with a subject of its own has none."""
    if subject_after:
        return None
    return next(filter(_is_firm_change, until(before[:_CHANGE_REACH], Tag.IN)), None)


def _subject_before(before: Sequence[LexiconEntry]) -> Subject:
    """Return the nearest compound that says what is measured: `token 成本`."""
    for index, entry in enumerate(before):
        if entry.subject:
            compound = takewhile(lambda word: word.subject is not None, before[index:])
            return tuple(compound)[::-1]
    return subject_in(before)[:1]


def _is_about(subject: Subject, measures: frozenset[Measures]) -> bool:
    return any(entry.subject and entry.subject & measures for entry in subject)


def _gives_result(clause: Window, keywords: Keywords) -> bool:
    """Whether the figure is where a change ends: `降低到 5 ms`, `5 ms に短縮`."""
    if keywords.change_follows:
        return clause.has_after(Tag.TO, 1)
    between = takewhile(lambda entry: entry is not keywords.change, clause.before)
    return keywords.change is not None and Tag.TO in tags_of(list(between))


def _is_ratio_to_control(mention: Mention, clause: Window, keywords: Keywords) -> bool:
    """Whether it is the new value over the old: `是 X 的 3 倍`, `半分のメモリ`, `3分の1に削減`."""
    if mention.form not in (Form.MULTIPLIER, Form.PERCENT, Form.FRACTION) or mention.is_paired:
        return False
    if mention.form is Form.PERCENT and keywords.measures <= {Measures.QUALITY}:
        return False  # `准确率提升到 95%` gives a level.
    if keywords.change:
        return _gives_result(clause, keywords)
    if mention.form is Form.PERCENT:
        return _follows_of(clause)
    return bool(keywords.subject)


def _follows_of(clause: Window) -> bool:
    """Whether the figure is a share of something named before it: `原来的 40%`, `従来の約40%`."""
    if clause.has_before(Tag.OF, 1):
        return True
    return clause.has_before(Tag.OF, 2) and _is_particle_or_bound(clause.before[0])


def _is_negated(clause: Window) -> bool:
    """A negation may stand on either side: `并没有快 3 倍`, `3倍速くない`."""
    following = clause.after[len(_phrase_after(clause.after)) :]
    return clause.has_before(Tag.NEGATION, 2) or Tag.NEGATION in tags_of(following[:1])


def _level(mention: Mention, window: Window, keywords: Keywords) -> Level | None:
    """Return the part played by a figure that is not the size of a change, if words say so."""
    if mention.form is Form.MULTIPLIER:
        return None
    if is_starting_level(mention, window):
        return Level.FROM
    if mention.is_paired or _gives_result(window.clause(), keywords):
        return Level.TO
    # In `時間は 2 秒、メモリは 5 MB 削減`, one verb at the end serves both figures.
    if keywords.measures and not any(map(_is_firm_change, window.after)):
        return Level.AT
    return None
