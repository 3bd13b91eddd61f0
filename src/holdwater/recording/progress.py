"""Prints progress and warnings to standard error, and answers to standard output."""

import sys

from holdwater.model.printable import printable


def say(message: str) -> None:
    """Print progress. It is written in one piece, so that the lines of threads do not mix."""
    sys.stderr.write(_as_lines(message))
    sys.stderr.flush()


def warn(subject: str, message: str) -> None:
    """Print a warning about a suite or a task, whose id is `subject`."""
    say(f"{subject}: warning: {message}")


def show(message: str) -> None:
    """Print a part of the command's answer."""
    print(_as_lines(message), end="", flush=True)


def _as_lines(message: str) -> str:
    return "".join(f"{printable(line)}\n" for line in message.split("\n"))
