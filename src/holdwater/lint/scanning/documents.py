"""Scans files through the cache. The lexicon and the parsers load only for what has changed."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar

from holdwater.evidence.methodology import load_methodology
from holdwater.language.statements import Scan
from holdwater.lint.counted_things import metrics_by_noun
from holdwater.lint.scanning.claims_file import ScannedClaims
from holdwater.lint.scanning.copied_figures import ScannedCopies, copies_by_path
from holdwater.lint.scanning.scope import says_it_is_generated
from holdwater.model.declarations import Methodology
from holdwater.model.errors import Unreadable
from holdwater.repo.project import Project
from holdwater.repo.settings import within_repository
from holdwater.repo.snapshot import fingerprint

if TYPE_CHECKING:
    from holdwater.language.lexicon import Lexicon
    from holdwater.lint.subjects import MethodologyText

T = TypeVar("T")

_DOCUMENTS_PER_WORKER = 25
_LONG_DOCUMENT = 200_000
"""From this many characters on, the workers share a document's blocks."""


class Documents:
    """The prose of one snapshot: its documents, its claims files and its methodology.

    Each `scan` method raises Unreadable for a file that it cannot read.
    """

    def __init__(self, project: Project) -> None:
        """Raises UsageError for a wrong pack, whether or not there is prose to scan with it."""
        self.project = project
        self.packs_key = _packs_key(project)
        self._built_ahead: Lexicon | None = None
        self._build_lexicon_ahead(meanwhile=lambda: self._methodology)
        methodology = self._methodology
        self.copies = copies_by_path(methodology, project.snapshot)
        self._counted = sorted(metrics_by_noun(methodology))
        report = project.settings.report_address
        self._may_have_metrics = project.settings.methodology in project.snapshot
        self._common_key = fingerprint(
            self.packs_key, report, self._counted, self._may_have_metrics
        )
        self._stamps: dict[str, str] = {}
        self._scanned_ahead: dict[str, Scan | None] = {}
        self._loaded: dict[str, Scan | None] = {}
        """The scans that were taken from the cache while the workers ran."""
        if project.settings.rules:
            project.cache.remember("packs", self.packs_key, lambda: self.lexicon is not None)

    def scan(self, path: str) -> Scan | None:
        """Return what a document claims and cites, or None where it says that it is generated."""
        if path in self._loaded:
            return self._loaded.pop(path)
        if path in self._scanned_ahead:
            scan = self._scanned_ahead[path]
            return self.project.cache.remember("scans", self._key("document", path), lambda: scan)
        return self._remember("document", path, partial(self._scan, path))

    def scan_claims(self, path: str) -> ScannedClaims:
        def parse(source: str) -> ScannedClaims:
            from holdwater.lint.scanning.claims_parser import parse_claims

            return parse_claims(path, source, self.lexicon, self.project.settings.report_address)

        return self._remember("claims", path, parse)

    def scan_methodology(self, path: str) -> "MethodologyText":
        def parse(source: str) -> "MethodologyText":
            from holdwater.lint.scanning.methodology_text import parse_methodology_text

            return parse_methodology_text(
                path, source, self.lexicon, self.project.settings.report_address
            )

        return self._remember("methodology", path, parse)

    def scan_copies(self, path: str) -> ScannedCopies:
        """Return the figures of a file that the methodology's `copies` cite."""
        snapshot, copies = self.project.snapshot, self.copies.get(path, ())
        if not copies or path not in snapshot:
            return ScannedCopies(not_found=tuple(copies))

        def parse() -> ScannedCopies:
            from holdwater.lint.scanning.copies_parser import parse_copies

            report = self.project.settings.report_address
            return parse_copies(path, snapshot.text(path), copies, self.lexicon, report)

        return self.project.cache.remember("scans", (self._key("copies", path), copies), parse)

    def scan_ahead(self, paths: Sequence[str], meanwhile: Callable[[], object]) -> None:
        """Scan the new documents in other processes, while this one does `meanwhile`.

        It changes no answer, and does nothing where that would save no time.
        """
        cache = self.project.cache
        new = [path for path in paths if not cache.holds("scans", self._key("document", path))]
        workers = min(self.project.workers, 2 + len(new) // _DOCUMENTS_PER_WORKER)
        if workers < 2 or not any(map(self._needs_parser, new)):
            return
        from holdwater.repo.workers import shared_out

        def while_they_scan() -> None:
            meanwhile()
            for path in sorted(set(paths) - set(new)):
                with suppress(Unreadable):
                    self._loaded[path] = self.scan(path)

        # Each worker needs a pipe of its own to git.
        self.project.snapshot.close()
        self._scanned_ahead = shared_out(self._scan_short_ones, new, workers, while_they_scan)

    def _build_lexicon_ahead(self, meanwhile: Callable[[], object]) -> None:
        """On a first check, let a worker merge the bundled packs. It changes no answer."""
        project = self.project
        if project.workers < 2 or project.settings.rules is not None:
            return
        has_methodology = project.settings.methodology in project.snapshot
        if not has_methodology or project.cache.holds("lexicon", self.packs_key):
            return
        from holdwater.repo.workers import in_worker

        self._built_ahead = in_worker(self._build_lexicon, meanwhile)

    def _remember(self, read_as: str, path: str, parse: Callable[[str], T]) -> T:
        """Return `parse` of a file's text, or what that gave before."""
        snapshot, cache = self.project.snapshot, self.project.cache
        return cache.remember("scans", self._key(read_as, path), lambda: parse(snapshot.text(path)))

    def _key(self, read_as: str, path: str) -> object:
        """Stamp a file once, before it is read, so that an edit meanwhile is seen next time."""
        if path not in self._stamps:
            self._stamps[path] = self.project.snapshot.stamp(path)
        return read_as, path, self._stamps[path], self._has_copies(path), self._common_key

    def _short_text(self, path: str) -> str | None:
        """Return None for a long document, which workers share, and for one that is unreadable."""
        with suppress(Unreadable):
            source = self.project.snapshot.text(path)
            if len(source) < _LONG_DOCUMENT:
                return source
        return None

    def _needs_parser(self, path: str) -> bool:
        from holdwater.detector.scan import find_candidates

        source = self._short_text(path)
        if source is None:
            return False
        report = self.project.settings.report_address
        return bool(find_candidates(path, source, self.lexicon, report, self._counted))

    def _scan_short_ones(self, paths: Iterable[str]) -> dict[str, Scan | None]:
        """A document that is left out is scanned, or raises again, when its turn comes."""
        scans = {}
        for path in paths:
            source = self._short_text(path)
            if source is not None:
                with suppress(Unreadable):
                    scans[path] = self._scan(path, source)
        return scans

    def _scan(self, path: str, source: str) -> Scan | None:
        from holdwater.detector.scan import scan_document

        if says_it_is_generated(path, source):
            return None
        return scan_document(
            path,
            source,
            self.lexicon,
            self.project.settings.report_address,
            counted=self._counted,
            # A copy may cite one figure of a statement, and leave the next to be reported.
            every_figure=self._has_copies(path),
            with_meanings=self._may_have_metrics,
            workers=self.project.workers if len(source) >= _LONG_DOCUMENT else 1,
        )

    def _has_copies(self, path: str) -> bool:
        return self.project.snapshot.resolve(path) in self.copies

    @cached_property
    def _methodology(self) -> Methodology | None:
        # A methodology that cannot be read is a finding of its own.
        with suppress(Unreadable):
            return load_methodology(self.project)
        return None

    @cached_property
    def lexicon(self) -> "Lexicon":
        return self.project.cache.remember(
            "lexicon", self.packs_key, lambda: self._built_ahead or self._build_lexicon()
        )

    def _build_lexicon(self) -> "Lexicon":
        from holdwater.lint.scanning.selected_packs import selected_lexicon

        return selected_lexicon(self.project)


def _packs_key(project: Project) -> str:
    """Return a cache key for the selected packs. The cache itself knows of the bundled ones."""
    stamps = []
    for name in project.settings.rules or ():
        path = within_repository(name)
        if path and path in project.snapshot:
            stamps.append(project.snapshot.stamp(path))
    return fingerprint(project.settings.rules, stamps)
