# Records stale evidence on the main branch, and proposes the new figures in a pull request.
# It may write, so it must run only code that has been merged.
name: holdwater refresh
on:
  push:
    branches: ["main"]
permissions:
  contents: read
concurrency: holdwater-refresh
jobs:
  refresh:
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/install
      - name: Record what is stale
        id: refresh
        shell: bash
        run: holdwater refresh --format markdown | tee -a "$GITHUB_STEP_SUMMARY" "$RUNNER_TEMP/body.md"
      # A finding that is left fails the job, but the new evidence is still worth having.
      - name: Propose the change
        if: ${{ !cancelled() && steps.refresh.outcome != 'skipped' }}
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          EVIDENCE: "evidence"
          REPORT: "EVIDENCE.md"
          PROPOSAL: holdwater/refresh
          TITLE: Refresh the measured figures
        run: |
          git add --update
          for path in "$EVIDENCE" "$REPORT"; do
            if [ -e "$path" ]; then git add -- "$path"; fi
          done
          if git diff --cached --quiet; then exit 0; fi
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git -c core.hooksPath=/dev/null commit --message "$TITLE"
          gh auth setup-git
          git push --no-verify --force origin "HEAD:refs/heads/$PROPOSAL"
          number=$(gh pr list --head "$PROPOSAL" --json number,isCrossRepository \
            --jq 'map(select(.isCrossRepository | not))[0].number // empty')
          if [ -n "$number" ]; then
            gh pr edit "$number" --body-file "$RUNNER_TEMP/body.md"
          else
            gh pr create --head "$PROPOSAL" --base "$GITHUB_REF_NAME" --title "$TITLE" \
              --body-file "$RUNNER_TEMP/body.md"
          fi
