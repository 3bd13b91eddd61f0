"""What the words around a figure say: of what, and which way."""

from collections.abc import Sequence
from typing import NamedTuple

from holdwater.language.mentions import Mention
from holdwater.language.sentences import Window, is_per, roles_of, until
from holdwater.language.statements import Change, Form, Level, Meaning
from holdwater.language.tags import LexiconEntry, Tag, measured_in
from holdwater.model.terms import Measures

OPPOSITE = {
    Change.BETTER: Change.WORSE,
    Change.WORSE: Change.BETTER,
    Change.LOWER: Change.HIGHER,
    Change.HIGHER: Change.LOWER,
}
_OF_MERIT = {Change.HIGHER: Change.BETTER, Change.LOWER: Change.WORSE}
_RELATIVE = (Form.MULTIPLIER, Form.PERCENT, Form.POINTS, Form.FRACTION)
_PHRASE_ENDS = (Tag.BREAK, Tag.AND, Tag.PREPOSITION, Tag.COMPARISON, Tag.PER)


class Reading(NamedTuple):
    """The words that a meaning rests on."""

    change: LexiconEntry | None = None
    subject: tuple[LexiconEntry, ...] = ()
    """A compound, in the order written: `token cost`."""
    change_follows: bool = False

    @property
    def measures(self) -> frozenset[Measures]:
        """`token usage` is about tokens, `token cost` about cost, `faster tokens` about time."""
        named: frozenset[Measures] = frozenset()
        for entry in self.subject:
            named = named & entry.subject or entry.subject if entry.subject else named
        own = self.change.changes if self.change else frozenset()
        return own & named or own or named

    @property
    def way(self) -> Change | None:
        """More `speed` is better, whether it was measured as a time or as a rate."""
        way = self.change.change if self.change else None
        return self.of_subject(way) if self.change and not self.change.changes else way

    def of_subject(self, way: Change | None) -> Change | None:
        is_merit = self.subject and Tag.MERIT in self.subject[-1].roles
        return _OF_MERIT.get(way, way) if way and is_merit else way

    @property
    def topics(self) -> frozenset[str]:
        """The packs whose words gave the measures."""
        measures = self.measures
        named = [e for e in self.subject if not measures or (e.subject and e.subject & measures)]
        words = [*named, self.change] if self.change and self.change.changes else named
        words = words or ([self.change] if self.change else [])
        return frozenset().union(*(entry.topics for entry in words))


def read(window: Window) -> Reading:
    """Find a figure's change and subject: those that follow it, else the nearest before."""
    window = _without_divisor(window)
    phrase = phrase_of(window.after)
    following = next((entry for entry in phrase if entry.change), None)
    preceding = _change_before(window.before)
    if following and preceding and Tag.INCIDENTAL in following.roles:
        following = None
    change = following or preceding
    subject = compound(phrase)
    if not following and _says_what(subject) and change not in until(window.before, *_PHRASE_ENDS):
        change = change if change and not change.changes else None  # faster, with 95% accuracy
    if not (subject and subject[-1].subject) and not (following and following.changes):
        later, earlier = _subject_after(window.after, phrase), _subject_before(window.before)
        # `cuts memory by 40% in short runs`, but `saves 40% in tokens`.
        subject = earlier if _says_what(earlier) and not phrase else later or earlier or subject
    elif not subject:
        subject = _subject_before(window.before)
    elif not change and Tag.SUCCESS in roles_of(window.before[:2]):
        subject = _subject_before(window.before) or subject  # is right 92% of the time
    return Reading(change, subject, following is not None)


def _without_divisor(window: Window) -> Window:
    """`$400/month saved` says what `$400 saved` does."""
    has_divisor = window.after and window.after[0].roles & {Tag.PER, Tag.ARTICLE} == {Tag.PER}
    return window._replace(after=window.after[2:]) if has_divisor else window


def phrase_of(after: Sequence[LexiconEntry]) -> Sequence[LexiconEntry]:
    """The words that a figure governs: `fewer input tokens`, `of the time`."""
    for index, entry in enumerate(after[:6]):
        if index == 0 and (entry.change or Tag.OF in entry.roles):
            if Tag.COMPARISON in entry.roles:
                return after[:1]
        elif not entry.roles.isdisjoint(_PHRASE_ENDS):
            return after[: index + bool(entry.change and Tag.COMPARISON in entry.roles)]
    return after[:6]


