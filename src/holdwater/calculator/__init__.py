"""Turns declarations, records and digests into metrics and a verdict. It does no I/O.

Start at `summarize.py`. For each suite, `record_selection` chooses the records that count, and
`freshness` compares them with the repository. `declared/`, `context_metrics` or `live/` then
works out the suite's metrics with `stats/`, and `thresholds` gives each its status.
"""
