"""Loads a live suite's tasks."""

import re
from functools import partial

from holdwater.model.declarations import Task
from holdwater.repo.project import Project


def load_tasks(project: Project, folder: str) -> tuple[Task, ...]:
    """Return the task of each subfolder that has a task.yaml, in order of id."""
    snapshot = project.snapshot
    # A task.yml is matched too, so that it is refused and not passed over.
    task_file = re.compile(rf"{re.escape(folder)}/[^/]+/task\.ya?ml")
    tasks = []
    for path in snapshot.under(folder):
        if task_file.fullmatch(path):
            key = (path, snapshot.stamp(path), snapshot.listing)
            tasks.append(project.cache.remember("tasks", key, partial(_read, project, path)))
    return tuple(tasks)


def paths_of(task: Task) -> tuple[str, ...]:
    """Return the files and folders that a task is made of. They may lie outside its own folder."""
    return (task.fixture, *task.prompts, task.acceptance, task.reference)


def _read(project: Project, path: str) -> Task:
    # Imported on a cache miss only, so that the usual commit is spared the parser.
    from holdwater.evidence.declaration_parser import read_task

    return read_task(project.snapshot, path)
