"""Chooses the metrics that `holdwater add` declares: each series, and ours against the others."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from statistics import median
from typing import Any

from holdwater.calculator.declared.pooling import SeriesUnavailable
from holdwater.calculator.declared.series_catalog import SeriesCatalog
from holdwater.calculator.declared.usability import problems_with
from holdwater.model.declarations import CommandSuite, Methodology, MetricDeclaration
from holdwater.model.errors import RecordingFailed
from holdwater.model.records import SeriesRecord
from holdwater.model.terms import Better
from holdwater.model.units import implied_by, unit_of
from holdwater.setup.ids import as_id, unused_id
from holdwater.setup.series_groups import Group, groups_of

EXACT_FORMATS = ("size-limit", "lcov", "coverage", "cobertura", "junit")
"""Their values never vary."""

_FORMATS_WITHOUT_RIVALS = (*EXACT_FORMATS, "k6")
_OURS = ("ours", "new", "after", "optimized", "optimised", "treatment", "candidate", "current")
_THEIRS = ("theirs", "old", "before", "baseline", "control", "reference", "naive", "previous")
_MOST_METRICS = 30


def propose_metrics(
    methodology: Methodology, suite: CommandSuite, record: SeriesRecord, own_names: Collection[str]
) -> list[MetricDeclaration]:
    """Return metrics that this record can give. `own_names` are what the project calls itself."""
    groups = groups_of(record.series, suite.format)
    comparisons, levels = [], []
    for group in groups:
        stem = suite.id
        if len(groups) > 1:
            stem = _joined(suite.id, "-", group.pattern)
        template = MetricDeclaration(id=stem, suite=suite.id, unit=group.unit)
        levels += _spelled_out(replace(template, series=group.pattern), group, suite, record)
        if suite.format not in _FORMATS_WITHOUT_RIVALS:
            for comparison in _comparisons(template, group, record, own_names):
                comparisons += _spelled_out(comparison, group, suite, record)

    # The first metric of a methodology is its primary one, and the usual headline is a comparison.
    proposed = [*comparisons[: _MOST_METRICS // 2], *levels]
    usable = [metric for metric in proposed if not _problems(metric, suite, record)]
    if not usable:
        raise RecordingFailed(_problems(proposed[-1], suite, record)[0])
    return list(_with_unused_ids(usable[:_MOST_METRICS], methodology))


def _comparisons(
    template: MetricDeclaration, group: Group, record: SeriesRecord, own_names: Collection[str]
) -> Iterator[MetricDeclaration]:
    """Compare where a name tells whose series it is, and any two that stand alone."""
    if len(group.names) < 2:
        return
    ours = _named(group, [*own_names, *_OURS])
    theirs = _named(group, _THEIRS)
    template = replace(template, id=f"{template.id}-vs")
    if len(group.names) == 2:
        treatment = ours or _other(group, theirs) or _better_of(group, record)
        if control := _other(group, treatment):
            metric_id = _joined(template.id, ".", group.short_name(control))
            yield replace(template, id=metric_id, control=control, treatment=treatment)
    elif ours:
        yield replace(template, control=group.pattern, treatment=ours)
    elif theirs:
        yield replace(template, control=theirs, treatment=group.pattern)


def _named(group: Group, words: Sequence[str]) -> str | None:
    """Return the series with the shortest name that holds one of the words."""
    for name in sorted(group.names, key=len):
        spelling = f"-{as_id(group.short_name(name))}-"
        if any(f"-{as_id(word)}-" in spelling for word in words):
            return name
    return None


def _other(pair: Group, name: str | None) -> str | None:
    if name is None:
        return None
    return next(other for other in pair.names if other != name)


def _better_of(pair: Group, record: SeriesRecord) -> str | None:
    lower, higher = sorted(pair.names, key=lambda name: median(record.series[name].samples))
    _, implied = implied_by(unit_of(pair.unit or "").base)
    better = record.series[lower].better or implied
    if better is None:
        return None
    return lower if better is Better.LOWER else higher


def _spelled_out(
    metric: MetricDeclaration, group: Group, suite: CommandSuite, record: SeriesRecord
) -> list[MetricDeclaration]:
    """Keep a family if its `*` gives just the group. Otherwise give each member its own metric."""
    is_family = group.pattern in metric.series_names and group.pattern not in group.names
    if not is_family or _gives_just(group, metric, suite, record):
        return [metric]
    key = next(k for k in ("series", "control", "treatment") if getattr(metric, k) == group.pattern)
    members = []
    for name in group.names:
        if name not in metric.series_names:
            changes: dict[str, Any] = {key: name}
            metric_id = _joined(metric.id, ".", group.short_name(name))
            members.append(replace(metric, id=metric_id, **changes))
    return members


def _gives_just(
    group: Group, family: MetricDeclaration, suite: CommandSuite, record: SeriesRecord
) -> bool:
    try:
        members = SeriesCatalog(suite, [record]).resolve(family)
    except SeriesUnavailable:
        return False
    # A name that begins with a sign, as in a drawn tree, would give an id such as `speed.---a`.
    if any(member.id.startswith(f"{family.id}.-") for member in members):
        return False
    matched = {name for member in members for name in member.series_names}
    return matched == set(group.names) and not _problems(family, suite, record)


def _problems(metric: MetricDeclaration, suite: CommandSuite, record: SeriesRecord) -> list[str]:
    return problems_with(Methodology(version=1, metrics=(metric,)), suite, record)


def _with_unused_ids(
    metrics: Sequence[MetricDeclaration], methodology: Methodology
) -> Iterator[MetricDeclaration]:
    taken = [metric.id for metric in methodology.metrics]
    for metric in metrics:
        taken.append(unused_id(metric.id, taken))
        yield replace(metric, id=taken[-1])


def _joined(stem: str, separator: str, name: str) -> str:
    if suffix := as_id(name):
        return f"{stem}{separator}{suffix}"
    return stem
