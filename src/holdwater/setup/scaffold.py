"""`holdwater init`: writes what a repository lacks, and overwrites nothing."""

import os
from pathlib import Path
from typing import NamedTuple

from holdwater.repo.disk import read_from_disk
from holdwater.repo.project import Project, open_project
from holdwater.repo.settings import OWN_FILE, PROJECT_FILE
from holdwater.repo.sparse import refuse_if_outside_checkout
from holdwater.repo.text import TEXT_LIMIT
from holdwater.repo.writing import inside, write_atomically
from holdwater.setup.hook_config import CONFIG, CONFIGS, with_hook
from holdwater.setup.new_settings import settings_path, with_setting

_TEMPLATE = Path(__file__).with_name("methodology_template.yaml")


class Setup(NamedTuple):
    """How a repository stands after `init`."""

    methodology: str
    config: str
    """The path of pre-commit's or prek's file."""
    written: tuple[str, ...]
    has_hook: bool
    """False where the hook could not be added to that file."""
    hook_is_active: bool
    has_suites: bool
    settings: str | None = None
    """The file for the settings of a new set-up. Absent where holdwater was set up before."""
    has_setting: bool = True
    """False where the setting could not be added to that file."""


def init(root: str | os.PathLike[str] = ".") -> Setup:
    """Write the methodology if there is none, and add the hook if it is missing.

    Where both were missing, the set-up is new, and gets `block = "sure"` too.
    """
    with open_project(root) as project:
        config_path = _config_path(project)
        config = _existing(project, config_path)
        new_config = with_hook(config_path, config or b"")
        methodology_path = project.settings.methodology
        methodology = _existing(project, methodology_path)

        files = {}
        if methodology is None:
            files[methodology_path] = _TEMPLATE.read_bytes()
        if new_config is not None and new_config != config:
            files[config_path] = new_config
        settings = None
        has_setting = True
        if methodology is None and new_config != config:
            settings = settings_path(_existing(project, OWN_FILE), _existing(project, PROJECT_FILE))
            old_settings = _existing(project, settings)
            new_settings = with_setting(settings, old_settings or b"")
            has_setting = new_settings is not None
            if new_settings is not None and new_settings != old_settings:
                files[settings] = new_settings
        # Every path is checked before the first is written, so that a refusal changes nothing.
        targets = {}
        for path in files:
            refuse_if_outside_checkout(project, path)
            targets[path] = inside(project.root, path)
        for path, data in files.items():
            write_atomically(targets[path], data)
        return Setup(
            methodology_path,
            config_path,
            written=tuple(files),
            has_hook=new_config is not None,
            hook_is_active=_hook_is_active(project),
            has_suites=_declares_suites(methodology or b""),
            settings=settings,
            has_setting=has_setting,
        )


def _config_path(project: Project) -> str:
    for path in CONFIGS:
        if os.path.lexists(project.root / path) or path in project.snapshot:
            return path
    return CONFIG


def _existing(project: Project, path: str) -> bytes | None:
    """Return a file's bytes, also where git ignores it or a sparse checkout leaves it out."""
    if os.path.lexists(project.root / path):
        return read_from_disk(project.root, path, TEXT_LIMIT)
    if path in project.snapshot:
        return project.snapshot.read(path)
    return None


def _declares_suites(methodology: bytes) -> bool:
    return any(line.startswith(b"suites:") for line in methodology.split(b"\n"))


def _hook_is_active(project: Project) -> bool:
    if project.git is None:
        return False
    # Git cannot be asked for this path, since we run it with its hooks switched off.
    script = project.git.common_folder / "hooks" / "pre-commit"
    # Both pre-commit and prek install a script that calls their `hook-impl`.
    return script.is_file() and b"hook-impl" in script.read_bytes()
