#!/bin/sh
# Keeps five copies of one size true, in a scratch repository.
# shellcheck source=examples/stage.sh
. "$(dirname "$0")/../stage.sh"

tell "One size stands in a sentence, a badge, a pasted block, a translation and package.json."
passes "cat README.md README.zh.md package.json evidence/methodology.yaml"
passes "holdwater refresh"
passes "git add -A && git commit -qm 'Measure the size'"

tell "The code grows, which withdraws all five."
passes "seq 40 | sed 's/.*/export const step& = { target: \"#step&\" };/' >>src/tour.js"
refused "git commit -qam 'Add the steps'"

tell "One command makes them true again."
passes "holdwater refresh"
passes "git diff --unified=0 README.md README.zh.md package.json"
passes "git add -A && git commit -qm 'Add the steps'"
