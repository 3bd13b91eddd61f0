"""The only code that runs a user's command or writes a record.

Each command has an entry point: `recorder` for `record` and `prove`, `refresher` for `refresh`,
`trials` for `verify`, and `discovery/` for `add`. A suite then takes these steps:

1. `workdir` runs its build, while `inputs/` checks that the inputs are there and stay as they are.
2. `local/` or `live/` measures it. Commands run through `processes/`, and `formats/` reads results.
3. `store` writes its records, and `outcome` says what they show.
"""
