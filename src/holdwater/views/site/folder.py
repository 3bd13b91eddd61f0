"""The site on disk."""

from pathlib import Path

from holdwater.model.errors import UsageError
from holdwater.repo.project import Project
from holdwater.repo.sparse import refuse_if_outside_checkout
from holdwater.repo.writing import write_atomically
from holdwater.views.site.page import HEADER, page_of


def write_site(project: Project, folder: Path) -> Path:
    """Write the page of a project into a folder, and return its path."""
    target = folder / "index.html"
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file; --output names a folder")
    if target.is_symlink() or (target.exists() and not _is_ours(target)):
        remedy = "move it away, or give --output another folder"
        raise UsageError(f"{target} was not written by holdwater, so it is left as it is; {remedy}")
    if target.resolve().is_relative_to(project.root):
        refuse_if_outside_checkout(project, target.resolve().relative_to(project.root).as_posix())
    write_atomically(target, page_of(project.root).encode())
    return target


def _is_ours(page: Path) -> bool:
    return page.is_file() and page.read_text("utf-8-sig", errors="replace").startswith(HEADER)
