"""The verdict: what the evidence allows one to say about the primary metric."""

from collections.abc import Sequence

from holdwater.calculator.family_verdict import family_sentences
from holdwater.calculator.freshness import EvidenceInUse
from holdwater.calculator.live.measures import TOTAL_TOKENS
from holdwater.calculator.ranking import ranked
from holdwater.model.answers import Verdict
from holdwater.model.declarations import LiveSuite, Suite
from holdwater.model.formatting import headline, interval_text, is_increase
from holdwater.model.metrics import Metric
from holdwater.model.printable import counted
from holdwater.model.shortfalls import CautionKind, Rule, Shortfall, in_words, worded
from holdwater.model.terms import Better, Freshness, Status


def no_claim(cause: str, *shortfalls: Shortfall) -> Verdict:
    """Return the verdict where there is no metric to speak of."""
    return _verdict(f"No verified claim is available: {_full_stop(cause)}", shortfalls)


def _full_stop(text: str) -> str:
    if text.endswith("?"):
        return text
    return f"{text}."


def verdict_on(
    name: str,
    judged: Sequence[Metric],
    members: Sequence[Metric],
    suite: Suite,
    evidence: EvidenceInUse,
) -> Verdict:
    """Return the verdict on the metric or family `name`.

    `judged` must all stand: the metric of that name, or else the members of the family.
    For example: Verified: `speedup` shows 2.6x faster (61.5% less time), 95% interval …, n = 20.
    """
    first = judged[0]
    is_total_tokens = isinstance(suite, LiveSuite) and first.id.endswith(TOTAL_TOKENS)
    shortfalls = _publication_shortfalls(judged, evidence)
    refusal = "No verified claim is available"
    if is_total_tokens:
        refusal = "No verified total-token-savings claim is available"
    if all(metric.value is None for metric in judged):
        return _verdict(f"{refusal}. `{name}` is not measured.", shortfalls, judged)

    scope = ""
    if suite.as_of:
        scope = f" as of {suite.as_of}"
    if not shortfalls and evidence.freshness is Freshness.STALE:
        scope += ", on stale evidence"

    sentences = []
    if len(judged) == 1:
        sentences.append(f"{_observation(first, is_total_tokens)}.")
    if members and list(members) != [first]:
        sentences += family_sentences(name, members)
    if first.has_caution(CautionKind.FEWER_COMPLETED):
        sentences.append("But the treatment completed fewer tasks than the control.")
    for metric in judged:
        if metric.interval_caveat:
            sentences.append(f"{metric.interval_caveat.capitalize()}.")
            break
    opening = _opening(refusal, judged, shortfalls)
    return _verdict(f"{opening}{scope}: {' '.join(sentences)}", shortfalls, [*judged, *members])


def _opening(refusal: str, judged: Sequence[Metric], shortfalls: Sequence[Shortfall]) -> str:
    """Return the words before the values, which say how far they can be relied on."""
    first = judged[0]
    if not shortfalls:
        return first.status.capitalize()
    if first.backs_nothing:
        return f"{refusal}. {first.weakest_class.capitalize()}, not measured"
    if all(shortfall.rule is Rule.CLEAN for shortfall in shortfalls):
        return f"{refusal} until the inputs are staged with `git add`. Observation"
    standing = [metric for metric in judged if metric.stands]
    if 0 < len(standing) < len(judged):
        share = f"{len(standing)} of {len(judged)} members"
        return f"{refusal} for the whole family. {standing[0].status.capitalize()} for {share}"
    return f"{refusal}. Preliminary observation"


def _verdict(
    statement: str, shortfalls: tuple[Shortfall, ...], metrics: Sequence[Metric] = ()
) -> Verdict:
    cautions = list(dict.fromkeys(caution for metric in metrics for caution in metric.cautions))
    cautions.sort(key=lambda caution: caution.kind is not CautionKind.FEWER_COMPLETED)
    losses = [metric.id for metric in reversed(ranked(metrics)) if metric.is_loss]
    return Verdict(
        publishable=bool(metrics) and not shortfalls,
        statement=statement,
        unmet=worded(shortfalls),
        shortfalls=shortfalls,
        unmet_in_words=in_words(shortfalls) or None,
        warnings=worded(cautions),
        cautions=tuple(cautions),
        losses=tuple(dict.fromkeys(losses)),
    )


def _publication_shortfalls(
    metrics: Sequence[Metric], evidence: EvidenceInUse
) -> tuple[Shortfall, ...]:
    """Return all that keeps the metrics from being published, each once."""
    shortfalls: list[Shortfall] = []
    of_all = set(metrics[0].shortfalls).intersection(*(metric.shortfalls for metric in metrics))
    for metric in metrics:
        for shortfall in metric.shortfalls:
            # A count or a width does not say whose it is.
            needs_name = shortfall.observed is not None and shortfall not in of_all
            shortfalls.append(shortfall._replace(member=metric.id) if needs_name else shortfall)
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
