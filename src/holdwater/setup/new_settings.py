"""Adds the settings of a new set-up to the file that holds a repository's settings."""

import re

from holdwater.model.errors import Unreadable
from holdwater.repo.settings import OWN_FILE, PROJECT_FILE, parse_toml
from holdwater.repo.text import decode

_HEADING = re.compile(rb"^[^#\n]*\[ *tool *\. *holdwater *\][^\r\n]*", re.MULTILINE)


def settings_path(project_file: bytes | None) -> str:
    """Return where a first setting goes. A file of our own would hide those of pyproject.toml."""
    if project_file is None or b"holdwater" not in project_file:
        return OWN_FILE
    if _settings_in(PROJECT_FILE, project_file) is None:
        return OWN_FILE
    return PROJECT_FILE


def setting_line(key: str, value: str) -> str:
    return f'{key} = "{value}"'


def with_setting(path: str, data: bytes, key: str, value: str) -> bytes | None:
    """Return the file with a setting, or None where it is laid out so that we cannot add it.

    A value that the user has chosen stays.
    """
    settings = _settings_in(path, data) or {}
    if key in settings:
        return data
    line_end = b"\r\n" if b"\r\n" in data else b"\n"
    line = setting_line(key, value).encode()
    if path == PROJECT_FILE:
        edited = _HEADING.sub(lambda heading: heading[0] + line_end + line, data, count=1)
    elif data and not data.endswith(b"\n"):
        edited = data + line_end + line + line_end
    else:
        edited = data + line + line_end

    # The edit is one of text, so parse it again to see that the line stands among our settings.
    try:
        is_added = _settings_in(path, edited) == settings | {key: value}
    except Unreadable:
        return None
    return edited if is_added else None


def _settings_in(path: str, data: bytes) -> dict[str, object] | None:
    table = parse_toml(path, decode(path, data))
    if path == OWN_FILE:
        return table
    settings: dict[str, object] | None = table.get("tool", {}).get("holdwater")
    return settings
