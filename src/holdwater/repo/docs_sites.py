"""Finds the documentation sites that a repository builds, by their configuration files.

Such a file is a program, or YAML with Python's tags in it. It is searched, and never run.
"""

import posixpath
import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from holdwater.model.errors import Unreadable
from holdwater.repo.settings import within_repository
from holdwater.repo.snapshot import Snapshot


class Generator(StrEnum):
    MKDOCS = "MkDocs"
    SPHINX = "Sphinx"
    DOCUSAURUS = "Docusaurus"


_GENERATORS = {
    "mkdocs.yml": Generator.MKDOCS,
    "mkdocs.yaml": Generator.MKDOCS,
    "conf.py": Generator.SPHINX,
    **{
        f"docusaurus.config.{ending}": Generator.DOCUSAURUS
        for ending in ("js", "cjs", "mjs", "ts", "cts", "mts")
    },
}
_FOLDER_SETTINGS = {
    # `docs_dir: pages`
    Generator.MKDOCS: re.compile(r"""^docs_dir: *["']?(?P<folder>[^"'#\n]*[^"'#\s])""", re.M),
    # `docs: {path: '../docs'}`, with at most one level of braces between the two keys.
    Generator.DOCUSAURUS: re.compile(
        r"""\bdocs["']?:\s*\{(?:[^{}]|\{[^{}]*\})*?\bpath["']?:\s*["'`](?P<folder>[^"'`]+)"""
    ),
}
_SPHINX_ROOT_PAGES = ("index.rst", "index.md", "contents.rst")
_SPHINX_SETTING = re.compile(r"\b(?:sphinx|master_doc|root_doc|html_theme)\b", re.IGNORECASE)
_LARGEST_CONFIGURATION = 200_000


class DocsSite(NamedTuple):
    generator: Generator
    configuration: str
    """The path of the file that configures it."""
    folder: str
    """Where its pages are. No link may lead out of it. The repository's root is `.`."""
    reads_markdown: bool = True
    """False for Sphinx without MyST."""

    def holds(self, path: str) -> bool:
        if self.folder == ".":
            # The front page of the repository is for GitHub, whatever lies beside it.
            return not path.upper().startswith("README")
        return path.startswith(f"{self.folder}/")


def find_sites(snapshot: Snapshot) -> tuple[DocsSite, ...]:
    """Return the sites, with one that lies inside another before it."""
    return tuple(sorted(_sites(snapshot), key=lambda site: -len(site.folder)))


def site_of(path: str, sites: Sequence[DocsSite]) -> DocsSite | None:
    return next((site for site in sites if site.holds(path)), None)


def _sites(snapshot: Snapshot) -> Iterator[DocsSite]:
    names = tuple(_GENERATORS)
    for path in snapshot.paths:
        # The first test is only the quicker one.
        if path.endswith(names) and posixpath.basename(path) in _GENERATORS:
            site = _site(snapshot, path)
            if site:
                yield site


def _site(snapshot: Snapshot, path: str) -> DocsSite | None:
    parent, name = posixpath.split(path)
    generator = _GENERATORS[name]
    try:
        text = snapshot.text(path, _LARGEST_CONFIGURATION)
    except Unreadable:
        # Its generator could not build from it either.
        return None

    if generator is Generator.SPHINX:
        # Other programs have a `conf.py` too.
        has_root_page = any(posixpath.join(parent, page) in snapshot for page in _SPHINX_ROOT_PAGES)
        if not has_root_page and not _SPHINX_SETTING.search(text):
            return None
        return DocsSite(generator, path, parent or ".", reads_markdown="myst" in text)

    setting = _FOLDER_SETTINGS[generator].search(text)
    folder = within_repository(setting["folder"] if setting else "docs", parent)
    if folder is None:
        return None
    return DocsSite(generator, path, folder)
