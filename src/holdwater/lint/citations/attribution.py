"""Sets a figure's frame against its metric's identity. There are three answers.

- It fits, and nothing is said.
- It contradicts the metric: `it encodes at`, citing `decode`, where `encode` is a metric too.
- It names something that the metric does not: `faster than elmjson`, which nobody measured.
  That is a doubt, which `unknown_names` words.
"""

from collections.abc import Iterator

from holdwater.language.statements import Frame, Role, Slot, Statement
from holdwater.lint.citations.contradictions import ELSEWHERE, check_contradiction
from holdwater.lint.citations.identity import COMMONPLACE, EARLIER, LATER, Identity, Name
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.name_words import (
    said_in,
    stem_set,
    stems_of,
    stems_said,
    without_participles,
)
from holdwater.lint.citations.names import without_cited_figures
from holdwater.lint.citations.scores import check_score
from holdwater.lint.citations.siblings import Contrast, contrasts
from holdwater.lint.citations.unknown_names import doubt_of_unknown_name
from holdwater.lint.citations.verdicts import Objection

_NAMING_ROLES = (Role.WHO, Role.ROW, Role.COLUMN)
_ERAS = (stem_set("old before previous previously"), stem_set("new after now"))
_GENERAL_MEASURES = stem_set("time speed speedup size rate")
_LONGEST_TITLE = 4


def check_attribution(
    identity: Identity, frame: Frame, statement: Statement, index: MetricIndex
) -> Objection | None:
    """Return a contradiction, else a doubt, else nothing."""
    if not index.is_named_by_user(identity.metric):
        return None
    if objection := check_score(identity, frame):
        return objection
    doubt = None
    for slot, sibling in _siblings_named(identity, frame, statement, index):
        objection = _said_of_sibling(identity, sibling, slot)
        if _is_sure(slot, frame, statement):
            return objection
        doubt = doubt or objection._replace(is_doubt=True)
    if objection := check_contradiction(identity, frame, statement, index.identities):
        return objection
    return doubt or doubt_of_unknown_name(identity, frame, statement, index)


def _siblings_named(
    identity: Identity, frame: Frame, statement: Statement, index: MetricIndex
) -> Iterator[tuple[Slot, Identity]]:
    """Yield each slot that has a sibling's name, where nothing near it has the metric's own."""
    cited: set[str] = set()
    for figure in statement.figures:
        if figure.citation and (metric := index.by_any_id.get(figure.citation.metric)):
            cited |= index.identities.of(metric).stems
    for slot in frame.slots:
        said = _stems_with_eras(slot)
        for sibling in index.identities.siblings_named(identity, said):
            # A statement that cites both is comparing them, and may share words between them.
            is_pair = (said & sibling.stems) - identity.stems <= cited
            if slot.is_shared and is_pair and not _leads_pair(slot, frame):
                continue
            for contrast in contrasts(identity, sibling):
                if not _may_accuse(slot, contrast, identity):
                    continue
                naming = _stems_that_may_name(slot, contrast.theirs, index)
                if not contrast.theirs.is_spelled_out(naming, besides=identity.stems):
                    continue
                vouching = _vouching_words(slot, contrast, frame, statement)
                vouching |= identity.stems_of_numbers("\n".join(each.text for each in frame.slots))
                vouching -= _denominator_of_title(identity, slot)
                if not _is_vouched_for(contrast, vouching, identity, sibling):
                    yield slot, sibling


def _stems_that_may_name(slot: Slot, name: Name, index: MetricIndex) -> frozenset[str]:
    """`Encoded frames` does not name the task `encode`, but `gzipped size` names `gzip`."""
    if index.identities.names_task(" ".join(name.spellings)):
        slot = without_participles(slot, name.spellings)
    return _stems_with_eras(slot)


def _stems_with_eras(slot: Slot) -> frozenset[str]:
    """Return a slot's stems. Alone, `Now` also names the series `new` or `after`."""
    said = stems_said(slot.text)
    for era in _ERAS:
        if said and said <= era:
            return era
    return said


