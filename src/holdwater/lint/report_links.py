"""Works out the address by which a page links to the report, and whether a typed one gets there."""

import posixpath
import re
from typing import NamedTuple
from urllib.parse import quote, unquote

from holdwater.model.markup_table import RST, markup_of
from holdwater.model.report_address import built_page, is_absolute
from holdwater.repo.docs_sites import DocsSite, Generator, find_sites, site_of
from holdwater.repo.project import Project
from holdwater.repo.settings import OWN_FILE, Settings

# A file's page on GitHub or GitLab, up to the branch.
_FILE_ON_FORGE = re.compile(r"(?P<branch>.*/blob/[^/]+/)(?P<path>.+)")
# Docusaurus copies the whole site into these, the report included.
_COPY_OF_SITE = re.compile(r"(?:^|/)(?:versioned_docs|i18n/[^/]+/docusaurus-plugin-[^/]+)/")


class DeadEnd(NamedTuple):
    """Why an address does not lead to the report."""

    problem: str
    mended: str | None = None
    """An address that does. Absent where none can until a setting changes."""


class ReportLinks(NamedTuple):
    """All that a link's fate depends on. Plain data, so that it can be part of a cache key."""

    settings: Settings
    paths: tuple[str, ...]
    """The report's path, and then the symbolic links of the same name that lead to it."""
    sites: tuple[DocsSite, ...]

    @classmethod
    def of(cls, project: Project) -> "ReportLinks":
        snapshot, report = project.snapshot, project.settings.report
        name = posixpath.basename(report)
        namesakes = [path for path in snapshot.paths if path.endswith(name) and path != report]
        links = [path for path in namesakes if snapshot.resolve(path) == report]
        return cls(project.settings, (report, *links), find_sites(snapshot))

    def address_from(self, page: str) -> str:
        """Return the address to cite in a page. It may work only once `advice_for` is followed."""
        site = site_of(page, self.sites)
        in_site = site and self._path_in(site)
        if self.settings.report_url and not in_site:
            return self.settings.report_url
        if site:
            return _relative(page, _linked_as(page, site, in_site or self._path_to_give(site)))
        return _relative(page, self.settings.report)

    def advice_for(self, page: str) -> str | None:
        """Return what must be set up before a page of a site can link to the report."""
        site = site_of(page, self.sites)
        if site is None:
            return None
        where = self.settings.source
        if where != OWN_FILE:
            where = f"[tool.holdwater] of {where}"
        steps = []
        if self._path_in(site) is None:
            if self.settings.report_url:
                return None
            # To move it here would only take it from the other site, such as a translation.
            if other := site_of(self.settings.report, self.sites):
                return f"the report is in the site {other.folder}, so set report-url in {where}"
            steps.append(f'set report = "{self._path_to_give(site)}" in {where}')
        if not site.reads_markdown:
            steps.append(f"add myst_parser to the extensions in {site.configuration}")
        if not steps:
            return None
        return f"for the {site.generator} site to hold the report, {' and '.join(steps)}"

    def dead_end(self, page: str, address: str) -> DeadEnd | None:
        """Judge a citation's address, which is its target without the fragment."""
        if is_absolute(address):
            return self._dead_end_on_forge(address)
        if _COPY_OF_SITE.search(page):
            return None
        site = site_of(page, self.sites)
        path = _destination(page, unquote(address), site)
        problem = self._problem_of_path(page, path, site)
        if problem is None:
            return None
        if site and not self._path_in(site) and not self.settings.report_url:
            return DeadEnd(problem)
        return DeadEnd(problem, self.address_from(page))

    def _problem_of_path(self, page: str, path: str, site: DocsSite | None) -> str | None:
        if site and not site.holds(path):
            return f"leads out of the {site.generator} site"
        if path in (_linked_as(page, site, report) for report in self.paths):
            return None
        if path in self.paths:
            return "names the report's source, which Sphinx does not publish"
        if path.startswith("../"):
            return "leads out of the repository"
        return f"leads to {path}, and the report is {self.settings.report}"

    def _dead_end_on_forge(self, address: str) -> DeadEnd | None:
        """Of all absolute addresses, only that of a repository's file tells where it leads."""
        file = _FILE_ON_FORGE.fullmatch(address)
        if not file or self.settings.report_address.is_its_url(address):
            return None
        # The name of a branch may hold a slash, so only the end can be compared.
        if unquote(address).endswith(tuple(f"/{path}" for path in self.paths)):
            return None
        report = self.settings.report
        problem = f"leads to {unquote(file['path'])}, and the report is {report}"
        return DeadEnd(problem, self.settings.report_url or file["branch"] + quote(report))

    def _path_in(self, site: DocsSite) -> str | None:
        return next((path for path in self.paths if site.holds(path)), None)

    def _path_to_give(self, site: DocsSite) -> str:
        """The report keeps its name, so that what cites it today still does."""
        name = posixpath.basename(self.settings.report)
        return posixpath.normpath(posixpath.join(site.folder, name))


def _linked_as(page: str, site: DocsSite | None, path: str) -> str:
    """Return the path that a page must give. Sphinx leaves a link in rst as it is typed."""
    if site and site.generator is Generator.SPHINX and markup_of(page) is RST:
        return built_page(path)
    return path


def _destination(page: str, address: str, site: DocsSite | None) -> str:
    """Return where a relative address leads, as a path from the repository's root."""
    folder = posixpath.dirname(page)
    if address.startswith("/"):
        folder = site.folder if site else ""
    return posixpath.normpath(posixpath.join(folder, address.lstrip("/")))


def _relative(page: str, path: str) -> str:
    return quote(posixpath.relpath(f"/{path}", posixpath.dirname(f"/{page}")))
