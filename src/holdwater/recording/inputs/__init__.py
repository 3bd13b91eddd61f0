"""Makes sure that a command measures the very files that its record will name.

Before a run, `input_files` refuses inputs that are not on disk, and `undeclared_inputs` warns of
`scripts` and links that are left out. During it, `input_changes` judges what `input_watch` and
`head_moves` have seen.
"""
