# Keeps the figures in the docs true. The jobs are in the stage `test`.
.holdwater:
  image: python:3.12
  needs: []
  variables:
    GIT_DEPTH: "0"
    REQUIREMENT: <<requirement>>
  before_script:
    - pip install "$REQUIREMENT"
    # Install here what your benchmarks need and no suite's `build` installs.

# This job runs a merge request's code, so it must see no token that can write.
holdwater:
  extends: .holdwater
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - |
      if [ -n "${HOLDWATER_TOKEN:-}" ]; then
        echo 'A merge request can read HOLDWATER_TOKEN. Replace the token, and make it a protected variable.'
        exit 1
      fi
      base=$CI_MERGE_REQUEST_DIFF_BASE_SHA
      status=0
      holdwater check --since "$base" || status=$?
      holdwater check --since "$base" --format gitlab >holdwater.json || status=$?
      summary=$(holdwater verify --since "$base" --format markdown) || status=$?
      printf '%s\n' "$summary" | tee holdwater.md
      exit "$status"
  artifacts:
    when: always
    expose_as: holdwater summary
    paths: [holdwater.md]
    reports:
      codequality: holdwater.json

# This job records stale evidence, and proposes the new figures in a merge request. It needs a token
# with the scope `write_repository` in the masked and protected variable HOLDWATER_TOKEN.
holdwater-refresh:
  extends: .holdwater
  resource_group: holdwater-refresh
  rules:
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    EVIDENCE: <<evidence>>
    REPORT: <<report>>
    PROPOSAL: holdwater/refresh
    TITLE: Refresh the measured figures
  script:
    - |
      # A finding that is left fails the job, but the new evidence is still worth having.
      status=0
      env -u HOLDWATER_TOKEN holdwater refresh || status=$?
      git add --update
      for path in "$EVIDENCE" "$REPORT"; do
        if [ -e "$path" ]; then git add -- "$path"; fi
      done
      if git diff --cached --quiet; then exit "$status"; fi
      : "${HOLDWATER_TOKEN:?add it as a protected variable, so that the change can be proposed}"
      git config user.name holdwater
      git config user.email "noreply@$CI_SERVER_HOST"
      git -c core.hooksPath=/dev/null commit --message "$TITLE"
      git -c credential.helper= \
        -c 'credential.helper=!printf "username=holdwater\npassword=%s\n" "$HOLDWATER_TOKEN" #' \
        push --no-verify --force -o merge_request.create -o "merge_request.title=$TITLE" \
        -o "merge_request.target=$CI_DEFAULT_BRANCH" "$CI_PROJECT_URL.git" "HEAD:refs/heads/$PROPOSAL"
      exit "$status"
