"""Whether a metric may be relied on, in one word."""

from enum import Enum

from holdwater.model.answers import SuiteView
from holdwater.model.metrics import Metric
from holdwater.model.terms import Freshness, Status


class State(Enum):
    """A metric's status and its suite's freshness in one word, with a sign and a meaning."""

    VERIFIED = "verified", "✓", "sampled, current, and within the rule declared beforehand"
    MEASURED = "measured", "✓", "counted or exact, and current; there is no sampling error"
    PRELIMINARY = "preliminary", "△", "an observation that misses its rule; it backs no claim"
    UNSTAGED = "unstaged", "△", "it backs no claim until its inputs are staged with git add"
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
    def stands(self) -> bool:
        return self in (State.VERIFIED, State.MEASURED)


def state_of(metric: Metric, suite: SuiteView) -> State:
    is_outdated = suite.freshness in (Freshness.STALE, Freshness.INCOMPATIBLE)
    if is_outdated and metric.status is not Status.NOT_MEASURED:
        return State[suite.freshness.name]
    if suite.unclean and metric.status is Status.MEASURED:
        return State.UNSTAGED
    return State[metric.status.name]
