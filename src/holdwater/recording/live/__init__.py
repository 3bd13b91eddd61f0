"""Live suites: an agent does each task with and without a tool, and hidden tests judge its work.

`live_suite` is the entry point. `schedule` lists the runs that are left, `dispatch` starts them
within the `budget`, and `runner` takes one run from its `workspace` through the `gates`.
"""
