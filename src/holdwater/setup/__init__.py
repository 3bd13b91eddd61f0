"""Sets a repository up: a methodology to fill in, and the hook."""
