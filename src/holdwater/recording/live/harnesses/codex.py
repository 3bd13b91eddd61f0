"""Codex: `codex exec --json`. Its stream names no model, version, cost or single request."""

from collections.abc import Iterable

from holdwater.model.declarations import LiveSuite
from holdwater.model.records import Ending, RawUsage
from holdwater.recording.live.harnesses.events import (
    Event,
    as_count,
    as_text,
    object_at,
    parse_events,
)
from holdwater.recording.live.harnesses.harness import Harness, SessionReport, make_usage

_TURN_EVENTS = ("turn.started", "turn.completed", "turn.failed")
_TOOL_ITEMS = ("command_execution", "file_change", "mcp_tool_call", "web_search")
# A call that starts or steers other agents. Each has a thread of its own, outside this stream.
_SUB_AGENT_ITEM = "collab_tool_call"
# A failed turn has a message and no code. The first text is from Codex's own
# `ContextWindowExceeded`; the second is the provider's code, which Codex passes on in a raw error.
_OUT_OF_CONTEXT = ("ran out of room in the model's context window", "context_length_exceeded")


def _arguments(suite: LiveSuite, _cost_cap: int | None) -> list[str]:
    arguments = ["exec", "--json", "--ephemeral"]
    if suite.model:
        arguments += ["--model", suite.model]
    return [*arguments, *suite.args]


def _read(lines: Iterable[bytes], status: int) -> SessionReport:
    last_turn: Event = {}
    tool_calls = set()
    used_sub_agents = False
    for event in parse_events(lines):
        item = object_at(event, "item")
        if event.get("type") in _TURN_EVENTS:
            last_turn = event
        elif item.get("type") in _TOOL_ITEMS:
            tool_calls.add(str(item.get("id")))
        elif item.get("type") == _SUB_AGENT_ITEM:
            used_sub_agents = True

    if last_turn.get("type") != "turn.completed":
        return _unfinished(last_turn)
    ending: Ending = "completed"
    if status != 0:
        ending = "fault"
    if used_sub_agents:
        remark = f"Codex does not report the tokens of the agents that a `{_SUB_AGENT_ITEM}` starts"
        return SessionReport(ending, remark=remark)
    # Each turn gives the thread's running total, so the last one has it all.
    return SessionReport(ending, _usage(object_at(last_turn, "usage"), len(tool_calls)))


def _unfinished(last_turn: Event) -> SessionReport:
    message = as_text(object_at(last_turn, "error").get("message"))
    if message is None:
        return SessionReport("fault", remark="the stream has no completed turn")
    # Running out of context is the agent's own failure, and another attempt would hide it.
    if any(text in message for text in _OUT_OF_CONTEXT):
        return SessionReport("failed", remark=message)
    return SessionReport("fault", remark=message)


def _usage(usage: Event, tool_calls: int) -> RawUsage | None:
    """Convert Codex's counts, in which both cache counts are parts of `input_tokens`."""
    all_input = as_count(usage.get("input_tokens"))
    cache_read = as_count(usage.get("cached_input_tokens", 0))
    cache_write = as_count(usage.get("cache_write_input_tokens", 0))
    if all_input is None or cache_read is None or cache_write is None:
        return None
    return make_usage(
        input_uncached=all_input - cache_read - cache_write,
        cache_write=cache_write,
        cache_read=cache_read,
        output=as_count(usage.get("output_tokens")),
        reasoning=as_count(usage.get("reasoning_output_tokens")),
        tool_calls=tool_calls,
    )


HARNESS = Harness(
    executable="codex",
    arguments=_arguments,
    read=_read,
    accepts_cost_cap=False,
    resume_arguments=("resume", "fork"),
)
