"""Scans files through the cache. The lexicon and the parsers load only for what has changed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar

from holdwater.evidence.methodology import load_methodology
from holdwater.language.statements import Scan
from holdwater.lint.counted_things import metrics_by_noun
from holdwater.lint.scanning.claims_file import ScannedClaims
from holdwater.lint.scanning.copied_figures import ScannedCopies, copies_by_path
from holdwater.lint.scanning.scope import says_it_is_generated
from holdwater.model.errors import Unreadable
from holdwater.repo.project import Project
from holdwater.repo.settings import within_repository
from holdwater.repo.snapshot import fingerprint

if TYPE_CHECKING:
    from holdwater.language.lexicon import Lexicon
    from holdwater.lint.subjects import MethodologyText

T = TypeVar("T")

_DOCUMENTS_PER_WORKER = 25


class Documents:
    """The prose of one snapshot: its documents, its claims files and its methodology.

    Each `scan` method raises Unreadable for a file that it cannot read.
    """

    def __init__(self, project: Project) -> None:
        """Raises UsageError for a wrong pack, whether or not there is prose to scan with it."""
        self.project = project
        self.packs_key = _packs_key(project)
        methodology = None
        # A methodology that cannot be read is a finding of its own.
        with suppress(Unreadable):
            methodology = load_methodology(project)
        self.copies = copies_by_path(methodology, project.snapshot)
        self._counted = sorted(metrics_by_noun(methodology))
        report = project.settings.report_address
        self._common_key = fingerprint(self.packs_key, report, self._counted)
        self._stamps: dict[str, str] = {}
        self._scanned_ahead: dict[str, Scan | None] = {}
        if project.settings.rules:
            project.cache.remember("packs", self.packs_key, lambda: self.lexicon is not None)

    def scan(self, path: str) -> Scan | None:
        """Return what a document claims and cites, or None where it says that it is generated."""
        if path in self._scanned_ahead:
            scan = self._scanned_ahead[path]
            return self.project.cache.remember("scans", self._key("document", path), lambda: scan)
        return self._remember(
            "document", path, lambda source: self._scan(self.lexicon, path, source)
        )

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

    def scan_ahead(self, paths: Sequence[str]) -> None:
        """Scan in several processes, where many documents are new. It changes no answer."""
        cache = self.project.cache
        new = [path for path in paths if not cache.holds("scans", self._key("document", path))]
        workers = min(self.project.workers, len(new) // _DOCUMENTS_PER_WORKER)
        if workers < 2:
            return
        from holdwater.lint.scanning.workers import shared_out

        # Each worker needs a pipe of its own to git.
        self.project.snapshot.close()
        self._scanned_ahead = shared_out(partial(self._scan_readable, self.lexicon), new, workers)

    def _remember(self, read_as: str, path: str, parse: Callable[[str], T]) -> T:
        """Return `parse` of a file's text, or what that gave before."""
        snapshot, cache = self.project.snapshot, self.project.cache
        return cache.remember("scans", self._key(read_as, path), lambda: parse(snapshot.text(path)))

    def _key(self, read_as: str, path: str) -> object:
        """Stamp a file once, before it is read, so that an edit meanwhile is seen next time."""
        if path not in self._stamps:
            self._stamps[path] = self.project.snapshot.stamp(path)
        return read_as, path, self._stamps[path], self._common_key

    def _scan_readable(self, lexicon: "Lexicon", paths: Sequence[str]) -> dict[str, Scan | None]:
        """Scan these documents. One that is unreadable raises again when its turn comes."""
        scans = {}
        for path in paths:
            with suppress(Unreadable):
                scans[path] = self._scan(lexicon, path, self.project.snapshot.text(path))
        return scans

    def _scan(self, lexicon: "Lexicon", path: str, source: str) -> Scan | None:
        from holdwater.detector.scan import scan_document

        if says_it_is_generated(path, source):
            return None
        report = self.project.settings.report_address
        return scan_document(path, source, lexicon, report, counted=self._counted)

    @cached_property
    def lexicon(self) -> "Lexicon":
        def build() -> "Lexicon":
            from holdwater.lint.scanning.selected_packs import selected_lexicon

            return selected_lexicon(self.project)

        return self.project.cache.remember("lexicon", self.packs_key, build)


def _packs_key(project: Project) -> str:
    """Return a cache key for the selected packs. The cache itself knows of the bundled ones."""
    stamps = []
    for name in project.settings.rules or ():
        path = within_repository(name)
        if path and path in project.snapshot:
            stamps.append(project.snapshot.stamp(path))
    return fingerprint(project.settings.rules, stamps)
