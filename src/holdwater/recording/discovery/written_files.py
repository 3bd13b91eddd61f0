"""Finds the files that a command writes by itself, and the `output` that names them."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from holdwater.recording.formats.catalog import IMPORTERS

_RESULT_ENDINGS = tuple(
    {
        pattern.rpartition(".")[2]
        for importer in IMPORTERS.values()
        for pattern in importer.in_folder
    }
)
_SKIPPED_FOLDERS = {".git", "node_modules", "site-packages", "__pycache__", ".cache"}
# A counter, a date or a commit, as in `0001_a1b2c3.json`.
_CHANGING_NAME = re.compile(r"\d{4}|(?<![a-z])[0-9a-f]{7,}")


def result_like_files(root: Path) -> dict[str, int]:
    """Return the modification time, by path, of each file whose ending a result may have."""
    times = {}
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if name not in _SKIPPED_FOLDERS]
        for name in names:
            if name.rpartition(".")[2] in _RESULT_ENDINGS:
                path = Path(folder, name)
                with suppress(OSError):
                    times[path.relative_to(root).as_posix()] = path.stat().st_mtime_ns
    return times


def output_for(paths: Sequence[str], result_format: str) -> str:
    """Return the file or folder in which the next run will write such results too."""
    common = PurePosixPath(os.path.commonpath(paths))
    is_one_file = len(paths) == 1
    if is_one_file and _CHANGING_NAME.search(common.name):
        common = common.parent
    elif is_one_file and not any(map(common.match, _fixed_names(result_format))):
        return str(common)
    # Below these, a tool makes a folder for each benchmark or machine.
    homes = (IMPORTERS[result_format].output_name, "results")
    for folder in (common, *common.parents):
        if folder.name in homes:
            return str(folder)
    return str(common)


def _fixed_names(result_format: str) -> list[str]:
    """Return names such as criterion's `sample.json`, of which each benchmark has its own."""
    return [name for name in IMPORTERS[result_format].in_folder if "*" not in name]
