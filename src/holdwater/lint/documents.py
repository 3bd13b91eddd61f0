"""Scans prose through the cache. The lexicon and the parsers load only for what has changed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar

from holdwater.language.statements import Scan
from holdwater.lint.selected_packs import load_packs, packs_key
from holdwater.model.errors import Unreadable
from holdwater.repo.project import Project
from holdwater.repo.snapshot import fingerprint

if TYPE_CHECKING:
    from holdwater.language.lexicon import Lexicon
    from holdwater.repo.yamltree import Node

T = TypeVar("T")

_DOCUMENTS_A_WORKER = 25


class Reader:
    def __init__(self, project: Project) -> None:
        """Raises UsageError for a wrong pack, whether or not there is prose to scan with it."""
        self.project = project
        self.packs = fingerprint(packs_key(project))
        """A cache key for the selected packs."""
        self._keys: dict[str, object] = {}
        self._ahead: dict[str, Scan | None] = {}
        if project.settings.rules:
            project.cache.remember("packs", self.packs, lambda: self._lexicon is not None)

    def remember(self, path: str, read: Callable[[str], T]) -> T:
        """Return `read` of a file's text, or what that gave before. Raises Unreadable."""
        text = self.project.snapshot.text
        return self.project.cache.remember("scans", self._key(path), lambda: read(text(path)))

    def read_ahead(self, paths: Sequence[str]) -> None:
        """Scan in several processes, where many documents are new. It changes no answer."""
        cache = self.project.cache
        new = [path for path in paths if not cache.holds("scans", self._key(path))]
        if (workers := min(self.project.workers, len(new) // _DOCUMENTS_A_WORKER)) > 1:
            from holdwater.lint.workers import shared_out

            # Each worker needs a pipe of its own to git.
            self.project.snapshot.close()
            self._ahead = shared_out(partial(self._readable, self._lexicon), new, workers)

    def document(self, path: str) -> Scan | None:
        """Return what a document claims and cites, or None where it says that it is generated."""
        if path in self._ahead:
            return self.project.cache.remember("scans", self._key(path), lambda: self._ahead[path])
        return self.remember(path, lambda source: self._document(self._lexicon, path, source))

    def fields(self, path: str, source: str, nodes: "Sequence[Node]") -> Scan:
        from holdwater.detector.scan import scan_fields

        return scan_fields(path, source, nodes, self._lexicon, self.project.settings.report)

    def _key(self, path: str) -> object:
        """Stamp a file once, before it is read, so that an edit meanwhile is seen next time."""
        if path not in self._keys:
            snapshot, settings = self.project.snapshot, self.project.settings
            is_yaml = path == settings.methodology, path in settings.claims_files
            self._keys[path] = (path, is_yaml, snapshot.stamp(path), self.packs, settings.report)
        return self._keys[path]

    def _readable(self, lexicon: "Lexicon", paths: Sequence[str]) -> dict[str, Scan | None]:
        """Scan these documents. One that is unreadable raises again when its turn comes."""
        scans = {}
        for path in paths:
            with suppress(Unreadable):
                scans[path] = self._document(lexicon, path, self.project.snapshot.text(path))
        return scans

    def _document(self, lexicon: "Lexicon", path: str, source: str) -> Scan | None:
        from holdwater.detector.scan import scan_document
        from holdwater.lint.generated import says_it_is_generated

        if says_it_is_generated(path, source):
            return None
        return scan_document(path, source, lexicon, self.project.settings.report)

    @cached_property
    def _lexicon(self) -> "Lexicon":
        from holdwater.language.lexicon import build_lexicon

        return self.project.cache.remember(
            "lexicon", self.packs, lambda: build_lexicon(load_packs(self.project))
        )
