"""Chooses the files to read, and scans each through the cache. Start at `documents.py`."""
