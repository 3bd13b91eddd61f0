"""The rule packs that a repository uses, and the bundled ones that it could."""

import os
from contextlib import suppress

from holdwater.language.packs import BUNDLED, Pack, bundled_source, parse_pack
from holdwater.lint.selected_packs import load_packs
from holdwater.repo.git import GitError
from holdwater.repo.project import open_project


def known_packs(root: str | os.PathLike[str] = ".") -> list[tuple[Pack, bool]]:
    """Return each pack, with whether it is on. Outside a repository all bundled ones are."""
    bundled = [parse_pack(name, bundled_source(name)) for name in BUNDLED]
    used = bundled
    with suppress(GitError), open_project(root) as project:
        used = list(load_packs(project))
    own = [pack for pack in used if pack not in bundled]
    return [(pack, pack in used) for pack in (*bundled, *own)]
