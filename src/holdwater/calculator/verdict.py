"""The verdict: the one sentence that the evidence allows about the primary metric."""

from collections.abc import Sequence

from holdwater.calculator.freshness import EvidenceInUse
from holdwater.calculator.live.measures import TOTAL_TOKENS
from holdwater.calculator.phrases import counted, listed
from holdwater.model.answers import Verdict
from holdwater.model.declarations import LiveSuite, Suite
from holdwater.model.formatting import headline, interval_text, is_increase
from holdwater.model.metrics import Metric
from holdwater.model.shortfalls import Rule, Shortfall, worded
from holdwater.model.terms import Better, Freshness, Status


def no_claim(cause: str, *shortfalls: Shortfall) -> Verdict:
    """Return the verdict where there is no metric to speak of."""
    return _unpublishable(f"No verified claim is available: {cause}.", shortfalls)


def verdict_on(metrics: Sequence[Metric], suite: Suite, evidence: EvidenceInUse) -> Verdict:
    """Return the verdict on one metric, or on all the members of a family.

    For example: Verified: `speedup` shows 2.6x faster (61.5% less time), 95% interval …, n = 20.
    """
    first = metrics[0]
    is_total_tokens = isinstance(suite, LiveSuite) and first.id.endswith(TOTAL_TOKENS)
    measured = [metric for metric in metrics if metric.value is not None]
    observed = listed(
        [_observation(metric, is_total_tokens) for metric in measured], separator="; "
    )
    scope = ""
    if suite.as_of:
        scope = f" as of {suite.as_of}"

    shortfalls = _publication_shortfalls(metrics, evidence)
    if not shortfalls:
        if evidence.freshness is Freshness.STALE:
            scope += ", on stale evidence"
        statement = f"{first.status.capitalize()}{scope}: {observed}.{_caveat(measured)}"
        return Verdict(publishable=True, statement=statement)

    refusal = "No verified claim is available."
    if is_total_tokens:
        refusal = "No verified total-token-savings claim is available."
    if not measured:
        return _unpublishable(f"{refusal} `{first.id}` is not measured.", shortfalls)
    statement = f"{refusal} Preliminary observation{scope}: {observed}.{_caveat(measured)}"
    return _unpublishable(statement, shortfalls)


def _caveat(metrics: Sequence[Metric]) -> str:
    """Return a further sentence, where an interval covers only the noise within its runs."""
    for metric in metrics:
        if caveat := metric.interval_caveat:
            return f" {caveat.capitalize()}."
    return ""


def _unpublishable(statement: str, shortfalls: tuple[Shortfall, ...]) -> Verdict:
    return Verdict(
        publishable=False, statement=statement, unmet=worded(shortfalls), shortfalls=shortfalls
    )


def _publication_shortfalls(
    metrics: Sequence[Metric], evidence: EvidenceInUse
) -> tuple[Shortfall, ...]:
    """Return all that keeps the metrics from being published, each once."""
    shortfalls: list[Shortfall] = []
    for metric in metrics:
        shortfalls += metric.shortfalls
        # An exact value stays `measured` on stale or unclean evidence, but is not publishable.
        if metric.status is Status.MEASURED:
            shortfalls += evidence.freshness_shortfalls()
        if metric.backs_nothing:
            detail = f"`{metric.id}` rests on {metric.weakest_class} values, which back no claim"
            shortfalls.append(Shortfall(Rule.CLASS, detail))
    return tuple(dict.fromkeys(shortfalls))


def _observation(metric: Metric, is_total_tokens: bool) -> str:
    """Say one metric's value, as in: `latency` (p95) is 12 ms, 95% interval …, n = 80."""
    name = f"`{metric.id}`"
    if metric.statistic not in (None, "median"):
        name += f" ({metric.statistic})"
    if metric.compare:
        parts = [f"{name} shows {_lead_in(metric, is_total_tokens)}{headline(metric)}"]
    else:
        parts = [f"{name} is {headline(metric)}"]

    if metric.interval:
        parts.append(interval_text(metric))
    if metric.across:
        parts.append(counted(metric.n, "member"))
    elif metric.statistic:
        parts.append(f"n = {metric.n}")
    if metric.repetitions and metric.repetitions > 1:
        parts[-1] += f" in {metric.repetitions} repetitions"
    if metric.tokenizer:
        parts.append(f"counted with {metric.tokenizer}")
    return ", ".join(parts)


def _lead_in(metric: Metric, is_total_tokens: bool) -> str:
    """Return the words before a comparison that is no gain, such as `an increase in time: `."""
    if not metric.value:
        return ""
    if metric.is_unclear:
        return "no clear change: "

    increased = is_increase(metric, metric.value)
    higher_is_better = metric.better is Better.HIGHER
    if increased == higher_is_better:
        return ""
    change = "an increase" if increased else "a decrease"
    if is_total_tokens:
        return f"{change} in total tokens: "
    if metric.measures:
        return f"{change} in {metric.measures.replace('_', ' ')}: "
    return f"{change}: "
