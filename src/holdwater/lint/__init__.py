"""Joins the text side and the evidence side into findings. Start at `run.py`."""
