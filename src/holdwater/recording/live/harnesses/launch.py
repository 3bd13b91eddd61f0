"""Looks up the harness that a suite names, and builds the command line of one session."""

import shlex
from pathlib import Path

from holdwater.model.declarations import LiveSuite
from holdwater.model.errors import UsageError
from holdwater.recording.live.harnesses import claude_code, codex, command
from holdwater.recording.live.harnesses.harness import Harness

_HARNESSES = {
    "claude-code": claude_code.HARNESS,
    "codex": codex.HARNESS,
    "command": command.HARNESS,
}


def harness_of(suite: LiveSuite) -> Harness:
    return _HARNESSES[suite.harness]


def refuse_resume_arguments(suite: LiveSuite) -> None:
    for argument in suite.args:
        option = argument.partition("=")[0]
        if option in harness_of(suite).resume_arguments:
            raise UsageError(
                f"`{argument}` in the `args` of `{suite.id}` resumes an earlier session, whose "
                "usage cannot be told from this one's; remove it"
            )


def command_line(suite: LiveSuite, root: Path, cost_cap: int | None) -> str:
    """Return the shell line that starts a session. `cost_cap` is in millionths of a dollar."""
    harness = harness_of(suite)
    program = suite.command or harness.executable or ""
    # The session runs in the workspace, so a path such as `./bin/claude` has to be made absolute.
    if harness.executable and "/" in program and (root / program).is_file():
        program = shlex.quote(str(root / program))
    arguments = shlex.join(harness.arguments(suite, cost_cap))
    return f"{program} {arguments}".rstrip()
