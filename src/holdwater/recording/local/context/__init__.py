"""Context suites: the tokens of what could have been sent, and of what was selected."""
