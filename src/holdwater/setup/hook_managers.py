"""Finds husky, lefthook or simple-git-hooks, which own git's hooks in place of pre-commit."""

import json
from typing import NamedTuple

from holdwater.repo.project import Project
from holdwater.setup.user_files import exists, table_or_nothing, text_or_nothing

# None of them puts all unstaged edits aside, as pre-commit does.
_CHECK = "holdwater check --staged"
_PACKAGE = "package.json"
_HUSKY_HOOK = ".husky/pre-commit"
_LEFTHOOK_FILES = [
    f"{stem}.{ending}"
    for stem in ("lefthook", ".lefthook", ".config/lefthook")
    for ending in ("yml", "yaml", "toml", "json", "jsonc")
]
_SIMPLE_GIT_HOOKS_FILES = [
    f"{stem}.{ending}"
    for stem in (".simple-git-hooks", "simple-git-hooks")
    for ending in ("cjs", "js", "mjs", "json")
]


class HookManager(NamedTuple):
    name: str
    path: str
    """The file that says what runs before a commit."""
    entry: str
    """What that file needs in order to run the check."""
    then: str | None = None
    """The command that makes an edit of the file take effect."""

    def runs_the_check(self, project: Project) -> bool:
        return "holdwater check" in text_or_nothing(project, self.path)


def find_hook_manager(project: Project) -> HookManager | None:
    """Go by a manager's own file or, where it has none yet, by the dependency on it."""
    return _by_its_file(project) or _by_dependency(project)


def _by_its_file(project: Project) -> HookManager | None:
    package = table_or_nothing(project, _PACKAGE)
    if exists(project, ".husky"):
        return HookManager("husky", _HUSKY_HOOK, _CHECK)
    if "husky" in package:  # up to version 4
        hooks = table_or_nothing(project, _PACKAGE, "husky", "hooks")
        return HookManager("husky", _PACKAGE, _json_entry(hooks.get("pre-commit")))
    for path in _LEFTHOOK_FILES:
        if exists(project, path):
            return _lefthook(path)
    for path in _SIMPLE_GIT_HOOKS_FILES:
        if exists(project, path):
            hooks = table_or_nothing(project, path)
            return _simple_git_hooks(path, _json_entry(hooks.get("pre-commit")))
    if "simple-git-hooks" in package:
        hooks = table_or_nothing(project, _PACKAGE, "simple-git-hooks")
        return _simple_git_hooks(_PACKAGE, _json_entry(hooks.get("pre-commit")))
    return None


def _by_dependency(project: Project) -> HookManager | None:
    dependencies = table_or_nothing(project, _PACKAGE, "devDependencies")
    if "husky" in dependencies:
        return HookManager("husky", _HUSKY_HOOK, _CHECK, "npx husky")
    if "lefthook" in dependencies:
        return _lefthook(_LEFTHOOK_FILES[0])
    if "simple-git-hooks" in dependencies:
        return _simple_git_hooks(_PACKAGE, f'"simple-git-hooks": {{{_json_entry(None)}}}')
    return None


def _lefthook(path: str) -> HookManager:
    entry = f"pre-commit:\n  commands:\n    holdwater:\n      run: {_CHECK}"
    if path.endswith(".toml"):
        entry = f'[pre-commit.commands.holdwater]\nrun = "{_CHECK}"'
    elif path.endswith((".json", ".jsonc")):
        entry = f'"pre-commit": {json.dumps({"commands": {"holdwater": {"run": _CHECK}}})}'
    return HookManager("lefthook", path, entry, "lefthook install")


def _simple_git_hooks(path: str, entry: str) -> HookManager:
    return HookManager("simple-git-hooks", path, entry, "npx simple-git-hooks")


def _json_entry(present_command: object) -> str:
    """Return the one command that a hook can have there, with what it runs today."""
    command = _CHECK
    if isinstance(present_command, str) and present_command:
        command = f"{present_command} && {_CHECK}"
    return f'"pre-commit": {json.dumps(command)}'
