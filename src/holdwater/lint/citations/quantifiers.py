"""In which cases a figure is said to hold: `always`, `at most`, `on every platform`."""

from collections.abc import Callable, Sequence

from holdwater.language.frames.grammar import NONE
from holdwater.language.statements import Figure, Frame, Qualifier, Role, Scope, Slot
from holdwater.lint.citations.conversion import Conversion
from holdwater.lint.citations.identities import Identities
from holdwater.lint.citations.identity import Identity
from holdwater.lint.citations.metric_values import at_extreme, has_raw_samples
from holdwater.lint.citations.name_words import said_in, stem_set, stems_of
from holdwater.lint.citations.tolerance import agrees_with_any
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.metrics import Metric

_OPPOSITE_BOUND = {Qualifier.OVER: Qualifier.UNDER, Qualifier.UNDER: Qualifier.OVER}
_REPEATS = stem_set("call request run query operation time step keystroke save")
"""`on every call` says when something happens, and not in how many kinds of case."""


def is_said_of_none(frame: Frame) -> bool:
    """Whether its subject opens with `no`, as in `no call takes longer`."""
    openers = [slot.words[0].lower() for slot in frame.with_role(Role.WHO) if slot.words]
    return frame.scope is Scope.ALWAYS and not NONE.isdisjoint(openers)


def with_denied_bound_turned(figure: Figure) -> Figure:
    """`No call takes over 5 ms` says that every call takes under 5 ms."""
    turned = _OPPOSITE_BOUND.get(figure.quantity.qualifier)
    if turned is None or not is_said_of_none(figure.frame):
        return figure
    return figure._replace(quantity=figure.quantity._replace(qualifier=turned))


def members_spoken_for(
    member: Identity, members: Sequence[Metric], figure: Figure, identities: Identities
) -> Sequence[Metric]:
    """Return the members for which a figure must hold, though it cites only one."""
    if _speaks_for_family(member, figure):
        return members
    # `lz4 and xz both decode at 500 MB/s`
    return identities.members_in(members, Frame(tuple(_quantified(figure))))


def _speaks_for_family(member: Identity, figure: Figure) -> bool:
    """Whether a figure that cites one member is said of all: `always 12x faster`."""
    frame = figure.frame
    if frame.scope not in (Scope.ALWAYS, Scope.EVERY):
        return False
    if figure.quantity.qualifier is Qualifier.UP_TO:
        return False
    # `On large files it is always 12x faster` is said of large files.
    if member.member.is_said(said_in(frame.slots)):
        return False
    return frame.scope is Scope.ALWAYS or bool(_quantified(figure))


def one_member_for_all(metric: Metric, family: str, other: Metric) -> Objection:
    problem = f"is said of every case, and `{metric.id}` is one member of `{family}`"
    remedy = f"name the case, or cite `{family}` with a range or `up to`"
    return Objection(problem, remedy, f"it does not hold for `{other.id}`")


def check_scope(
    identity: Identity, figure: Figure, convert: Callable[[Metric], Conversion]
) -> Objection | None:
    """Object to a figure that is said of more than the metric measured."""
    metric, frame = identity.metric, figure.frame
    is_ceiling = figure.quantity.is_ceiling and not metric.compare
    is_limit = frame.scope is Scope.ALWAYS or is_ceiling
    if is_limit and metric.statistic in ("median", "mean"):
        return _check_every_sample(metric, figure, convert)
    if is_said_of_none(frame) and not metric.statistic:
        problem = f"is said of every case, and `{metric.id}` is one value"
        return Objection(problem, "say what was measured", is_doubt=True)
    # A family's member is checked against the others. Its mean or sum covers them all.
    if frame.scope is not Scope.EVERY or metric.member or metric.across:
        return None
    for slot in _quantified(figure):
        if slot.role is Role.WHO and not identity.unsaid(said_in(frame.slots)):
            continue  # `all lookups`, where the metric is of lookups
        if slot.role is Role.AGAINST or identity.stems.isdisjoint(stems_of(slot.text)):
            problem = f"is said of every {slot.text or 'case'}, and `{metric.id}` measures one"
            remedy = "name the one that was measured, or cite a family that has them all"
            return Objection(problem, remedy, is_doubt=True)
    return None


def _quantified(figure: Figure) -> list[Slot]:
    slots = figure.frame.with_role(Role.ON, Role.WHO, Role.AGAINST)
    return [slot for slot in slots if slot.is_every and _REPEATS.isdisjoint(stems_of(slot.text))]


def _check_every_sample(
    metric: Metric, figure: Figure, convert: Callable[[Metric], Conversion]
) -> Objection | None:
    """A median is no limit. That is an error where a sample breaks the limit, and else a doubt."""
    problem = f"is said of every run, and `{metric.id}` is a {metric.statistic}"
    remedy = f'say "{metric.statistic}" or "typically", or cite a metric of `statistic: p99`'
    if not has_raw_samples(metric):
        return Objection(problem, remedy, is_doubt=True)

    quantity = figure.quantity
    if quantity.qualifier is Qualifier.EXACT:
        quantity = quantity._replace(qualifier=Qualifier.ABOUT)
    extremes = [at_extreme(metric, "min"), at_extreme(metric, "max")]
    for extreme in extremes:
        alternatives = convert(extreme).alternatives
        if alternatives and not agrees_with_any(quantity, alternatives):
            return Objection(problem, remedy, "a sample breaks it")
    if extremes[0].value == extremes[1].value:
        return None
    return Objection(problem, remedy, is_doubt=True)
