"""Runs a user's command so that nothing it starts outlives it. Safe to call from any thread."""

import math
import os
import re
import selectors
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from enum import Flag, auto
from pathlib import Path
from typing import IO, NamedTuple

from holdwater.model.errors import RecordingFailed
from holdwater.recording.processes import watchdog
from holdwater.recording.processes.interruption import is_stopping, signals_deferred
from holdwater.repo.text import RESULT_LIMIT

GRACE_S = 2
"""How long a command has to end by itself, between SIGTERM and SIGKILL."""

_STDERR = 2
_POLL_S = 0.1
_WATCHDOG_TIMEOUT_S = 10
_READ_BYTES = 1 << 16
_SHOWN_JSON_BYTES = 1000
_START_OF_JSON = re.compile(rb'[\s\[]{0,99}+(?:\{\s*+"|(?<=[\s\[])-?[0-9.]++,)')
_EXIT_CODE_HINTS = {126: " (not executable?)", 127: " (not installed, or not on PATH?)"}
_QUOTED_OR_PLAIN = re.compile(
    r"""
      '[^']*'              # a string in single quotes
    | "(?:\\.|[^"\\])*"    # a string in double quotes
    | \\.                  # an escaped character
    | [^'"\\]+             # text outside quotes
    | .                    # a quote that is never closed
    """,
    re.DOTALL | re.VERBOSE,
)


class Output(Flag):
    """What becomes of a command's stream. What is shown goes to our standard error."""

    DISCARD = 0
    SHOW = auto()
    CAPTURE = auto()
    ABRIDGE_JSON = auto()
    """With both of those: of a long JSON result, show only the beginning."""


class Finished(NamedTuple):
    """How a command ended, and what was captured of its output."""

    code: int
    """Negative where a signal ended it."""
    stdout: bytes
    stderr: bytes
    timed_out: bool = False
    overflowed: bool = False
    """It was ended for printing more than the limit."""

    @property
    def failure(self) -> str | None:
        """Say how it went wrong, as `exited with 1`; None where it succeeded."""
        if self.timed_out:
            return "timed out"
        if self.overflowed:
            return f"printed more than the limit of {RESULT_LIMIT // 1_000_000} MB"
        if self.code < 0:
            return f"was ended by signal {-self.code}"
        if self.code > 0:
            return f"exited with {self.code}{_EXIT_CODE_HINTS.get(self.code, '')}"
        return None


def run(
    command: str | Sequence[str],
    cwd: Path,
    *,
    env: Mapping[str, str] | None = None,
    stdin: bytes = b"",
    timeout: float | None = None,
    stdout: Output = Output.SHOW,
    stderr: Output = Output.SHOW,
) -> Finished:
    """Run a line in `sh`, or a list of words as it is. `env` adds to the environment.

    Raises KeyboardInterrupt, in every thread, once `interruptible` has seen a signal.
    """
    if isinstance(command, str):
        command = ["sh", "-c", command]
    deadline = math.inf
    if timeout is not None:
        deadline = time.monotonic() + timeout

    our_socket, watchdog_socket = socket.socketpair()
    with (
        our_socket,
        watchdog_socket,
        signals_deferred(),
        _start(list(command), watchdog_socket, cwd, env or {}, stdin, (stdout, stderr)) as process,
    ):
        watchdog_socket.close()
        pipes = _Pipes(process, stdout, stderr)
        try:
            timed_out = _wait(process, pipes, deadline)
        finally:
            _end_group(process, our_socket)
        pipes.drain()
    return Finished(process.returncode, *pipes.captured(), timed_out, pipes.overflowed)


def with_path(command: str, name: str, path: str) -> str:
    """Put a path in place of `{name}`, as one shell word, also where `{name}` is inside quotes.

    For example, `cat {seed}` and the path `a b.txt` give `cat 'a b.txt'`. `${name}` is left alone.
    """
    placeholder = re.compile(rf"(?<!\$)\{{{name}\}}")
    quoted = shlex.quote(path)
    pieces = []
    for piece in _QUOTED_OR_PLAIN.findall(command):
        word = quoted
        if quoted != path and piece[0] in "'\"":
            # Close the quotes that the placeholder stands in, and open them again after it.
            word = f"{piece[0]}{quoted}{piece[0]}"
        pieces.append(word.join(placeholder.split(piece)))
    return "".join(pieces)


