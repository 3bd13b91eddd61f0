"""Runs commands so that no process or temporary folder outlives holdwater. Start at `shell`."""
