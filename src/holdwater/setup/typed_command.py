"""Turns what a user typed after `holdwater add` into a suite's command and inputs."""

import os
import posixpath
import re
import shlex
from collections.abc import Sequence

_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*=)(.*)", re.DOTALL)
_PATTERN_SIGN = re.compile(r"[*?\[\]\\]")


def shell_line(words: Sequence[str]) -> str:
    """Quote the words for `sh`. A single word is a line already, as in `make && ./bench`."""
    if len(words) == 1 and not os.path.isfile(words[0]):  # noqa: PTH113 (Path refuses a long name)
        return words[0]
    return " ".join(map(_quoted, words))


def from_root(line: str, folder: str) -> str:
    """Return a line that was typed in `folder` as one to run at the repository's root."""
    if folder == ".":
        return line
    return f"cd {shlex.quote(f'./{folder}')} && {line}"


def pattern_from_root(pattern: str, folder: str) -> str:
    """Return `lib/src` for the pattern `src` in the folder `lib`, and `lib/**/*.c` for `*.c`."""
    if folder == ".":
        return pattern
    if pattern.startswith("!"):
        return f"!{pattern_from_root(pattern[1:], folder)}"
    if "/" not in pattern and "*" in pattern:
        pattern = f"**/{pattern}"
    # A folder such as `app/[id]` is a name, and no pattern.
    literal_folder = _PATTERN_SIGN.sub(r"\\\g<0>", folder)
    return posixpath.normpath(f"/{literal_folder}/{pattern}")


def _quoted(word: str) -> str:
    # In quotes, `NAME=a b` would be the name of a program, and no longer set a variable.
    if assignment := _ASSIGNMENT.fullmatch(word):
        return assignment[1] + _quoted(assignment[2])
    without_placeholder = word.replace("{output}", "output")
    if shlex.quote(without_placeholder) == without_placeholder:
        return word
    return shlex.quote(word)