def _subject_after(
    after: Sequence[LexiconEntry], phrase: Sequence[LexiconEntry]
) -> tuple[LexiconEntry, ...]:
    """`a 40% reduction in token usage`, `40% on your bill`."""
    rest = after[len(phrase) :]
    is_of = rest and not rest[0].roles.isdisjoint((Tag.OF, Tag.IN, Tag.ON))
    if not is_of or (phrase and not phrase[-1].change and phrase[-1].subject is None):
        return ()
    return compound(until(rest[1:6], *_PHRASE_ENDS))


def _says_what(subject: Sequence[LexiconEntry]) -> bool:
    return any(entry.subject for entry in subject)


def compound(phrase: Sequence[LexiconEntry]) -> tuple[LexiconEntry, ...]:
    return tuple(entry for entry in phrase if entry.subject is not None)


def _subject_before(before: Sequence[LexiconEntry]) -> tuple[LexiconEntry, ...]:
    """The nearest compound that says what it measures."""
    found: list[LexiconEntry] = []
    for index, entry in enumerate(before):
        if entry.subject is not None and (found or not _is_aside(before[index + 1 :])):
            found.insert(0, entry)
        elif _says_what(found):
            break
    return tuple(found)


def _is_aside(before: Sequence[LexiconEntry]) -> bool:
    """Whether the word after these only narrows another: `cost per token`, `memory at startup`."""
    if before and is_per(before[0]):
        return True
    is_led = bool(before) and Tag.PREPOSITION in before[0].roles and Tag.OF not in before[0].roles
    return is_led and _says_what(until(before[1:3], Tag.BREAK, Tag.AND))


def _change_before(before: Sequence[LexiconEntry]) -> LexiconEntry | None:
    """The nearest change, unless a verb of its own stands between: `is faster and uses 40%`."""
    incidental = None
    is_by = Tag.BY in roles_of(before[:1])
    for distance, entry in enumerate(before):
        if distance > is_by and Tag.AMBIGUOUS in entry.roles:
            continue  # `is up 40%`, but not `sign up and get 40%`
        lead = roles_of(before[distance + 1 : distance + 2]) & {Tag.PREPOSITION, Tag.TO, Tag.IN}
        if distance and entry.changes and lead == {Tag.PREPOSITION}:
            continue  # `on smaller files` is said of the input
        if entry.change and Tag.INCIDENTAL not in entry.roles:
            return entry
        incidental = incidental or (entry if entry.change else None)
        if Tag.RESULT in entry.roles and entry.subject is None and not is_by:
            break
    return incidental


def meaning_of(
    mention: Mention, window: Window, reading: Reading, statistic: str | None
) -> Meaning:
    in_unit = measured_in(mention.unit)
    subjects = reading.measures & in_unit or in_unit or reading.measures
    remains = _remains(mention, window, reading)
    if remains:
        change = reading.of_subject(Change.LOWER if mention.value < 1 else Change.HIGHER)
        way = reading.way if reading.change_follows else None
        if way and way in _OF_MERIT.values() and mention.value < 1:
            change = OPPOSITE[way]  # half as fast
        remains = mention.form is not Form.MULTIPLIER or mention.value < 1
        if mention.form is Form.PERCENT:
            change = reading.of_subject(Change.LOWER if mention.value < 100 else Change.HIGHER)
    else:
        change = _change(mention, window, reading)
    if change and is_negated(window):
        change = OPPOSITE[change]
    level = None if change else _level(mention, window, reading)
    return Meaning(subjects, change, remains, statistic, level)


def _level(mention: Mention, window: Window, reading: Reading) -> Level | None:
    if mention.form is Form.MULTIPLIER:
        return None
    leads, follows = roles_of(window.before[:1]), roles_of(window.after[:1])
    if Tag.FROM in leads or (Tag.ARROW in follows and mention.is_paired):
        return Level.FROM
    if not leads.isdisjoint((Tag.TO, Tag.ARROW)) and (mention.is_paired or reading.change):
        return Level.TO
    clause = window.clause()
    changes = [entry for entry in clause.within() if entry.change]
    if any(Tag.INCIDENTAL in it.roles and it.change is Change.HIGHER for it in changes):
        return Level.ADDED
    is_stated = clause.has(Tag.RESULT, 2, 0) or Tag.IN in leads or reading.measures
    return Level.AT if is_stated and not (changes or clause.has(Tag.GAP)) else None


