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
      - uses: ./.github/actions/install
      - name: Refuse new figures without evidence
        id: check
        run: holdwater check --since "$BASE" --format github
      - name: Measure what the pull request changed
        if: ${{ !cancelled() && steps.check.outcome != 'skipped' }}
        run: holdwater verify --since "$BASE" --format github
