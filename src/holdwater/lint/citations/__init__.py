"""Decides whether a cited metric backs a sentence. Start at `citation_checker.py`.

For `It is [3x](EVIDENCE.md#speedup) faster`, these modules ask in turn:

- `metric_index`: which metric, or which family of metrics, is `speedup`?
- `eligibility`, `release`: can it back anything here? It may be stale, or of an old release.
- `attribution`: is the sentence about the series that the metric measures?
- `relevance`: does the metric measure what the words name, in this case speed?
- `direction`, `figure_direction`: does the metric move as the words say?
- `conversion`: what figure does the evidence give, in the form that was typed? Say 2.6x.
- `tolerance`: is the typed 3x close enough to that?
- `autofix`: if it is not, which digits would be?

A function whose name begins with `check_` returns an `Objection`, or None where it has none. The
checker gathers these into a `Verdict`, which `lint/checks` turns into findings.
"""
