name: Install holdwater and Vale
description: Puts this checkout's holdwater on the PATH, with what its benchmarks need.
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        python3 -m venv .venv
        .venv/bin/pip install --editable .
        "$CONDA/bin/conda" create --yes --prefix .cache/vale --override-channels --channel conda-forge vale
        echo "$PWD/.cache/vale/bin" >>"$GITHUB_PATH"
        echo "$PWD/.venv/bin" >>"$GITHUB_PATH"
