"""Importers, which turn a tool's result files into series of samples.

Each format has one module, which model/result_formats.py lists. The other modules are shared:

- importer: what a format's module provides, and the series that it yields
- result_file: reads a file as text, JSON or XML, and words what is wrong with it
- preview: a look at a result of unknown format, by which an importer recognises its own
- catalog: reads a result by its format, and finds the format of an unknown one
- printed_numbers: reads numbers as tools and spreadsheets print them
- collection: checks the imported series, and converts them for a record
- naming: the names of a benchmark's series, in full and short
- shares: a part of a whole as a series, for coverage and pass rates
"""
