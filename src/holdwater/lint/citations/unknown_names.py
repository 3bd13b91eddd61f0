"""Doubts a frame that names something which its metric does not, such as an unmeasured rival.

An unknown word counts only in a slot that matters, and mostly only where it may stand in the place
of a name of the metric's own that the text leaves out.
"""

import re

from holdwater.language.statements import Frame, Role, Slot, Statement
from holdwater.lint.citations.contradictions import ELSEWHERE, same_tasks
from holdwater.lint.citations.identity import COMMONPLACE, EARLIER, Identity, Name
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.name_words import (
    is_among,
    joined_stem,
    parts_of,
    said_in,
    stem_set,
    stems_of,
    stems_said,
)
from holdwater.lint.citations.names import strip_marks, without_joints, without_remark
from holdwater.lint.citations.variants import names_a_variant, varies_title
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.metrics import declared_id

_REQUESTS = stem_set("req request query transaction")
_DESCRIPTIONS = EARLIER | stem_set("""
    standard default stock conventional traditional comparable equivalent typical usual ordinary
    regular plain pure naive earlier existing
""")
_PREPOSITIONS_OF_A_CASE = ("on", "for", "when", "using", "across", "over", "through", "")
_LOOSE_PREPOSITIONS = ("with", "in", "at")
"""These also open phrases that name no case: `in turn`, `with more care`, `at the other end`."""


def doubt_of_unknown_name(
    identity: Identity, frame: Frame, statement: Statement, index: MetricIndex
) -> Objection | None:
    reader = _UnknownNames(identity, frame, statement, index)
    for slot in frame.slots:
        if reader.is_doubtful(slot):
            return unknown_name(identity, slot)
    return None


def unknown_name(identity: Identity, slot: Slot) -> Objection:
    metric = identity.metric
    problem = f'names "{slot.text}", which `{metric.id}` does not'
    detail = ""
    if slot.role is Role.AGAINST and identity.control.spellings:
        detail = f"it compares with `{identity.control.spellings[0]}`"
    remedy = (
        f'if that is what it measures, add "{slot.text}" to the `aliases` of '
        f"`{declared_id(metric)}`; or cite another metric"
    )
    return Objection(problem, remedy, detail, is_doubt=True)


def _known_stems(identity: Identity, statement: Statement, index: MetricIndex) -> frozenset[str]:
    """Return the words of the metric, of its suite, and of all else that the sentence cites."""
    suite = index.suites[identity.metric.suite]
    known = identity.stems | same_tasks(identity.stems) | stems_of(suite.id) | stems_of(suite.title)
    known |= stems_of(suite.as_of or "")
    if statement.cells:
        return known
    citations = [*statement.citations, *(figure.citation for figure in statement.figures)]
    for metric_id in {citation.metric for citation in citations if citation}:
        known |= index.identities.stems_by_id.get(metric_id, set())
    return known


