"""What a live suite's plan cannot achieve, even if every run succeeds."""

from collections import Counter
from collections.abc import Sequence

from holdwater.calculator.stats.bounds import units_needed
from holdwater.calculator.stats.estimates import tail_of
from holdwater.calculator.thresholds import at_least
from holdwater.calculator.wording import counted
from holdwater.model.declarations import LiveSuite, Methodology, Task
from holdwater.model.shortfalls import Rule


def unreachable(methodology: Methodology, suite: LiveSuite, tasks: Sequence[Task]) -> list[str]:
    """Return each part of the publication rule that is out of reach, with its remedy."""
    rule = methodology.publication
    if rule is None:
        return []
    size = rule.min_pairs_per_category
    per_category = Counter(task.category for task in tasks).values()
    categories = sum(count * suite.repetitions >= size for count in per_category)
    remedies = {
        at_least(Rule.MIN_VALID_PAIRS, len(tasks) * suite.repetitions, rule.min_valid_pairs): (
            "add tasks or repetitions"
        ),
        at_least(Rule.MIN_CATEGORIES, categories, rule.min_categories): (
            f"add tasks: a category counts from {counted(size, 'pair')} (min_pairs_per_category)"
        ),
        at_least(
            Rule.MIN_REPETITIONS, suite.repetitions, rule.min_repetitions
        ): "raise `repetitions`",
    }
    misses = [f"{line.miss}; {it}" for line, it in remedies.items() if not line.threshold.met]
    needed = units_needed(0.5, tail_of(methodology.statistics))
    if len(tasks) < needed:
        misses.append(
            f"max_interval_width_bp: an interval needs {needed} tasks, and the plan has"
            f" {len(tasks)}; add tasks, since more repetitions hardly narrow it (expect to need 20)"
        )
    return misses
