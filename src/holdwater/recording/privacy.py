"""Removes this machine's paths and host name from the text that a result brings into a record."""

import os
import platform
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from holdwater.recording.formats import json_pointers
from holdwater.recording.formats.importer import RawSeries

_ABSOLUTE_PATH = re.compile(
    r"""
    (?: (?<![\w./~*}):-])   # at the start of a word,
      | (?<=file://)        # in a file URL,
      | (?<=\s-[A-Za-z])    # joined to an option, as in -I/usr/include,
      | (?<=:)(?!//)        # or in a list, as in PATH=/bin:/usr/bin
    )
    (?: /[^\s/'"`:;,=<>|&()\[\]{}]+ )+
    """,
    re.VERBOSE,
)
_ANY_HOME = re.compile(r"/(?:home|Users)/[^/]+|/root(?=/|$)")
_SYSTEM_FOLDERS = ("home", "Users", "root", "tmp", "private", "var", "usr", "opt", "mnt")
_MOST_PATH_PARTS = 20


class Redactor:
    """Redacts text that a command made in the folder `root`."""

    def __init__(self, root: Path) -> None:
        self._root = re.compile(rf"{re.escape(str(root))}(/|(?![\w.-]))")
        self._home = os.environ.get("HOME", "").rstrip("/")
        self._host = _host_pattern()

    def text(self, text: str, depth: int = 1) -> str:
        """Make paths in the repository relative, and keep the last `depth` parts of others.

        For example, `/home/ann/bin/tool --host build-7` becomes `.../tool --host HOST`.
        """
        text = text.encode(errors="replace").decode()
        text = self._root.sub(_relative_root, text)
        text = _ABSOLUTE_PATH.sub(lambda match: self._shorten(match[0], depth), text)
        if self._host:
            text = self._host.sub("HOST", text)
        return text

    def series(
        self, imported: Iterable[RawSeries], declared: Collection[str], *, as_pointers: bool
    ) -> list[RawSeries]:
        """Redact the names of series, and the reasons why some have no samples."""
        imported = list(imported)
        names = {name for raw in imported for name in (raw.name, *raw.aliases)}
        new_names = self._distinct_names(names, as_pointers)
        # A name that the methodology spells out is public already, and must still match.
        new_names.update({name: name for name in declared})

        redacted = []
        for raw in imported:
            problem = raw.problem
            if problem:
                problem = self.text(problem)
            aliases = [new_names[alias] for alias in raw.aliases]
            name = new_names[raw.name]
            redacted.append(raw._replace(name=name, aliases=aliases, problem=problem))
        return redacted

    def _distinct_names(self, names: Collection[str], as_pointers: bool) -> dict[str, str]:
        """Map names to redacted ones, keeping enough to tell `/opt/v1/tool` from `/opt/v2/tool`."""
        redact = self._pointer if as_pointers else self.text
        new_names = {name: redact(name, 1) for name in names}
        shortened = [name for name in names if new_names[name] != name]
        for depth in range(2, _MOST_PATH_PARTS):
            if len(set(new_names.values())) == len(new_names):
                break
            new_names.update({name: redact(name, depth) for name in shortened})
        return new_names

    def _pointer(self, pointer: str, depth: int) -> str:
        """Redact each key of a JSON Pointer, which itself only looks like a path."""
        keys = [json_pointers.unescape_key(key) for key in pointer.split("/")]
        return "/".join(json_pointers.escape_key(self.text(key, depth)) for key in keys)

    def _shorten(self, path: str, depth: int) -> str:
        top_folder = path.split("/")[1]
        # A route such as /api/users is no path.
        if top_folder not in _SYSTEM_FOLDERS and not os.path.isdir(f"/{top_folder}"):  # noqa: PTH112
            return path
        # /dev/null and /tmp are the same everywhere.
        if top_folder == "dev" or path == f"/{top_folder}":
            return path
        parts = self._without_home(path).split("/")[1:]
        return "/".join(["...", *parts[-depth:]])

    def _without_home(self, path: str) -> str:
        if self._home and f"{path}/".startswith(f"{self._home}/"):
            return path.removeprefix(self._home)
        if match := _ANY_HOME.match(path):
            return path[match.end() :]
        return path


def _relative_root(match: re.Match[str]) -> str:
    """Replace the root of the repository: `ROOT/src` becomes `src`, and `ROOT` alone `.`."""
    if match[1] == "/":
        return ""
    return "."


def _host_pattern() -> re.Pattern[str] | None:
    """Match this machine's full or short name as a whole word, with any `user@` before it."""
    full_name = platform.node()
    short_name = full_name.partition(".")[0]
    names = [re.escape(name) for name in (full_name, short_name) if _is_distinctive(name)]
    if not names:
        return None
    return re.compile(rf"(?:[\w.-]{{1,64}}@)?(?<![^\W_])(?:{'|'.join(names)})(?![^\W_])")


def _is_distinctive(host: str) -> bool:
    """A short plain word, such as `build`, is likelier to be meant than to be the host's name."""
    if host.isalpha():
        return len(host) > 9
    return len(host) > 3
