# Asks whether the figures in the docs still hold on a pull request.
# It runs the pull request's code, so give it no secret and no permission to write.
name: holdwater
on: pull_request
permissions:
  contents: read
jobs:
  figures:
    runs-on: ubuntu-latest
    env:
      BASE: origin/${{ github.base_ref }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Install holdwater
        env:
          REQUIREMENT: <<requirement>>
        run: pipx install "$REQUIREMENT"
      # Install here what your benchmarks need and no suite's `build` installs.
      - name: Refuse new figures without evidence
        id: check
        run: holdwater check --since "$BASE" --format github
      - name: Measure what the pull request changed
        if: ${{ !cancelled() && steps.check.outcome != 'skipped' }}
        run: holdwater verify --since "$BASE" --format github
