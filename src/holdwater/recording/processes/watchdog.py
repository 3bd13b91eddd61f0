"""A script that starts a watchdog process, and then replaces itself with a user's command.

    python -I -S watchdog.py SOCKET_FD GRACE_SECONDS PROGRAM [ARGUMENT...]

The script starts as the leader of a new session, so its process id is also the id of the command's
process group. The watchdog waits for the socket to close, and then ends that group. The socket
closes when holdwater shuts it down, and also when holdwater dies, even of SIGKILL.

The watchdog cannot signal another group by mistake. It stays in the session, and the system gives
a session's id to no new process while that session has a member.
"""

import os
import signal
import sys
import time
from contextlib import suppress

_POLL_S = 0.01
_COMMAND_NOT_FOUND = 127


def main(socket_fd: str, grace_s: str, *command: str) -> None:
    _start_watchdog(os.getpid(), int(socket_fd), float(grace_s))
    os.close(int(socket_fd))
    # Python ignores these signals, and the command would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execvp(command[0], command)
    except OSError as error:
        print(f"cannot start `{command[0]}`: {error.strerror}", file=sys.stderr)
        sys.exit(_COMMAND_NOT_FOUND)


def _start_watchdog(group: int, socket_fd: int, grace_s: float) -> None:
    """Fork twice, so that the command has no child process that it did not start."""
    child = os.fork()
    if child != 0:
        _, status = os.waitpid(child, 0)
        if status != 0:
            sys.exit("cannot start a process to guard the command")
        return

    # In a group of its own, the watchdog outlives the command's group and sees when it is empty.
    os.setpgid(0, 0)
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    is_watchdog = os.fork() == 0
    if is_watchdog:
        os.closerange(0, 3)
        os.read(socket_fd, 1)  # Nothing is ever sent, so this returns when the socket closes.
        _end_group(group, grace_s)
    os._exit(0)


def _end_group(group: int, grace_s: float) -> None:
    """Send SIGTERM, and SIGKILL to whatever is left after the grace period."""
    deadline = time.monotonic() + grace_s
    # Both errors mean that the group has no living member.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGTERM)
        while time.monotonic() < deadline:
            time.sleep(_POLL_S)
            os.killpg(group, 0)
        os.killpg(group, signal.SIGKILL)


if __name__ == "__main__":
    main(*sys.argv[1:])
