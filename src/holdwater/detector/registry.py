"""A feature, and the ordered tables in which features are registered."""

from collections.abc import Callable
from typing import NamedTuple

from holdwater.language.quantity_context import QuantityContext

Test = Callable[[QuantityContext], bool]


class Feature(NamedTuple):
    """One thing that speaks for or against a quantity being a measured result."""

    name: str
    """As `check --verbose` prints it. Variants of one feature share a name."""
    weight: float
    example: str
    """Markdown in which it holds. The tests check that it does."""
    group: str | None
    """Of the features of one group, only the first that holds counts."""
    test: Test

    @property
    def reason(self) -> str:
        return self.test.__doc__ or ""


class FeatureTable:
    """The features of one kind of quantity, in the order in which they are tried and printed."""

    def __init__(self) -> None:
        self.features: list[Feature] = []

    def feature(
        self, name: str, weight: float, example: str, *, group: str | None = None
    ) -> Callable[[Test], Test]:
        """Register the decorated test as a feature. Its docstring gives the reason."""

        def register(test: Test) -> Test:
            self.features.append(Feature(name, weight, example, group, test))
            return test

        return register

    def matching(self, quantity: QuantityContext) -> list[Feature]:
        """Return the features that hold, at most one of each group."""
        found = []
        settled_groups = set()
        for feature in self.features:
            if feature.group not in settled_groups and feature.test(quantity):
                found.append(feature)
                if feature.group:
                    settled_groups.add(feature.group)
        return found


def table(header: str, row: str, above: str = "") -> str:
    """Return a Markdown table of one row, as an example: `table("tool | time", "ours | 5 ms")`."""
    rule = "|-" * (header.count("|") + 1)
    return f"{above}\n\n| {header} |\n{rule}|\n| {row} |"
