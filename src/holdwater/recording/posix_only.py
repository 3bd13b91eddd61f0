"""Refuses to record on Windows. Unlike the rest of this package, it can be imported there."""

import sys

from holdwater.model.errors import UsageError


def require_posix(command: str) -> None:
    if sys.platform == "win32":
        raise UsageError(
            f"`{command}` needs a POSIX shell and process groups, which Windows lacks, "
            "so run it in WSL, or on Linux or macOS"
        )
