"""The metrics that a methodology declares on its benchmark and exact suites.

`series_catalog` finds the series that a declaration names, `estimation` and `across` work out its
value, `description` gives it its title and formula, `advice` says what would meet its rule, and
`declared_metrics` puts these together.
"""
