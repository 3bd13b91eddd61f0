"""Statistics of samples. Nothing here knows of suites or publication rules.

Two arguments recur. `statistic` is `median`, `mean` or a percentile such as `p95`. `tail` is the
probability that a two-sided interval leaves out on each side: 0.025 for a 95% interval.
"""
