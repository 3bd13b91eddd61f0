"""HTML: whole pages, and the tags and entities that other markups borrow."""
