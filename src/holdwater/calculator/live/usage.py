"""A run's totals of tokens and cost, added up from what the harness reported for each session."""

from collections.abc import Iterable, Sequence

from holdwater.model.records import LiveRecord, Session
from holdwater.model.runs import Usage


def usage_of(sessions: Sequence[Session]) -> Usage | None:
    """Add up sessions. What is unknown for one of them is unknown for the total, never zero."""
    reports = [session.usage for session in sessions if session.usage]
    if not reports or len(reports) < len(sessions):
        return None
    input_uncached = sum(report.input_uncached for report in reports)
    cache_write = sum(report.cache_write for report in reports)
    cache_read = sum(report.cache_read for report in reports)
    total_input = input_uncached + cache_write + cache_read
    output = sum(report.output for report in reports)
    return Usage(
        input_uncached=input_uncached,
        cache_write=cache_write,
        cache_read=cache_read,
        output=output,
        reasoning=_sum_if_known(report.reasoning for report in reports),
        total_input=total_input,
        total=total_input + output,
        requests=_sum_if_known(report.requests for report in reports),
        tool_calls=_sum_if_known(report.tool_calls for report in reports),
        cost_microusd=_sum_if_known(report.cost_microusd for report in reports),
    )


def total_tokens(run: LiveRecord) -> int | None:
    usage = usage_of(run.sessions)
    return usage.total if usage else None


def total_cost(run: LiveRecord) -> int | None:
    """Return the reported cost in millionths of a dollar."""
    usage = usage_of(run.sessions)
    return usage.cost_microusd if usage else None


def total_tool_calls(run: LiveRecord) -> int | None:
    usage = usage_of(run.sessions)
    return usage.tool_calls if usage else None


def _sum_if_known(counts: Iterable[int | None]) -> int | None:
    total = 0
    for count in counts:
        if count is None:
            return None
        total += count
    return total
