"""`holdwater init`: writes what a repository lacks, and overwrites nothing."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from holdwater.model.errors import Unreadable
from holdwater.repo.project import Project, open_project
from holdwater.repo.settings import OWN_FILE, PROJECT_FILE
from holdwater.setup.benchmark_search import suggested_commands
from holdwater.setup.ci_jobs import GITLAB_FILE, GITLAB_INCLUDED_FILE, ci_files
from holdwater.setup.hook_config import CONFIG, CONFIGS, with_hook
from holdwater.setup.hook_managers import HookManager, find_hook_manager
from holdwater.setup.new_settings import setting_line, settings_path, with_setting
from holdwater.setup.user_files import existing, exists, text_or_nothing, write_all

_TEMPLATE = Path(__file__).with_name("templates") / "methodology.yaml"


@dataclass
class Setup:
    """What `init` writes, and what it leaves to the user."""

    methodology: str
    files: dict[str, bytes] = field(default_factory=dict)
    """The new content of each file that changes."""
    has_suites: bool = False
    suggestions: list[str] = field(default_factory=list)
    """`holdwater add` commands for the benchmarks that were found."""

    config: str = CONFIG
    """The file that names the hook: pre-commit's, prek's or that of `manager`."""
    manager: HookManager | None = None
    has_hook: bool = False
    """False where the user has to add the hook to that file."""
    hook_is_active: bool = False

    settings: str | None = None
    """The file for settings. Absent where none are wanted."""
    added_settings: list[str] = field(default_factory=list)
    missing_settings: list[str] = field(default_factory=list)
    """The lines that could not be added to that file."""

    ci_paths: list[str] = field(default_factory=list)
    needs_include: bool = False
    """Whether GitLab's own file has yet to name the one with our jobs."""

    @property
    def written(self) -> tuple[str, ...]:
        return tuple(self.files)

    @property
    def had_hook(self) -> bool:
        return self.has_hook and self.config not in self.files


def init(root: str | os.PathLike[str] = ".", ci: str | None = None) -> Setup:
    """Write the methodology if there is none, and add the hook if it is missing.

    Where both were missing, the set-up is new, and gets `block = "sure"` too.
    With `ci`, any set-up gets that setting, `stale = "warn"` and the jobs of that service.
    """
    with open_project(root) as project:
        setup = Setup(project.settings.methodology)
        _plan_methodology(project, setup)
        _plan_hook(project, setup)
        if ci:
            _plan_settings(project, setup, {"block": "sure", "stale": "warn"})
            _plan_jobs(project, setup, ci)
        elif setup.methodology in setup.files and not setup.had_hook:
            _plan_settings(project, setup, {"block": "sure"})
        write_all(project, setup.files)
        return setup


def first_settings(project: Project) -> Setup:
    """Plan the settings alone, for an `add` that begins a set-up before `init` has run."""
    setup = Setup(project.settings.methodology)
    if exists(project, setup.methodology):
        return setup
    hook = Setup(setup.methodology)
    # A broken file of hooks is no reason to refuse a benchmark.
    with suppress(Unreadable):
        _plan_hook(project, hook)
        if not hook.had_hook:
            _plan_settings(project, setup, {"block": "sure"})
    return setup


def _plan_methodology(project: Project, setup: Setup) -> None:
    methodology = existing(project, setup.methodology)
    if methodology is None:
        setup.files[setup.methodology] = _TEMPLATE.read_bytes()
    else:
        setup.has_suites = any(line.startswith(b"suites:") for line in methodology.splitlines())
    if not setup.has_suites:
        setup.suggestions = suggested_commands(project)


def _plan_hook(project: Project, setup: Setup) -> None:
    setup.config = next((path for path in CONFIGS if exists(project, path)), CONFIG)
    config = existing(project, setup.config)
    new_config = with_hook(setup.config, config or b"")
    is_in_config = config is not None and new_config == config

    manager = find_hook_manager(project)
    if manager and not is_in_config:
        setup.manager = manager
        setup.config = manager.path
        setup.has_hook = manager.runs_the_check(project)
        return
    setup.has_hook = new_config is not None
    setup.hook_is_active = _hook_is_active(project)
    if new_config is not None and not is_in_config:
        setup.files[setup.config] = new_config


def _plan_settings(project: Project, setup: Setup, wanted: dict[str, str]) -> None:
    path = OWN_FILE
    if not exists(project, OWN_FILE):
        path = settings_path(_read_through_link(project, PROJECT_FILE))
    setup.settings = path
    data = _read_through_link(project, path) or b""
    for key, value in wanted.items():
        edited = with_setting(path, data, key, value)
        if edited is None or (edited != data and _is_link(project, path)):
            setup.missing_settings.append(setting_line(key, value))
        elif edited != data:
            setup.added_settings.append(setting_line(key, value))
            setup.files[path] = data = edited


def _read_through_link(project: Project, path: str) -> bytes | None:
    """Read a file of settings as a check does, which follows a link within the repository."""
    if not _is_link(project, path):
        return existing(project, path)
    snapshot = project.snapshot
    return snapshot.read(path) if snapshot.is_file(snapshot.resolve(path)) else None


def _is_link(project: Project, path: str) -> bool:
    """We never write through a link. The user is shown the lines to add instead."""
    return (project.root / path).is_symlink()


def _plan_jobs(project: Project, setup: Setup, service: str) -> None:
    for path, data in ci_files(project, service).items():
        setup.ci_paths.append(path)
        if not exists(project, path):
            setup.files[path] = data
    if GITLAB_INCLUDED_FILE in setup.ci_paths:
        setup.needs_include = GITLAB_INCLUDED_FILE not in text_or_nothing(project, GITLAB_FILE)


def _hook_is_active(project: Project) -> bool:
    if project.git is None:
        return False
    # Git cannot be asked for this path, since we run it with its hooks switched off.
    script = project.git.common_folder / "hooks" / "pre-commit"
    # Both pre-commit and prek install a script that calls their `hook-impl`.
    return script.is_file() and b"hook-impl" in script.read_bytes()
