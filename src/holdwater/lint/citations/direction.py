"""Whether a metric moves in the direction that words assert, or deny.

`fewer` and `more` name a direction. `faster` and `worse` name one only once it is known whether a
higher value is better. Directions are those of the treatment, measured from the control.
"""

from collections.abc import Sequence
from itertools import pairwise

from holdwater.language.statements import Change, Figure, Level, Meaning, Statement
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.metric_values import has_risen
from holdwater.lint.citations.names import arm_names
from holdwater.lint.citations.relevance import check_relevance, check_subject, fits_subject
from holdwater.lint.citations.verdicts import Objection, Verdict
from holdwater.model.metrics import Metric
from holdwater.model.shortfalls import CautionKind
from holdwater.model.terms import Better, Measures


def is_higher_better(metric: Metric, meaning: Meaning | None = None) -> bool | None:
    """Ask the metric, then the words about it. None if neither says."""
    if metric.measures is Measures.TIME:
        return False
    if metric.measures is Measures.THROUGHPUT:
        return True
    if metric.better:
        return metric.better is Better.HIGHER
    if meaning and Measures.QUALITY in meaning.subjects:
        return True
    return None


def is_improvement(metric: Metric) -> bool:
    """Whether it is a comparison that is known to have changed for the better."""
    return _has_improved(metric) is True


def is_regression(metric: Metric) -> bool:
    """Whether it is a comparison that is known to have changed for the worse."""
    return _has_improved(metric) is False


def _has_improved(metric: Metric) -> bool | None:
    risen, higher_is_better = has_risen(metric), is_higher_better(metric)
    if not metric.compare or risen is None or higher_is_better is None:
        return None
    return risen == higher_is_better


def claims_a_rise(metric: Metric, meaning: Meaning) -> bool | Objection:
    """Whether words that name a change put the treatment above the control.

    `faster` claims a rise of a throughput, and a fall of a time.
    """
    if meaning.change in (Change.LOWER, Change.HIGHER):
        return meaning.change is Change.HIGHER
    higher_is_better = is_higher_better(metric, meaning)
    # Where nothing is declared, a ratio takes lower for better. That would invert an accuracy.
    is_assumed = not metric.measures and metric.has_caution(CautionKind.DIRECTION_ASSUMED)
    if higher_is_better is None or (is_assumed and Measures.QUALITY in meaning.subjects):
        problem = f"says better or worse, and nothing says which way `{metric.id}` is better"
        return Objection(problem, "declare `better: higher` or `better: lower` on the metric")
    if meaning.change is Change.BETTER:
        return higher_is_better
    return not higher_is_better


def check_direction(metric: Metric, rises: bool) -> Objection | None:
    """Check that a comparison has risen, or fallen, beyond doubt."""
    risen = has_risen(metric)
    if risen is None:
        problem = f"asserts a change, and `{metric.id}` shows none for certain"
        return Objection(problem, "drop the claim, or measure more", "its interval holds zero")
    if risen == rises:
        return None
    remedy = "say what the evidence shows"
    if names := arm_names(metric):
        remedy += f" of `{names.treatment}` against `{names.control}`"
    return Objection(f"points the other way from `{metric.id}`", remedy)


def check_words(
    metric: Metric, changes: Sequence[Meaning], denials: Sequence[Meaning] = ()
) -> Objection | None:
    """Check changes that have no figure. The metric must bear out one of those on its own subject.

    In `faster and uses no more memory`, a metric of time answers for `faster`, and one of memory
    for the denial. A metric of cost fits neither, and is refused for its subject.
    """
    own_changes = [change for change in changes if fits_subject(metric, change)]
    own_denials = [denial for denial in denials if fits_subject(metric, denial)]
    is_named_by_a_denial = any(denial.subjects for denial in own_denials)
    if own_changes:
        objections = [_check_change(metric, change) for change in own_changes]
    elif changes and not is_named_by_a_denial:
        objections = [_check_change(metric, change) for change in changes]
    else:
        objections = [_check_denial(metric, denial) for denial in own_denials or denials]
    if objections and all(objections):
        return objections[0]
    return None


