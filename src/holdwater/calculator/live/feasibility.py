"""Tells `record`, before it spends anything, which thresholds a live suite's plan cannot meet."""

from collections import Counter
from collections.abc import Sequence

from holdwater.calculator.stats.classical import units_needed_for_quantile
from holdwater.calculator.stats.estimates import tail_probability
from holdwater.calculator.thresholds import check_minimum
from holdwater.model.declarations import LiveSuite, Methodology, Task
from holdwater.model.printable import counted
from holdwater.model.shortfalls import Rule, Shortfall


def unreachable(methodology: Methodology, suite: LiveSuite, tasks: Sequence[Task]) -> list[str]:
    """Return a message for each threshold that is missed even if every run succeeds.

    For example: `min_valid_pairs: 10 < 30; add tasks or repetitions`.
    """
    rule = methodology.publication
    if rule is None:
        return []
    messages = []

    def require(key: Rule, planned: int, required: int, remedy: str) -> None:
        if shortfall := check_minimum(key, planned, required).shortfall:
            messages.append(f"{shortfall}; {remedy}")

    pairs = len(tasks) * suite.repetitions
    require(Rule.MIN_VALID_PAIRS, pairs, rule.min_valid_pairs, "add tasks or repetitions")

    size = rule.min_pairs_per_category
    task_counts = Counter(task.category for task in tasks).values()
    large_enough = [count for count in task_counts if count * suite.repetitions >= size]
    remedy = f"add tasks: a category counts from {counted(size, 'pair')} (min_pairs_per_category)"
    require(Rule.MIN_CATEGORIES, len(large_enough), rule.min_categories, remedy)

    require(Rule.MIN_REPETITIONS, suite.repetitions, rule.min_repetitions, "raise `repetitions`")

    tasks_needed = units_needed_for_quantile(0.5, tail_probability(methodology.statistics))
    if len(tasks) < tasks_needed:
        detail = f"an interval needs {tasks_needed} tasks, and the plan has {len(tasks)}"
        remedy = "add tasks, since more repetitions hardly narrow it (expect to need 20)"
        messages.append(f"{Shortfall(Rule.MAX_INTERVAL_WIDTH, detail)}; {remedy}")
    return messages
