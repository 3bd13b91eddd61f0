"""Finds where an unknown command puts its result, and how to read it. Start at `first_run`."""
