"""A feature, and the ordered tables in which features are registered."""

from collections.abc import Callable
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

Subject = TypeVar("Subject")


class Effect(StrEnum):
    """What a feature says, beside its weight, on whether the project claims a figure today."""

    NONE = ""
    VOUCHES = "vouches"
    """A lower score is enough to be sure."""
    CAUTIONS = "cautions"
    """In a sentence, no score is enough unless another feature vouches."""
    DOUBTS = "doubts"
    """No score is enough."""


class Feature(NamedTuple):
    """One thing that speaks for or against a quantity being a measured result."""

    name: str
    """As `check --verbose` prints it."""
    weight: float
    reason: str
    example: str
    """Markdown in which it holds, or a document's path. The tests check that it does."""
    effect: Effect


class Entry(NamedTuple, Generic[Subject]):
    feature: Feature
    holds: Callable[[Subject], bool]
    group: str | None
    """Of the features of one group, only the first that holds counts."""


class FeatureTable(Generic[Subject]):
    """The features that are asked of one kind of subject, in the order in which they are tried."""

    def __init__(self, title: str) -> None:
        self.title = title
        """What they are asked of, as the reference says it."""
        self.entries: list[Entry[Subject]] = []

    @property
    def features(self) -> list[Feature]:
        return [entry.feature for entry in self.entries]

    def feature(
        self,
        name: str,
        weight: float,
        example: str,
        *,
        group: str | None = None,
        effect: Effect = Effect.NONE,
    ) -> Callable[[Callable[[Subject], bool]], Callable[[Subject], bool]]:
        """Register the decorated test as a feature. Its docstring gives the reason."""

        def register(holds: Callable[[Subject], bool]) -> Callable[[Subject], bool]:
            feature = Feature(name, weight, holds.__doc__ or "", example, effect)
            self.entries.append(Entry(feature, holds, group))
            return holds

        return register

    def matching(self, subject: Subject) -> list[Feature]:
        """Return the features that hold, at most one of each group."""
        found = []
        settled_groups = set()
        for feature, holds, group in self.entries:
            if group not in settled_groups and holds(subject):
                found.append(feature)
                if group:
                    settled_groups.add(group)
        return found


def table(header: str, row: str, above: str = "") -> str:
    """Return a Markdown table of one row, as an example: `table("tool | time", "ours | 5 ms")`."""
    rule = "|-" * (header.count("|") + 1)
    return f"{above}\n\n| {header} |\n{rule}|\n| {row} |".lstrip()
