"""Whether a metric backs a sentence: it stands, supports the words, and agrees with the figure."""
