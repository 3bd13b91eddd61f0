"""Whether a metric is about what a sentence says: its subject, statistic, direction and release."""

import re
from functools import lru_cache

from holdwater.language.statements import Change, Meaning, Statement
from holdwater.lint.citations.attribution import sides_of
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.metrics import Metric
from holdwater.model.terms import Better, Comparison, Measures

_REWORD = "reword it, or cite another metric"
_OF_ANY_UNIT = (Measures.QUALITY, Measures.TOOL_CALLS)
_RISES_WHEN_BETTER = {Measures.TIME: False, Measures.THROUGHPUT: True}


def against_subject(metric: Metric, meaning: Meaning) -> Objection | None:
    if not meaning.subjects or metric.measures in meaning.subjects:
        return None
    about = f"is about {' or '.join(sorted(meaning.subjects))}"
    if metric.measures:
        is_bytes = metric.measures is Measures.SIZE and Measures.MEMORY in meaning.subjects
        remedy = "if its bytes are memory, declare `measures: memory`" if is_bytes else _REWORD
        return Objection(f"{about}, and `{metric.id}` measures {metric.measures}", remedy)
    # A comparison has no unit to contradict the words, but the series behind it may have one.
    unit = metric.arms[0].unit if metric.compare and metric.arms else ""
    if unit and meaning.subjects.isdisjoint(_OF_ANY_UNIT):
        remedy = f"declare `measures` on the metric if that is what it shows; or {_REWORD}"
        return Objection(f"{about}, and `{metric.id}` compares series in {unit}", remedy)
    return None


def against_statistic(metric: Metric, meaning: Meaning) -> Objection | None:
    """An exact value is whatever its command printed, so no statistic is at odds with it."""
    own = {_canonical(metric.statistic), metric.across}
    named = _canonical(meaning.statistic)
    if metric.measures is Measures.MEMORY:
        # `max RSS` is what each run measures, whichever statistic is taken over the runs.
        own.add("max")
    if not named or not metric.statistic or named in own:
        return None
    remedy = f'say "{metric.statistic}"'
    if metric.arms and named not in ("min", "max"):
        remedy = f"cite a metric that declares `statistic: {named}`, or {remedy}"
    return Objection(f"names the {named}, and `{metric.id}` is a {metric.statistic}", remedy)


def against_level(metric: Metric) -> Objection:
    problem = f"asserts a change, and `{metric.id}` is no comparison"
    return Objection(problem, "cite a metric that has a `control` and a `treatment`")


def against_gap(metric: Metric) -> Objection:
    problem = f"gives a level, and `{metric.id}` is a difference"
    return Objection(problem, "say which way it changes, or cite a metric of one `series`")


def rises_when_better(metric: Metric, meaning: Meaning) -> bool | None:
    if metric.measures in _RISES_WHEN_BETTER:
        return _RISES_WHEN_BETTER[metric.measures]
    if metric.better:
        return metric.better is Better.HIGHER
    return True if Measures.QUALITY in meaning.subjects else None


def claims_a_rise(metric: Metric, meaning: Meaning) -> bool | Objection:
    """Whether the words put the treatment above the control. They must name a change."""
    if meaning.change in (Change.LOWER, Change.HIGHER):
        return meaning.change is Change.HIGHER
    rises = rises_when_better(metric, meaning)
    # A ratio of undeclared numbers takes lower for better, which would turn an accuracy round.
    is_assumed = not metric.measures and any("declare `better`" in it for it in metric.warnings)
    if rises is None or (is_assumed and Measures.QUALITY in meaning.subjects):
        problem = f"says better or worse, and nothing says which way `{metric.id}` is better"
        return Objection(problem, "declare `better: higher` or `better: lower` on the metric")
    return rises == (meaning.change is Change.BETTER)


def has_risen(metric: Metric) -> bool | None:
    """Whether a comparison's treatment is above its control; None where that is in doubt."""
    _, low, high = span_of(metric)
    if low <= 0 <= high:
        return None
    is_reduction = metric.compare is Comparison.RATIO and metric.better is not Better.HIGHER
    return (low > 0) != is_reduction


def is_regression(metric: Metric) -> bool:
    risen = has_risen(metric) if metric.compare else None
    return risen is not None and rises_when_better(metric, Meaning()) is (not risen)


def span_of(metric: Metric) -> tuple[float, float, float]:
    """Return a measured metric's value and interval. An exact value is its own interval."""
    value, interval = metric.value or 0.0, metric.interval
    return (value, interval.low, interval.high) if interval else (value, value, value)


def against_direction(metric: Metric, rises: bool) -> Objection | None:
    risen = has_risen(metric)
    if risen is None:
        problem = f"asserts a change, and `{metric.id}` shows none for certain"
        return Objection(problem, "drop the claim, or measure more", "its interval holds zero")
    if risen != rises:
        sides = sides_of(metric)
        whose = f" of `{sides[1]}` against `{sides[0]}`" if sides else ""
        remedy = f"say what the evidence shows{whose}"
        return Objection(f"points the other way from `{metric.id}`", remedy)
    return None


def against_name(metric: Metric, rival: Metric) -> Objection:
    problem = f"is said of what `{rival.id}` measures, and cites `{metric.id}`"
    return Objection(problem, f"cite `{rival.id}`, or name the other")


def against_silence(metric_id: str) -> Objection:
    problem = f"names no direction that a rule pack knows, and `{metric_id}` is a regression"
    return Objection(problem, "say which way it goes, or add the word to a pack of your own")


def against_change(metric: Metric, meaning: Meaning) -> Objection | None:
    """Judge a change that is asserted without a figure."""
    if objection := against_subject(metric, meaning) or against_statistic(metric, meaning):
        return objection
    if not metric.compare:
        return against_level(metric)
    rises = claims_a_rise(metric, meaning)
    return rises if isinstance(rises, Objection) else against_direction(metric, rises)


def against_denial(metric: Metric, denied: Meaning) -> Objection | None:
    """Judge `never slower`, `as fast as` and `no overhead`."""
    if (objection := against_subject(metric, denied)) or not metric.compare:
        return objection
    is_shown = not against_change(metric, denied) if denied.subjects else is_regression(metric)
    remedy = "say what the evidence shows, or give a bound such as `within 5%`"
    return Objection(f"denies a change that `{metric.id}` shows", remedy) if is_shown else None


def against_release(tag: str | None, statement: Statement, is_guarantee: bool) -> Objection | None:
    if tag is None:
        return None
    if is_guarantee:
        problem = f"is guaranteed, and its evidence is only as of {tag}"
        return Objection(problem, "bind it to a suite without `as_of`, or make it advisory")
    # In `1.9 ms`, the figure is no mention of v1.9.
    in_figures = sum(_mentions(tag, figure.quantity.text) for figure in statement.figures)
    if _mentions(tag, statement.surroundings or statement.text) > in_figures:
        return None
    problem = f"rests on evidence as of {tag}, and does not say so"
    return Objection(problem, f"name {tag} in its paragraph, its table or a heading above it")


@lru_cache(maxsize=256)
def _mentions(tag: str, text: str) -> int:
    version = re.escape(re.sub("^[vV](?=[0-9])", "", tag))
    longer = r"\w|\.\w|[-+](?:\d|rc|alpha|beta|pre|dev)"
    return len(re.findall(rf"(?<![\w.])v?{version}(?!{longer})", text, re.ASCII | re.IGNORECASE))


def _canonical(statistic: str | None) -> str | None:
    return "median" if statistic == "p50" else statistic