def _start(
    words: list[str],
    watchdog_socket: socket.socket,
    cwd: Path,
    env: Mapping[str, str],
    stdin: bytes,
    streams: tuple[Output, Output],
) -> subprocess.Popen[bytes]:
    """Start a command in a new session, through the script that gives it a watchdog."""
    socket_fd = watchdog_socket.fileno()
    launcher = [sys.executable, "-I", "-S", watchdog.__file__, str(socket_fd), str(GRACE_S)]
    # What a hook inherits would point the command's own git at the committing repository.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    stdout, stderr = streams
    sys.stderr.flush()
    try:
        with _as_standard_input(stdin) as stdin_file:
            return subprocess.Popen(
                [*launcher, *words],
                cwd=cwd,
                env=inherited | {"PWD": str(cwd), **env},
                stdin=stdin_file,
                stdout=_destination(stdout),
                stderr=_destination(stderr),
                pass_fds=[socket_fd],
                start_new_session=True,
            )
    except (OSError, ValueError) as error:
        raise RecordingFailed(f"cannot start `{words[0]}`: {error}") from None


def _destination(output: Output) -> int:
    if Output.CAPTURE in output:
        return subprocess.PIPE
    if Output.SHOW in output:
        return _STDERR
    return subprocess.DEVNULL


@contextmanager
def _as_standard_input(data: bytes) -> Iterator[IO[bytes] | int]:
    """Yield a file with `data`. Unlike a pipe, it cannot block us if the command never reads."""
    if not data:
        yield subprocess.DEVNULL
        return
    with tempfile.TemporaryFile() as file:
        file.write(data)
        file.seek(0)
        yield file


class _Pipes:
    """Collects what a command prints, without waiting for children that keep its pipes open."""

    def __init__(self, process: subprocess.Popen[bytes], stdout: Output, stderr: Output) -> None:
        self._buffers = (bytearray(), bytearray())
        self._selector = selectors.PollSelector()
        pipes = (process.stdout, process.stderr)
        for pipe, buffer, mode in zip(pipes, self._buffers, (stdout, stderr), strict=True):
            if pipe:
                self._selector.register(pipe, selectors.EVENT_READ, (buffer, mode))

    @property
    def are_open(self) -> bool:
        return bool(self._selector.get_map())

    @property
    def overflowed(self) -> bool:
        return max(map(len, self._buffers)) > RESULT_LIMIT

    def captured(self) -> tuple[bytes, bytes]:
        return bytes(self._buffers[0]), bytes(self._buffers[1])

    def read(self, timeout: float) -> bool:
        """Read a chunk from each pipe that is ready in time, and return whether any was."""
        ready = self._selector.select(timeout)
        for key, _ in ready:
            buffer, mode = key.data
            chunk = os.read(key.fd, _READ_BYTES)
            if not chunk:
                self._selector.unregister(key.fileobj)
            buffer += chunk
            if Output.ABRIDGE_JSON in mode:
                chunk = _abridged(chunk, buffer)
            if Output.SHOW in mode:
                with suppress(OSError):
                    os.write(_STDERR, chunk)
        return bool(ready)

    def drain(self) -> None:
        """Read what is left in the pipes, without waiting for more."""
        while not self.overflowed and self.read(0):
            pass


def _abridged(chunk: bytes, so_far: bytearray) -> bytes:
    """Return what to show of the chunk in which a stream ends so far."""
    if len(so_far) <= _SHOWN_JSON_BYTES or not _START_OF_JSON.match(so_far):
        return chunk
    room = _SHOWN_JSON_BYTES - (len(so_far) - len(chunk))
    if room < 0:
        return b""
    # The cut may fall inside a character.
    return f"{chunk[:room].decode(errors='ignore')}\n(the rest is not shown)\n".encode()


def _wait(process: subprocess.Popen[bytes], pipes: _Pipes, deadline: float) -> bool:
    """Wait until the command ends or has to be ended, and return whether it timed out."""
    while process.poll() is None:
        if is_stopping() or pipes.overflowed:
            break
        if time.monotonic() >= deadline:
            return True
        if pipes.are_open:
            pipes.read(_POLL_S)
        else:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_S)
    return False


def _end_group(process: subprocess.Popen[bytes], our_socket: socket.socket) -> None:
    """Have the watchdog end the command's process group, and wait until it has."""
    with suppress(OSError):
        our_socket.shutdown(socket.SHUT_WR)
    our_socket.settimeout(_POLL_S)
    deadline = time.monotonic() + GRACE_S + _WATCHDOG_TIMEOUT_S
    while time.monotonic() < deadline:
        # Until it is reaped, an ended command counts as a member of its group.
        process.poll()
        with suppress(TimeoutError):
            our_socket.recv(1)  # This returns when the watchdog exits.
            break
    # The watchdog may have been killed. The group's id is still safe to signal, because it is
    # the id of our own child, which is not yet reaped.
    if process.poll() is None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
