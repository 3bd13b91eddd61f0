"""Each result is recognised as its own format, and as no other tool's."""

import pytest

from holdwater.recording.formats.catalog import IMPORTERS, format_of
from holdwater.recording.formats.preview import preview_of
from holdwater.recording.formats.result_file import ResultFile
from tests.recording.formats.reading import FIXTURES
from tests.support import shared

GENERAL = {"json", "jsonl", "csv", None}
# The first pattern that fits a file gives its format. Else that is the name of its folder.
FORMATS = {
    "vitest-bench/*.json": "vitest",
    "libtest-bench/*": "libtest",
    "go-test-json/*": "go-bench",
    "coverage/*.xml": "cobertura",
    "new/sample.json": "criterion",
    "new/*.json": "json",
    "custom-json/bencher*": "bencher",
    "custom-json/github*": "github-action-benchmark",
    "console.txt": None,
    "*-console.txt": None,
    "table.txt": None,
    "claude-code/*": "jsonl",
    "codex/*": "jsonl",
}


def expected_format(path):
    for pattern, result_format in FORMATS.items():
        if path.match(pattern):
            return result_format
    if path.parent.name in IMPORTERS:
        return path.parent.name
    return "json"


@pytest.mark.parametrize("folder", [None, "results", "samples"])
def test_every_real_result_is_recognised_by_its_own_importer_alone(folder):
    root = shared(folder) if folder else FIXTURES
    paths = [path for path in root.glob("*/**/*") if path.is_file()]
    assert len(paths) > 30
    for path in paths:
        file = ResultFile(path.name, path)
        preview = preview_of(file)
        claims = {name for name, importer in IMPORTERS.items() if importer.recognises(preview)}
        assert claims - GENERAL == {expected_format(path)} - GENERAL, path
        assert format_of([file]) == expected_format(path), path


@pytest.mark.parametrize(
    ("content", "result_format"),
    [
        (b"", None),
        (b"\x89PNG\x00", None),
        (b"[" * 100_000, None),
        (b"Results\nnanoid 3,693,964 ops/sec\nuuid 7,436,626 ops/sec\n", None),
        (b"nanoid 3,693 ops/sec\nuuid 7,436 ops/sec\n", None),
        (b'[{"name": "a", "size": 1, "ms": 2}]', "json"),
        (b'{"a": {"latency": 3}}', "json"),
        (b'{"a": {"latency": {"value": 3}}}', "bencher"),
        (b'[{"name": "a", "unit": "ms", "value": 1}]', "github-action-benchmark"),
        (b'{"HostEnvironmentInfo": {"BenchmarkDotNetVersion": "1"}, "Benchmarks": []}',
         "benchmarkdotnet"),
        (b"a;ms\nx;1,5\n", "csv"),
        (b"Results\r\n\r\na;ms\r\nx;1,5\r\n", "csv"),
        (b"Results,\na,ms\nx,1.5\n", "csv"),
    ],
    ids=lambda value: str(value)[:20],
)  # fmt: skip
def test_made_results(tmp_path, content, result_format):
    (tmp_path / "result").write_bytes(content)
    assert format_of([ResultFile("result", tmp_path / "result")]) == result_format
