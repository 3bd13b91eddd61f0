"""The interface of a harness: how to start one kind of agent, and how to read its output."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from holdwater.model.declarations import LiveSuite
from holdwater.model.records import Ending, RawUsage
from holdwater.recording.live.harnesses.events import sum_of_counts

MICROUSD_PER_USD = 1_000_000
_TOKEN_KEYS = ("input_uncached", "cache_write", "cache_read", "output")


class SessionReport(NamedTuple):
    """What an agent's output says about one session."""

    ending: Ending
    usage: RawUsage | None = None
    model: str | None = None
    version: str | None = None
    remark: str | None = None
    """What went wrong, for the terminal only: it may quote the agent, which a record never does."""


class Harness(NamedTuple):
    executable: str | None
    arguments: Callable[[LiveSuite, int | None], list[str]]
    """Takes the suite, and the most that the session may cost in millionths of a dollar."""
    read: Callable[[Iterable[bytes], int], SessionReport]
    """Takes the lines of standard output, and the exit status."""
    accepts_cost_cap: bool = True
    resume_arguments: tuple[str, ...] = ()
    """Arguments that continue an earlier session, whose totals may or may not carry over."""


def make_usage(**counts: int | None) -> RawUsage | None:
    """Return the usage, or None where a token count is unknown or all are zero."""
    tokens = sum_of_counts(counts[key] for key in _TOKEN_KEYS)
    # No session is free, so a total of zero means that the agent did not report.
    if not tokens:
        return None
    fields: dict[str, Any] = counts
    return RawUsage(**fields)


def join_names(names: Iterable[str | None]) -> str | None:
    """Join distinct names as `a+b`. A run that changed model is not like one that did not."""
    distinct = dict.fromkeys(name for name in names if name)
    return "+".join(distinct) or None


def dollars_as_argument(microusd: int) -> str:
    """Spell an amount for an agent's command line or environment: `0.5`, never `5e-01`."""
    return f"{microusd / MICROUSD_PER_USD:.6f}".rstrip("0").rstrip(".")
