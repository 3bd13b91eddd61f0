"""Says what a quantity means: the size of a change, what remains after one, or a level.

`cuts the time by 40%` gives a size, `to 40% of the time` what remains, and `takes 40 ms` a level.
"""

from holdwater.language.keywords import (
    PHRASE_ENDS,
    Keywords,
    leading_phrase,
    narrowed,
    subject_in,
)
from holdwater.language.mentions import Mention
from holdwater.language.statements import Change, Form, Level, Meaning
from holdwater.language.tags import Tag, measured_in, tags_of, until
from holdwater.language.window import Window
from holdwater.model.terms import Measures

OPPOSITE = {
    Change.BETTER: Change.WORSE,
    Change.WORSE: Change.BETTER,
    Change.LOWER: Change.HIGHER,
    Change.HIGHER: Change.LOWER,
}
_RELATIVE_FORMS = (Form.MULTIPLIER, Form.PERCENT, Form.POINTS, Form.FRACTION)


def meaning_of(
    mention: Mention, window: Window, keywords: Keywords, statistic: str | None
) -> Meaning:
    subjects = measures_of(mention, keywords)
    change: Change | None
    if _is_ratio_to_control(mention, window, keywords):
        change = _direction_of_ratio(mention, keywords)
        # `twice the speed` is said as `2x faster` is.
        remains = mention.form is not Form.MULTIPLIER or mention.value < 1
    else:
        change = _direction_of_change(mention, window, keywords)
        remains = False

    if change is None:
        return Meaning(subjects, None, remains, statistic, _level(mention, window, keywords))
    if window.is_negated():
        change = OPPOSITE[change]
    return Meaning(subjects, change, remains, statistic)


def measures_of(mention: Mention, keywords: Keywords) -> frozenset[Measures]:
    """Return what a figure is about. Its unit decides first: `5 MB of RAM` is memory, not size."""
    if of_unit := measured_in(mention.unit):
        return narrowed(of_unit, by=keywords.measures)
    return keywords.measures


def direction_of_sign(mention: Mention, keywords: Keywords) -> Change | None:
    """Return lower for `-12%`. The signs of a before and an after give no direction."""
    if not mention.sign or mention.is_paired:
        return None
    direction = Change.HIGHER if mention.sign > 0 else Change.LOWER
    return keywords.direction_for_subject(direction)


def is_starting_level(mention: Mention, window: Window) -> bool:
    """Whether it is the `30 ms` of `from 30 ms` or of `30 ms → 12 ms`."""
    return window.has_before(Tag.FROM, 1) or (mention.is_paired and window.has_after(Tag.ARROW, 1))


def _is_ratio_to_control(mention: Mention, window: Window, keywords: Keywords) -> bool:
    """Whether it is the new value over the old: `to a quarter`, `twice the speed`."""
    if mention.form not in (Form.MULTIPLIER, Form.PERCENT, Form.FRACTION) or mention.is_paired:
        return False
    if keywords.change_follows:
        return mention.form is Form.FRACTION and window.has_after(Tag.EQUATIVE, 1)  # half as fast

    before = [entry for entry in window.before[:2] if Tag.ARTICLE not in entry.tags]
    preposition = tags_of(before[:1])
    if Tag.TO in preposition:
        # `raises recall to 95%` gives a level.
        is_plain_percent = mention.form is Form.PERCENT and not window.has_after(Tag.OF, 1)
        is_level = is_plain_percent and keywords.measures <= {Measures.QUALITY}
        return keywords.change is not None and not is_level
    if Tag.BY in preposition or keywords.change in until(window.before, *PHRASE_ENDS, Tag.IN):
        return False  # by 40%; saves 40% of the time

    is_part = (
        mention.form is Form.FRACTION
        or window.has_after(Tag.OF, 1)
        or window.has_after(Tag.DETERMINER, 1)
    )
    return is_part and _has_subject_after(window) and _is_part_kept(mention, window)


