# How this repository measures what it claims.
# `holdwater add ID --inputs PATTERN... -- COMMAND` declares a benchmark at the end of this file.
# To do it by hand, follow this example. Then `holdwater refresh` records it.
version: 1

# suites:
#   - id: speed
#     kind: benchmark            # or exact, for a size or a coverage
#     freshness_inputs: [src]    # the measured files: a change to one withdraws the evidence
#     command: hyperfine -N --export-json {output} -n theirs 'THEIR COMMAND' -n ours 'OUR COMMAND'
#     format: hyperfine
#     publication: {min_repetitions: 6}    # separate runs, so that a figure comes out again
#
# metrics:
#   - {id: speedup, suite: speed, control: theirs, treatment: ours}

# Cite a metric in prose, and `holdwater check --fix` keeps the figure true:
#   It is [3x](EVIDENCE.md#speedup) faster than theirs.
#
# The command writes its result to {output}, or else prints it. The other formats include
# pytest-benchmark, vitest, go-bench, criterion, jmh, junit, csv, text with a `pattern`,
# and json for a script of your own. If that prints {"old": [21.3, ...], "new": [8.1, ...]}:
#   - {id: speedup, suite: speed, control: /old, treatment: /new, unit: ms}
#   - {id: latency, suite: speed, series: /new, unit: ms}
#
# A suite may also have a command that runs before it measures:
#     build: make
#
# By default a metric needs 10 samples, and an interval no wider than a fifth of its value. To ask
# for more or less, put `min_samples` or `max_interval_width_bp` into the suite's `publication`.
#
# A guaranteed claim of CLAIMS.yaml is bound to the metric that must stand for it:
#   claims: [{claim: beats-theirs, metric: speedup, requires: verified}]