class _UnknownNames:
    """Judges the slots of one frame.

    `_known` has the stems that the metric has, `_said` those that the text has, and `_unsaid` the
    metric's names that the text leaves out.
    """

    def __init__(
        self, identity: Identity, frame: Frame, statement: Statement, index: MetricIndex
    ) -> None:
        self._identity = identity
        self._frame = frame
        self._statement = statement
        self._index = index
        self._identities = index.identities
        numbers = identity.stems_of_numbers("\n".join(slot.text for slot in frame.slots))
        self._known = _known_stems(identity, statement, index) | numbers
        self._said = stems_said(statement.surroundings or statement.text) | said_in(frame.slots)
        self._said |= numbers
        self._unsaid = identity.unsaid(self._said)
        # A figure for a whole family has no reason to name each member.
        cited = {figure.citation.metric for figure in statement.figures if figure.citation}
        if identity.metric.id not in cited and not statement.cells:
            self._unsaid = [name for name in self._unsaid if name != identity.member]

    def is_doubtful(self, slot: Slot) -> bool:
        if slot.role is Role.PER and self._is_another_denominator(slot):
            return True
        if slot.role is Role.COUNTED:
            return self._is_unknown_unit(slot) and not self._has_known_word(slot)
        # `on every platform` names no one thing, and is for `quantifiers` to judge.
        if slot.role is Role.ABOVE or slot.is_every or not self._unknown_stems(slot.text):
            return False
        if varies_title(self._identity, slot, self._said, self._unknown_stems):
            return True
        if self._is_described(slot) or self._is_beside_name_of_row(slot):
            return False
        if names_a_variant(self._identity, slot, self._said, self._unknown_stems):
            return True
        if self._stands_for_unsaid_name(slot) or self._is_remark_on_member(slot):
            return True
        if self._has_known_word(slot) and slot.role not in (Role.DOES, Role.COLUMN):
            return False
        return self._stands_for_member(slot) or self._is_unknown_in_its_role(slot)

    def _stands_for_member(self, slot: Slot) -> bool:
        """`The source-code index`, citing `size.wiki`, names a case, and not the one cited."""
        member = self._identity.member
        if member not in self._unsaid_cases() or not member.stems.isdisjoint(self._said):
            return False
        if slot.role not in (Role.WHO, Role.DOES) or slot.is_shared:
            return False
        # A lone word is most likely the project's name or a verb, unless it is a plural subject.
        if len(slot.words) == 1 and (slot.is_name or slot.role is Role.DOES):
            return False
        return not self._has_known_word(slot) and not self._is_our_project(slot)

    def _is_unknown_in_its_role(self, slot: Slot) -> bool:
        match slot.role:
            case Role.AGAINST:
                return self._is_unknown_rival(slot)
            case Role.WHO:
                return self._is_unknown_subject(slot)
            case Role.ON:
                return self._is_unknown_case(slot)
            case Role.DOES | Role.WHAT:
                return self._is_unknown_task(slot)
            case Role.PER:
                return self._is_unknown_unit(slot)
        return self._is_unknown_label(slot)

    def _is_another_denominator(self, slot: Slot) -> bool:
        """`per word`, where the id has `per-token`; or `per core` after a rate."""
        metric = self._identity.metric
        if not slot.words or any(is_among(word, self._known) for word in stems_of(slot.text)):
            return False
        if "per" in parts_of(declared_id(metric)):
            return not metric.unit.endswith("/s")
        return metric.unit.endswith("/s") and bool(self._unknown_stems(slot.text))

    def _stands_for_unsaid_name(self, slot: Slot) -> bool:
        """Whether a proper name or a task is new, while a name of the metric is left out.

        `Exporting to TensorRT` has the one where `onnx` is missing, and `Hashing a key` the other
        where `init` is. Known words beside it do not make up for that.
        """
        if slot.is_shared or slot.role is Role.AGAINST or self._is_our_project(slot):
            return False
        first = slot.words[0]
        is_gerund = slot.role is Role.WHO and first.endswith("ing") and len(slot.words) > 1
        if is_gerund and self._unknown_stems(first) and self._unsaid_cases():
            return True
        if self._identities.names_machine(slot.text) or slot.preposition in ELSEWHERE:
            return False
        # A capital at the start of a sentence or label does not make a name.
        names = [word for word in slot.words if not word[1:].islower() and word.isalpha()]
        if slot.role not in (Role.COLUMN, Role.ROW):
            names += [word for word in slot.words[1:] if word.istitle()]
        # `FlashAttention` is the series `flash`, though the `Net` of `ObjectNet` names nothing.
        long_words = {word for word in self._known - COMMONPLACE if len(word) > 3}
        names = [word for word in names if long_words.isdisjoint(stems_of(word))]
        if not any(len(word) > 1 and self._unknown_stems(word) for word in names):
            return False
        return bool(self._unsaid) or self._lacks_name_of_title()

    def _is_described(self, slot: Slot) -> bool:
        """Whether it has one of the metric's aliases, or most of its title."""
        title, *aliases = self._identity.described.spellings
        said = stems_said(slot.text)
        if Name(tuple(aliases)).is_spelled_out(said):
            return True
        return Name((title,)).is_spelled_out(said) and not self._lacks_name_of_title()

    def _is_beside_name_of_row(self, slot: Slot) -> bool:
        """Once a cell has named the member, the row's later cells only tell more of it."""
        labels = self._frame.with_role(Role.ROW)
        if slot not in labels:
            return False
        return self._identity.member.is_spelled_out(said_in(labels[: labels.index(slot)]))

    def _lacks_name_of_title(self) -> bool:
        """Whether the text leaves out the `ImageNet` of the title `ImageNet top-1 accuracy`."""
        title = self._identity.described.spellings[0]
        words = title.split()
        names = [word for word in words if word[0].isalpha() and not word[1:].islower()]
        names += [word for word in words[1:] if word.istitle()]
        names = [name for name in names if self._identity.telling_stems(name)]
        return any(joined_stem(name) not in self._said for name in names)

    def _is_remark_on_member(self, slot: Slot) -> bool:
        """Under a cited header, the row `zstd (level 19)` may not be the member `zstd`."""
        citations = [figure.citation for figure in self._statement.figures if figure.citation]
        if slot.role is not Role.ROW or not any(each.from_header for each in citations):
            return False
        names = set(map(without_joints, self._identity.member.spellings))
        cells = [strip_marks(cell) for cell in self._statement.cells]
        if not names.isdisjoint(map(without_joints, cells)):
            return False
        naming = [cell for cell in cells if without_joints(without_remark(cell)) in names]
        return any(slot.words[-1] in cell for cell in naming)

    def _unknown_stems(self, text: str) -> list[str]:
        if joined_stem(text) in self._known:
            return []
        telling = self._identity.telling_stems(text)
        # `C.speed` abbreviates `compress`.
        if re.match(r"[A-Za-z]\.", text) and self._identity.metric.id[0] == text[0].lower():
            telling -= {text[0].lower()}
        return [word for word in telling if not is_among(word, self._known)]

    def _has_known_word(self, slot: Slot) -> bool:
        known = self._known - COMMONPLACE
        telling = self._identity.telling_stems(slot.text)
        # The `FS` of `CephFS` does not make it `S3FS`.
        words = [word for word in telling if len(word) > 2 or word in map(str.lower, slot.words)]
        if any(is_among(word, known) for word in words):
            return True
        # `warm` tells little by itself, but it does name the series `/warm/pip`.
        folders = [part for path in self._identity.paths for part in path[:-1]]
        cases = {joined_stem(folder.spellings[0]) for folder in folders}
        if not stems_of(slot.text).isdisjoint(cases - COMMONPLACE):
            return True
        return not known.isdisjoint(stems_said(slot.text) - stems_of(slot.text))

    def _is_unknown_rival(self, slot: Slot) -> bool:
        control = self._identity.control
        if not self._identity.metric.compare or slot.preposition == "unlike":
            return False
        # `grep is 3x slower than quickgrep`, where the treatment is only called `ours`.
        if control.is_said(said_in(self._frame.with_role(Role.WHO))):
            return self._identity.treatment in self._unsaid
        # `the standard parser` describes a rival, and leaves it to the metric to say which.
        if not slot.is_name and not _DESCRIPTIONS.isdisjoint(stems_of(slot.text)):
            return False
        others = [each for each in self._frame.slots if each.role is not Role.ABOVE]
        # `a plain loop` describes the series `/plain`, while `plain grep` names a rival.
        is_description = not slot.is_name and self._follows_indefinite_article(slot)
        if is_description and control.stems and control.stems <= stems_of(slot.text):
            return False
        return slot.is_name or not control.is_said(said_in(others), besides=COMMONPLACE)

    def _follows_indefinite_article(self, slot: Slot) -> bool:
        return any(f" {article} {slot.text}" in self._statement.text for article in ("a", "an"))

    def _is_unknown_subject(self, slot: Slot) -> bool:
        # `GPU memory usage` says what is measured, and not whose it is.
        is_measure = not self._identity.telling_stems(slot.words[-1])
        if self._is_our_project(slot):
            return False
        if self._is_unknown_task(slot):
            return True
        if not slot.is_name or is_measure:
            return False
        if self._identity.metric.compare:
            # A treatment such as `sandboxed` says how it was run, and not by whom.
            treatment = self._identity.treatment
            return treatment in self._unsaid and not treatment.spellings[0].endswith("ed")
        # Among series that differ in who was measured, the metric's own should have been named.
        return any(self._tells_series_apart(name) for name in self._unsaid)

    def _tells_series_apart(self, name: Name) -> bool:
        if self._identities.names_task(name.spellings[0]):
            return False
        return self._identities.has_alternative(self._identity, name)

    def _is_unknown_case(self, slot: Slot) -> bool:
        if slot.preposition == "to":
            return self._is_unknown_task(slot)
        if not self._may_be_case(slot) or self._is_our_project(slot):
            return False
        cases = self._unsaid_cases()
        # The record says which machine it was, unless the metric is named for one.
        if self._identities.names_machine(slot.text):
            return any(self._may_be_machine(name) for name in cases)
        if cases:
            return True
        # A remark in a cell sets its figure apart from the column: `(600 MB/s with threads)`.
        if self._statement.cells and slot.preposition:
            return True
        # `on Windows`, but not `on startup`.
        return slot.preposition == "on" and slot.is_name and self._has_unknown_proper_name(slot)

    def _may_be_case(self, slot: Slot) -> bool:
        if slot.preposition not in _LOOSE_PREPOSITIONS:
            return slot.preposition in _PREPOSITIONS_OF_A_CASE
        if self._statement.cells or slot.is_name:
            return True
        if slot.words[0].endswith("ing") or self._identities.names_machine(slot.text):
            return True
        # Where the methodology has other cases, it matters which one is meant.
        return any(self._identities.has_other_case(self._identity, name) for name in self._unsaid)

    def _may_be_machine(self, name: Name) -> bool:
        spelling = name.spellings[0]
        has_digit = any(character.isdigit() for character in spelling)
        return has_digit or self._identities.names_machine(spelling)

    def _is_unknown_task(self, slot: Slot) -> bool:
        """`it encodes` where the metric is `decode`, or `links Firefox` where it is `chrome`."""
        cases = self._unsaid_cases()
        if cases and slot.role in (Role.DOES, Role.WHAT) and self._has_unknown_proper_name(slot):
            return True
        if self._has_known_word(slot):
            return False
        # A name with a digit is a machine or a size, for which no task can stand.
        if self._spells_out_task(slot) and any(not self._may_be_machine(name) for name in cases):
            return True
        is_task = self._identities.names_task(slot.text) or slot.words[-1].endswith("ing")
        return is_task and any(self._identities.names_task(name.spellings[0]) for name in cases)

    def _spells_out_task(self, slot: Slot) -> bool:
        """Whether it is a verb with its object, `reads logs`, or ends `3x faster tuning`."""
        if slot.role is Role.WHAT:
            return slot.words[-1].endswith("ing") and self._identity.metric.compare is not None
        if slot.role is not Role.DOES or slot.is_shared or len(slot.words) != 2:
            return False
        return self._identities.names_task(slot.words[0])

    def _has_unknown_proper_name(self, slot: Slot) -> bool:
        words = slot.words[1:] if slot.role is Role.DOES else slot.words
        proper = [
            word for word in words if not (word.replace("-", "").isalpha() and word.islower())
        ]
        return any(self._unknown_stems(word) for word in proper)

    def _is_unknown_unit(self, slot: Slot) -> bool:
        """`per byte`, or `rows/s`, where the metric's unit or name has another noun."""
        unit = self._index.declared_unit(self._identity.metric) or ""
        if any(is_among(word, stems_of(unit)) for word in stems_of(slot.text)):
            return False
        if stems_of(slot.text) <= _REQUESTS and stems_of(unit) & _REQUESTS:
            return False
        if slot.role is Role.COUNTED:
            return "/" in unit and not stems_of(unit.partition("/")[0]) <= COMMONPLACE
        return bool(self._identity.telling_stems(unit.partition("/")[2]) or self._unsaid_cases())

    def _is_unknown_label(self, slot: Slot) -> bool:
        if self._has_known_word(slot) and not self._has_unknown_proper_name(slot):
            return False
        return bool(self._unsaid) and not self._is_our_project(slot)

    def _unsaid_cases(self) -> list[Name]:
        """Return the names that the text leaves out, but for the two sides of a comparison."""
        sides = self._identity.control.stems | self._identity.treatment.stems
        return [name for name in self._unsaid if sides.isdisjoint(name.stems)]

    def _is_our_project(self, slot: Slot) -> bool:
        """Whether the document's title has the name."""
        return not stems_of(self._statement.title).isdisjoint(self._unknown_stems(slot.text))
