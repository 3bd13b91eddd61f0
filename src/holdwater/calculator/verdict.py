"""The one sentence that the evidence allows about the primary metric."""

from collections.abc import Sequence

from holdwater.calculator.freshness import Basis
from holdwater.calculator.live.measures import TOTAL_TOKENS
from holdwater.calculator.wording import counted, listed
from holdwater.model.answers import Verdict
from holdwater.model.declarations import Suite
from holdwater.model.formatting import headline, interval_text
from holdwater.model.metrics import Metric
from holdwater.model.shortfalls import Rule, Shortfall, worded
from holdwater.model.terms import Better, Comparison, Freshness, Status


def no_claim(cause: str, *unmet: Shortfall) -> Verdict:
    statement = f"No verified claim is available: {cause}."
    return Verdict(publishable=False, statement=statement, unmet=worded(unmet), shortfalls=unmet)


def verdict_on(metrics: Sequence[Metric], suite: Suite, basis: Basis) -> Verdict:
    """Judge one metric, or all the members of a family."""
    unmet = tuple(dict.fromkeys(miss for metric in metrics for miss in _misses(metric, basis)))
    about_tokens = suite.kind == "live" and metrics[0].id.endswith(TOTAL_TOKENS)
    observations = [_observation(it, about_tokens) for it in metrics if it.value is not None]
    observed = listed(observations, separator="; ")
    when = f" as of {suite.as_of}" if suite.as_of else ""
    if unmet:
        claim = "total-token-savings claim" if about_tokens else "claim"
        rest = f"Preliminary observation{when}: {observed}" if observed else _nothing(metrics[0])
        statement = f"No verified {claim} is available. {rest}."
        return Verdict(
            publishable=False, statement=statement, unmet=worded(unmet), shortfalls=unmet
        )
    stale = ", on stale evidence" if basis.freshness is Freshness.STALE else ""
    statement = f"{metrics[0].status.capitalize()}{when}{stale}: {observed}."
    return Verdict(publishable=True, statement=statement)


def _misses(metric: Metric, basis: Basis) -> list[Shortfall]:
    misses = list(metric.shortfalls)
    if metric.status is Status.MEASURED:
        misses += basis.drift()
    if metric.backs_nothing:
        weakest = metric.weakest_class
        misses.append(
            Shortfall(Rule.CLASS, f"`{metric.id}` rests on {weakest} values, which back no claim")
        )
    return misses


def _nothing(metric: Metric) -> str:
    return f"`{metric.id}` is not measured"


def _observation(metric: Metric, about_tokens: bool) -> str:
    details = [interval_text(metric)] if metric.interval else []
    if metric.statistic or metric.across:
        details.append(counted(metric.n, "member") if metric.across else f"n = {metric.n}")
    if metric.tokenizer:
        details.append(f"counted with {metric.tokenizer}")
    verb = f"shows {_caution(metric, about_tokens)}" if metric.compare else "is "
    statistic = "" if metric.statistic in (None, "median") else f" ({metric.statistic})"
    return ", ".join([f"`{metric.id}`{statistic} {verb}{headline(metric)}", *details])


def _caution(metric: Metric, about_tokens: bool) -> str:
    """Lead into a comparison that must not be read as a gain."""
    if not metric.value:
        return ""
    if metric.is_unclear:
        return "no clear change: "
    wants_less = metric.better is not Better.HIGHER
    rises = (metric.value > 0) != (metric.compare is Comparison.RATIO and wants_less)
    if rises != wants_less:
        return ""
    subject = "total tokens" if about_tokens else (metric.measures or "").replace("_", " ")
    return f"{'an increase' if rises else 'a decrease'}{subject and f' in {subject}'}: "
