"""Visible text to words, quantities and what they mean. Which words are what is in the packs."""
