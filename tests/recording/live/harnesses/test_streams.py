"""The readers, on streams that are made up to show one thing each."""

import json
import shlex
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from holdwater.model.declarations import LiveSuite
from holdwater.model.errors import UsageError
from holdwater.model.records import RawUsage
from holdwater.recording.live.harnesses.launch import (
    command_line,
    harness_of,
    refuse_resume_arguments,
)


def suite(harness, **keys):
    fixed = {"id": "s", "freshness_inputs": ("src",), "control": "a", "treatment": "b"}
    return LiveSuite(harness=harness, repetitions=1, tasks="tasks", **fixed, **keys)


def read(harness, *events, status=0):
    lines = [e if isinstance(e, bytes) else json.dumps(e).encode() for e in events]
    return harness_of(suite(harness)).read(lines, status)


def result(tokens=10, **keys):
    names = ("inputTokens", "cacheCreationInputTokens", "cacheReadInputTokens", "outputTokens")
    usage = {"m": dict.fromkeys(names, tokens)}
    return {"type": "result", "subtype": "success", "is_error": False, "modelUsage": usage} | keys


def message(name, model="m", parent=None, calls=()):
    content = [{"type": "tool_use", "id": call} for call in calls]
    body = {"id": name, "model": model, "content": content}
    return {"type": "assistant", "parent_tool_use_id": parent, "message": body}


def turn(**usage):
    return {"type": "turn.completed", "usage": usage}


@pytest.mark.parametrize(
    ("keys", "status", "ending"),
    [
        ({}, 0, "completed"),
        ({}, 1, "fault"),
        ({"is_error": True}, 0, "fault"),
        ({"subtype": "error_during_execution"}, 0, "fault"),
        ({"subtype": "error_max_turns", "is_error": True}, 1, "failed"),
        ({"terminal_reason": "prompt_too_long", "is_error": True}, 1, "failed"),
        ({"terminal_reason": "blocking_limit", "is_error": True}, 1, "failed"),
        ({"terminal_reason": "rapid_refill_breaker", "is_error": True}, 1, "failed"),
        ({"result": "Prompt is too long", "is_error": True}, 1, "failed"),
        ({"result": "I fixed the `Prompt is too long` message."}, 0, "completed"),
        ({"result": "API Error: 529 Overloaded", "is_error": True}, 1, "fault"),
        ({"subtype": "error_max_budget_usd", "is_error": True}, 1, "budget"),
    ],
)
def test_only_the_harness_and_the_provider_make_a_fault(keys, status, ending):
    assert read("claude-code", result(**keys), status=status).ending == ending


def test_a_stream_without_a_result_is_a_fault_of_unknown_usage():
    report = read("claude-code", message("1"), b'{"type": "resu', status=143)
    assert (report.ending, report.usage) == ("fault", None)


def test_the_last_result_has_the_running_total_and_what_is_not_told_is_absent():
    report = read("claude-code", b"banner \xff", result(1), result(7), {"type": "novel"})
    assert report.usage == RawUsage(input_uncached=7, cache_write=7, cache_read=7, output=7)


def test_a_model_with_a_count_missing_makes_the_total_unknown():
    event = result()
    event["modelUsage"]["other"] = {"inputTokens": 5}
    assert read("claude-code", event).usage is None


def test_a_silent_sub_agent_has_its_calls_counted_and_a_visible_one_only_once():
    def ended(call, uses):
        usage = {"tool_uses": uses}
        return {
            "type": "system",
            "subtype": "task_notification",
            "tool_use_id": call,
            "usage": usage,
        }

    events = [message("1", calls="ab"), message("2", parent="a", calls="c"), ended("a", 1)]
    assert read("claude-code", *events, ended("b", 4), result()).usage.tool_calls == 7


def test_a_fallback_is_named_but_no_sub_agent_or_error():
    init = {"type": "system", "subtype": "init", "model": "m[1m]"}
    events = [init, message("1"), message("2", "small", "a"), message("3", "<synthetic>")]
    assert read("claude-code", *events).model == "m[1m]"
    assert read("claude-code", *events, message("4", "other")).model == "m[1m]+other"


def test_codex_counts_cached_tokens_once_and_takes_the_last_turn():
    last = turn(
        input_tokens=90, cached_input_tokens=50, cache_write_input_tokens=30, output_tokens=9
    )
    report = read("codex", turn(input_tokens=5, output_tokens=1), last)
    assert report.usage == RawUsage(
        input_uncached=10, cache_write=30, cache_read=50, output=9, tool_calls=0
    )


