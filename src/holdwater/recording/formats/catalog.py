"""Reads a result by the name of its format, and finds the format of an unknown one."""

from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from holdwater.model.errors import Unreadable
from holdwater.model.result_formats import RESULT_FORMATS
from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.preview import preview_of
from holdwater.recording.formats.result_file import ResultFile

IMPORTERS: dict[str, Importer] = {
    name: import_module(f"holdwater.recording.formats.{traits.module}").IMPORTER
    for name, traits in RESULT_FORMATS.items()
}


def read_result(
    result_format: str, files: Sequence[ResultFile], patterns: Sequence[str] = ()
) -> list[RawSeries]:
    """Return the series in the files that one run wrote. Raises Unreadable."""
    importer = IMPORTERS[result_format]
    if RESULT_FORMATS[result_format].takes_pattern:
        return list(importer.read(files, patterns))
    return list(importer.read(files))


def format_of(files: Sequence[ResultFile]) -> str | None:
    """Return the format of the files that one run wrote, or None, as for plain text.

    A tool's own format goes before a general one, such as `json`. In a folder, one file decides.
    """
    previews = []
    for file in files:
        # A folder may also hold pictures.
        with suppress(Unreadable):
            previews.append(preview_of(file))
    for name, importer in IMPORTERS.items():
        if any(importer.recognises(preview) for preview in previews):
            return name
    return None
