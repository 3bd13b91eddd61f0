"""Failures that may pass while no file changes: an I/O error, or an object that is not here yet.

No cache key shows such a failure, so the cache asks here whether one has happened. The count is
for the whole process: a failure in another thread only makes this one store less.
"""

from holdwater.model.errors import Unreadable

_count = 0


def temporary_failures() -> int:
    """Return a number that grows with each such failure."""
    return _count


def note_temporary_failure() -> None:
    global _count
    _count += 1


def unavailable(path: str, problem: str, remedy: str) -> Unreadable:
    """Return the error for a file that may be readable next time, and note the failure."""
    note_temporary_failure()
    return Unreadable(path, problem, remedy)
