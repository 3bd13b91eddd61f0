"""Adds the hook to the text of pre-commit's or prek's file, leaving every other byte as it is."""

import json
import re
import textwrap
import tomllib
from contextlib import suppress

from holdwater.model.errors import Unreadable
from holdwater.repo.text import decode
from holdwater.repo.yamltree import Node, parse_yaml

CONFIG = ".pre-commit-config.yaml"
PREK_CONFIG = "prek.toml"
CONFIGS = (CONFIG, PREK_CONFIG, ".pre-commit-config.yml")
"""prek reads only one of them, so a new file beside another would hide hooks or be ignored."""

HOOK = """\
- repo: local
  hooks:
    - id: holdwater
      name: holdwater
      entry: holdwater check --tracked
      language: system
      always_run: true
      pass_filenames: false
      verbose: true
      stages: [pre-commit, pre-merge-commit, manual]
"""

_DEFAULT_INDENT = "  "
_LINE_END = re.compile(r"\r\n?|\n")
_LINE_WITH_ITS_END = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_EMPTY_LIST = re.compile(r" *\[ *\]")
_ITEM_START = re.compile(r"^( *)-\s", re.MULTILINE)


def entry_for(path: str) -> str:
    """Return the hook's entry in the syntax of the file `path`."""
    if path != PREK_CONFIG:
        return HOOK
    lines = ["[[repos]]", 'repo = "local"', "", "[[repos.hooks]]"]
    (repo,) = parse_yaml(CONFIG, HOOK).plain()
    (hook,) = repo["hooks"]
    for key, value in hook.items():
        # Our YAML reader gives every scalar as a string.
        if value in ("true", "false"):
            lines.append(f"{key} = {value}")
        else:
            lines.append(f"{key} = {json.dumps(value)}")
    return "\n".join(lines) + "\n"


def with_hook(path: str, data: bytes) -> bytes | None:
    """Return the file with the hook, or None where it is laid out so that we cannot add it."""
    if path == PREK_CONFIG:
        return _toml_with_hook(data)
    return _yaml_with_hook(path, data)


def _toml_with_hook(data: bytes) -> bytes | None:
    addition = f"\n{entry_for(PREK_CONFIG)}".encode()
    if b"\r\n" in data:
        addition = addition.replace(b"\n", b"\r\n")
    try:
        repos = tomllib.loads(decode(PREK_CONFIG, data)).get("repos") or ()
        if any(_has_our_hook(repo) for repo in repos):
            return data
        # After `repos = [...]`, for one, TOML allows no `[[repos]]`.
        tomllib.loads(decode(PREK_CONFIG, data + addition))
    except (ValueError, TypeError, RecursionError):
        return None
    return data + addition


def _yaml_with_hook(path: str, data: bytes) -> bytes | None:
    source = decode(path, data)
    root = parse_yaml(path, source)
    config = root.plain() or {}
    if not isinstance(config, dict) or not isinstance(config.get("repos", []), list):
        raise Unreadable(path, "has no list of `repos`", "correct it", root.line)
    repos = config.get("repos", [])
    if any(_has_our_hook(repo) for repo in repos):
        return data

    # The edit is one of text, so parse it again to see that it added the hook and nothing else.
    edited = _insert_hook(data.decode(), source, root).encode()
    expected = {**config, "repos": [*repos, *parse_yaml(CONFIG, HOOK).plain()]}
    with suppress(Unreadable):
        if parse_yaml(path, decode(path, edited)).plain() == expected:
            return edited
    return None


def _has_our_hook(repo: object) -> bool:
    if not isinstance(repo, dict) or not isinstance(repo.get("hooks"), list):
        return False
    return any(_is_our_hook(hook) for hook in repo["hooks"])


def _is_our_hook(hook: object) -> bool:
    if not isinstance(hook, dict):
        return False
    if hook.get("id") in ("holdwater", "holdwater-fix"):
        return True
    return re.search(r"\bholdwater check\b", str(hook.get("entry"))) is not None


def _insert_hook(raw: str, source: str, root: Node) -> str:
    """Put the hook at the end of `repos`. `raw` is `source` with its own BOM and line ends."""
    lines = _LINE_WITH_ITS_END.findall(raw)
    keys = root.value if isinstance(root.value, dict) else {}
    repos = keys.get("repos")
    if repos is None:
        position = len(lines)
        addition = f"repos:\n{textwrap.indent(HOOK, _DEFAULT_INDENT)}"
    else:
        position = _lines_through(repos, keys, lines)
        addition = textwrap.indent(HOOK, _item_indent(repos, source))
        if not repos.value:
            lines[repos.line - 1] = _EMPTY_LIST.sub("", lines[repos.line - 1], count=1)

    if position > 0 and not lines[position - 1].endswith(("\r", "\n")):
        addition = f"\n{addition}"
    if line_end := _LINE_END.search(raw):
        addition = addition.replace("\n", line_end[0])
    lines.insert(position, addition)
    return "".join(lines)


def _lines_through(repos: Node, keys: dict[str, Node], lines: list[str]) -> int:
    """Return how many lines come before the next key and the comments that introduce it."""
    later_keys = [node.line for node in keys.values() if node.line > repos.line]
    count = min(later_keys, default=len(lines) + 1) - 1
    while not lines[count - 1].strip() or lines[count - 1].startswith(("#", "...")):
        count -= 1
    return count


def _item_indent(repos: Node, source: str) -> str:
    """Return the spaces before the `-` of the list's first item."""
    line_start = source.rfind("\n", 0, repos.start) + 1
    dash = _ITEM_START.search(source, line_start)
    if dash and repos.value:
        return dash[1]
    return _DEFAULT_INDENT
