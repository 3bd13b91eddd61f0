"""Claude Code: `claude -p --output-format stream-json --verbose`.

Totals come from the last result's `modelUsage` alone. The result's own `usage` leaves out
sub-agents and background calls, and `assistant` events repeat their usage for each content block.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

from holdwater.model.declarations import LiveSuite
from holdwater.model.records import Ending, RawUsage
from holdwater.recording.live.harnesses.events import (
    Event,
    as_count,
    as_number,
    as_text,
    object_at,
    parse_events,
    sum_of_counts,
)
from holdwater.recording.live.harnesses.harness import (
    MICROUSD_PER_USD,
    Harness,
    SessionReport,
    dollars_as_argument,
    join_names,
    make_usage,
)

_REQUEST_INPUT_KEYS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
# Our name for each count, and its name in `modelUsage`.
_MODEL_USAGE_KEYS = {
    "input_uncached": "inputTokens",
    "cache_write": "cacheCreationInputTokens",
    "cache_read": "cacheReadInputTokens",
    "output": "outputTokens",
    "reasoning": "thinkingTokens",
}
# A result's `subtype` or `terminal_reason` where the agent ran out of turns or of context. That
# is its own failure, and another attempt would hide it.
_AGENT_FAILURES = (
    "error_max_turns",
    "error_max_structured_output_retries",
    "prompt_too_long",  # The API refused the request.
    "blocking_limit",  # The client found the context full, and did not send it.
    "rapid_refill_breaker",  # The context filled up again right after each compaction.
)
# Versions without `terminal_reason` say it only in the text of the error.
_OUT_OF_CONTEXT = re.compile(
    r"(prompt|input) is too long|conversation too long|autocompact is thrashing"
    r"|exceed context limit",
    re.IGNORECASE,
)


def _arguments(suite: LiveSuite, cost_cap: int | None) -> list[str]:
    arguments = ["-p", "--output-format", "stream-json", "--verbose", "--no-session-persistence"]
    if suite.model:
        arguments += ["--model", suite.model]
    arguments += suite.args
    if cost_cap:
        arguments += ["--max-budget-usd", dollars_as_argument(cost_cap)]
    return arguments


class _Stream:
    """Collects what the events of one session say.

    An agent is identified by the id of the tool call that started it, and the main agent by None.
    """

    def __init__(self) -> None:
        self.init: Event = {}
        self.result: Event = {}
        self._response_ids: set[str] = set()
        self._main_input_by_response: dict[str, int | None] = {}
        self._main_models: list[str | None] = []
        self._calls_seen_by_agent: dict[str | None, set[str]] = defaultdict(set)
        self._calls_reported_by_agent: dict[str | None, int] = {}

    def add(self, event: Event) -> None:
        match event.get("type"), event.get("subtype"):
            case "system", "init":
                self.init = event
            case "system", "task_notification":
                agent = as_text(event.get("tool_use_id"))
                calls = as_count(object_at(event, "usage").get("tool_uses"))
                self._calls_reported_by_agent[agent] = calls or 0
            case "assistant", _:
                agent = as_text(event.get("parent_tool_use_id"))
                self._add_message(object_at(event, "message"), agent)
            case "result", _:
                self.result = event

    def _add_message(self, message: Event, agent: str | None) -> None:
        response_id = as_text(message.get("id"))
        model = as_text(message.get("model"))
        # Errors are shown as messages of this model, though no request stands behind them.
        if response_id is None or model == "<synthetic>":
            return
        self._response_ids.add(response_id)
        self._calls_seen_by_agent[agent].update(_tool_call_ids(message.get("content")))
        if agent is None:
            usage = object_at(message, "usage")
            input_tokens = sum_of_counts(usage.get(key) for key in _REQUEST_INPUT_KEYS)
            self._main_input_by_response[response_id] = input_tokens
            self._main_models.append(model)

    def usage(self) -> RawUsage | None:
        by_model = object_at(self.result, "modelUsage")
        models = [object_at(by_model, name) for name in by_model]
        counts = {}
        for our_key, their_key in _MODEL_USAGE_KEYS.items():
            counts[our_key] = sum_of_counts(model.get(their_key) for model in models)

        if self._response_ids:
            counts["requests"] = len(self._response_ids)
            counts["tool_calls"] = self._tool_calls()
        if cost := as_number(self.result.get("total_cost_usd")):
            counts["cost_microusd"] = round(cost * MICROUSD_PER_USD)
        if inputs := list(self._main_input_by_response.values()):
            counts["first_request_input"] = inputs[0] or None
            counts["last_request_input"] = inputs[-1] or None
        return make_usage(**counts)

    def _tool_calls(self) -> int:
        """Count the calls of all agents. A sub-agent may hide its messages and report a count."""
        total = 0
        for agent in self._calls_seen_by_agent.keys() | self._calls_reported_by_agent.keys():
            seen = len(self._calls_seen_by_agent[agent])
            total += max(seen, self._calls_reported_by_agent.get(agent, 0))
        return total

    def model(self) -> str | None:
        """Name the model and any fallback, so that only like runs are compared."""
        configured = as_text(self.init.get("model"))
        # Messages name the model without a suffix such as `[1m]`.
        without_suffix = (configured or "").partition("[")[0]
        fallbacks = [model for model in self._main_models if model != without_suffix]
        return join_names([configured, *fallbacks])


def _tool_call_ids(content: object) -> set[str]:
    if not isinstance(content, list):
        return set()
    blocks = [block for block in content if isinstance(block, dict)]
    return {str(block.get("id")) for block in blocks if block.get("type") == "tool_use"}


def _ending(result: Event, status: int) -> Ending:
    subtype = result.get("subtype")
    if subtype == "error_max_budget_usd":
        return "budget"
    if subtype in _AGENT_FAILURES or result.get("terminal_reason") in _AGENT_FAILURES:
        return "failed"
    # An error of the API can come with the subtype `success`.
    if result.get("is_error"):
        if _OUT_OF_CONTEXT.search(_error_text(result)):
            return "failed"
        return "fault"
    if subtype == "success" and status == 0:
        return "completed"
    return "fault"


def _error_text(result: Event) -> str:
    return str(result.get("errors") or result.get("result") or result.get("subtype"))


def _remark(result: Event) -> str | None:
    if not result:
        return "the stream has no result"
    if result.get("is_error"):
        return _error_text(result)
    return None


def _read(lines: Iterable[bytes], status: int) -> SessionReport:
    stream = _Stream()
    for event in parse_events(lines):
        stream.add(event)
    return SessionReport(
        ending=_ending(stream.result, status),
        usage=stream.usage(),
        model=stream.model(),
        version=as_text(stream.init.get("claude_code_version")),
        remark=_remark(stream.result),
    )


HARNESS = Harness(
    executable="claude",
    arguments=_arguments,
    read=_read,
    resume_arguments=("--resume", "-r", "--continue", "-c"),
)
