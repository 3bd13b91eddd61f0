"""Tells `record` whether a new record can give the metrics that are declared on its suite."""

from holdwater.calculator.declared.pooling import SeriesUnavailable
from holdwater.calculator.declared.series_catalog import SeriesCatalog, id_clashes
from holdwater.model.declarations import CommandSuite, Methodology, MetricDeclaration
from holdwater.model.records import SeriesRecord


def problems_with(methodology: Methodology, suite: CommandSuite, record: SeriesRecord) -> list[str]:
    """Return messages such as: metric `speed`: unknown series `/a`; the known series are `/b`."""
    catalog = SeriesCatalog(suite, [record])
    messages = []
    for declared in methodology.metrics_of(suite):
        # The members of a family often share one problem, such as a control with no samples.
        for problem in dict.fromkeys(_problems(methodology, catalog, declared)):
            messages.append(f"metric `{declared.id}`: {problem}")
    return messages


def _problems(
    methodology: Methodology, catalog: SeriesCatalog, declared: MetricDeclaration
) -> list[str]:
    try:
        metrics = catalog.resolve(declared)
    except SeriesUnavailable as problem:
        return [str(problem)]
    problems = list(id_clashes(methodology, metrics).values())
    for metric in metrics:
        try:
            catalog.arms(declared, metric)
        except SeriesUnavailable as problem:
            problems.append(str(problem))
    return problems
