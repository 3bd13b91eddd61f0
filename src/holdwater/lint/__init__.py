"""Joins the text side and the evidence side into findings. A check goes through these in turn:

- `run.py` takes the request. `cached_outcome.py` answers it where nothing has changed.
- `linter.py` goes through the files in cached steps, and `scanning/` reads each.
- `check_runner.py` has `citations/` judge each citation, and shows the result to `checks/`.
- `known/` leaves out the findings that are not new, and `blocking.py` tells which only warn.

`fix.py` and `rewriting/` are for `--fix`. `changes/` is for `verify`, `refresh` and `diff`.
"""
