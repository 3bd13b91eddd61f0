"""Importers, which turn a tool's result files into series of samples.

Each format has one module, which model/result_formats.py lists. The other modules are shared:

- importer: what a format's module provides, and the series that it yields
- result_file: reads a file as text, JSON or XML, and words what is wrong with it
- catalog: finds the importer of a format
- collection: checks the imported series, and converts them for a record
- shares: a part of a whole as a series, for coverage and pass rates
"""
