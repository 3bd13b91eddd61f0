"""Turns declarations, records and digests into metrics and a verdict. It does no I/O.

Start at `summarize.py`. For each suite, `record_selection` chooses the records that count, and
`freshness` compares them with the repository. `declared/`, `context_metrics` or `live/` then
works out the suite's metrics with `stats/`, and `thresholds` gives each its status. `ranking` and
`verdict` put the results into sentences.

The other answers are `explain`, `run_views` for `runs`, `changes` for `diff` and `refresh`, and
`trials` for `verify`.
"""
