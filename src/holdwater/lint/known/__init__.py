"""The findings that the baseline or `--since` knows already. Start at `new_findings.py`."""