def _is_part_kept(mention: Mention, window: Window) -> bool:
    """`uses 40% of the tokens` keeps that part. After an unknown verb, it may as well be gone."""
    if mention.form is Form.MULTIPLIER:
        return True
    clause = window.clause()
    if clause.has_before(Tag.KEEP, 3) or clause.has_before(Tag.IN, 1):
        return True
    has_no_verb = all(entry.tags & {Tag.ARTICLE, Tag.AND} for entry in clause.before[:1])
    return has_no_verb and not any(entry.change for entry in clause.after)


def _direction_of_ratio(mention: Mention, keywords: Keywords) -> Change:
    """`half the time` is lower, `150% of the time` is higher, and `half as fast` is worse."""
    is_percent = mention.form is Form.PERCENT
    unchanged = 100 if is_percent else 1
    if mention.value >= unchanged:
        return keywords.direction_for_subject(Change.HIGHER)
    stated = keywords.direction
    if keywords.change_follows and stated in (Change.BETTER, Change.WORSE) and not is_percent:
        return OPPOSITE[stated]
    return keywords.direction_for_subject(Change.LOWER)


def _direction_of_change(mention: Mention, window: Window, keywords: Keywords) -> Change | None:
    """Return the direction of the change whose size the figure is. A level has none."""
    if keywords.direction and _is_size_of_change(mention, window, keywords):
        return keywords.direction
    return direction_of_sign(mention, keywords)


def _is_size_of_change(mention: Mention, window: Window, keywords: Keywords) -> bool:
    """`fell by 12 ms` and `12 ms less` give the size of a change. `fell to 12 ms` does not."""
    preposition = tags_of(window.before[:1])
    is_level = mention.is_paired or not preposition.isdisjoint((Tag.TO, Tag.FROM, Tag.ARROW))
    if mention.form in _RELATIVE_FORMS:
        if mention.form is Form.MULTIPLIER or keywords.change_follows:
            return True
        return not is_level and not _has_subject_of_its_own(window, keywords)

    if keywords.change and Tag.INCIDENTAL in keywords.change.tags:
        return False  # adds 12 ms
    if keywords.change_follows and keywords.change in window.after[:2]:
        return True
    return not is_level and (Tag.BY in preposition or _is_object_of_change(window, keywords))


def _is_object_of_change(window: Window, keywords: Keywords) -> bool:
    """`saves $400`, `a saving of 12 ms` and `saves you 12 ms`, but not `a faster 12 ms`."""
    if keywords.change is None or Tag.RESULT not in keywords.change.tags:
        return False
    return keywords.change in until(window.before[:2], Tag.BREAK)


def _has_subject_of_its_own(window: Window, keywords: Keywords) -> bool:
    """`Better, with 95% accuracy` gives a level, though a change stands before it."""
    return _has_subject_after(window) and keywords.change not in until(window.before, *PHRASE_ENDS)


def _has_subject_after(window: Window) -> bool:
    return bool(subject_in(leading_phrase(window.after)))


def _level(mention: Mention, window: Window, keywords: Keywords) -> Level | None:
    """Return the part played by a figure that is not the size of a change, if words say so."""
    if mention.form is Form.MULTIPLIER:
        return None
    if is_starting_level(mention, window):
        return Level.FROM
    follows_to = window.has_before(Tag.TO, 1) or window.has_before(Tag.ARROW, 1)
    if follows_to and (mention.is_paired or keywords.change):
        return Level.TO

    clause = window.clause()
    changes = [entry for entry in clause.nearest() if entry.change]
    if any(Tag.INCIDENTAL in entry.tags and entry.change is Change.HIGHER for entry in changes):
        return Level.ADDED
    if changes or clause.has(Tag.GAP):
        return None
    if clause.has_before(Tag.RESULT, 2) or window.has_before(Tag.IN, 1) or keywords.measures:
        return Level.AT
    return None
