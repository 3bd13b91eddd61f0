"""Adds the hook to the text of pre-commit's or prek's file, leaving every other byte as it is."""

import json
import re
import tomllib

from holdwater.model.errors import Unreadable
from holdwater.repo.text import decode
from holdwater.repo.yamltree import parse_yaml
from holdwater.setup.yaml_lists import with_items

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
    root = parse_yaml(path, decode(path, data))
    config = root.plain() or {}
    if not isinstance(config, dict) or not isinstance(config.get("repos", []), list):
        raise Unreadable(path, "has no list of `repos`", "correct it", root.line)
    repos = config.get("repos", [])
    if any(_has_our_hook(repo) for repo in repos):
        return data
    return with_items(path, data, "repos", HOOK)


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
