"""Runs a suite's `environment` commands, such as `node --version`, for its records."""

import hashlib
from pathlib import Path

from holdwater.model.declarations import LiveSuite, Suite
from holdwater.model.errors import RecordingFailed
from holdwater.recording.privacy import Redactor
from holdwater.recording.processes import shell

_TIMEOUT_S = 60
_MOST_CHARACTERS = 500


def environment_of(suite: Suite, root: Path) -> dict[str, str] | None:
    """Return what each command prints, by command; None for a suite that lists none."""
    if isinstance(suite, LiveSuite) or not suite.environment:
        return None
    redactor = Redactor(root)
    return {
        command: _shortened(redactor.text(_output_of(command, root)))
        for command in suite.environment
    }


def _output_of(command: str, root: Path) -> str:
    """Return both streams on one line, since `java -version` prints to standard error."""
    capture = shell.Output.CAPTURE
    finished = shell.run(command, root, timeout=_TIMEOUT_S, stdout=capture, stderr=capture)
    printed = (finished.stdout + b"\n" + finished.stderr).decode(errors="replace")
    output = " ".join(printed.split())
    if finished.failure:
        problem = f"the `environment` command {finished.failure}, so nothing was measured"
        raise RecordingFailed(f"{problem}; mend it: {command}\n{_shortened(output)}".rstrip())
    return output


def _shortened(output: str) -> str:
    """Cut a long output. Its digest keeps apart two outputs that differ only after the cut."""
    if len(output) <= _MOST_CHARACTERS:
        return output
    digest = hashlib.sha256(output.encode()).hexdigest()[:12]
    return f"{output[:_MOST_CHARACTERS]}... (sha256 {digest})"
