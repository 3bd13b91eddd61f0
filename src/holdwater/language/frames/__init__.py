"""Reads a figure's frame: who, against whom, doing what, on what, and in which cases.

For the `4x` of `On riscv, plumjson parses logs 4x faster than oakparse`:

1. `grammar` has the small words that hold an English sentence together.
2. `words` cuts the text around the figure into words.
3. `clauses` finds the figure's own clause, and the clauses that it shares with others.
4. `phrases` cuts a clause into parts: ON `riscv`, WHO `plumjson`, AGAINST `oakparse`.
5. `frame_reader` gathers the phrases that are said of the figure, and `slots` trims each to the
   words that may name something.

The ways in are `in_sentence`, and `in_labels` for a table's header, a row's label and a heading.
`nearby` finds the words that are not said of the figure, and `stray` reads it again without them.

No list here names a product, a task or a platform. What a slot's words name is for
`lint/citations` to decide, which knows the metrics.
"""
