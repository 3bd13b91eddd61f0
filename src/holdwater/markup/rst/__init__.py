"""reStructuredText. docutils keeps no columns and is too slow for a hook, so this reads it."""
