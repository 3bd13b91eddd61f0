"""Tracked files that a sparse checkout leaves off the disk.

Their place looks free. A file written there would replace the tracked one in the next commit, or
be overlooked by git, so no command writes one.
"""

import os
import shlex
from pathlib import PurePosixPath

from holdwater.model.errors import UsageError
from holdwater.repo.project import Project


def is_outside_checkout(project: Project, path: str) -> bool:
    """Whether git tracks this file, or a link or submodule above it, and it is not checked out.

    The project's snapshot must be the working tree, which has no entry for a deleted file.
    """
    for part in (PurePosixPath(path), *PurePosixPath(path).parents):
        if str(part) in project.snapshot.entries and not os.path.lexists(project.root / part):
            return True
    return False


def refuse_if_outside_checkout(project: Project, path: str) -> None:
    if not is_outside_checkout(project, path):
        return
    # Cone mode takes only folders, and always has the files at the top.
    folder = path.rpartition("/")[0]
    pattern = shlex.quote(folder or f"/{path}")
    raise UsageError(
        f"{path} is outside the sparse checkout, so it is left as it is; "
        f"run `git sparse-checkout add {pattern}`, and try again"
    )
