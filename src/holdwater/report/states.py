"""Whether a metric may be relied on, in one word."""

from enum import Enum

from holdwater.model.answers import SuiteView
from holdwater.model.metrics import Metric
from holdwater.model.terms import Freshness, Status

_TONES = {"✓": "good", "△": "weak", "✗": "bad", "○": "none"}


class State(Enum):
    """A metric's status and its suite's freshness in one word, with a sign and a meaning."""

    VERIFIED = "verified", "✓", "sampled, current, and within the rule declared beforehand"
    MEASURED = "measured", "✓", "counted or exact, and current; there is no sampling error"
    PRELIMINARY = "preliminary", "△", "a requirement is not met, so it backs no claim"
    UNSTAGED = "unstaged", "△", "it backs no claim until its inputs are staged with `git add`"
    ESTIMATED = "estimated", "△", "given by a model or a heuristic, so it backs no claim"
    COUNTERFACTUAL = "counterfactual", "△", "of a run that never took place; it backs no claim"
    STALE = "stale", "✗", "what it depends on has changed since; it backs no claim"
    INCOMPATIBLE = "incompatible", "✗", "recorded under another rule; it backs no claim"
    NOT_MEASURED = "not measured", "○", "there is no value, which is not a zero"

    def __init__(self, word: str, sign: str, meaning: str) -> None:
        self.word = word
        self.sign = sign
        self.meaning = meaning

    def __str__(self) -> str:
        return f"{self.sign} {self.word}"

    @property
    def tone(self) -> str:
        """Which colour a view gives it: `good`, `weak`, `bad` or `none`."""
        return _TONES[self.sign]

    @property
    def stands(self) -> bool:
        return self in (State.VERIFIED, State.MEASURED)


def state_of(metric: Metric, suite: SuiteView) -> State:
    """Return the gravest thing that can be said of a metric."""
    if metric.status is Status.NOT_MEASURED:
        return State.NOT_MEASURED
    if suite.freshness in (Freshness.STALE, Freshness.INCOMPATIBLE):
        return State[suite.freshness.name]
    if metric.backs_nothing:
        return State[metric.weakest_class.name]
    if suite.unclean and not metric.shortfalls_if_fresh:
        return State.UNSTAGED
    return State[metric.status.name]
