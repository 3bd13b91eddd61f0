"""The only code that runs a user's command or writes a record.

`recorder` is the entry point. It opens a `workdir` for each suite, which runs the build and checks
the inputs. The suite is then measured by `command_suite` (benchmark and exact), `context` or
`live`, and `store` writes its records. Every command runs through `shell`.
"""
