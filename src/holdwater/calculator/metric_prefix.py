"""The ids of the metrics that context and live suites bring with them."""

from holdwater.model.declarations import ContextSuite, LiveSuite


def prefixed_id(suite: ContextSuite | LiveSuite, name: str) -> str:
    """Put the `metric_prefix` before a name: `docs` gives `docs.NAME`, and `v2_` `v2_NAME`."""
    prefix = suite.metric_prefix
    if not prefix:
        return name
    if prefix[-1].isalnum():
        return f"{prefix}.{name}"
    return prefix + name
