import json

from holdwater.recording.formats.catalog import IMPORTERS
from holdwater.recording.formats.files import ResultFile
from holdwater.recording.formats.imported import collected


def read_paths(result_format, *paths):
    return collected(IMPORTERS[result_format].read([ResultFile(p.name, p) for p in paths]))


def read(folder, result_format, content, name="result"):
    """Import bytes and text as they are, and anything else as JSON."""
    if not isinstance(content, bytes | str):
        content = json.dumps(content)
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_paths(result_format, path)


def picked(results, spelling):
    (series,) = (s for name, s in results.series.items() if spelling in (name, *s.aliases))
    return series
