"""Decides whether a cited metric backs a sentence. Start at `citation_checker.py`.

For `It is [3x](EVIDENCE.md#speedup) faster`, these modules ask in turn:

- `metric_index`: which metric, or which family of metrics, is `speedup`?
- `eligibility`, `release`: can it back anything here? It may be stale, or of an old release.
- `normalization`, `false_cues`: how is the figure to be read, now that its metric is known?
- `identity`, `siblings`: what is the metric of, and what is it not?
- `attribution`, `sides`: is the figure's frame said of that? `scores` and `contradictions` refuse
  what rules the metric out. `unknown_names` and `unknown_measures` doubt what they cannot place.
- `quantifiers`, `other_cases`: does it hold in all the cases that the words claim?
: does the metric measure what the words name, in this case speed?
- `direction`, `figure_direction`: does the metric move as the words say?
- `conversion`: what figure does the evidence give, in the form that was typed? Say 2.6x.
- `tolerance`: is the typed 3x close enough to that?
- `columns`, `spread`, `tallies`: what of `Min` and `Relative`, `± 3`, and `7 of 12`?
- `autofix`: if it is not, which digits would be?
- `drift`: or are the digits right and the words wrong, so that `--fix` must not write?

A function whose name begins with `check_` returns an `Objection`, or None where it has none. The
checker gathers these into a `Verdict`, which `lint/checks` turns into findings. An objection
that is only a doubt becomes a warning.

Names are compared by their stems, which `name_words` makes. `said` is the set of stems that a text
has, and a stem is `telling` if it tells one thing from another: `decode` is, and `result` is not.
"""
