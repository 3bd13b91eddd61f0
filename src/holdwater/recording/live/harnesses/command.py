"""Any agent, as a command that exits 0 and prints its usage last, as a line of JSON.

{"input_uncached": 1200, "output": 340, "cache_read": 8000}
"""

import re
from collections.abc import Iterable

from holdwater.model.declarations import LiveSuite
from holdwater.model.records import Ending, RawUsage
from holdwater.model.shapes import fields_of
from holdwater.recording.live.harnesses.events import Event, as_count, as_text, parse_event
from holdwater.recording.live.harnesses.harness import Harness, SessionReport, make_usage

_USAGE_KEYS = [field.name for field in fields_of(RawUsage)]
_REQUIRED_KEYS = ("input_uncached", "output")
_LOOKS_LIKE_USAGE_KEY = re.compile(r"(?!total).*(cache|input|output|token)", re.IGNORECASE)


def _arguments(suite: LiveSuite, _cost_cap: int | None) -> list[str]:
    return list(suite.args)


def _read(lines: Iterable[bytes], status: int) -> SessionReport:
    last_line = b""
    for line in lines:
        if line.strip():
            last_line = line
    event = parse_event(last_line)

    ending: Ending = "completed"
    if status != 0:
        ending = "fault"
    if event is None and ending == "fault":
        return SessionReport(ending)
    if event is None:
        return SessionReport(ending, remark="its last line is no JSON object")

    problem = _problem_with(event)
    usage = None
    if problem is None:
        usage = _usage(event)
    return SessionReport(
        ending=ending,
        usage=usage,
        model=as_text(event.get("model")),
        version=as_text(event.get("harness_version")),
        remark=problem,
    )


def _usage(event: Event) -> RawUsage | None:
    counts: dict[str, int | None] = {"cache_write": 0, "cache_read": 0}
    for key in _USAGE_KEYS:
        if event.get(key) is not None:
            counts[key] = as_count(event[key])
    return make_usage(**counts)


def _problem_with(event: Event) -> str | None:
    for key in _REQUIRED_KEYS:
        if event.get(key) is None:
            return f"its last line has no `{key}`"
    for key, value in event.items():
        if key in _USAGE_KEYS:
            if value is not None and as_count(value) is None:
                return f"`{key}` in its last line is no whole number from 0 up"
        # Ignoring a misspelt `cache_read` would make the total too small.
        elif as_count(value) and _LOOKS_LIKE_USAGE_KEY.match(key):
            known = ", ".join(_USAGE_KEYS)
            return f"its last line has the unknown count `{key}`; the keys are {known}"
    return None


HARNESS = Harness(executable=None, arguments=_arguments, read=_read)
