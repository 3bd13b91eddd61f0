"""Sets a repository up: its methodology, the hook and the CI jobs."""
