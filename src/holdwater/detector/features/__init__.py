"""The detector's features. Each is one decorated function, with a name, weight, example and reason.

A positive weight speaks for a measured result. `classifier` says which tables judge which quantity.
"""
