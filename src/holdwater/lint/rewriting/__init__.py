"""Makes the edits of `--fix` in a text, and keeps the layout around them.

`rewrite` is the way in. `table_layouts` finds the cells of the tables that are lined up,
`columns` gives those cells their new padding, and `titles` fits the line under a title.
"""
