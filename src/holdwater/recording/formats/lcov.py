"""Reads an lcov tracefile, which has a section for each source file and test."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile, only_file
from holdwater.recording.formats.shares import Share, coverage_series, share_series

_KIND = "lcov tracefile"
_START = re.compile(r"(?:#.*\n)*+(?:TN|SF):")
_END = "end_of_record"
_NO_FUNCTIONS = "no function was measured; see whether the tool counts them"

_Section = dict[str, list[str]]
"""The values of a section's lines by their key, such as `{"DA": ["1,4", "2,0"], "LF": ["2"]}`."""


class _Keys(NamedTuple):
    """The keys that give one kind of coverage."""

    hit: str
    found: str
    item: str


_LINES = _Keys("LH", "LF", "DA")
_BRANCHES = _Keys("BRH", "BRF", "BRDA")
_FUNCTIONS = _Keys("FNH", "FNF", "FNDA")


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    file = only_file(files)
    sources = _sections_by_source(file)
    try:
        lines = _total(sources, _LINES)
        branches = _total(sources, _BRANCHES)
        functions = _total(sources, _FUNCTIONS)
    except (ValueError, IndexError):
        raise file.wrong_format(_KIND, "a count in it is no whole number") from None
    yield from coverage_series(lines, branches)
    yield share_series("functions", functions, _NO_FUNCTIONS)


def _sections_by_source(file: ResultFile) -> list[list[_Section]]:
    by_source: dict[str, list[_Section]] = defaultdict(list)
    section: _Section = defaultdict(list)
    for line in file.text().splitlines():
        key, _, value = line.strip().partition(":")
        if key == _END:
            by_source["".join(section["SF"])].append(section)
            section = defaultdict(list)
        elif key == "FNA":
            # From lcov 2.2, `FNA:index,count,name` stands for `FNDA:count,name`.
            section[_FUNCTIONS.item].append(value.partition(",")[2])
        elif key:
            section[key].append(value)
    if "SF" in section:
        raise file.cut_short(f"ends before `{_END}`")
    if not by_source:
        raise file.wrong_format(_KIND, "it names no source file")
    return list(by_source.values())


def _total(sources: Sequence[Sequence[_Section]], keys: _Keys) -> Share:
    shares = [_share(sections, keys) for sections in sources]
    return Share(sum(share.part for share in shares), sum(share.whole for share in shares))


def _share(sections: Sequence[_Section], keys: _Keys) -> Share:
    """Return one source file's stated counts. Where several tests ran it, merge their items."""
    first = sections[0]
    if len(sections) == 1 and first[keys.hit] and first[keys.found]:
        return Share(int(first[keys.hit][0]), int(first[keys.found][0]))
    found = set()
    hit = set()
    for section in sections:
        for value in section[keys.item]:
            item, count = _item_and_count(keys, value)
            found.add(item)
            # A branch in code that never ran has `-`.
            if count != "-" and int(count) > 0:
                hit.add(item)
    return Share(len(hit), len(found))


def _item_and_count(keys: _Keys, value: str) -> tuple[str, str]:
    """Split `DA:line,count[,checksum]`, `BRDA:line,block,branch,count` or `FNDA:count,name`."""
    fields = value.split(",")
    if keys is _LINES:
        return fields[0], fields[1]
    if keys is _BRANCHES:
        return ",".join(fields[:-1]), fields[-1]
    return ",".join(fields[1:]), fields[0]


def recognises(preview: Preview) -> bool:
    return bool(_START.match(preview.text)) and _END in preview.text


IMPORTER = Importer(read, recognises, output_name="lcov.info", in_folder=("*.info", "*.lcov"))
