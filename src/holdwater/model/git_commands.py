"""The git commands that a message asks the user to run, written so that they can be pasted."""

import shlex
from collections.abc import Iterable


def git_add(paths: Iterable[str]) -> str:
    return f"git add {' '.join(map(path_argument, paths))}"


def path_argument(path: str) -> str:
    """Quote a path. Git would take a first `-` for an option, and a first `:` for a pattern."""
    return shlex.quote(f"./{path}" if path.startswith(("-", ":")) else path)
