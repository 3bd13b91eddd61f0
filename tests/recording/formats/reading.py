import json
from pathlib import Path

from holdwater.recording.formats.catalog import read_result
from holdwater.recording.formats.collection import collect_series
from holdwater.recording.formats.result_file import ResultFile

FIXTURES = Path(__file__).parent / "fixtures"


def read_paths(result_format, *paths, patterns=()):
    files = [ResultFile(path.name, path) for path in paths]
    return collect_series(read_result(result_format, files, patterns))


def read(folder, result_format, content, name="result", patterns=()):
    """Import bytes and text as they are, and anything else as JSON."""
    if not isinstance(content, bytes | str):
        content = json.dumps(content)
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_paths(result_format, path, patterns=patterns)


def samples(results):
    return {name: list(series.samples) for name, series in results.series.items()}


def picked(results, spelling):
    (series,) = (s for name, s in results.series.items() if spelling in (name, *s.aliases))
    return series
