repos:
  - repo: local
    hooks:
      - id: holdwater
        name: holdwater
        entry: holdwater check --tracked
        language: system
        always_run: true
        pass_filenames: false
        verbose: true
        stages: [pre-commit, pre-merge-commit, manual]
