"""Parses and validates the YAML that declares a measurement: the methodology and task files."""

import re

from holdwater.evidence.consistency import KeyPath, contradictions
from holdwater.model.declarations import Methodology, Task, TaskFile
from holdwater.model.errors import Unreadable
from holdwater.model.shapes import ID_IN_WORDS, ID_PATTERN
from holdwater.repo.settings import within_repository
from holdwater.repo.snapshot import Snapshot
from holdwater.repo.validation import from_yaml
from holdwater.repo.yamltree import parse_yaml


def methodology_from_yaml(path: str, source: str) -> Methodology:
    """Raises Unreadable, at the line of the first mistake."""
    root = parse_yaml(path, source)
    methodology: Methodology = from_yaml(path, root, Methodology)
    if first := next(contradictions(methodology), None):
        raise Unreadable(path, first.problem, first.remedy, root.nearest(first.key_path).line)
    return methodology


def line_of(path: str, source: str, key_path: KeyPath) -> int:
    """Return the line of a key, or of the nearest key above it that is there."""
    return parse_yaml(path, source).nearest(key_path).line


def read_task(snapshot: Snapshot, path: str) -> Task:
    """Read `tasks/parser/task.yaml` as the task `parser`. Raises Unreadable."""
    folder = path.rpartition("/")[0]
    task_id = folder.rpartition("/")[2]
    if path.endswith(".yml"):
        raise Unreadable(path, "is not read under this name", "rename it to task.yaml")
    if not re.fullmatch(ID_PATTERN, task_id):
        raise Unreadable(path, f"`{task_id}` is no task id", f"name its folder in {ID_IN_WORDS}")
    root = parse_yaml(path, snapshot.text(path))
    declared: TaskFile = from_yaml(path, root, TaskFile)

    def normalized(key: str, typed: str, base: str) -> str:
        found = within_repository(typed, base)
        if found is None:
            problem = f"`{typed}` leaves the repository"
            raise Unreadable(path, problem, "give a path inside it", root.nearest([key]).line)
        return found

    def existing(key: str, typed: str) -> str:
        found = normalized(key, typed, base=folder)
        if not snapshot.under(found):
            problem = f"`{key}` names {found}, which is not in {snapshot.name}"
            remedy = "check the path, or `git add` it"
            raise Unreadable(path, problem, remedy, root.nearest([key]).line)
        return found

    return Task(
        id=task_id,
        category=declared.category,
        fixture=existing("fixture", declared.fixture),
        prompts=tuple(existing("prompts", prompt) for prompt in declared.prompts),
        acceptance=existing("acceptance", declared.acceptance),
        reference=existing("reference", declared.reference),
        verify=declared.verify,
        # This one is a path in the agent's workspace, which does not exist yet.
        tests=normalized("tests", declared.tests, base=""),
    )
