"""`7 of 12` is a share, or a count beside its total. Both of its numbers must be true."""

from holdwater.language.statements import Figure, Form, Number, Quantity
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.name_words import stem_set, stems_of
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.metrics import Metric

_TOTALS = stem_set("total tests all cases count")
_FIGURES_OF_SPEECH = (2, 3, 4, 5, 10, 100, 1000)
"""`9 out of 10` gives a share, and need not have counted ten."""
_EXACT_SHARE = 0.006


def as_count(metric: Metric, figure: Figure) -> Figure:
    """Return `7 of 12` as the bare number 7, where the metric is a count and no share."""
    quantity = figure.quantity
    if quantity.tally is None or quantity.form is not Form.FRACTION or not _is_count(metric):
        return figure
    count = quantity._replace(form=Form.BARE, numbers=(Number(quantity.tally[0]),))
    return figure._replace(quantity=count)


def check_total(metric: Metric, quantity: Quantity, index: MetricIndex) -> Objection | None:
    """Check the 12 of `7 of 12` against the suite's metrics that count the whole."""
    if quantity.tally is None or quantity.form is not Form.FRACTION or metric.compare:
        return None
    count, total = quantity.tally
    if not _is_count(metric) and total in _FIGURES_OF_SPEECH:
        return None
    counts = [each for each in index.metrics.values() if each.suite == metric.suite]
    counts = [each for each in counts if _is_count(each) and each is not metric]
    if any(each.value == total for each in counts):
        return None

    if totals := [each for each in counts if _counts_the_whole(each)]:
        problem = f"has a total that does not agree with `{totals[0].id}`"
        return Objection(problem, f"write {totals[0].value or 0:g}, and cite it")
    if not _is_count(metric) and abs(count / total - (metric.value or 0)) < _EXACT_SHARE:
        return None
    problem = f"has the total {total}, which nothing in the suite counts"
    return Objection(problem, "declare a metric for the total, and cite it", is_doubt=True)


def _is_count(metric: Metric) -> bool:
    return not metric.compare and metric.unit != "ratio" and metric.measures is None


def _counts_the_whole(metric: Metric) -> bool:
    names = [metric.id, *(arm.name for arm in metric.arms or ())]
    return any(stems_of(name) <= _TOTALS for name in names)
