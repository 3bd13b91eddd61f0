"""Benchmark, exact and context suites, which cost no money and so run without asking.

`local_suite` is the entry point. `command_suite` turns one run of a command into a record, from the
files that `outputs` finds. `benchmark_suite` repeats such runs, and `context/` counts tokens.
"""
