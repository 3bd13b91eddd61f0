"""Keeps this machine's paths and names out of what a tool's result brings into a record."""

import os
import platform
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from holdwater.recording.formats import pointers
from holdwater.recording.formats.imported import Reading

_PATH = re.compile(
    r"""(?: (?<![\w./~*}):-]) | (?<=file://) | (?<=\s-[A-Za-z]) | (?<=:)(?!//) )
        (?: /[^\s/'"`:;,=<>|&()\[\]{}]+ )+""",
    re.VERBOSE,
)
_HOME = re.compile(r"/(?:home|Users)/[^/]+|/root(?=/|$)")
_SYSTEM_FOLDERS = ("home", "Users", "root", "tmp", "private", "var", "usr", "opt", "mnt")
_DEEPEST = 20


class Redactor:
    """Rewrites text that was made in the folder `root`."""

    def __init__(self, root: Path) -> None:
        self._root = re.compile(rf"{re.escape(str(root))}(/|(?![\w.-]))")
        self._home = os.environ.get("HOME", "").rstrip("/")
        host = platform.node()
        # A short plain word, such as `build`, is likelier to be meant than to be the host's name.
        names = [h for h in (host, host.partition(".")[0]) if len(h) > 9 or not h.isalpha()]
        either = "|".join(re.escape(name) for name in names if len(name) > 3) or "(?!)"
        self._host = re.compile(rf"(?:[\w.-]{{1,64}}@)?(?<![^\W_])(?:{either})(?![^\W_])")

    def text(self, text: str, depth: int = 1) -> str:
        """Make paths in the repository relative, and keep the last `depth` parts of others."""
        text = text.encode(errors="replace").decode()
        text = self._root.sub(lambda match: "" if match[1] else ".", text)
        text = _PATH.sub(lambda match: self._path(match[0], depth), text)
        return self._host.sub("HOST", text)

    def readings(
        self, readings: Iterable[Reading], declared: Collection[str], *, as_pointers: bool
    ) -> list[Reading]:
        """Redact names and reasons. A name that the methodology spells out is public already."""
        readings = list(readings)
        names = {name for reading in readings for name in (reading.name, *reading.aliases)}
        new = self._told_apart(names, as_pointers) | {name: name for name in declared}
        return [
            reading._replace(
                name=new[reading.name],
                aliases=[new[alias] for alias in reading.aliases],
                fault=reading.fault and self.text(reading.fault),
            )
            for reading in readings
        ]

    def _told_apart(self, names: Collection[str], as_pointers: bool) -> dict[str, str]:
        """Keep as much of each path as tells `/opt/v1/tool` from `/opt/v2/tool`."""
        redact = self._pointer if as_pointers else self.text
        first = new = {name: redact(name, 1) for name in names}
        for depth in range(2, _DEEPEST):
            if len(set(new.values())) == len(new):
                break
            new = new | {name: redact(name, depth) for name in names if first[name] != name}
        return new

    def _pointer(self, pointer: str, depth: int) -> str:
        keys = map(pointers.unescaped, pointer.split("/"))
        return "/".join(pointers.escaped(self.text(key, depth)) for key in keys)

    def _path(self, path: str, depth: int) -> str:
        top = path.split("/")[1]
        is_local = top in _SYSTEM_FOLDERS or os.path.isdir(f"/{top}")  # noqa: PTH112
        # A route such as /api/users is no path, and /dev/null or /tmp is the same everywhere.
        if not is_local or top == "dev" or path == f"/{top}":
            return path
        is_ours = self._home and f"{path}/".startswith(f"{self._home}/")
        home = self._home if is_ours else (match := _HOME.match(path)) and match[0]
        parts = path.removeprefix(home or "").split("/")[1:]
        return "/".join(["...", *parts[-depth:]])
