"""Sets prose against evidence that has changed, for `verify`, `refresh` and `diff`."""
