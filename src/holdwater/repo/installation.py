"""Where this copy of holdwater is, and what tells it from any other."""

import os
import sys
from functools import cache
from pathlib import Path

from holdwater.repo.snapshot import fingerprint

PACKAGE = Path(__file__).resolve().parents[1]

# The rule packs are inside the package in a wheel, and at the top of a checkout.
BUNDLED_RULES = PACKAGE / "rules"
if not BUNDLED_RULES.is_dir():
    BUNDLED_RULES = PACKAGE.parents[1] / "rules"


@cache
def installation_key() -> str:
    """Return a cache key that changes with Python, with our own files and with any library."""
    return fingerprint(sys.version, str(PACKAGE), _own_files(), _library_versions())


def _own_files() -> list[tuple[int, int]]:
    """Return the size and time of each file: two commits can share a version number."""
    files = []
    folders = [str(PACKAGE), str(BUNDLED_RULES)]
    while folders:
        for entry in os.scandir(folders.pop()):
            if not entry.is_dir(follow_symlinks=False):
                status = entry.stat(follow_symlinks=False)
                files.append((status.st_size, status.st_mtime_ns))
            elif entry.name != "__pycache__":
                folders.append(entry.path)
    return sorted(files)


def _library_versions() -> list[str]:
    """Return the names of the metadata folders, such as `pathspec-1.0.0.dist-info`.

    Importing `importlib.metadata` would take longer than a whole cached check.
    """
    versions = []
    for folder in sys.path:
        try:
            names = os.listdir(folder)  # noqa: PTH208
        except OSError:
            continue
        versions += sorted(name for name in names if name.endswith((".dist-info", ".egg-info")))
    return versions
