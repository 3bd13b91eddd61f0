"""Runs a command once for `holdwater add`, and finds where its result is and how to read it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum, auto
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from holdwater.model.declarations import BenchmarkSuite
from holdwater.model.errors import RecordingFailed, Unreadable
from holdwater.model.result_formats import RESULT_FORMATS
from holdwater.recording.discovery.console_tables import (
    advice_for_console_table,
    patterns_for_console_table,
)
from holdwater.recording.discovery.pattern_proposal import propose_pattern
from holdwater.recording.discovery.written_files import output_for, result_like_files
from holdwater.recording.formats.catalog import IMPORTERS, format_of, read_result
from holdwater.recording.formats.collection import CollectedSeries, collect_series
from holdwater.recording.formats.result_file import ResultFile
from holdwater.recording.privacy import Redactor
from holdwater.recording.processes import shell
from holdwater.recording.processes.interruption import interruptible
from holdwater.recording.processes.scratch import scratch_folder
from holdwater.recording.progress import say

_GENERAL_FORMATS = ("json", "jsonl", "csv", "text")
_NAMED_LIKE_A_RESULT = re.compile(r"result|bench|metric|perf|timing", re.IGNORECASE)
_NO_RESULT = """\
found no result in what the command printed or wrote, so nothing is changed. Try one of these:
  - if the tool can write JSON or XML to a file, give it the path {output}
  - if it prints JSON amid other lines, silence those, as with `npm run --silent`
  - for other text, add a --pattern with the groups (?P<name>...) and (?P<value>...)"""


class Discovery(NamedTuple):
    suite: BenchmarkSuite
    """With the keys that say how to read its result."""
    results: CollectedSeries


class _Candidate(NamedTuple):
    """One way to read the run."""

    suite: BenchmarkSuite
    files: Sequence[ResultFile]
    refusal: str | None = None
    """Why it would give a wrong result, if nothing better is found."""


class _Origin(IntEnum):
    """Where a candidate comes from, with the likeliest result first."""

    KNOWN_TOOL = auto()
    PRINTED_DATA = auto()
    DATA_NAMED_LIKE_A_RESULT = auto()
    PRINTED_TEXT = auto()
    OTHER_FILE = auto()
    """It may be a by-product of the build."""


def discover(suite: BenchmarkSuite, root: Path) -> Discovery:
    """Complete a suite whose `format` is unknown, by one run. Raises RecordingFailed."""
    with interruptible(), scratch_folder() as scratch:
        if suite.build:
            _run(suite, suite.build, root)
        scratch_output = scratch / "result.json"
        command = shell.with_path(suite.command, "output", str(scratch_output))
        if command != suite.command:
            _run(suite, command, root)
            candidates = _read_as(suite, _files_at(scratch_output, "{output}"))
        else:
            candidates = _run_and_look_around(suite, root, scratch)

        for candidate in candidates:
            if candidate.refusal:
                raise RecordingFailed(candidate.refusal)
            results = _series_of(candidate, root)
            if results.series:
                return Discovery(candidate.suite, results)
            if results.unusable:
                name, reason = next(iter(results.unusable.items()))
                raise RecordingFailed(f"`{name}` has no samples: {reason}")
    raise RecordingFailed(_NO_RESULT)


def _run(suite: BenchmarkSuite, command: str, root: Path) -> shell.Finished:
    say(f"{suite.id}: running: {command}")
    both = shell.Output.SHOW | shell.Output.CAPTURE
    finished = shell.run(command, root, stdout=both | shell.Output.ABRIDGE_JSON, stderr=both)
    if finished.failure:
        raise RecordingFailed(f"the command {finished.failure}, so nothing is changed; mend it")
    return finished


def _run_and_look_around(suite: BenchmarkSuite, root: Path, scratch: Path) -> list[_Candidate]:
    """Return the ways to read what the command prints and writes, with the likeliest first."""
    before = result_like_files(root)
    finished = _run(suite, suite.command, root)
    after = result_like_files(root)
    written = sorted(path for path in after if after[path] != before.get(path))

    candidates = _read_as(suite, _saved(finished.stdout, scratch / "standard output"))
    candidates += _in_written_files(suite, root, written)
    # Only where standard output says nothing else, since `2>&1` mixes the two.
    with_errors = replace(suite, command=f"({suite.command}) 2>&1")
    last_resort = _read_as(with_errors, _saved(finished.stderr, scratch / "standard error"))
    return [*sorted(candidates, key=_origin), *last_resort]


def _origin(candidate: _Candidate) -> _Origin:
    suite = candidate.suite
    if suite.format not in _GENERAL_FORMATS:
        return _Origin.KNOWN_TOOL
    is_text = suite.format == "text"
    if suite.output is None:
        return _Origin.PRINTED_TEXT if is_text else _Origin.PRINTED_DATA
    if not is_text and _NAMED_LIKE_A_RESULT.search(suite.output):
        return _Origin.DATA_NAMED_LIKE_A_RESULT
    return _Origin.OTHER_FILE


def _in_written_files(
    suite: BenchmarkSuite, root: Path, written: Sequence[str]
) -> Iterator[_Candidate]:
    paths_by_format = defaultdict(list)
    for path in written:
        for candidate in _read_as(replace(suite, output=path), [ResultFile(path, root / path)]):
            if candidate.suite.format not in _GENERAL_FORMATS:
                paths_by_format[candidate.suite.format].append(path)
            elif not PurePosixPath(path).name.startswith("."):
                output = output_for([path], candidate.suite.format)
                yield candidate._replace(suite=replace(candidate.suite, output=output))

    for result_format, paths in paths_by_format.items():
        output = output_for(paths, result_format)
        files = _files_at(root / output, output)
        new_files = [file for file in files if file.path.relative_to(root).as_posix() in written]
        yield from _read_as(replace(suite, output=output), new_files)


def _read_as(suite: BenchmarkSuite, files: Sequence[ResultFile]) -> list[_Candidate]:
    """Return the suite with the format of these files, or nothing where they hold no result."""
    result_format = "text"
    if not suite.pattern:
        result_format = format_of(files) or "text"
    wanted = IMPORTERS[result_format].in_folder
    files = [file for file in files if not file.in_folder or any(map(file.path.match, wanted))]
    pattern = None
    if result_format == "text":
        text = "\n".join(map(_text_or_nothing, files))
        if not suite.pattern and (advice := advice_for_console_table(text)):
            return [_Candidate(suite, files, advice)]
        pattern = suite.pattern or patterns_for_console_table(text) or propose_pattern(text)
        if not pattern or not text:
            return []
    return [_Candidate(replace(suite, format=result_format, pattern=pattern), files)]


def _series_of(candidate: _Candidate, root: Path) -> CollectedSeries:
    suite = candidate.suite
    try:
        imported = read_result(suite.format, candidate.files, suite.patterns)
    except Unreadable as error:
        raise RecordingFailed(f"read as `{suite.format}`, {error}") from None
    as_pointers = RESULT_FORMATS[suite.format].names_are_pointers
    return collect_series(Redactor(root).series(imported, (), as_pointers=as_pointers))


def _files_at(output: Path, name: str) -> list[ResultFile]:
    if output.is_file():
        return [ResultFile(name, output)]
    files = []
    for path in sorted(filter(Path.is_file, output.rglob("*"))):
        inner_path = path.relative_to(output).as_posix()
        files.append(ResultFile(f"{name}/{inner_path}", path, inner_path))
    return files


def _saved(printed: bytes, path: Path) -> list[ResultFile]:
    path.write_bytes(printed)
    return [ResultFile(f"the command's {path.name}", path)]


def _text_or_nothing(file: ResultFile) -> str:
    try:
        return file.console_text()
    except Unreadable:
        return ""
