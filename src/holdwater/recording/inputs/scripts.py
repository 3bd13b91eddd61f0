"""Finds the repository's own scripts in a suite's commands, such as `bench/run.sh`.

This reads shell text without running it, so it finds only the scripts that a command spells out.
"""

import posixpath
import re
import shlex
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from holdwater.model.declarations import (
    CommandSuite,
    ContextSuite,
    LiveSuite,
    Methodology,
    Suite,
    Task,
)

_ROOT_VARIABLE = re.compile(r"\$(HOLDWATER_ROOT|\{HOLDWATER_ROOT\})/")
_WORKING_FOLDER_VARIABLE = re.compile(r"\$(PWD|\{PWD\})/")
_INTERPRETER = re.compile(r"\.|source|(ba|da|k|z)?sh|python[\d.]*|node|ruby|perl|php|lua|Rscript")
_SCRIPT_SUFFIXES = (
    ".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".rb", ".pl", ".php",
    ".lua", ".R", ".jl", ".exs", ".awk", ".jq", ".mk",
)  # fmt: skip
# These take a script as data, as in `wc -c dist/index.js`.
_FILE_TOOLS = (
    "cat", "chmod", "cmp", "cp", "diff", "du", "echo", "grep", "gzip", "head", "ls", "mv",
    "printf", "rm", "stat", "tail", "tar", "test", "touch", "wc",
)  # fmt: skip
_OPERATOR_CHARACTERS = "();<>|&\n"


class Command(NamedTuple):
    """One shell line of a suite."""

    key: str
    """Where it is declared, as messages name it: "`build`"."""
    line: str
    folder: str | None = "."
    """Where it starts, from the repository's root. None for a live suite's workspace."""


def commands_of(methodology: Methodology, suite: Suite, tasks: Sequence[Task]) -> list[Command]:
    declared = {"build": suite.build}
    if isinstance(suite, CommandSuite):
        declared["command"] = suite.command
    elif isinstance(suite, ContextSuite):
        declared["candidate"] = suite.candidate
        declared["selected"] = suite.selected
        declared["selector"] = suite.selector
    commands = [Command(f"`{key}`", line) for key, line in declared.items() if line]
    if isinstance(suite, LiveSuite):
        commands += _live_commands(methodology, suite, tasks)
    return commands


def _live_commands(
    methodology: Methodology, suite: LiveSuite, tasks: Sequence[Task]
) -> Iterator[Command]:
    if suite.command and suite.harness == "command":
        yield Command("`command`", suite.command, folder=None)
    elif suite.command:
        # The path of a named harness's executable is taken from the repository.
        yield Command("`command`", suite.command)
    for variant in methodology.variants_of(suite):
        if variant.setup:
            yield Command(f"the `setup` of `{variant.id}`", variant.setup, folder=None)
    for task in tasks:
        yield Command(f"the `verify` of `{task.id}`", task.verify, folder=None)


def scripts_run_by(command: Command, root: Path, files: Collection[str]) -> list[str]:
    """Return those of the repository's `files` that the command runs."""
    scripts = []
    for path, is_program in _paths_in(command.line, command.folder):
        if path in files and _is_script(root / path, is_program=is_program):
            scripts.append(path)
    return list(dict.fromkeys(scripts))


def _paths_in(line: str, folder: str | None) -> Iterator[tuple[str, bool]]:
    """Yield each word that may name a script, as a path, and whether it stands as a program.

    For `cd bench && sh run.sh big`, they include (`bench/run.sh`, True) and (`bench/big`, False).
    """
    for words in _simple_commands(line):
        if words[0] == "cd":
            folder = _from_root(words[-1], folder)
            continue
        if words[0] in _FILE_TOOLS:
            continue
        previous = None
        for word in words:
            if previous == "-m":
                module = word.replace(".", "/")
                names = [f"{module}.py", f"{module}/__main__.py"]
            else:
                names = [word]
            is_program = _stands_as_program(word, previous)
            for name in names:
                if path := _from_root(name, folder):
                    yield path, is_program
            # A quoted word may be a command itself, as in `hyperfine 'sh run.sh'`.
            if " " in word and word != line:
                yield from _paths_in(word, folder)
            previous = word


def _stands_as_program(word: str, previous: str | None) -> bool:
    if previous is None:
        # The shell looks for a name without a slash on PATH.
        return "/" in word
    return _INTERPRETER.fullmatch(posixpath.basename(previous)) is not None


def _simple_commands(line: str) -> Iterator[list[str]]:
    """Split `a b > c && d` into [a, b] and [d]. The target of a redirection is left out."""
    lexer = shlex.shlex(
        line.replace("\\\n", ""), posix=True, punctuation_chars=_OPERATOR_CHARACTERS
    )
    lexer.whitespace = " \t"
    lexer.whitespace_split = True
    try:
        tokens = list(lexer)
    except ValueError:  # an unclosed quote, which the shell will report
        return
    words: list[str] = []
    is_target = False
    for token in [*tokens, ";"]:
        is_operator = bool(token) and not token.strip(_OPERATOR_CHARACTERS)
        if not is_operator:
            if not is_target:
                words.append(token)
            is_target = False
        elif token.startswith(">"):
            is_target = True
        elif token != "<" and words:
            yield words
            words = []


def _from_root(word: str, folder: str | None) -> str | None:
    """Return a word as a path from the repository's root, or None where that is unknown."""
    if match := _ROOT_VARIABLE.match(word):
        return posixpath.normpath(word[match.end() :])
    if folder is None:
        return None
    if match := _WORKING_FOLDER_VARIABLE.match(word):
        word = word[match.end() :]
    return posixpath.normpath(posixpath.join(folder, word))


def _is_script(path: Path, *, is_program: bool) -> bool:
    if path.name.endswith(_SCRIPT_SUFFIXES):
        return True
    try:
        with path.open("rb") as file:
            start = file.read(512)
    except OSError:
        return False
    is_binary = b"\0" in start
    return start.startswith(b"#!") or (is_program and not is_binary)
