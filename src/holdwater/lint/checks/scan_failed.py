"""Prose cannot be listed or read.

This kind has no check, since there is no subject to look at. The linter reports it where reading
fails.
"""

from holdwater.model.findings import NEVER_CLEAN, Kind, KindPage

ID = Kind.SCAN_FAILED

PAGE = KindPage(
    finds="The prose could not be listed, or a file of it could not be read.",
    why=NEVER_CLEAN,
    remedy="Save the file as UTF-8 and within the limits, or exclude it in the settings.",
)