def _change(mention: Mention, window: Window, reading: Reading) -> Change | None:
    """The change whose size the figure is. It is none where it is the level reached."""
    leads = window.before[0].roles if window.before else frozenset()
    is_level = mention.is_paired or not leads.isdisjoint((Tag.TO, Tag.FROM, Tag.ARROW))
    is_incidental = reading.change and Tag.INCIDENTAL in reading.change.roles
    if mention.form in _RELATIVE:
        is_size = reading.change_follows or not (is_level or _is_score(window, reading))
        is_size = is_size or mention.form is Form.MULTIPLIER
    else:
        follows = reading.change_follows and reading.change in window.after[:2]
        precedes = Tag.BY in leads or _is_object(window, reading)
        is_size = not is_incidental and (follows or (precedes and not is_level))
    if is_size and reading.way:
        return reading.way
    if mention.sign and not mention.is_paired:
        return reading.of_subject(Change.HIGHER if mention.sign > 0 else Change.LOWER)
    return None


def _is_object(window: Window, reading: Reading) -> bool:
    """`saves $400`, `a saving of 12 ms`, `saves you 12 ms`; but not `a faster 12 ms`."""
    is_verb = reading.change and Tag.RESULT in reading.change.roles
    return bool(is_verb) and reading.change in until(window.before[:2], Tag.BREAK)


def _is_score(window: Window, reading: Reading) -> bool:
    """`Faster, with 95% accuracy` gives a level, though a change stands before it."""
    names_own = compound(phrase_of(window.after))
    return bool(names_own) and reading.change not in until(window.before, *_PHRASE_ENDS)


def _remains(mention: Mention, window: Window, reading: Reading) -> bool:
    """Whether it is a ratio to the control: `to a quarter`, `twice the speed`."""
    if mention.form not in _RELATIVE or mention.form is Form.POINTS or mention.is_paired:
        return False
    following = window.after[0].roles if window.after else frozenset()
    near = [entry for entry in window.before[:2] if Tag.ARTICLE not in entry.roles][:1]
    leads = roles_of(near)
    if Tag.TO in leads and not reading.change_follows:
        is_level = mention.form is Form.PERCENT and Tag.OF not in following
        return bool(reading.change) and not (is_level and reading.measures <= {Measures.QUALITY})
    if reading.change_follows:
        return mention.form is Form.FRACTION and Tag.EQUATIVE in roles_of(window.after[:1])
    if Tag.BY in leads or reading.change in until(window.before, *_PHRASE_ENDS, Tag.IN):
        return False
    is_of = not following.isdisjoint((Tag.OF, Tag.DETERMINER))
    is_of = is_of or mention.form is Form.FRACTION
    return is_of and bool(compound(phrase_of(window.after))) and _is_kept(mention, window)


def _is_kept(mention: Mention, window: Window) -> bool:
    """`uses 40% of the tokens` keeps them; after an unknown verb they may as well be gone."""
    clause = window.clause()
    if mention.form is Form.MULTIPLIER or clause.has(Tag.KEEP, 3, 0) or clause.has(Tag.IN, 1, 0):
        return True
    is_fragment = all(entry.roles & {Tag.ARTICLE, Tag.AND} for entry in clause.before[:1])
    return is_fragment and not any(entry.change for entry in clause.after)


def is_negated(window: Window) -> bool:
    """`not 3x faster` and `no faster` are; `with no setup it is 3x faster` is not."""
    verb = until(window.before[:4], Tag.BREAK, Tag.AND, Tag.PREPOSITION)
    if Tag.BY in roles_of(window.before[:1]):
        verb = until(window.before[1:6], Tag.BREAK, Tag.AND, Tag.PREPOSITION)
    return any(
        Tag.NEGATION in entry.roles and not (distance and Tag.AMBIGUOUS in entry.roles)
        for distance, entry in enumerate(verb)
    )
