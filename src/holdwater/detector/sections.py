"""Where a block stands: the path and title of its document, and the headings over it."""

import re
from typing import NamedTuple

_FRONT_MATTER = re.compile(r"(---|\+\+\+)\r?\n(.*?)\n\1", re.DOTALL)
_DATE_FIELD = re.compile(r"^(?:date|pubDate|published)\s*[:=]\s*\W?\d{4}", re.MULTILINE)
_TITLE_FIELD = re.compile(r"^title\s*[:=](.*)", re.MULTILINE)
_WORD = re.compile(r"[a-z]+|\d+")
_LONGEST_FRONT_MATTER = 5000
_LONGEST_HEADING = 200


class Section(NamedTuple):
    """The default stands nowhere, as a value in a YAML file does."""

    path: str = ""
    title: str = ""
    """The title in the front matter, if there is one."""
    is_dated: bool = False
    """Whether the front matter has a date, as that of a blog post does."""
    headings: tuple[str, ...] = ()
    """Outermost first."""

    @property
    def folders(self) -> list[str]:
        """The words of each folder's name: `["docs", "design notes"]`."""
        return [_words(folder) for folder in self.path.split("/")[:-1]]

    @property
    def file_name(self) -> str:
        """The words of the file's name, without its ending: `model zoo`."""
        name = self.path.rpartition("/")[2]
        return _words(name.partition(".")[0])

    @property
    def names(self) -> list[str]:
        """The words of the file's name, and those of the document's title."""
        title = self.title or "".join(self.headings[:1])
        return [self.file_name, _words(title)]

    @property
    def heading_words(self) -> list[str]:
        return [_words(heading) for heading in self.headings]


def top_section(path: str, source: str) -> Section:
    """Return the section that is the whole document."""
    front_matter = _FRONT_MATTER.match(source[:_LONGEST_FRONT_MATTER])
    if not front_matter:
        return Section(path)
    fields = front_matter[2]
    title = "".join(_TITLE_FIELD.findall(fields)[:1])
    return Section(path, title, is_dated=_DATE_FIELD.search(fields) is not None)


def _words(text: str) -> str:
    """Return `what s new in v 2` for `✨ What's new in v2`."""
    return " ".join(_WORD.findall(text[:_LONGEST_HEADING].lower()))
