"""The names by which a link may cite the report."""

import posixpath
import re
from typing import NamedTuple
from urllib.parse import unquote

# These are compiled on first use, since an unchanged check needs neither.
_PINNED_TO_COMMIT = r"//.*/(?:[0-9a-f]{40}|(?:blob|raw|tree|src|commit)/[0-9a-f]{7,64})/"
_ABSOLUTE = r"(?i)[a-z][a-z0-9+.-]*:|//"


class ReportAddress(NamedTuple):
    """The settings `report` and `report-url`."""

    path: str = "EVIDENCE.md"
    url: str | None = None

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)

    def is_meant_by(self, address: str) -> bool:
        """Whether a link is to the report by its last part, wherever the rest may lead."""
        if self.is_its_url(address):
            return True
        path = unquote(address)
        name = posixpath.basename(path)
        if name == built_page(self.name) and not is_absolute(path):
            return True
        without_scheme = path.partition(":")[2] or path
        return name == self.name and not re.match(_PINNED_TO_COMMIT, without_scheme)

    def is_its_url(self, address: str) -> bool:
        return self.url is not None and address.rstrip("/") == self.url.rstrip("/")


def built_page(path: str) -> str:
    """Return the page that Sphinx makes of a file: `EVIDENCE.html` of `EVIDENCE.md`."""
    return f"{posixpath.splitext(path)[0]}.html"


def is_absolute(address: str) -> bool:
    return re.match(_ABSOLUTE, address) is not None
