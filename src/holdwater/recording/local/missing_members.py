"""Finds the members of a family for which a JSON result has `null` or text, and no number.

Such a value is no series, so the family would have one member fewer, and nobody would be told.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from holdwater.calculator.declared.series_catalog import star_pattern
from holdwater.model.declarations import MetricDeclaration
from holdwater.model.printable import listed
from holdwater.recording.formats.json_pointers import escape_key, name_step
from holdwater.recording.formats.result_file import ResultFile


def missing_members(
    result_format: str, files: Sequence[ResultFile], metrics: Sequence[MetricDeclaration]
) -> Iterator[str]:
    """Yield a warning for each family that has lost members."""
    families = [metric for metric in metrics if any("*" in name for name in metric.series_names)]
    if not families:
        return
    values = list(_values_in(result_format, files))
    for family in families:
        gaps = dict.fromkeys(
            f"`{pointer}`"
            for pattern in family.series_names
            for value in values
            if "*" in pattern
            for pointer in _gaps(value, pattern.split("/")[1:], "")
        )
        if gaps:
            yield (
                f"the result has no number at {listed(list(gaps))}, so `{family.id}` is recorded "
                "without that; if it is a benchmark that failed, mend it and record again"
            )


def _values_in(result_format: str, files: Sequence[ResultFile]) -> Iterator[Any]:
    for file in files:
        if result_format == "json":
            yield file.json()
        elif result_format == "jsonl":
            for line in file.json_lines():
                yield {line["name"]: line} if name_step(line) else line


def _gaps(value: Any, steps: Sequence[str], pointer: str) -> Iterator[str]:
    """Yield where the steps of a pattern lead to `null`, or where the last one leads to text."""
    if value is None:
        yield pointer
    if not steps:
        return
    step, *rest = steps
    for name, position, child in _children(value):
        if not (_matches(step, name) or _matches(step, position)):
            continue
        # Beside the members of `/*`, text is mostly a remark such as a version.
        if isinstance(child, str) and not rest and "*" not in step:
            yield f"{pointer}/{name}"
        yield from _gaps(child, rest, f"{pointer}/{name}")


def _children(value: Any) -> Iterator[tuple[str, str, Any]]:
    """Yield each child with its two steps: by its name, and by its position."""
    if isinstance(value, dict):
        for key, child in value.items():
            yield escape_key(key), escape_key(key), child
    elif isinstance(value, list):
        for index, child in enumerate(value):
            yield name_step(child) or str(index), str(index), child


def _matches(step: str, name: str) -> bool:
    return bool(star_pattern(step).fullmatch(name)) if "*" in step else step == name