def _leads_pair(slot: Slot, frame: Frame) -> bool:
    """In `lz4 beats xz (500 vs. 150 MB/s)`, a reader takes the first figure for the subject's."""
    return slot.is_shared and slot.role is Role.WHO and frame.has_reference


def _may_accuse(slot: Slot, contrast: Contrast, identity: Identity) -> bool:
    # `Unlike xz, it decodes at 500 MB/s` is not said of xz.
    if slot.role is Role.AGAINST:
        return bool(identity.metric.compare) and contrast.is_of_control
    if slot.preposition in ELSEWHERE:
        return False
    if contrast.is_of_titles:
        return slot.role is Role.COLUMN
    # `new` and `default` name a series only as a subject or a label.
    theirs = contrast.theirs.stems - identity.stems
    if theirs and theirs <= COMMONPLACE:
        return slot.role in _NAMING_ROLES or slot.words == ("now",)
    return True


def _vouching_words(
    slot: Slot, contrast: Contrast, frame: Frame, statement: Statement
) -> frozenset[str]:
    """Return the stems among which the metric's own name would answer a sibling's in `slot`."""
    if slot.role is Role.ABOVE:
        return stems_said(statement.surroundings) | said_in(frame.slots)
    if slot.role is Role.AGAINST:
        return said_in(frame.with_role(Role.AGAINST))
    slots = [each for each in frame.slots if each.role is not Role.ABOVE]
    has_one_figure = len([figure for figure in statement.figures if figure.citation]) <= 1
    is_loose = slot.is_shared and not _leads_pair(slot, frame)
    if is_loose or (has_one_figure and slot.role not in _NAMING_ROLES):
        return stems_said(without_cited_figures(statement.text, statement)) | said_in(slots)
    if not contrast.is_of_control:
        slots = [each for each in slots if each.role is not Role.AGAINST]
    return said_in(slots)


def _denominator_of_title(identity: Identity, slot: Slot) -> frozenset[str]:
    """The `request` of the title `Overhead per request` does not say what is measured."""
    if slot.role is Role.PER:
        return frozenset()
    denominator = identity.described.spellings[0].partition(" per ")[2].partition(" ")[0]
    return stems_of(denominator).difference(*(name.stems for name in identity.names))


def _is_vouched_for(
    contrast: Contrast, said: frozenset[str], identity: Identity, sibling: Identity
) -> bool:
    # The `time` of `query time` does not name `load-time`, which has a more telling word.
    besides = sibling.stems.union(*map(stems_said, contrast.theirs.spellings))
    if identity.telling_stems(" ".join(contrast.ours.spellings)) - besides:
        besides |= _GENERAL_MEASURES
    if contrast.ours.is_said(said, besides=besides):
        return True
    # `ours` is the series `new`, and `before` the series `old`.
    own = identity.stems - sibling.stems
    return any(era & said and era & own for era in (EARLIER, LATER))


def _is_sure(slot: Slot, frame: Frame, statement: Statement) -> bool:
    """Whether a sibling's name in this slot is an error, and not only a doubt."""
    # A short heading speaks for a table, and for an item such as `lz4: 500 MB/s`.
    if slot.role is Role.ABOVE:
        is_terse = bool(statement.cells) or not frame.with_role(Role.DOES)
        return is_terse and len(slot.words) <= _LONGEST_TITLE
    if _leads_pair(slot, frame):
        return False
    # With no row `new`, the row `old` may as well mean `against old`.
    if slot.role is Role.ROW and stems_said(slot.text) <= COMMONPLACE:
        return statement.table.count("\n") > 1
    return True


def _said_of_sibling(identity: Identity, sibling: Identity, slot: Slot) -> Objection:
    own, other = identity.metric.id, sibling.metric.id
    problem = f"is said of what `{other}` measures, and cites `{own}`"
    return Objection(problem, f"cite `{other}`, or name the other", f'it names "{slot.text}"')
