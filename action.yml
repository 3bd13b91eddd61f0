name: holdwater
description: Refuse figures in prose that no measurement backs, and annotate the pull request.
branding:
  icon: droplet
  color: blue

inputs:
  command:
    description: >-
      `check` reads the evidence. `verify` measures again, and `refresh` records what is stale.
      Those two run the repository's commands.
    default: check
  suites:
    description: For `verify` and `refresh`, take only these suites, with spaces between them.
    default: ""
  since:
    description: >-
      Look only at what has changed since the merge base with this ref, such as `origin/main`.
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
    - name: Run holdwater
      shell: bash
      env:
        COMMAND: ${{ inputs.command }}
        SUITES: ${{ inputs.suites }}
        EVENT: ${{ github.event_name }}
        SINCE: ${{ inputs.since }}
        STALE: ${{ inputs.stale }}
        BLOCK: ${{ inputs.block }}
        STRICT: ${{ inputs.strict }}
        PATHS: ${{ inputs.paths }}
        FOLDER: ${{ inputs.working-directory }}
      run: |
        refuse() { echo "::error::$1"; exit 2; }
        case "$COMMAND" in
          check)
            if [ -n "$SUITES" ]; then refuse 'check takes no suites; set command too'; fi ;;
          verify | refresh)
            if [ -n "$PATHS" ]; then refuse 'only check takes paths'; fi
            if [ "$EVENT" = pull_request_target ]; then
              refuse 'pull_request_target has a token that can write; measure on pull_request'
            fi ;;
          *) refuse 'command must be check, verify or refresh' ;;
        esac
        arguments=("$COMMAND" --format github)
        if [ -n "$SINCE" ]; then arguments+=("--since=$SINCE"); fi
        if [ -n "$STALE" ]; then arguments+=("--stale=$STALE"); fi
        if [ -n "$BLOCK" ]; then arguments+=("--block=$BLOCK"); fi
        if [ "$STRICT" = true ]; then arguments+=(--strict); fi
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("./$path"); fi
        done <<<"$PATHS"
        set -f # Split the suites into words, but match no file names.
        for suite in $SUITES; do arguments+=("$suite"); done
        programs=$RUNNER_TEMP/holdwater/bin
        if [ ! -d "$programs" ]; then programs=$RUNNER_TEMP/holdwater/Scripts; fi # Windows
        cd -- "$FOLDER"
        "$programs/holdwater" "${arguments[@]}"
