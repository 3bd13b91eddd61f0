"""Cobertura XML, which coverage tools of many languages write."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from holdwater.recording.formats.files import ResultFile, the_only
from holdwater.recording.formats.imported import Reading
from holdwater.recording.formats.shares import Share, coverage_readings

_KIND = "Cobertura report"
_CONDITIONS = re.compile(r"\(([0-9]+)/([0-9]+)\)")


def read(files: Sequence[ResultFile]) -> Iterator[Reading]:
    file = the_only(files)
    root = file.xml(_KIND, "coverage")
    # A method repeats the lines of its class.
    lines = root.findall(".//class/lines/line")
    try:
        return coverage_readings(
            _stated(root, "lines") or _hit(lines), _stated(root, "branches") or _taken(lines)
        )
    except ValueError:
        raise file.is_no(_KIND, "a count in it is no whole number") from None


def _stated(root: Element, what: str) -> Share | None:
    """Older writers state only the rounded rate."""
    covered, valid = root.get(f"{what}-covered"), root.get(f"{what}-valid")
    return Share(int(covered), int(valid)) if covered and valid else None


def _hit(lines: Sequence[Element]) -> Share:
    return Share(sum(int(line.get("hits", "0")) > 0 for line in lines), len(lines))


def _taken(lines: Sequence[Element]) -> Share:
    pairs = [p for line in lines for p in _CONDITIONS.findall(line.get("condition-coverage", ""))]
    return Share(sum(int(taken) for taken, _ in pairs), sum(int(all_) for _, all_ in pairs))