def _check_change(metric: Metric, change: Meaning) -> Objection | None:
    if objection := check_relevance(metric, change):
        return objection
    if not metric.compare:
        return not_a_comparison(metric)
    rises = claims_a_rise(metric, change)
    if isinstance(rises, Objection):
        return rises
    return check_direction(metric, rises)


def _check_denial(metric: Metric, denied: Meaning) -> Objection | None:
    """Refuse `never slower`, `as fast as` or `no overhead` where the metric shows that change."""
    if objection := check_subject(metric, denied):
        return objection
    if denied.subjects:
        is_shown = _check_change(metric, denied) is None
    else:
        is_shown = is_regression(metric)
    if not is_shown:
        return None
    remedy = "say what the evidence shows, or give a bound such as `within 5%`"
    return Objection(f"denies a change that `{metric.id}` shows", remedy)


def not_a_comparison(metric: Metric) -> Objection:
    problem = f"asserts a change, and `{metric.id}` is no comparison"
    return Objection(problem, "cite a metric that has a `control` and a `treatment`")


def unworded_regression(metric_id: str) -> Objection:
    """Words that no rule pack knows are taken to claim an improvement, which this is not."""
    problem = f"names no direction that a rule pack knows, and `{metric_id}` is a regression"
    return Objection(problem, "say which way it goes, or add the word to a pack of your own")


def reversed_levels(statement: Statement, index: MetricIndex) -> Verdict | None:
    """Refuse two true levels that do not move as the words say: `cut from 400 ms to 1.2 s`."""
    # A change that has a citation of its own is checked against that.
    if statement.citations:
        return None
    if verdict := _reversed_reference(statement, index):
        return verdict
    ends = [
        figure for figure in statement.all_figures if figure.meaning.level in (Level.FROM, Level.TO)
    ]
    for pair in pairwise(ends):
        by_level = {figure.meaning.level: _cited_level(figure, index) for figure in pair}
        start, end = by_level.get(Level.FROM), by_level.get(Level.TO)
        # `it grows the image from` says a change, though it names nothing that is measured.
        changes = statement.changes or [Meaning(change=pair[0].frame.way_of_verb)]
        if start and end and changes[0].change and _moves_against(changes, start, end):
            return _reversed(start, end)
    return None


def _reversed_reference(statement: Statement, index: MetricIndex) -> Verdict | None:
    """Refuse `it takes 5 s, down from 2 s`."""
    for figure, reference in pairwise(statement.all_figures):
        start, end = _cited_level(reference, index), _cited_level(figure, index)
        way = reference.frame.way_from
        if way and start and end and _moves_against([Meaning(change=way)], start, end):
            return _reversed(start, end)
    return None


def _reversed(start: Metric, end: Metric) -> Verdict:
    problem = f"points the other way from `{start.id}` and `{end.id}`"
    return Verdict(end.id, Objection(problem, "say what the evidence shows"), (start, end))


def _cited_level(figure: Figure, index: MetricIndex) -> Metric | None:
    """Return the metric that a figure cites, if that is a measured level."""
    if figure.citation is None:
        return None
    metric = index.by_any_id.get(figure.citation.metric)
    if metric is None or metric.value is None or metric.compare:
        return None
    return metric


def _moves_against(changes: Sequence[Meaning], start: Metric, end: Metric) -> bool:
    """Whether every change on the levels' subject claims the opposite of what they do."""
    if start.unit != end.unit:
        return False
    rises_claimed = [claims_a_rise(end, change) for change in changes if fits_subject(end, change)]
    if not rises_claimed:
        return False
    has_fallen = (end.value or 0) < (start.value or 0)
    if has_fallen:
        return all(rises is True for rises in rises_claimed)
    return all(rises is False for rises in rises_claimed)
