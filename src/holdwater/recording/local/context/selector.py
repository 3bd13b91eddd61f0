"""Reads what a `selector` prints: the files that it chose, and those it left out and why."""

from dataclasses import field, replace
from pathlib import Path

from holdwater.model.errors import Unreadable
from holdwater.model.shapes import Count, Shape
from holdwater.repo.settings import within_repository
from holdwater.repo.validation import parse_json, validated

OVER_BUDGET = "budget"
"""The only reason for exclusion under which a file still counts as a candidate."""

_EXPECTED_FORM = 'print only {"selected": [path, ...], "excluded": {path: reason}}'


class Selection(Shape):
    selected: tuple[str, ...]
    excluded: dict[str, str] = field(default_factory=dict)
    estimated_tokens: Count | None = None
    budget_tokens: Count | None = None


def parse_selection(name: str, source: str, root: Path) -> Selection:
    """Parse a selector's output, which messages call `name`. Raises Unreadable.

    Each path is returned once, and relative to the root: `./src/a.py` becomes `src/a.py`.
    """
    printed: Selection = validated(name, parse_json(name, source, _EXPECTED_FORM), Selection)
    selected = dict.fromkeys(_relative_path(name, path, root) for path in printed.selected)
    excluded = {
        _relative_path(name, path, root): reason for path, reason in printed.excluded.items()
    }
    both = sorted(selected.keys() & excluded.keys())
    if both:
        raise Unreadable(name, f"`{both[0]}` is both selected and excluded", "list it once")
    return replace(printed, selected=tuple(selected), excluded=excluded)


def _relative_path(name: str, path: str, root: Path) -> str:
    if relative := within_repository(path.removeprefix(f"{root}/")):
        return relative
    raise Unreadable(name, f"`{path}` leaves the repository", "give paths from its root")
