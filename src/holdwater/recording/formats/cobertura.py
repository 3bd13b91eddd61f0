"""Reads Cobertura XML, which coverage tools of many languages write."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile, only_file
from holdwater.recording.formats.shares import Share, coverage_series

_KIND = "Cobertura report"
_CONDITIONS = re.compile(r"\(([0-9]+)/([0-9]+)\)")


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    file = only_file(files)
    root = file.xml(_KIND, "coverage")
    # A method repeats the lines of its class.
    lines = root.findall(".//class/lines/line")
    try:
        line_share = _stated_share(root, "lines") or _lines_hit(lines)
        branch_share = _stated_share(root, "branches") or _branches_taken(lines)
    except ValueError:
        raise file.wrong_format(_KIND, "a count in it is no whole number") from None
    return coverage_series(line_share, branch_share)


def _stated_share(root: Element, what: str) -> Share | None:
    """Return the report's own counts of `lines` or `branches`. Older tools write none."""
    covered = root.get(f"{what}-covered")
    valid = root.get(f"{what}-valid")
    if not covered or not valid:
        return None
    return Share(int(covered), int(valid))


def _lines_hit(lines: Sequence[Element]) -> Share:
    hit = [line for line in lines if int(line.get("hits", "0")) > 0]
    return Share(len(hit), len(lines))


def _branches_taken(lines: Sequence[Element]) -> Share:
    """Add up the counts in attributes such as `condition-coverage="25% (1/4)"`."""
    taken = total = 0
    for line in lines:
        for part, whole in _CONDITIONS.findall(line.get("condition-coverage", "")):
            taken += int(part)
            total += int(whole)
    return Share(taken, total)


def recognises(preview: Preview) -> bool:
    # Clover's root is <coverage> too, but it has no rate.
    return preview.xml_root == "coverage" and "line-rate=" in preview.text


IMPORTER = Importer(read, recognises, output_name="result.xml", in_folder=("*.xml",))