@pytest.mark.parametrize(
    ("events", "ending"),
    [
        ([turn(input_tokens=0, cached_input_tokens=0, output_tokens=0)], "completed"),
        ([turn(input_tokens=5, cached_input_tokens=9, output_tokens=1)], "completed"),
        ([turn(input_tokens=5, output_tokens=1), {"type": "turn.failed"}], "fault"),
        ([turn(input_tokens=5, output_tokens=1), {"type": "turn.started"}], "fault"),
        ([], "fault"),
    ],
)
def test_codex_usage_that_is_missing_or_impossible_is_unknown(events, ending):
    report = read("codex", *events)
    assert (report.ending, report.usage) == (ending, None)


@pytest.mark.parametrize("event", ["item.started", "item.completed"])
def test_codex_usage_is_unknown_once_it_starts_other_agents(event):
    spawn = {"type": event, "item": {"id": "1", "type": "collab_tool_call", "tool": "spawn_agent"}}
    report = read("codex", spawn, turn(input_tokens=5, output_tokens=1))
    assert (report.ending, report.usage) == ("completed", None)
    assert "collab_tool_call" in report.remark


@pytest.mark.parametrize(
    ("error", "ending"),
    [
        ("Codex ran out of room in the model's context window. Start a new thread.", "failed"),
        ('{"error": {"code": "context_length_exceeded"}}', "failed"),
        ("stream disconnected before completion: timed out", "fault"),
    ],
)
def test_codex_has_failed_its_task_when_it_runs_out_of_context(error, ending):
    failed = {"type": "turn.failed", "error": {"message": error}}
    report = read("codex", {"type": "turn.started"}, failed, status=1)
    assert (report.ending, report.usage) == (ending, None)


def test_a_command_may_talk_first_and_leave_the_cache_out():
    line = {"input_uncached": 5, "output": 2.0, "total": 7, "seconds": 3, "model": "m"}
    report = read("command", {"input_uncached": 1, "output": 1}, b"done\n", line, b"\r\n")
    assert (report.usage, report.model) == (RawUsage(input_uncached=5, output=2), "m")


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        (b"done", "no JSON object"),
        ({"input_uncached": 5}, "no `output`"),
        ({"input_uncached": -5, "output": 1}, "`input_uncached`"),
        ({"input_uncached": 5, "output": True}, "`output`"),
        ({"input_uncached": 5, "output": 1, "cache_read": "9"}, "`cache_read`"),
        ({"input_uncached": 5, "output": 1, "cached_reads": 9}, "`cached_reads`"),
    ],
)
def test_a_bad_last_line_is_unknown_usage_with_its_cause(last, cause):
    report = read("command", {"input_uncached": 1, "output": 1}, last)
    assert (report.ending, report.usage) == ("completed", None)
    assert cause in report.remark


KEYS = "type subtype message usage modelUsage item id content input_uncached output total_cost_usd"
VALUES = st.recursive(
    st.sampled_from([None, 1, -1, 1e999, "assistant", "result", "turn.completed", "system"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS.split()), inner)
    ),
    max_leaves=6,
)


@given(st.lists(VALUES, max_size=3), st.sampled_from(["claude-code", "codex", "command"]))
def test_no_stream_breaks_a_reader_or_gives_zero_tokens(events, harness):
    usage = read(harness, *events).usage
    assert usage is None or usage.input_uncached + usage.output > 0


def test_command_lines_bypass_no_permission_and_keep_arguments_whole():
    def words(harness, cap):
        declared = suite(harness, model="m", args=("--note", "a b; $c"))
        return shlex.split(command_line(declared, Path("/nowhere"), cap))

    assert words("claude-code", 500_000) == [
        *("claude", "-p", "--output-format", "stream-json", "--verbose"),
        *("--no-session-persistence", "--model", "m", "--note", "a b; $c"),
        *("--max-budget-usd", "0.5"),
    ]
    assert words("codex", None) == [
        *("codex", "exec", "--json", "--ephemeral", "--model", "m", "--note", "a b; $c")
    ]


def test_an_executable_in_the_repository_is_found_from_the_workspace(tmp_path):
    (tmp_path / "my agent").touch()
    line = command_line(suite("codex", command="./my agent"), tmp_path, None)
    assert shlex.split(line)[:2] == [str(tmp_path / "my agent"), "exec"]


@pytest.mark.parametrize(("harness", "word"), [("claude-code", "--resume=1"), ("codex", "resume")])
def test_resuming_is_refused(harness, word):
    with pytest.raises(UsageError, match="resumes"):
        refuse_resume_arguments(suite(harness, args=(word,)))
