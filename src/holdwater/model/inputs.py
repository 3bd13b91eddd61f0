"""What a suite depends on. It is apart from `records`, which the usual commit need not load."""

from collections.abc import Mapping

from holdwater.model.declarations import Task
from holdwater.model.shapes import Positive, Shape


class Digests(Shape):
    """What was measured, and under which rule."""

    scheme: Positive
    """The version of the way in which the two digests are computed."""
    inputs: str
    """Of the suite's declaration and its input files. A change makes evidence stale."""
    rule: str
    """Of the version, `statistics` and the publication rule. A change makes it incompatible."""


class Inputs(Shape):
    """What a suite depends on today."""

    digests: Digests
    set_id: str
    """The name of the folder in which records with these digests belong."""
    files: Mapping[str, str]
    """Path to blob id."""
    unclean: tuple[str, ...] = ()
    """The inputs that are untracked, or have unstaged edits."""
    seeds: tuple[str, ...] = ()
    tasks: tuple[Task, ...] = ()
