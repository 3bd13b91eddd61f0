# always_run: a commit that only touches code, or only deletes a record, must be checked too.
# verbose: a passing hook's output is hidden otherwise, and with it every warning.
- id: holdwater
  name: holdwater
  description: Refuse figures and guarantees that no current measurement backs.
  entry: holdwater check --tracked
  language: python
  always_run: true
  pass_filenames: false
  verbose: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: holdwater-fix
  name: holdwater (fix)
  description: The same, and rewrite cited figures and the report from the evidence.
  entry: holdwater check --tracked --fix
  language: python
  always_run: true
  pass_filenames: false
  verbose: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

# It runs your commands, so give it the cheap suites: `args: [size]`.
- id: holdwater-refresh
  name: holdwater (refresh)
  description: Record stale suites again, and rewrite cited figures and the report.
  entry: holdwater refresh
  language: python
  always_run: true
  pass_filenames: false
  verbose: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
