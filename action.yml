name: holdwater
description: Refuse figures in prose that no measurement backs, and annotate the pull request.
branding:
  icon: droplet
  color: blue

inputs:
  since:
    description: >-
      Report only what the merge base with this ref did not have, such as `origin/main`.
      Needs `fetch-depth: 0` in the checkout.
    default: ""
  stale:
    description: "`warn` makes warnings of findings whose only cause is staleness; or `error`."
    default: ""
  block:
    description: "`sure` only warns of a figure that may not be the project's own claim; or `all`."
    default: ""
  strict:
    description: "`true` makes warnings errors, except those of staleness."
    default: ""
  paths:
    description: Scan only this prose, one path a line. Claims are always checked.
    default: ""
  working-directory:
    description: A folder of the repository to check.
    default: .
  python:
    description: The Python, 3.11 or newer, to install holdwater with.
    default: python3

runs:
  using: composite
  # Inputs reach the shell only through the environment, so that no ref or path is run as code.
  steps:
    - name: Install holdwater
      shell: bash
      env:
        PYTHON: ${{ inputs.python }}
      run: |
        # -I keeps Python from importing a venv.py or pip.py of the checked repository.
        "$PYTHON" -I -m venv "$RUNNER_TEMP/holdwater"
        programs=$RUNNER_TEMP/holdwater/bin
        if [ ! -d "$programs" ]; then programs=$RUNNER_TEMP/holdwater/Scripts; fi # Windows
        "$programs/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"
    - name: Check the claims
      shell: bash
      env:
        SINCE: ${{ inputs.since }}
        STALE: ${{ inputs.stale }}
        BLOCK: ${{ inputs.block }}
        STRICT: ${{ inputs.strict }}
        PATHS: ${{ inputs.paths }}
        FOLDER: ${{ inputs.working-directory }}
      run: |
        arguments=(--format github)
        if [ -n "$SINCE" ]; then arguments+=("--since=$SINCE"); fi
        if [ -n "$STALE" ]; then arguments+=("--stale=$STALE"); fi
        if [ -n "$BLOCK" ]; then arguments+=("--block=$BLOCK"); fi
        if [ "$STRICT" = true ]; then arguments+=(--strict); fi
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("./$path"); fi
        done <<<"$PATHS"
        programs=$RUNNER_TEMP/holdwater/bin
        if [ ! -d "$programs" ]; then programs=$RUNNER_TEMP/holdwater/Scripts; fi # Windows
        cd -- "$FOLDER"
        "$programs/holdwater" check "${arguments[@]}"
