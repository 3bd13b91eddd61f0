"""The names of series, family members and table rows: how they are compared."""

import re
from typing import NamedTuple

from holdwater.language.statements import Statement
from holdwater.model.metrics import Metric

_FOOTNOTE_MARKS = "*†‡§¹²³⁴⁵"
# Arrows, check marks and emoji all come after this character.
_FIRST_SYMBOL = "\u2190"
_JOINT = re.compile(r"(?<!\d)[ _./:()-]|[ _./:()-](?!\d)")
_EMOJI_CODE = re.compile(r"(?<!\S):\w+:(?!\S)")
_REMARK = re.compile(r"(?: v?\d+(?:\.\d+)+| v\d+)?(?: \([^()]*\))?$")


class ArmNames(NamedTuple):
    """What people would call the two series of a comparison."""

    control: str
    treatment: str


def normalize(name: str) -> str:
    """Ignore letter case and spacing: `Zstandard  1.5` gives `zstandard 1.5`."""
    return " ".join(name.casefold().split())


def strip_marks(cell: str) -> str:
    """Remove emoji and footnote marks from a cell: `🥇 lz4*` gives `lz4`."""
    cell = _EMOJI_CODE.sub("", cell)
    text = "".join(char for char in cell if char < _FIRST_SYMBOL or char.isalnum())
    return text.strip(_FOOTNOTE_MARKS + " ")


def without_joints(name: str) -> str:
    """`Net/HTTP` and `net_http` both give `nethttp`. The point of `1.5` stays."""
    return _JOINT.sub("", normalize(name)) or name


def without_remark(cell: str) -> str:
    """Remove a version, and a remark in brackets: `lz4 v1.9 (ours)` gives `lz4`."""
    return _REMARK.sub("", cell, count=1)


def row_label(row: Statement) -> str:
    """Return the first cell that is not empty, normalized. A sentence has the empty label."""
    for cell in row.cells:
        if cell:
            return normalize(strip_marks(cell))
    return ""


def arm_names(metric: Metric) -> ArmNames | None:
    """Return the first part in which the two series of a comparison differ.

    For `/time/grep` against `/time/ours`, these are `grep` and `ours`.
    """
    if not metric.compare or not metric.arms or len(metric.arms) != 2:
        return None
    control_parts, treatment_parts = (arm.name.split("/") for arm in metric.arms)
    for control, treatment in zip(control_parts, treatment_parts, strict=False):
        if control == treatment:
            continue
        if control and treatment:
            return ArmNames(control, treatment)
        return None
    return None


def without_cited_figures(text: str, statement: Statement) -> str:
    """Blank a statement's figures in a text, so that `4x` is not taken for the name `seq_4k`."""
    for figure in statement.figures:
        if figure.citation:
            text = re.sub(rf"(?<![\w.]){re.escape(figure.quantity.text)}(?!\w)", " ", text)
    return text
