"""Metrics of any value for the `judged` fixture, besides `level` and `comparison`."""

from dataclasses import replace

from holdwater.model.metrics import Arm, Member
from holdwater.model.terms import Comparison
from tests.lint.bench import level


def ratio(value, low=None, high=None, unit="s", **fields):
    """The metric `m` by its raw value: the share saved, or gained where higher is better."""
    metric = level(value, low, high, unit)
    return replace(metric, unit="ratio", compare=Comparison.RATIO, **fields)


def difference(value, low=None, high=None, unit="s", **fields):
    """The metric `m`: treatment - control."""
    return replace(level(value, low, high, unit), compare=Comparison.DIFFERENCE, **fields)


def of_series(metric, *names, unit="s", **fields):
    """Give a metric one series, or a control and a treatment."""
    arms = tuple(Arm(role="", name=name, unit=unit, n=1, value=1, samples=()) for name in names)
    return replace(metric, arms=arms, **fields)


def family(labels=None, **members):
    """The family `m`, as in `family(lz4=level(1), xz=level(3))`."""
    labels = labels or {}
    return [
        replace(
            metric, id=f"m.{name}", member=Member(family="m", match=name, label=labels.get(name))
        )
        for name, metric in members.items()
    ]


def table(header, *rows):
    rule = "-|" * header.count("|") + "-"
    return "\n".join(f"| {row} |" for row in (header, rule, *rows))
