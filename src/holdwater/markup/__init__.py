"""One reader for each markup, all giving the same blocks."""
