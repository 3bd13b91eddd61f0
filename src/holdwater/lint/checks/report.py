"""The old home of `report_on_disk`, until `lint/fix.py` takes it from the new one."""

from holdwater.lint.report_text import report_on_disk as report_on_disk
