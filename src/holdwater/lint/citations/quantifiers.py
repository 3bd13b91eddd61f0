"""In which cases a figure is said to hold: `always`, `at most`, `on every platform`."""

from collections.abc import Callable

from holdwater.language.frames.grammar import NONE
from holdwater.language.statements import Figure, Frame, Qualifier, Role, Scope, Slot
from holdwater.lint.citations.conversion import Conversion
from holdwater.lint.citations.identity import Identity
from holdwater.lint.citations.metric_values import at_extreme, has_raw_samples
from holdwater.lint.citations.name_words import said_in, stem, stem_set, stems_of
from holdwater.lint.citations.tolerance import agrees_with_any
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.metrics import Metric

_OPPOSITE_BOUND = {Qualifier.OVER: Qualifier.UNDER, Qualifier.UNDER: Qualifier.OVER}
_SUPERLATIVES = stem_set("slowest fastest worst best longest quickest")
_BEST_RIVAL = stem_set("best fastest next runner second other others rest")
"""A control with such a name stands for all rivals."""
_REPEATS = stem_set("call request run query time step keystroke save")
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


def check_scope(
    identity: Identity, figure: Figure, convert: Callable[[Metric], Conversion]
) -> Objection | None:
    """Object to a figure that is said of more than the metric measured."""
    metric, frame = identity.metric, figure.frame
    is_ceiling = figure.quantity.is_ceiling and not metric.compare
    is_limit = frame.scope is Scope.ALWAYS or is_ceiling or _is_said_of_each_run(figure)
    if is_limit and metric.statistic in ("median", "mean"):
        return _check_every_sample(metric, figure, convert)
    if metric.statistic in ("median", "mean") and _names_an_extreme(identity, frame):
        problem = f"is said of an extreme run, and `{metric.id}` is a {metric.statistic}"
        return Objection(problem, f'say "{metric.statistic}" or "typically"')
    is_always_better = frame.scope is Scope.ALWAYS and metric.compare and not metric.member
    if (is_said_of_none(frame) or is_always_better) and not metric.statistic:
        problem = f"is said of every case, and `{metric.id}` is one value"
        return Objection(problem, "say what was measured", is_doubt=True)
    # A family's member is checked against the others. Its mean or sum covers them all.
    if frame.scope is not Scope.EVERY or metric.member or metric.across:
        return None
    return _check_one_for_every(identity, frame)


def _check_one_for_every(identity: Identity, frame: Frame) -> Objection | None:
    """Object to `every platform` or `any other parser`, where one was measured."""
    metric = identity.metric
    for slot in quantified_slots(frame):
        if slot.role is Role.WHO and not identity.unsaid(said_in(frame.slots)):
            continue  # `all lookups`, where the metric is of lookups
        if slot.role is Role.AGAINST and identity.control.stems & _BEST_RIVAL:
            continue
        if slot.role is Role.AGAINST or identity.stems.isdisjoint(stems_of(slot.text)):
            problem = f"is said of every {slot.text or 'case'}, and `{metric.id}` measures one"
            remedy = "name the one that was measured, or cite a family that has them all"
            # One rival is not all, but `on every file` may be how the one case was run.
            is_sure = slot.role is Role.AGAINST and bool(metric.compare)
            return Objection(problem, remedy, is_doubt=not is_sure)
    return None


def quantified_slots(frame: Frame) -> list[Slot]:
    """Return the slots that speak of all cases: `on every platform`, but not `on every call`."""
    slots = frame.with_role(Role.ON, Role.WHO, Role.AGAINST)
    return [slot for slot in slots if slot.is_every and _REPEATS.isdisjoint(stems_of(slot.text))]


def _is_said_of_each_run(figure: Figure) -> bool:
    """`All requests finish in 2 ms` is a limit. `Every call takes about 2 ms` is none."""
    if figure.quantity.qualifier is Qualifier.ABOUT or figure.meaning.statistic:
        return False
    subjects = [slot for slot in figure.frame.with_role(Role.WHO) if slot.is_every]
    return any(not _REPEATS.isdisjoint(stems_of(slot.text)) for slot in subjects)


def _names_an_extreme(identity: Identity, frame: Frame) -> bool:
    """`The slowest call` is one sample. `The slowest codec` may be a member of a family."""
    samples = _REPEATS
    if identity.metric.member is None:
        samples |= identity.stems
    for slot in frame.with_role(Role.WHO, Role.ON):
        if len(slot.words) != 2 or slot.is_shared or identity.metric.compare:
            continue
        superlative, noun = (stem(word.lower()) for word in slot.words)
        # `on the slowest query` may name the case that was measured.
        if slot.role is Role.ON and noun != "run":
            continue
        if superlative in _SUPERLATIVES - identity.stems and noun in samples:
            return True
    return False


def _check_every_sample(
    metric: Metric, figure: Figure, convert: Callable[[Metric], Conversion]
) -> Objection | None:
    """A median is no limit, unless all its samples are the same."""
    problem = f"is said of every run, and `{metric.id}` is a {metric.statistic}"
    remedy = f'say "{metric.statistic}" or "typically", or cite a metric of `statistic: p99`'
    if not has_raw_samples(metric):
        return Objection(problem, remedy)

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
    return Objection(problem, remedy)
