"""The metrics of a live suite, in which an agent does each task with and without a tool.

`pairing` matches control and treatment runs, `measures` lists the metrics and what each takes from
a pair or a run, and `experiment` estimates them and applies the publication rule.
"""
