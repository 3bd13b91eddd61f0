#!/bin/sh
# Plays the story in a scratch repository, with a real measurement. It stops at any step that ends
# otherwise than told.
# shellcheck source=examples/stage.sh
. "$(dirname "$0")/../stage.sh"

tell "1. Someone types a figure that nobody measured. The commit is refused."
passes "echo 'quickgrep is over 10x faster than a regex.' >README.md"
refused "git add README.md && git commit -qm 'Boast'"

tell "2. They set holdwater up, and add their benchmark with the files that it measures."
passes "holdwater init --ci github"
passes "holdwater add speed --inputs src bench -- python3 bench/measure.py"

tell "3. They cite the metric, and record it. Now the commit lands."
passes "echo 'quickgrep is [over 10x](EVIDENCE.md#speed-vs.regex) faster than a regex.' >README.md"
passes "holdwater refresh"
passes "git add -A && git commit -qm 'Cite the measured speed-up'"

# From here on the repetitions, which go to standard error, are left out.
tell "4. A harmless change. The hook only warns, and verify, which CI runs, measures and passes."
passes "git switch -qc feature && echo '# A harmless change.' >>src/quickgrep.py"
passes "git commit -qam 'Add a comment'"
passes "holdwater verify --since main 2>/dev/null"

tell "5. A new feature makes the search much slower. verify stops it, and names the sentence."
cp "$here/ignore_case.py" src/quickgrep.py
passes "cat src/quickgrep.py"
refused "holdwater verify --since main 2>/dev/null"

tell "6. The feature is worth its price. refresh records it, and corrects the README."
passes "holdwater refresh 2>/dev/null"
passes "cat README.md"
passes "git add -A && git commit -qm 'Ignore case'"
